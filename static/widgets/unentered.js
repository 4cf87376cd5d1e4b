// Text that was typed but is not in the network: it is unfinished, waits for other fields, or was refused. It is known
// by its field's place, and so outlives the field.

/**
 * Browsers store this.
 * @typedef {object} Place
 * @property {string | null} node null for the network itself
 * @property {string} field as the user would call it
 * @property {[node: string, state: string][]} [states] which of a node's several fields of that kind
 */
/**
 * @typedef {object} Typed
 * @property {Place} place
 * @property {string} text
 * @property {string} [refusal] why the server would not take it
 * @property {boolean} [isLive] the user is still typing it
 */

/** @param {Place} place */
export const keyOf = ({ node, field, states = [] }) => JSON.stringify([node, field, states.toSorted()]);

/** Fires "change" when fields must be drawn again. */
class Unentered extends EventTarget {
  /** @type {(key: string, typed: Typed | null) => void} hears of every text that comes or goes */
  store = () => {};
  /** @type {(refusal: string) => void} hears when a refused text is corrected, tried again or discarded */
  onWithdrawn = () => {};
  /** @type {Map<string, Typed>} */
  #texts = new Map();
  /** @type {Map<string, Typed & {number: number}>} those that the server may yet refuse, with their commands' numbers */
  #sent = new Map();
  /** @type {Typed[]} those whose command is being made */
  #sending = [];

  /** Those that the user has left. */
  get left() {
    return [...this.#texts.values()].filter(({ isLive }) => !isLive);
  }

  /** @param {Place} [place] */
  at(place) {
    return place && this.#texts.size > 0 ? this.#texts.get(keyOf(place)) : undefined;
  }

  /** @param {Typed} typed */
  keep(typed) {
    const [key, old] = [keyOf(typed.place), this.at(typed.place)];
    this.#sent.delete(key);
    this.#texts.set(key, typed);
    this.store(key, typed);
    if (!typed.isLive || (old && !old.isLive)) this.#changed();
  }

  /** @param {Place} [place] */
  drop(place) {
    const old = this.at(place);
    if (!old) return;
    this.#texts.delete(keyOf(old.place));
    this.store(keyOf(old.place), null);
    if (old.refusal) this.onWithdrawn(old.refusal);
    if (!old.isLive) this.#changed();
  }

  /** @param {(place: Place) => boolean} isOutdated */
  dropAll(isOutdated) {
    for (const [key, { place }] of this.#sent) if (isOutdated(place)) this.#sent.delete(key);
    for (const { place } of this.left) if (isOutdated(place)) this.drop(place);
  }

  /** @param {(place: Place) => Place} moved */
  move(moved) {
    this.#sent = new Map(
      [...this.#sent.values()].map((typed) => [keyOf(moved(typed.place)), { ...typed, place: moved(typed.place) }]),
    );
    for (const typed of [...this.#texts.values()]) {
      const place = moved(typed.place);
      if (keyOf(place) === keyOf(typed.place)) continue;
      this.drop(typed.place);
      this.keep({ ...typed, place });
    }
  }

  /**
   * Enter these texts. They come back if the command that `enter` sends is refused, or if it sends none.
   * @param {Typed[]} texts
   * @param {() => void} enter
   */
  attempt(texts, enter) {
    this.#sending = texts.filter(({ text }) => text.trim());
    enter();
    for (const { place, text } of this.#sending.splice(0)) this.keep({ place, text });
  }

  /** @param {number} number that of the newest command */
  noteSent(number) {
    for (const { place, text } of this.#sending.splice(0)) {
      this.#sent.set(keyOf(place), { place, text, number });
      this.drop(place);
    }
  }

  /**
   * @param {number} refused a command's number
   * @param {string} refusal
   */
  noteRefused(refused, refusal) {
    for (const { place, text, number } of this.#sent.values()) {
      if (number === refused) this.keep({ place, text, refusal });
    }
  }

  /** @param {number} acknowledged */
  noteAnswered(acknowledged) {
    for (const [key, { number }] of this.#sent) if (number <= acknowledged) this.#sent.delete(key);
  }

  /** Another network is open. What was typed in the last one stays stored with it. */
  clear() {
    this.#texts.clear();
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

export const unentered = new Unentered();
