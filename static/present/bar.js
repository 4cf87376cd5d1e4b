// The bar below a network that is being presented.
import { button, html, iconButton } from "../widgets/dom.js";

/** @import {ListedStep} from "../protocol/types.js" */
/** @import {Presenter} from "./presenter.js" */

/**
 * @param {Pick<Presenter, "number" | "shown" | "isHiding" | "back" | "forward" | "hide" | "showsResults"
 *   | "toggleResults">} presenter
 * @param {ListedStep[]} steps
 * @param {string} title
 * @param {boolean} isLarge whether the network is too large to take in at a glance
 * @param {() => void} exit
 */
export function presenterBar(presenter, steps, title, isLarge, exit) {
  const { number, shown, isHiding, showsResults } = presenter;
  const walker = steps.length > 0 && [
    iconButton("‹", "Previous step", () => presenter.back(), { disabled: number <= 0 }),
    html("span", {}, `${Math.max(shown, 0) + 1} / ${steps.length}`),
    iconButton("›", "Next step", () => presenter.forward(), { disabled: number >= steps.length - 1 && !isHiding }),
  ];
  return [
    html(
      "div",
      { class: "bb-captions" },
      html("p", { dir: "auto", "aria-live": "polite" }, steps[shown]?.caption || title),
      // Unseen, they make the bar as tall as the longest needs, so the network keeps its size from step to step.
      steps.map(({ caption }) => html("span", { "data-caption": caption })),
    ),
    walker,
    (isLarge || showsResults) &&
      button("Results", () => presenter.toggleResults(), {
        key: "results",
        title: "R",
        "aria-pressed": String(showsResults),
      }),
    button(isHiding ? "Reveal" : "Guess first", () => presenter.hide(!isHiding), {
      key: "guess",
      class: "bb-guess",
      title: "G",
    }),
    button("Exit", exit, { key: "exit", title: "Escape" }),
  ];
}
