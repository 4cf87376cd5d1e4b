// Mistakes that the protocol's types must catch. This is never run: tsc fails if one of them gets past it.

/** @import {Channel} from "../../static/sync/channel.js" */
/** @import {Mirror} from "../../static/sync/mirror.js" */

/** @param {Channel} channel */
export function inCommands({ send }) {
  send("AddNode", { name: "Rain", avoid_others: true });
  // @ts-expect-error: no such tag
  send("AddNod", { name: "Rain" });
  // @ts-expect-error: no such field
  send("AddNode", { name: "Rain", avoidOthers: true });
  // @ts-expect-error: a field of the wrong type
  send("AddNode", { name: 1 });
  // @ts-expect-error: a field is missing
  send("AddArc", { parent: "Rain" });
  // @ts-expect-error: all its fields are missing
  send("AddNode");
  // @ts-expect-error: it has no fields
  send("Undo", { steps: 2 });
  // @ts-expect-error: not one of the choices
  send("QuickFill", { node: "Rain", how: "xor" });
}

/**
 * @param {Channel} channel
 * @param {Mirror} mirror
 */
export function inReplies(channel, mirror) {
  channel.on("select", ({ nodes }) => nodes);
  // @ts-expect-error: no such effect
  channel.on("choose", () => {});
  // @ts-expect-error: another effect's field
  channel.on("select", ({ text }) => text);
  // @ts-expect-error: no such value
  mirror.get("stats");
  // @ts-expect-error: Python's spelling
  mirror.get("status").can_undo;
  // @ts-expect-error: a field that the server does not send
  mirror.nodes.get("Rain")?.noSuchField;
  // @ts-expect-error: there may be no node to show
  mirror.get("nodePanel").name;
}
