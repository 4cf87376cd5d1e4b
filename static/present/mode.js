// Whether this tab is presenting. That lasts through a reload, and each page shows it in its own way.
import { shareLesson } from "../share/links.js";
import { SHOWN } from "../sync/autosave.js";
import { tabNotes } from "../sync/notes.js";
import { button, html } from "../widgets/dom.js";

/** @import {Channel} from "../sync/channel.js" */

/** Fires "change". */
export class PresentingMode extends EventTarget {
  isOn = false;
  #send;

  /** @param {Pick<Channel, "on" | "send">} channel */
  constructor(channel) {
    super();
    this.#send = channel.send;
    this.#show(tabNotes.get("presenting") === true);
    channel.on("session", () => this.isOn && this.#tellServer());
    // A tab that was closed in mid-presentation has left a step's findings in view.
    channel.on("update", ({ sections }) => {
      const isShown = sections.settings.some(([key, value]) => key === SHOWN && value !== null);
      if (isShown && !this.isOn) this.#tellServer();
    });
    let resizing = 0;
    addEventListener("resize", () => {
      clearTimeout(resizing);
      resizing = setTimeout(() => this.isOn && this.#tellServer(), 200);
    });
    // In full screen the browser keeps Escape to itself.
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.set(false));
    addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && !document.querySelector(".bb-menu, dialog") && this.set(false),
      true,
    );
    document.body.append(this.#lessonButtons());
  }

  /** @param {boolean} isOn */
  set(isOn) {
    if (isOn === this.isOn) return;
    tabNotes.set("presenting", isOn || null);
    this.#show(isOn);
    this.#tellServer();
    // A browser may refuse, and the window is then filled all the same.
    if (isOn) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    this.dispatchEvent(new Event("change"));
  }

  /** A lesson's chart is drawn by the server, to fit. */
  #tellServer() {
    this.#send("Present", { height: this.isOn ? innerHeight : 0 });
  }

  /** @param {boolean} isOn */
  #show(isOn) {
    this.isOn = isOn;
    document.documentElement.toggleAttribute("data-presenting", isOn);
    document.documentElement.removeAttribute("data-lesson-controls");
  }

  /** The style sheet shows these on lessons only. */
  #lessonButtons() {
    const toggleControls = () => document.documentElement.toggleAttribute("data-lesson-controls");
    return html(
      "nav",
      { class: "bb-lesson-buttons", "aria-label": "This lesson" },
      button("Share", () => shareLesson(this.#send)),
      button("Present", () => this.set(true), { class: "bb-primary" }),
      button("Controls", toggleControls, { class: "is-presenting" }),
      button("Exit", () => this.set(false), { class: "is-presenting" }),
    );
  }
}
