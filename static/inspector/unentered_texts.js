// Ties unentered texts to the open network: they are stored with it, follow its names, and are listed in the inspector.
import { tabNotes } from "../sync/notes.js";
import { keysUnder, resultOf, transact } from "../sync/storage.js";
import { html, iconButton } from "../widgets/dom.js";
import { unentered } from "../widgets/unentered.js";

/** @import {Command} from "../protocol/types.js" */
/** @import {Channel} from "../sync/channel.js" */
/** @import {Mirror} from "../sync/mirror.js" */
/** @import {Place, Typed} from "../widgets/unentered.js" */

/**
 * @param {Pick<Channel, "on" | "pending" | "submit">} channel
 * @param {Pick<Mirror, "get" | "nodes">} mirror
 */
export function followNetwork(channel, mirror) {
  let work = "";
  // If the store is full or blocked, autosave says so.
  unentered.store = (key, typed) => write(key, typed).catch(() => {});
  channel.on("command", (command) => followEdit(command, mirror));
  channel.on("change", () => unentered.noteSent(channel.pending.at(-1)?.number ?? 0));
  channel.on("message", ({ refused, isError, text }) => isError && refused && unentered.noteRefused(refused, text));
  channel.on("update", async ({ acknowledged }) => {
    unentered.noteAnswered(acknowledged);
    const { id } = mirror.get("summary");
    if (id === work) return;
    work = id;
    unentered.clear();
    await takeStored();
  });
  // A file that was opened again has turned out to be a network that is stored already.
  channel.on("command", ({ type }) => type === "TakeHistory" && takeStored());

  async function takeStored() {
    const id = work;
    for (const typed of await read().catch(() => [])) {
      if (id !== work || unentered.at(typed.place)) continue;
      unentered.keep(typed);
      const command = typed.refusal ? null : asProse(typed);
      if (command) unentered.attempt([typed], () => channel.submit(command));
    }
  }
}

/**
 * What enters a note or a caption, which is worth having even if it is unfinished. Null for other fields.
 * @param {Typed} typed
 * @returns {Command | null}
 */
function asProse({ place: { node, field }, text }) {
  const step = field.match(/^caption of step (\d+)$/)?.[1];
  if (step) return { type: "DescribeStep", number: Number(step) - 1, caption: text };
  const [note, group] = [/^note (.+)$/s, /^description of the group (.+)$/s].map((kind) => field.match(kind)?.[1]);
  if (note) return { type: "ChangeNote", key: note, text };
  if (group) return { type: "ChangeGroup", group, description: text };
  if (field === "description") return { type: "DescribeNetwork", description: text };
  return node !== null && field === "notes" ? { type: "DescribeNode", node, description: text } : null;
}

const storedUnder = () => [tabNotes.get("work") ?? "", "unentered"];

/**
 * @param {string} key
 * @param {Typed | null} typed
 */
function write(key, typed) {
  const path = [...storedUnder(), key];
  // A reload can cut the deletion short, and the text would then come back as if it had never been entered.
  const others = () => (tabNotes.get("entered") ?? []).filter((other) => String(other) !== String(path));
  tabNotes.set("entered", typed ? others() : [...others(), path]);
  if (typed)
    return transact("readwrite", ({ texts }) => void texts.put(JSON.stringify({ ...typed, isLive: undefined }), path));
  return transact("readwrite", ({ texts }) => void texts.delete(path)).then(() => tabNotes.set("entered", others()));
}

/** @returns {Promise<Typed[]>} */
async function read() {
  const [range, entered] = [keysUnder(...storedUnder()), tabNotes.get("entered") ?? []];
  tabNotes.set("entered", null);
  const stored = await transact(entered.length ? "readwrite" : "readonly", ({ texts }) => {
    for (const path of entered) texts.delete(path);
    return resultOf(texts.getAll(range));
  });
  return stored.map((text) => JSON.parse(text));
}

/**
 * @param {Command} command
 * @param {Pick<Mirror, "nodes">} mirror
 */
function followEdit(command, { nodes }) {
  const { type } = command;
  if (
    type === "PasteBlock" ||
    type === "FillCells" ||
    type === "FillDown" ||
    type === "QuickFill" ||
    type === "MakeNoisy"
  ) {
    unentered.dropAll(({ node, field }) => node === command.node && field === "table");
  }
  if (type === "ToggleState" || type === "ToggleIntervention") {
    unentered.dropAll(({ node, field }) => node === command.node && field === "observed value");
  }
  if (type === "Retract") {
    unentered.dropAll(
      ({ node, field }) => field === "likelihood" && command.nodes?.some((name) => name === node) === true,
    );
  }
  if (type !== "RenameNode" && type !== "RenameState") return;
  const name = command.name.trim();
  const isTaken = type === "RenameNode" ? nodes.has(name) : nodes.get(command.node)?.states.includes(name);
  if (!name || isTaken) return;
  /** @param {string} node */
  const nodeAfter = (node) => (type === "RenameNode" && node === command.node ? name : node);
  /** @type {(node: string, state: string) => string} */
  const stateAfter = (node, state) =>
    type === "RenameState" && node === command.node && state === command.state ? name : state;
  unentered.move(({ node, field, states }) => ({
    node: node && nodeAfter(node),
    field,
    states: states?.map(([owner, state]) => [nodeAfter(owner), stateAfter(owner, state)]),
  }));
}

/** @param {Place} place */
function described({ node, field, states = [] }) {
  const which = states.map(([, state]) => state).join(", ");
  return `${node ?? "this network"} (${which ? `${field}: ${which}` : field})`;
}

/** What a file or a link that is made now will lack. */
export const leftOut = () =>
  unentered.left.map(({ place, text }) => `This leaves out “${text}” in ${described(place)}, which is not entered.`);

/** @param {Typed[]} texts */
export function unenteredList(texts) {
  const items = texts.map(({ place, text }) =>
    html(
      "li",
      {},
      html("span", { class: "bb-warning" }, `“${text}” in ${described(place)}`),
      iconButton("✕", `Discard “${text}”`, () => unentered.drop(place)),
    ),
  );
  const heading = html("h3", {}, "Typed but not entered");
  return items.length > 0 && html("section", { key: "unentered" }, heading, html("ul", { class: "bb-list" }, items));
}
