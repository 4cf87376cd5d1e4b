// Something that the user can ask for by name, from a button, a menu or the keyboard.
import { button } from "./dom.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => unknown} run
 * @property {() => boolean} [isEnabled]
 * @property {string[]} [keys] the first is shown
 * @property {boolean} [worksWhenLocked] its keys work on a canvas that takes no editing
 * @property {boolean} [worksInFields] its keys work while the user is typing
 * @property {boolean} [leavesKey] the browser acts on its keys too
 */

/**
 * @param {Action} action
 * @param {string} [className]
 */
export function actionButton(action, label = action.label, className = undefined) {
  const title = action.keys ? `${action.label} (${action.keys[0]})` : null;
  return button(label, () => action.run(), { title, class: className, disabled: action.isEnabled?.() === false });
}
