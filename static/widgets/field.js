// Text fields that report what was typed when the user leaves them.
import { html } from "./dom.js";
import { dirty, markEntered } from "./typing.js";

/** @import {Attributes} from "./dom.js" */
/** @typedef {(text: string, input: HTMLInputElement) => void} Enter */

const PAUSE_MS = 2500;

/** @type {WeakMap<Element, number>} */
const pauses = new WeakMap();

/**
 * Enter a field's text, and leave the focus where it is.
 * @param {Element} input
 */
export function commit(input) {
  input.dispatchEvent(new Event("blur"));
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
    oninput: ({ currentTarget }) => dirty.add(currentTarget),
    onkeydown(event) {
      const { currentTarget: input, key } = event;
      if (event.isComposing) return;
      if (key === "Escape" && dirty.delete(input)) {
        event.preventDefault();
        input.value = value;
        input.select();
      }
      if (key === "Enter") commit(input);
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
    oninput({ currentTarget: area }) {
      dirty.add(area);
      clearTimeout(pauses.get(area));
      pauses.set(area, setTimeout(commit, PAUSE_MS, area));
    },
    ...attributes,
  });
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
    onblur({ currentTarget: input }) {
      if (!dirty.has(input)) return;
      markEntered(input);
      enter(input.value, input);
    },
  };
}
