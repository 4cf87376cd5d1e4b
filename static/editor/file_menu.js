// The File menu: opening, saving, exporting, and the networks that this browser keeps.

/** @import {FileRules} from "../protocol/types.js" */
/** @import {Autosave} from "../sync/autosave.js" */
/** @import {WorkRecord} from "../sync/storage.js" */
/** @import {Menu, MenuAction} from "../widgets/menu.js" */
/** @import {Actions} from "./actions.js" */
/** @import {Files} from "./files.js" */

const PICTURES = { ".svg": "Download a drawing", ".png": "Download a picture", ".html": "Download a report" };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Pick<Menu, "open">} menu
 * @param {Pick<Actions, "newNetwork" | "open" | "save">} actions
 * @param {Pick<Files, "save">} files
 * @param {() => FileRules} rules
 * @param {Pick<Autosave, "recent" | "reopen" | "forget">} autosave
 * @returns {(anchor: Element) => Promise<void>} what opens it
 */
export function fileMenu(menu, actions, files, rules, autosave) {
  /** @param {Record<string, string>} labels by suffix */
  const downloads = (labels) =>
    Object.entries(labels).map(([suffix, label]) => ({ label, detail: suffix, run: () => files.save(suffix) }));

  /** @type {(work: WorkRecord, anchor: Element) => MenuAction} */
  const recentItem = (work, anchor) => {
    const keep = { label: "Keep it", run() {} };
    const forget = { label: "Forget it for good", run: () => autosave.forget(work.digest) };
    const confirm = () => menu.open([`Remove “${work.title}” from this browser?`, keep, forget], anchor);
    return {
      label: work.title,
      detail: `${work.nodeCount} ${work.nodeCount === 1 ? "node" : "nodes"} · ${WHEN.format(work.savedAt)}`,
      run: () => autosave.reopen(work.id),
      side: { symbol: "✕", label: `Forget ${work.title}`, run: confirm },
    };
  };

  return async (anchor) => {
    const recent = (await autosave.recent()).map((work) => recentItem(work, anchor));
    const listed = recent.length ? [null, "Recent", ...recent] : [];
    const exporting = {
      label: "Export for another program…",
      run: () => menu.open(["Export for", ...downloads(rules().exports)], anchor),
    };
    const { newNetwork, open, save } = actions;
    menu.open([newNetwork, open, save, exporting, null, ...downloads(PICTURES), ...listed], anchor);
  };
}
