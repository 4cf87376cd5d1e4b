// A small icon that opens a list of the kinds of file on offer. app.css makes it look like that of a page's table.
import { button, html, iconButton, svg } from "./dom.js";

const ARROW = "M9 2.5v8.5M5.5 7.8 9 11.3l3.5-3.5M3.5 12v2.5h11V12";

/**
 * @param {string} label
 * @param {Record<string, () => void>} kinds what saves each, by its name
 */
export function downloadMenu(label, kinds) {
  const choices = Object.entries(kinds).map(([kind, save]) =>
    button(kind, () => {
      list.hidePopover();
      save();
    }),
  );
  const list = Object.assign(html("div", {}, choices), { popover: "auto" });
  const arrow = svg("path", { d: ARROW, fill: "none", stroke: "currentColor", "stroke-width": 1.5 });
  const opener = iconButton(svg("svg", { width: 18, height: 18 }, arrow), label, () => {
    const { right, bottom } = opener.getBoundingClientRect();
    list.style.right = `${document.documentElement.clientWidth - right}px`;
    list.style.top = `${Math.min(bottom + 4, innerHeight - 48 * choices.length)}px`;
  });
  opener.popoverTargetElement = list;
  choices[0].autofocus = true;
  return html("span", { class: "bb-download" }, opener, list);
}
