// Something that the user can ask for by name, from a button, a menu or the keyboard.
import { button, classes } from "./dom.js";

/** @import {Attributes, Content} from "./dom.js" */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => unknown} run
 * @property {() => boolean} [isEnabled]
 * @property {() => boolean} [isOn] for one that switches something on and off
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
  const state = { disabled: action.isEnabled?.() === false, "aria-pressed": action.isOn && String(action.isOn()) };
  return button(label, () => action.run(), { title, class: className, ...state });
}

/**
 * A button that opens a menu below itself.
 * @param {Content} label
 * @param {(anchor: Element) => unknown} open
 * @param {Attributes<HTMLButtonElement>} attributes
 */
export const menuButton = (label, open, attributes = {}) =>
  button(label, ({ currentTarget }) => void open(currentTarget), {
    ...attributes,
    class: classes("bb-opens", String(attributes.class ?? "")),
    "aria-haspopup": "menu",
  });
