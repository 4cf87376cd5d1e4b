// The rows, or the columns, of a grid that draws only those in view. All are of one size. Lengths are in pixels.

const MOST_LENGTH = 6_000_000; // Firefox lays out 17 million at most, and positions lose precision well before that
const MARGIN = 4000; // this near to either end, scrolling skips nothing
const SPARE = 4; // drawn beyond each edge

/** A strip that is too long for the browser is laid out shorter, and skips a row now and then as it scrolls. */
export class Strip {
  #count;
  #size;
  #room;
  #step;
  #slots;
  #end;

  /**
   * @param {number} count
   * @param {number} size of each
   * @param {number} room how much is in view
   * @param {number} step how many more to draw at a time
   */
  constructor(count, size, room, step = 1) {
    this.#step = step;
    this.#count = count;
    this.#size = size;
    this.#room = Math.max(room, size);
    this.#slots = Math.min(count, Math.floor(MOST_LENGTH / size));
    this.#end = Math.max(0, this.#slots * size - this.#room);
  }

  /** How many fit in view. */
  get page() {
    return Math.floor(this.#room / this.#size);
  }

  /**
   * What to draw, and the space to leave on either side of it.
   * @param {number} scroll
   * @param {number} [kept] has the cursor, and so is drawn wherever it is: out of sight, in a spare one's place
   */
  drawn(scroll, kept) {
    const [at, size, step] = [Math.min(scroll, this.#end), this.#size, this.#step];
    const start = Math.max(0, Math.floor(at / size / step) * step - SPARE);
    const stop = Math.min(
      this.#slots,
      Math.floor(at / size / step) * step + step + Math.ceil(this.#room / size) + SPARE,
    );
    const first = start + this.#skipped(at);
    const places = Array.from({ length: stop - start }, (_, slot) => first + slot);
    if (kept !== undefined && kept < first) places[0] = kept;
    if (kept !== undefined && kept >= first + places.length && kept < this.#count) places[places.length - 1] = kept;
    return { places, first, before: start * size, after: (this.#slots - stop) * size };
  }

  /**
   * The nearest scroll at which that one is wholly in view.
   * @param {number} scroll
   * @param {number} place
   */
  revealing(scroll, place) {
    const [top, offset] = [place * this.#size, this.#offset(scroll)];
    if (top < offset) return this.#firstBeyond(top) - 1;
    const least = top + this.#size - this.#room;
    return least > offset ? this.#firstBeyond(least - 1) : scroll;
  }

  /** @param {number} scroll */
  #skipped(scroll) {
    if (this.#slots === this.#count) return 0;
    const progress = Math.min(1, Math.max(0, (scroll - MARGIN) / (this.#end - 2 * MARGIN)));
    return Math.round(progress * (this.#count - this.#slots));
  }

  /**
   * How far the whole strip would have scrolled.
   * @param {number} scroll
   */
  #offset(scroll) {
    return scroll + this.#skipped(scroll) * this.#size;
  }

  /** @param {number} offset */
  #firstBeyond(offset) {
    let [low, high] = [0, Math.ceil(this.#end) + 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#offset(middle) > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

/**
 * Keys for `patch`. A row keeps its element when it moves or is renamed, and never hands it to one that scrolls in,
 * which would then show what was typed in the other.
 */
export class StripKeys {
  /** @type {Map<number, {name: string, key: number}>} by place */
  #drawn = new Map();
  #lastKey = 0;

  /**
   * Where the one that was drawn at `place` is now.
   * @param {number} place
   * @param {(name: string) => number} placeOf -1 for one that has gone
   */
  follow(place, placeOf) {
    const name = this.#drawn.get(place)?.name;
    const now = name === undefined ? -1 : placeOf(name);
    return now < 0 ? place : now;
  }

  /**
   * @param {number[]} places
   * @param {(place: number) => string} nameAt
   * @param {(name: string) => number} placeOf
   */
  take(places, nameAt, placeOf) {
    const keys = new Map([...this.#drawn.values()].map(({ name, key }) => [name, key]));
    const drawn = places.map((place) => {
      const [name, old] = [nameAt(place), this.#drawn.get(place)];
      return {
        place,
        name,
        isKnown: old?.name === name,
        key: keys.get(name) ?? (old && placeOf(old.name) < 0 ? old.key : ++this.#lastKey),
      };
    });
    this.#drawn = new Map(drawn.map((one) => [one.place, one]));
    return drawn;
  }
}
