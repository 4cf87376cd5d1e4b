// Copying, cutting and pasting nodes. Their text goes to the system's clipboard, and also to the browser's storage,
// because a page may read the clipboard only at Ctrl+V, and some browsers let it write there only during a key press.

/** @import {Channel} from "../sync/channel.js" */
/** @import {GraphEdits} from "./graph_edits.js" */

const STORAGE_KEY = "beliefboard.clipboard";
const MOST_STORED_LETTERS = 500_000; // the rest of the room is for unsaved work
const STAND_IN = "Nodes copied in Beliefboard"; // on the system's clipboard until the server has sent their text

/**
 * @param {Pick<Channel, "send" | "on" | "isPending">} channel
 * @param {Pick<GraphEdits, "cutSelection" | "chosenNodes">} edits
 */
export function clipboardActions(channel, edits) {
  let isSystemStale = false;
  /** @type {((text?: string) => void) | null} */
  let finishPaste = null;

  channel.on("copied", ({ text }) => {
    store(text);
    if (!channel.isPending("Copy") && writeToSystem(text)) isSystemStale = false;
  });
  document.addEventListener("paste", (event) => finishPaste?.(event.clipboardData?.getData("text/plain")));

  /** @param {() => unknown} send */
  const copying = (send) => ({
    isEnabled: () => edits.chosenNodes.length > 0,
    run() {
      isSystemStale = !writeToSystem(STAND_IN);
      send();
    },
  });
  /** After Ctrl+V the browser's own event follows at once. After a choice from a menu there is none. */
  const paste = () => {
    finishPaste?.();
    const timer = setTimeout(() => finishPaste?.());
    finishPaste = (text) => {
      finishPaste = null;
      clearTimeout(timer);
      if (channel.isPending("Copy")) channel.send("Paste");
      else channel.send("Paste", { text: text && text !== STAND_IN && !isSystemStale ? text : stored() });
    };
  };
  return {
    copy: { label: "Copy", keys: ["Ctrl+C"], ...copying(() => channel.send("Copy", { nodes: edits.chosenNodes })) },
    cut: { label: "Cut", keys: ["Ctrl+X"], ...copying(() => edits.cutSelection()) },
    paste: { label: "Paste", keys: ["Ctrl+V"], leavesKey: true, run: paste },
  };
}

/**
 * Says whether it was allowed. `navigator.clipboard` is missing over plain http.
 * @param {string} text
 */
function writeToSystem(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isWritten = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isWritten;
}

/** @param {string} text */
function store(text) {
  try {
    localStorage.removeItem(STORAGE_KEY);
    if (text.length <= MOST_STORED_LETTERS) localStorage.setItem(STORAGE_KEY, text);
  } catch {
    // The storage is full or forbidden. The system's clipboard and the server still have the text.
  }
}

function stored() {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}
