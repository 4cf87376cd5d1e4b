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

/** Take the focus from a text field, which enters its text. */
export function leaveField() {
  const focused = document.activeElement;
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) focused.blur();
}
