// A new session draws Streamlit's fields afresh, from the saved settings. What was being typed in one is put back.
import { tabNotes } from "./notes.js";

/** @import {Connection} from "./connection.js" */

const LOOK_EVERY_MS = 200;
const LONGEST_WAIT_MS = 90_000; // a first start compiles the engine

/**
 * @param {unknown} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
const isTextBox = (element) =>
  element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && element.type === "text");

/** @param {Element} field */
const keyOf = (field) =>
  [...(field.closest("[data-testid=stElementContainer]")?.classList ?? [])].find((name) => name.startsWith("st-key-"));

/** @param {Connection} connection */
export function keepTypedField(connection) {
  /** @type {HTMLInputElement | HTMLTextAreaElement | null} */
  let typedIn = null;
  let timer = 0;
  const stop = () => clearInterval(timer);
  addEventListener("input", ({ target }) => {
    if (isTextBox(target) && target.closest(".stTextInput, .stTextArea")) typedIn = target;
  });
  addEventListener("pointerdown", stop, true);
  connection.addEventListener("return", () => {
    const key = typedIn && keyOf(typedIn);
    if (typedIn?.isConnected && key) putBack(key, typedIn.value, typedIn);
  });
  addEventListener("pagehide", () => {
    const key = typedIn?.isConnected && keyOf(typedIn);
    tabNotes.set("typed", typedIn && key ? { address: location.href, key, text: typedIn.value } : null);
  });
  const left = tabNotes.get("typed");
  tabNotes.set("typed", null);
  if (left?.address === location.href) putBack(left.key, left.text, null);

  /**
   * @param {string} key
   * @param {string} text
   * @param {Element | null} old the field that is on its way out
   */
  function putBack(key, text, old) {
    const until = Date.now() + LONGEST_WAIT_MS;
    /** @type {string | null} the saved text, to which Streamlit may set a new field once more just after drawing it */
    let saved = null;
    stop();
    timer = setInterval(() => {
      if (Date.now() > until) stop();
      const field = document.querySelector(`[data-test-script-state=notRunning] .${key} :is(input, textarea)`);
      if (field === old || !isTextBox(field)) return;
      saved ??= field.value;
      if (field.value === text || field.value !== saved) return stop();
      field.focus();
      field.select();
      document.execCommand("insertText", false, text); // as if typed, which is all that Streamlit notices
    }, LOOK_EVERY_MS);
  }
}
