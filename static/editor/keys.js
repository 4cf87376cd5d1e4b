// The keyboard. What a key does depends on where the focus is.
import { dirty, isComposing, isField } from "../widgets/typing.js";

/** @import {Action} from "../widgets/action.js" */
/** @import {Role} from "./role.js" */
/**
 * Says whether it took the key. `pressed` is spelt as in "Ctrl+Shift+Z".
 * @typedef {(pressed: string, event: KeyboardEvent, target: Element) => boolean} KeyHandler
 */

const WORD_PAUSE_MS = 700;
const TYPED = /^((Shift\+)?.|Backspace|Enter)$/u;
const NOT_LATIN = /[^\p{ASCII}\p{Script=Latin}]/u;
// These need the canvas itself: on a button beside it, they could be meant for the button.
const ACTS_ON_SELECTION = /^(Delete|Backspace|Ctrl\+X|[TLRO]|(Shift\+)?(A|F2))$/;

/**
 * Latin layouts go by the letter, wherever they put it. Other alphabets go by the Latin letter on the same key.
 * @param {KeyboardEvent} event
 */
function latinKey({ key, code }) {
  return NOT_LATIN.test(key) && code.startsWith("Key") ? code.slice(3) : key;
}

/** @param {KeyboardEvent} event */
function chord(event) {
  const [key, { ctrlKey, metaKey, shiftKey, altKey }] = [latinKey(event), event];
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
    if (event.defaultPrevented || isComposing(event)) return;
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
    if (!worksAt(target, action, pressed)) return false;
    if (action.isEnabled?.() ?? true) action.run();
    return !action.leavesKey;
  };
}

/**
 * @param {Element} focused
 * @param {Action} action
 * @param {string} pressed
 */
function worksAt(focused, { worksInFields, worksWhenLocked }, pressed) {
  if (focused.closest(".bb-canvas")) return true;
  // While there is typing to undo, Ctrl+Z belongs to the field.
  if (dirty.has(focused) && /^Ctrl.*[ZY]$/.test(pressed)) return false;
  // Here a plain key is a slip in typing. Chords that only look, or that concern the whole network, still work.
  if (isField(focused) || focused.closest(".bb-side, .bb-drawer, .bb-messages")) {
    return pressed.startsWith("Ctrl+") && (worksInFields || worksWhenLocked);
  }
  return !ACTS_ON_SELECTION.test(pressed);
}

/**
 * A letter on the canvas that is no shortcut starts a word, whose other letters must not run as shortcuts.
 * @param {KeyHandler[]} handlers
 * @param {Role} role
 * @param {() => void} explain
 * @returns {KeyHandler}
 */
export function unlessTyping(handlers, role, explain) {
  let lastTyped = -Infinity;
  return (pressed, event, target) => {
    const isTyped = !role.isLocked && target.closest(".bb-canvas") !== null && TYPED.test(pressed);
    if (!isTyped || event.timeStamp - lastTyped > WORD_PAUSE_MS) {
      if (handlers.some((handle) => handle(pressed, event, target))) return true;
      if (!isTyped || !/^(Shift\+)?[\p{L}\d]$/u.test(pressed)) return false;
      explain();
    }
    lastTyped = event.timeStamp;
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
