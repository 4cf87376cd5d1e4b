/** What Streamlit hands to a component's `update`. `Events` gives the value that each of its triggers takes. */
export interface Component<Data, Events> {
  name: string;
  data: Data;
  parentElement: HTMLElement;
  setTriggerValue<Name extends keyof Events>(name: Name, value: Events[Name]): void;
}
