// Streamlit calls `update` with every reply. The channel and the editor outlive it, and so survive a change of page.
import { PresentingMode } from "./present/mode.js";
import { handleLinks } from "./share/links.js";
import { Autosave, COPY_MADE } from "./sync/autosave.js";
import { Channel } from "./sync/channel.js";
import { Connection } from "./sync/connection.js";
import { Mirror } from "./sync/mirror.js";
import { showWhileOffline } from "./sync/offline_notice.js";
import { keepTypedField } from "./sync/typed_field.js";
import { showDialog } from "./widgets/dialog.js";
import { html } from "./widgets/dom.js";

/** @import {Attach} from "./editor/editor.js" */
/** @import {Component} from "./widgets/streamlit.js" */

const mirror = new Mirror();
const channel = new Channel(mirror);
const connection = new Connection();
const autosave = new Autosave(channel, mirror);
const mode = new PresentingMode(channel);
/** @type {Promise<Attach> | undefined} */
let loadingEditor;
let hasWarned = false;

document.head.append(html("link", { rel: "stylesheet", href: new URL("styles/keeping.css", import.meta.url).href }));
showWhileOffline(connection, channel, mirror, autosave);
keepTypedField(connection);
connection.addEventListener("return", () => channel.greet());
handleLinks(channel);
// A page without a canvas has nowhere else to show a refusal.
channel.on("message", ({ text, isError }) => {
  if (isError && !document.querySelector(".bb")) showDialog("That did not work", html("p", {}, text));
});

autosave.addEventListener("status", () => {
  const { dataset } = document.documentElement;
  const advice =
    "This browser's storage is full or blocked. To keep a network, use File ▸ Save to a file on the Network page.";
  if (autosave.status === "failed" && !hasWarned && !document.querySelector(".bb[data-role=editor]")) {
    hasWarned = true;
    showDialog("Your work is not being saved", html("p", {}, advice));
  }
  if (autosave.status === "saved") hasWarned = false;
  dataset.storage = autosave.status;
});
autosave.addEventListener("copy", () => {
  if (!document.querySelector(".bb")) showDialog("This is now a copy", html("p", {}, COPY_MADE));
});

/**
 * The component is named for its role: "editor", "board", or "autosave" for the channel with nothing to show.
 * @param {Component<Uint8Array, {mail: string}>} component
 */
export async function update({ name, data, parentElement, setTriggerValue }) {
  // What we add outside Streamlit's own element follows its theme too.
  document.body.style.colorScheme = getComputedStyle(document.querySelector(".stApp") ?? parentElement).colorScheme;
  if (name === "editor" || name === "board") {
    loadingEditor ??= import("./editor/editor.js").then(({ loadEditor }) =>
      loadEditor(channel, mirror, autosave, connection, mode),
    );
    const attach = await loadingEditor;
    attach(parentElement, name);
  }
  /** @param {string} text */
  const post = (text) => setTriggerValue("mail", text);
  channel.receive(data, post);
  return () => channel.disconnect(post);
}
