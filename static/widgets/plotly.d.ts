// As much of plotly.js as we use. Its script sets a global.
declare const Plotly: {
  react(element: HTMLElement, data: unknown, layout: object, config: object): void;
  /** Gives a data URL. */
  toImage(figure: { data: unknown; layout: object }, options: object): Promise<string>;
};

/** Plotly gives an element this method when it first draws in it. */
interface PlotlyElement extends HTMLDivElement {
  on(name: "plotly_click", listener: (event: { points: { pointIndex: number }[] }) => void): void;
}
