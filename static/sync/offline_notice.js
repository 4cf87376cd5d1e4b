// What every page says while the server is away, and the one thing that it can do without it: save the network.
import { button, html, patch } from "../widgets/dom.js";
import { download } from "../widgets/download.js";
import { isLocal } from "./connection.js";

/** @import {Autosave} from "./autosave.js" */
/** @import {Channel} from "./channel.js" */
/** @import {Connection} from "./connection.js" */
/** @import {Mirror} from "./mirror.js" */

const OWN = ["Beliefboard has stopped.", "Start Beliefboard again, and this page will carry on by itself."];
const SHARED = [
  "Beliefboard cannot be reached.",
  "Check your Wi-Fi, or ask your teacher to start Beliefboard again. This page will then carry on by itself.",
];

/**
 * The network as the server last had it.
 * @param {Mirror} mirror
 */
export function saveMirrored(mirror) {
  const name = `${mirror.get("summary").title.slice(0, 80) || "network"}.beliefboard.json`;
  download(name, new Blob(mirror.orderedPieces().map(([, text]) => text)));
}

/**
 * @param {Connection} connection
 * @param {Pick<Channel, "on" | "hasValues">} channel
 * @param {Mirror} mirror
 * @param {Autosave} autosave
 */
export function showWhileOffline(connection, channel, mirror, autosave) {
  const notice = html("div", { class: "bb-offline", role: "alert" });
  const draw = () => {
    if (!connection.isLost) return notice.remove();
    const [what, remedy] = isLocal(location) ? OWN : SHARED;
    const count = autosave.unansweredCount;
    const waiting = count === 1 ? "Your last change waits" : `Your last ${count} changes wait`;
    const lacking = count > 0 && html("p", {}, `${waiting} here until then, and would not be in a file saved now.`);
    patch(notice, [
      html("div", {}, html("p", {}, html("b", {}, what), " ", remedy), lacking),
      channel.hasValues && button("Save to a file", () => saveMirrored(mirror)),
    ]);
    if (!notice.isConnected) document.body.append(notice);
  };
  connection.addEventListener("change", draw);
  channel.on("change", draw);
}
