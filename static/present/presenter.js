// Presenting a network: walking through its steps, and hiding beliefs until the room has guessed.
import { tabNotes } from "../sync/notes.js";

/** @import {Framing} from "../canvas/framing.js" */
/** @import {Role} from "../editor/role.js" */
/** @import {Selection} from "../editor/selection.js" */
/** @import {ListedStep} from "../protocol/types.js" */
/** @import {Channel} from "../sync/channel.js" */
/** @import {TabNotes} from "../sync/notes.js" */

const FORWARD = new Set(["ArrowRight", "ArrowDown", "PageDown"]);
const BACK = new Set(["ArrowLeft", "ArrowUp", "PageUp"]);
const BEFORE_THE_FIRST = { number: -1, isHiding: false };

export class Presenter {
  #channel;
  #steps;
  #role;
  #selection;
  #framing;
  #redraw;
  #place = tabNotes.get("step") ?? BEFORE_THE_FIRST;
  #wantsResults = tabNotes.get("results") ?? false;
  #hasLeftHiding = false;
  #left = this.#place.number;

  /**
   * @param {Pick<Channel, "send" | "isPending">} channel
   * @param {() => ListedStep[]} steps
   * @param {Role} role
   * @param {Pick<Selection, "set">} selection
   * @param {Pick<Framing, "fit" | "fitSoon" | "whenAnswered">} framing
   * @param {() => void} redraw
   */
  constructor(channel, steps, role, selection, framing, redraw) {
    this.#channel = channel;
    this.#steps = steps;
    this.#role = role;
    this.#selection = selection;
    this.#framing = framing;
    this.#redraw = redraw;
  }

  get number() {
    return this.#place.number;
  }

  /** The step whose beliefs the canvas holds. */
  get shown() {
    return this.#channel.isPending("GoToStep") ? this.#left : this.number;
  }

  get isHiding() {
    // Until the server has answered, the canvas still holds the beliefs of the step that was left.
    if (this.#hasLeftHiding && this.#channel.isPending("GoToStep", "Present")) return true;
    return this.#role.isPresenting && this.#place.isHiding;
  }

  get showsResults() {
    return this.#role.isPresenting && this.#wantsResults;
  }

  toggleResults() {
    this.#wantsResults = !this.#wantsResults;
    tabNotes.set("results", this.#wantsResults);
    this.#framing.fitSoon(this.view);
    this.#redraw();
  }

  /** What to frame when the window changes or the page loads. */
  get view() {
    return this.#role.isPresenting ? (this.#steps()[this.number]?.shown ?? []) : [];
  }

  /** After a reload. */
  reselect() {
    const node = this.#role.isPresenting && this.#steps()[this.number]?.node;
    if (node) this.#selection.set([node]);
  }

  rewind() {
    this.#hasLeftHiding = this.#place.isHiding && !this.#role.isPresenting;
    this.#left = BEFORE_THE_FIRST.number;
    this.#remember(BEFORE_THE_FIRST);
  }

  /** After presenting has started or ended: show the first step, or else the whole network. */
  begin() {
    if (this.#role.isPresenting && this.#steps().length) return this.goTo(0);
    this.#framing.fitSoon();
    this.#redraw();
  }

  /**
   * Show a step, while presenting or editing.
   * @param {number} number
   */
  goTo(number) {
    const { node, shown, guessFirst } = this.#steps()[number];
    [this.#hasLeftHiding, this.#left] = [this.isHiding, this.shown];
    this.#remember({ number, isHiding: guessFirst });
    this.#channel.send("GoToStep", { number });
    this.#selection.set(node === null ? [] : [node]);
    this.#framing.fitSoon(shown);
    this.#framing.whenAnswered(() => this.#framing.fit(shown)); // the step may open or collapse groups
    this.#redraw();
  }

  /**
   * Says whether the key was one of the presenter's.
   * @param {string} pressed
   */
  handleKey(pressed) {
    if (!this.#role.isPresenting) return false;
    if (FORWARD.has(pressed)) this.forward();
    else if (BACK.has(pressed)) this.back();
    else if (pressed === "G") this.hide(!this.isHiding);
    else if (pressed === "R") this.toggleResults();
    else return false;
    return true;
  }

  forward() {
    if (this.#place.isHiding) this.hide(false);
    else if (this.number + 1 < this.#steps().length) this.goTo(this.number + 1);
  }

  back() {
    if (this.number > 0) this.goTo(Math.min(this.number, this.#steps().length) - 1);
  }

  /** @param {boolean} isHiding */
  hide(isHiding) {
    this.#hasLeftHiding &&= this.#channel.isPending("GoToStep");
    this.#remember({ ...this.#place, isHiding });
    this.#redraw();
  }

  /** @param {TabNotes["step"]} place */
  #remember(place) {
    this.#place = place;
    tabNotes.set("step", place);
  }
}
