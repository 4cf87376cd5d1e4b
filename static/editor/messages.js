// What the last edit did, and why one was refused. A refusal stays until the user has had time to read it.
import { button, html, iconButton } from "../widgets/dom.js";

/** @import {Message, ZeroCell} from "../protocol/types.js" */
/** @import {Channel, Tag} from "../sync/channel.js" */
/** @import {Role} from "./role.js" */

const READING_MS_PER_LETTER = 55;
const SHORTEST_REFUSAL_MS = 2000;
/** @type {Set<Tag>} these are sent unasked, so they are no sign that the user has moved on */
const UNPROMPTED = new Set(["Inspect", "Arrange", "Present", "OpenLink"]);

export class Messages {
  #channel;
  #role;
  #seek;
  #refusal = html("div", { role: "alert" });
  #news = html("div", { role: "status" });
  #refusedAt = 0;
  #timer = 0;
  element = html("div", { class: "bb-messages" }, this.#refusal, this.#news);

  /**
   * @param {Pick<Channel, "on" | "submit">} channel
   * @param {Role} role
   * @param {(cell: ZeroCell) => void} seek opens a table at that cell
   */
  constructor(channel, role, seek) {
    this.#channel = channel;
    this.#role = role;
    this.#seek = seek;
    channel.on("message", (message) => this.show(message));
    channel.on("command", ({ type }) => UNPROMPTED.has(type) || this.#dismissStale());
  }

  /** @param {Omit<Message, "kind">} message */
  show({ text, isError = false, choices = [], zeros = [], zeroCount = 0 }) {
    const isQuestion = choices.length > 0;
    const slot = isError || isQuestion ? this.#refusal : this.#news;
    const close = () => slot.replaceChildren();
    const answers = choices.map(([label, command]) =>
      button(label, () => {
        close();
        this.#channel.submit(command);
      }),
    );
    const links = zeros.map((cell) => {
      const follow = () => {
        close();
        this.#seek(cell);
      };
      return button(cell.label, follow, { class: "bb-link", disabled: this.#role.isLocked });
    });
    const more = zeroCount > zeros.length && `and ${zeroCount - zeros.length} more`;
    const blame = links.length > 0 && html("div", { class: "bb-zeros" }, "Because of ", links, more);
    const kind = isError ? "is-error" : isQuestion ? "is-question" : "";
    const dismiss = kind && iconButton("✕", "Dismiss", close);
    slot.replaceChildren(html("div", { class: `bb-message ${kind}` }, html("span", {}, text, blame), answers, dismiss));
    answers[0]?.focus();
    if (kind) {
      this.#refusedAt = Date.now();
      this.#news.replaceChildren();
    } else {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(close, 1500 + text.length * READING_MS_PER_LETTER);
    }
  }

  #dismissStale() {
    if (Date.now() - this.#refusedAt > SHORTEST_REFUSAL_MS) this.#refusal.replaceChildren();
    this.#news.replaceChildren();
  }
}
