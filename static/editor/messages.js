// What the last edit did, what it lost, or why it was refused. The last two stay until the user has moved on.
import { button, html, iconButton } from "../widgets/dom.js";
import { dirty, isTextField } from "../widgets/typing.js";
import { unentered } from "../widgets/unentered.js";

/** @import {Command, Message, ZeroCell} from "../protocol/types.js" */
/** @import {Channel, Tag} from "../sync/channel.js" */
/** @import {Role} from "./role.js" */

const READING_MS_PER_LETTER = 55;
const SHORTEST_NOTICE_MS = 2000;
/** @type {Set<Tag>} these are sent unasked, so they are no sign that the user has moved on */
const UNPROMPTED = new Set(["Inspect", "Arrange", "Present", "Refine", "OpenLink", "TakeHistory"]);
/** @type {Set<Tag>} these take back what a notice was about, try it again, or leave it behind */
const SUPERSEDING = new Set(["Undo", "Redo", "Paste", "PasteBlock", "ReadAnswers", "New", "OpenFile", "OpenStored"]);

/** @type {(isError: boolean, isQuestion: boolean, isLoss: boolean) => string} empty for mere news */
function kindOf(isError, isQuestion, isLoss) {
  if (isError) return "is-error";
  if (isQuestion) return "is-question";
  return isLoss ? "is-loss" : "";
}

export class Messages {
  #channel;
  #role;
  #seek;
  #notice = html("div", { role: "alert" });
  #news = html("div", { role: "status" });
  #noticedAt = 0;
  #noticeMs = 0;
  #noticeTimer = 0;
  #newsTimer = 0;
  /** @type {HTMLElement | null} */
  #undo = null;
  /** @type {Element | null} what had the focus when the user last asked for something */
  #askedFrom = null;
  /** @type {Element | undefined} the field whose next entry takes the place of the one that the notice is about */
  #retriedField;
  #text = ""; // the notice's
  element = html("div", { class: "bb-messages" }, this.#notice, this.#news);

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
    addEventListener("hashchange", () => this.clear()); // another link
    addEventListener("click", (event) => this.#dismissReadError(event), true);
    unentered.onWithdrawn = (refusal) => refusal === this.#text && this.#notice.replaceChildren();
    channel.on("command", ({ type }) => {
      if (UNPROMPTED.has(type)) return;
      this.#askedFrom = document.activeElement;
      const isOvertaken = type === "RenameState" && this.#notice.querySelector(".is-question") !== null;
      this.#dismissStale(isOvertaken || SUPERSEDING.has(type) || this.#askedFrom === this.#retriedField);
    });
  }

  /** @param {Omit<Message, "kind">} message */
  show({ text, isError = false, choices = [], zeros = [], zeroCount = 0, losses = [], undo = null }) {
    const kind = kindOf(isError, choices.length > 0, losses.length > 0);
    const slot = kind ? this.#notice : this.#news;
    const close = () => slot.replaceChildren();
    /** @type {(label: string, command: Command) => HTMLElement} */
    const offer = (label, command) =>
      button(label, () => {
        close();
        this.#channel.submit(command);
      });
    const answers = choices.map(([label, command]) => offer(label, command));
    const links = zeros.map((cell) => {
      const follow = () => {
        close();
        this.#seek(cell);
      };
      return button(cell.label, follow, { class: "bb-link", disabled: this.#role.isLocked });
    });
    const more = zeroCount > zeros.length && `and ${zeroCount - zeros.length} more`;
    const blame = links.length > 0 && html("div", { class: "bb-zeros" }, "Because of ", links, more);
    const lost =
      losses.length > 0 &&
      html(
        "div",
        { class: "bb-losses" },
        losses.map((loss) => html("p", {}, loss)),
      );
    const undoButton = undo && offer("Undo", undo);
    const dismiss = kind && iconButton("✕", "Dismiss", close);
    slot.replaceChildren(
      html("div", { class: `bb-message ${kind}` }, html("span", {}, text, blame, lost), answers, undoButton, dismiss),
    );
    // If the user has gone on typing, their next Space must not answer the question.
    const focused = document.activeElement;
    if (focused && focused === this.#askedFrom && !dirty.has(focused)) answers[0]?.focus();
    const readingMs = 1500 + [text, ...losses].join(" ").length * READING_MS_PER_LETTER;
    if (kind) {
      clearTimeout(this.#noticeTimer);
      this.#noticedAt = Date.now();
      [this.#noticeMs, this.#text] = [readingMs, text];
      this.#undo = undoButton;
      const isRetried = focused instanceof HTMLSelectElement || (isError && isTextField(focused));
      this.#retriedField = isRetried && focused === this.#askedFrom ? focused : undefined;
      this.#news.replaceChildren();
    } else {
      clearTimeout(this.#newsTimer);
      this.#newsTimer = setTimeout(close, readingMs);
    }
  }

  clear() {
    this.#dismissStale(true);
  }

  /**
   * Other pages' controls send no command, so there a click is the only sign that the user has moved on.
   * @param {MouseEvent} event
   */
  #dismissReadError({ target }) {
    const isRead = Date.now() - this.#noticedAt > this.#noticeMs;
    const isElsewhere = target instanceof Node && !this.element.contains(target);
    if (isRead && isElsewhere && this.#notice.querySelector(".is-error")) this.#notice.replaceChildren();
  }

  /**
   * The user has moved on. A notice that has only just come stays for as long as it takes to read.
   * @param {boolean} isSuperseded
   */
  #dismissStale(isSuperseded) {
    const age = Date.now() - this.#noticedAt;
    const close = () => this.#notice.replaceChildren();
    this.#news.replaceChildren();
    this.#undo?.remove(); // it takes back only the step that the notice is about
    clearTimeout(this.#noticeTimer);
    if (isSuperseded || age > SHORTEST_NOTICE_MS) close();
    else if (!this.#notice.querySelector(".is-question")) this.#noticeTimer = setTimeout(close, this.#noticeMs - age);
  }
}
