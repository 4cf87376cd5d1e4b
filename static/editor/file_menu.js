// The File menu: opening, saving, exporting, and the networks that this browser keeps.

/** @import {FileRules} from "../protocol/types.js" */
/** @import {Menu} from "../widgets/menu.js" */
/** @import {Actions} from "./actions.js" */
/** @import {Files} from "./files.js" */

const PICTURES = { ".svg": "Download a drawing", ".png": "Download a picture", ".html": "Download a report" };

/**
 * @param {Pick<Menu, "open">} menu
 * @param {Pick<Actions, "newNetwork" | "open" | "save" | "chooseReport">} actions
 * @param {Pick<Files, "save">} files
 * @param {() => FileRules} rules
 * @param {(anchor: Element) => Promise<Element[]>} recentRows
 * @returns {(anchor: Element) => Promise<void>} what opens it
 */
export function fileMenu(menu, actions, files, rules, recentRows) {
  /** @param {Record<string, string>} labels by suffix */
  const downloads = (labels) =>
    Object.entries(labels).map(([suffix, label]) => ({ label, detail: suffix, run: () => files.save(suffix) }));

  return async (anchor) => {
    const recent = await recentRows(anchor);
    const listed = recent.length ? [null, "Recent", ...recent] : [];
    const exporting = {
      label: "Export for another program…",
      run: () => menu.open(["Export for", ...downloads(rules().exports)], anchor),
    };
    const { newNetwork, open, save, chooseReport } = actions;
    menu.open([newNetwork, open, save, exporting, null, ...downloads(PICTURES), chooseReport, ...listed], anchor);
  };
}
