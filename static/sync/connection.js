// Whether the server can be reached, as Streamlit has it.

const STATE = "data-test-connection-state";
const GRACE_MS = 1500; // a connection that comes back this soon is not worth a word

/** @param {{hostname: string}} address */
export const isLocal = ({ hostname }) => /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/.test(hostname);

/** Fires "change" when `isLost` does, and "return" whenever the server is reached again. */
export class Connection extends EventTarget {
  isLost = false;
  isUp = true;
  #timer = 0;

  constructor() {
    super();
    const app = document.querySelector(`[${STATE}]`);
    if (!app) return;
    const follow = () => this.#follow(app.getAttribute(STATE) === "CONNECTED");
    new MutationObserver(follow).observe(app, { attributeFilter: [STATE] });
    follow();
  }

  /** @param {boolean} isUp */
  #follow(isUp) {
    if (isUp === this.isUp) return;
    this.isUp = isUp;
    clearTimeout(this.#timer);
    if (!isUp) {
      this.#timer = setTimeout(() => this.#setLost(true), GRACE_MS);
      return;
    }
    this.#setLost(false);
    this.dispatchEvent(new Event("return"));
  }

  /** @param {boolean} isLost */
  #setLost(isLost) {
    this.isLost = isLost;
    this.dispatchEvent(new Event("change"));
  }
}
