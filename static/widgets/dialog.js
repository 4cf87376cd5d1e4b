// A small modal box that any page can show.
import { button, html } from "./dom.js";

/** @import {Content} from "./dom.js" */

/**
 * @param {string} title
 * @param {Content} content
 * @param {Content} actions
 */
export function showDialog(title, content, actions = []) {
  const dialog = html(
    "dialog",
    {
      class: "bb-dialog",
      "aria-label": title,
      onclose: ({ currentTarget }) => currentTarget.remove(),
      onkeydown: (event) => event.stopPropagation(),
    },
    html("h2", {}, title),
    content,
  );
  const close = button("Close", () => dialog.close());
  dialog.append(html("footer", {}, actions, close));
  document.body.append(dialog);
  dialog.showModal();
}
