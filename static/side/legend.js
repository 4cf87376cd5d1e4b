// The colour sets: what each colour stands for, and the ways to change it.
import { swatch } from "../widgets/colours.js";
import { button, html } from "../widgets/dom.js";
import { counted } from "../widgets/phrases.js";

/** @import {Sight} from "../editor/sight.js" */
/** @import {LegendEntry} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @import {Menu, MenuItem} from "../widgets/menu.js" */

/**
 * The sets whose colour some node wears.
 * @param {Pick<Sight, "nesting" | "dress">} sight
 */
export function wornColours({ nesting, dress }) {
  if (dress.colours.length === 0) return [];
  const worn = new Set([...nesting.nodes.values()].map(({ colourSet }) => colourSet));
  return dress.colours.filter(({ name }) => worn.has(name));
}

/** @param {LegendEntry} entry */
export const legendEntry = ({ name, colour }) => [swatch(colour), html("span", { dir: "auto" }, name)];

/** @type {(palette: Record<string, string>, give: (colour: string) => void) => MenuItem[]} */
export const paletteItems = (palette, give) =>
  Object.entries({ ...palette, "": "No colour" }).map(([colour, label]) => ({
    label,
    colour,
    run: () => give(colour),
  }));

/**
 * @param {LegendEntry[]} sets
 * @param {Record<string, string>} palette
 * @param {Send} send
 * @param {Pick<Menu, "open" | "ask">} menu
 * @param {(names: string[]) => void} show
 */
export function legend(sets, palette, send, menu, show) {
  /** @param {LegendEntry} entry */
  const items = ({ name: old, nodes }) => {
    /** @param {string} name */
    const renaming = (name) => ({
      label: `Rename to “${name}”`,
      run: () => send("ChangeColourSet", { colour_set: old, name }),
    });
    return [
      {
        label: `Select its ${counted(nodes.length, "node")}`,
        isEnabled: () => nodes.length > 0,
        run: () => show(nodes),
      },
      { label: "Rename…", run: () => menu.ask("What the colour stands for", renaming, undefined, old) },
      { label: "Delete this colour set", run: () => send("DeleteColourSet", { colour_set: old }) },
      null,
      ...paletteItems(palette, (colour) => send("ChangeColourSet", { colour_set: old, colour })),
    ];
  };
  const entries = sets.map((entry) =>
    button(legendEntry(entry), ({ currentTarget }) => menu.open(items(entry), currentTarget), {
      class: "bb-plain",
      "aria-haspopup": "menu",
    }),
  );
  const content = [html("h3", {}, "Colours"), html("div", { class: "bb-colours" }, entries)];
  return sets.length > 0 && html("section", { key: "colours", "aria-label": "Colours" }, content);
}
