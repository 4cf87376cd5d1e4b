// Which fields hold text that the server does not have yet. Redrawing leaves those alone: see `patch` in dom.js.

/** @type {WeakSet<EventTarget>} fields that have been typed in since their text was last entered */
export const dirty = new WeakSet();
/** @type {WeakSet<EventTarget>} fields whose text has been entered, but not yet answered */
export const awaited = new WeakSet();

/** @param {EventTarget} field */
export function markEntered(field) {
  dirty.delete(field);
  awaited.add(field);
}

/** @param {unknown} element */
export const isField = (element) =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement;

/** @param {unknown} element */
export const isTextField = (element) => element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;

/**
 * Whether a key belongs to an input method. Safari ends the composition before its Enter, which only the code gives away.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

/**
 * Whether a field has only lost the focus to another window, from which the user will come back to it.
 * @param {FocusEvent} blur
 */
export const isInterruption = (blur) => blur.isTrusted && blur.target === document.activeElement;

/** Enter a field's text, and leave the focus where it is. */
export function commit(field = document.activeElement) {
  if (isTextField(field)) field.dispatchEvent(new FocusEvent("blur"));
}

/** Enter the text of the field that has the focus, and take the focus from it. */
export function leaveField() {
  const focused = document.activeElement;
  commit(focused);
  if (isTextField(focused)) focused.blur();
}
