// The rows under File ▸ Recent: one for each network, with its earlier versions folded under it.
import { button, html, iconButton, svg } from "../widgets/dom.js";

/** @import {Entry, Recent} from "../sync/recent.js" */
/** @import {Version} from "../sync/storage.js" */
/** @import {Menu} from "../widgets/menu.js" */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const CAUSES = { conflict: "Copy: two tabs changed it", version: "From an earlier version", link: "From a link" };
const GONE = "This browser no longer has that, or will not let Beliefboard read it. Open File ▸ Recent again.";

/** @param {Pick<Version, "nodeCount" | "savedAt">} saved */
const described = ({ nodeCount, savedAt }) =>
  `${nodeCount.toLocaleString("en")} ${nodeCount === 1 ? "node" : "nodes"} · ${WHEN.format(savedAt)}`;

/** @param {Entry} entry */
function thumbnail({ sketch }) {
  const paths = sketch && [svg("path", { class: "bb-sketch-arcs", d: sketch.arcs }), svg("path", { d: sketch.nodes })];
  return svg("svg", { class: "bb-sketch", viewBox: "0 0 120 72", "aria-hidden": "true" }, paths);
}

/** @param {Entry} entry */
function face(entry) {
  const remark = entry.isStranded ? "Not saved" : entry.cause && CAUSES[entry.cause];
  const words = html(
    "div",
    {},
    html("span", { dir: "auto" }, entry.title),
    html("small", { "aria-hidden": "true" }, entry.isOpen ? "Open now" : described(entry)),
    remark && html("small", { class: "bb-remark", "aria-hidden": "true" }, remark),
    !remark && entry.fileName && html("small", { "aria-hidden": "true" }, `From ${entry.fileName}`),
  );
  return [thumbnail(entry), words];
}

/**
 * @param {Recent} recent
 * @param {Pick<Menu, "open" | "close">} menu
 * @param {{isLost: boolean}} connection
 * @param {(text: string) => void} refuse
 * @returns {(anchor: Element) => Promise<Element[]>}
 */
export function recentRows(recent, menu, connection, refuse) {
  /** @param {() => Promise<string | undefined>} act gives nothing if there was nothing to act on */
  const choose = (act) => async () => {
    menu.close();
    if (connection.isLost) refuse("That must wait until Beliefboard is back.");
    else if (!(await act().catch(() => undefined))) refuse(GONE);
  };

  /** @type {(entry: Entry, version: Version) => Element} */
  const versionRow = (entry, version) => {
    const date = WHEN.format(version.savedAt);
    /** @type {(label: string, title: string, act: () => Promise<string | undefined>) => Element} */
    const offer = (label, title, act) =>
      button(label, choose(act), { role: "menuitem", title, "aria-label": `${label} the version of ${date}` });
    return html(
      "div",
      { class: "bb-version" },
      html("span", { title: version.title }, described(version)),
      offer("Open", "Look at it as a separate network", () => recent.openVersion(entry, version, date)),
      offer("Restore", "Put the network back as it was then", () => recent.restore(entry, version, date)),
    );
  };

  /** @type {(entry: Entry, list: Element) => Element} */
  const versionsButton = (entry, list) => {
    const { title, versions = [] } = entry;
    /** @param {{currentTarget: Element}} event */
    const toggle = ({ currentTarget }) => {
      const rows = list.hasChildNodes() ? [] : versions.map((version) => versionRow(entry, version));
      list.replaceChildren(...rows);
      currentTarget.setAttribute("aria-expanded", String(rows.length > 0));
      list.parentElement?.scrollIntoView({ block: "nearest" });
    };
    return button(`${versions.length} ${versions.length === 1 ? "version" : "versions"}`, toggle, {
      class: "bb-opens bb-quiet",
      role: "menuitem",
      "aria-expanded": "false",
      "aria-label": `Earlier versions of ${title}`,
    });
  };

  /** @type {(entry: Entry, anchor: Element) => Element} */
  const forgetButton = (entry, anchor) => {
    const question = `Remove “${entry.title}”${entry.versions?.length ? " and its versions" : ""} from this browser?`;
    const keep = { label: "Keep it", run() {} };
    const forget = { label: "Forget it for good", run: choose(() => recent.forget(entry)) };
    const confirm = () => menu.open([question, keep, forget], anchor);
    return iconButton("✕", `Forget ${entry.title}`, confirm, { role: "menuitem" });
  };

  /** @type {(entry: Entry, anchor: Element) => Element} */
  const row = (entry, anchor) => {
    const list = html("div", { class: "bb-versions", role: "group" });
    const open = choose(() => recent.open(entry));
    const line = html(
      "div",
      { class: "bb-menu-row" },
      entry.isOpen ? html("div", {}, face(entry)) : button(face(entry), open, { role: "menuitem" }),
      Boolean(entry.versions?.length) && versionsButton(entry, list),
      entry.isOpen ? html("i", { class: "bb-icon" }) : forgetButton(entry, anchor),
    );
    return html("div", { class: "bb-recent" }, line, list);
  };

  return async (anchor) => (await recent.entries()).map((entry) => row(entry, anchor));
}
