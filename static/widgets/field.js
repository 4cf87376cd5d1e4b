// Text fields that report what was typed when the user leaves them.
import { html } from "./dom.js";
import { commit, dirty, isComposing, isInterruption, markEntered } from "./typing.js";

/** @import {Attributes} from "./dom.js" */
/** @typedef {(text: string, input: HTMLInputElement) => void} Enter */

const PAUSE_MS = 2500;

/** @type {WeakMap<Element, number>} */
const pauses = new WeakMap();
/** @type {Element | null} the field that has been clicked since the cursor came to it */
let clicked = null;

/**
 * For a field whose text typing replaces, as in a spreadsheet. A second click places the caret.
 * @type {Attributes<HTMLInputElement>}
 */
export const REPLACING = {
  onfocus({ currentTarget: input }) {
    if (!dirty.has(input)) selectWhole(input);
  },
  onmousedown(event) {
    const { currentTarget: input } = event;
    if (input === document.activeElement && (input === clicked || dirty.has(input))) return;
    event.preventDefault();
    input.focus();
    input.select();
    clicked = input;
  },
};

/** @param {HTMLInputElement} input */
function selectWhole(input) {
  clicked = null;
  input.select();
}

/**
 * One line, which the Enter key enters too.
 * @param {string} value
 * @param {Enter} enter called once per change
 * @param {Attributes<HTMLInputElement>} attributes
 */
export function field(value, enter, { onkeydown, ...attributes }) {
  return html("input", {
    ...entering(value, enter),
    oninput: (event) => noteTyping(event, value),
    onkeydown(event) {
      const { currentTarget: input, key } = event;
      if (isComposing(event)) return;
      if (key === "Escape" && dirty.delete(input)) {
        event.preventDefault();
        input.value = value;
        selectWhole(input);
      }
      if (key === "Enter") {
        commit(input);
        selectWhole(input);
      }
      onkeydown?.(event);
    },
    ...attributes,
  });
}

/**
 * Several lines. They are also entered at each pause in the typing, so that a crash loses little.
 * @param {string} value
 * @param {(text: string) => void} enter
 * @param {Attributes<HTMLTextAreaElement>} attributes
 */
export function longField(value, enter, attributes) {
  return html("textarea", {
    ...entering(value, enter),
    oninput(event) {
      const { currentTarget: area } = event;
      noteTyping(event, value);
      clearTimeout(pauses.get(area));
      pauses.set(area, setTimeout(commit, PAUSE_MS, area));
    },
    ...attributes,
  });
}

/**
 * Once the typing has all been undone, Ctrl+Z is the network's again. The browser's would go on to other fields.
 * @param {Event & {currentTarget: HTMLInputElement | HTMLTextAreaElement}} event
 * @param {string} value
 */
function noteTyping(event, value) {
  const { currentTarget: input } = event;
  const isUndone = event instanceof InputEvent && event.inputType === "historyUndo" && input.value === value;
  if (isUndone) dirty.delete(input);
  else dirty.add(input);
}

/**
 * @template {HTMLInputElement | HTMLTextAreaElement} Field
 * @param {string} value
 * @param {(text: string, input: Field) => void} enter
 * @returns {Attributes<Field>}
 */
function entering(value, enter) {
  return {
    value,
    dir: "auto",
    autocomplete: "off",
    onblur(event) {
      const { currentTarget: input } = event;
      if (!dirty.has(input) || isInterruption(event)) return;
      markEntered(input);
      enter(input.value, input);
    },
  };
}
