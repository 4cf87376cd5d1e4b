// Share links. Everything travels in the address's fragment, which browsers never send to a server.
import { isLocal } from "../sync/connection.js";
import { showDialog } from "../widgets/dialog.js";
import { button, html } from "../widgets/dom.js";

/** @import {Channel} from "../sync/channel.js" */

const RISKY_LENGTH = 8000;
const HELD_BACK_MS = 300; // Streamlit holds back a grid's or a slider's change for up to 200 ms

/** @param {Channel["send"]} send */
export function shareLesson(send) {
  setTimeout(() => send("MakeLink", { is_lesson: true }), HELD_BACK_MS);
}

/** @param {Pick<Channel, "on" | "send" | "isPending" | "hasValues">} channel */
export function handleLinks(channel) {
  channel.on("link", ({ fragment, classUrl, holds }) => {
    // A lecturer's own tab may be on localhost while the class uses another address.
    const { origin } = classUrl && isLocal(location) ? new URL(classUrl) : location;
    showLink(`${origin}${location.pathname}#${fragment}`, holds);
  });
  // The link leaves the address only once it has been opened, so that a reload before then loses nothing.
  let opening = "";
  const openLink = () => {
    if (!location.hash.startsWith("#share=") || location.hash === opening || !channel.hasValues) return;
    opening = location.hash;
    channel.send("OpenLink", { fragment: opening.slice(1) });
  };
  addEventListener("hashchange", openLink);
  channel.on("update", () => {
    if (opening && location.hash === opening && !channel.isPending("OpenLink")) {
      history.replaceState(history.state, "", location.pathname + location.search);
      opening = "";
    }
    openLink();
  });
}

/**
 * @param {string} link
 * @param {string[]} holds sentences on what travels in it, and what does not
 */
function showLink(link, holds) {
  const box = html("input", {
    value: link,
    readonly: true,
    "aria-label": "Link",
    onfocus: ({ currentTarget }) => currentTarget.select(),
  });
  /** @param {{currentTarget: Element}} event */
  const copy = ({ currentTarget }) => {
    box.select();
    // navigator.clipboard is missing over plain http.
    currentTarget.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C to copy";
  };
  /** @param {string} text */
  const warning = (text) => html("p", { class: "bb-caution" }, text);
  const content = [
    html("p", {}, "Whoever opens the link gets a copy of their own, and keeps their work."),
    box,
    ...holds.map((sentence) => html("p", {}, sentence)),
    isLocal(new URL(link)) &&
      warning(
        "This address only works on this computer, or for someone who runs Beliefboard on theirs. " +
          "To share with a class, start it with “beliefboard --classroom”.",
      ),
    link.length > RISKY_LENGTH &&
      warning(`It has ${link.length.toLocaleString("en")} characters, and some mail and chat programs cut long links.`),
  ];
  showDialog("Share", content, button("Copy the link", copy, { class: "bb-primary" }));
}
