// A slider whose whole drag, or whole press of a key, is one change.
import { html } from "./dom.js";
import { dirty, markEntered } from "./typing.js";

/** @import {Attributes} from "./dom.js" */

let isKeyHeld = false; // the browser reports a change at each repeat of a key

/**
 * @param {string} value
 * @param {{most: number, step: number}} range from 0
 * @param {(value: string) => void} move hears of each value on the way
 * @param {(value: string) => void} enter hears of the last
 * @param {Attributes<HTMLInputElement>} attributes
 */
export function slider(value, { most, step }, move, enter, attributes) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  const finish = ({ currentTarget: input }) => {
    isKeyHeld = false;
    if (!dirty.has(input)) return;
    markEntered(input);
    enter(input.value);
  };
  return html("input", {
    type: "range",
    max: Math.max(most, Number(value)),
    step,
    value,
    ...attributes,
    oninput({ currentTarget: input }) {
      dirty.add(input);
      move(input.value);
    },
    onkeydown() {
      isKeyHeld = true;
    },
    onchange(event) {
      if (!isKeyHeld) finish(event);
    },
    onkeyup: finish,
    onpointerup: finish, // a drag that ends where it began is no change to the browser
    onpointercancel: finish,
    onblur: finish,
  });
}
