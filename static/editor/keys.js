// The keyboard.
import { dirty, isField } from "../widgets/typing.js";

/** @import {Action} from "../widgets/action.js" */
/** @import {Role} from "./role.js" */
/**
 * Says whether it took the key. `pressed` is spelt as in "Ctrl+Shift+Z".
 * @typedef {(pressed: string, event: KeyboardEvent, target: Element) => boolean} KeyHandler
 */

/** @param {KeyboardEvent} event */
function chord({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const isSymbol = /^[^a-z]$/i.test(key); // Shift may be needed just to type it
  const name = key.length === 1 ? key.toUpperCase() : key;
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${shiftKey && !isSymbol ? "Shift+" : ""}${name}`;
}

/**
 * @param {HTMLElement} root
 * @param {Role} role
 * @param {KeyHandler[]} handlers each key is offered to these in turn
 */
export function listenForKeys(root, role, handlers) {
  // On the body, to hear keys while nothing has the focus, and still before Streamlit's own shortcuts do.
  document.body.addEventListener("keydown", (event) => {
    const { target } = event;
    if (!root.isConnected || root.hidden || !(target instanceof Element)) return;
    const isUnclaimed = !role.isBoard && target.matches("body, [data-testid=stMain]");
    if (!root.contains(target) && !isUnclaimed) return;
    event.stopPropagation();
    if (event.defaultPrevented || event.isComposing) return;
    const pressed = chord(event);
    if (handlers.some((handle) => handle(pressed, event, target))) event.preventDefault();
  });
  root.addEventListener("keyup", (event) => event.stopPropagation());
}

/**
 * @param {Action[]} actions
 * @param {Role} role
 * @returns {KeyHandler}
 */
export function actionKeys(actions, role) {
  return (pressed, _, target) => {
    const action = actions.find(
      ({ keys, worksWhenLocked }) => keys?.includes(pressed) && (worksWhenLocked || !role.isLocked),
    );
    if (!action || (pressed === "Ctrl+C" && String(getSelection()))) return false;
    // While there is typing to undo, Ctrl+Z belongs to the field.
    if (isField(target) && (!action.worksInFields || (dirty.has(target) && /[ZY]$/.test(pressed)))) return false;
    if (action.isEnabled?.() ?? true) action.run();
    return true;
  };
}

/**
 * @param {Element} panel
 * @param {() => void} leave
 * @returns {KeyHandler}
 */
export function escapeFrom(panel, leave) {
  return (pressed, _, target) => {
    const isLeaving = pressed === "Escape" && panel.contains(target);
    if (isLeaving) leave();
    return isLeaving;
  };
}
