// The menu that asks an expert for a table's rows, and takes the answers back.
import { browserNotes } from "../sync/notes.js";
import { menuButton } from "../widgets/action.js";
import { html } from "../widgets/dom.js";

/** @import {NodePanel} from "../protocol/types.js" */
/** @import {TableParts} from "./assembly.js" */

/**
 * @param {NodePanel} node
 * @param {TableParts} parts
 */
export function questionnaireMenu({ name }, parts) {
  const items = () => {
    const word = html("input", {
      value: browserNotes.get("caseWord") ?? "",
      placeholder: "cases",
      "aria-label": "The word for your cases",
      onfocus: ({ currentTarget }) => currentTarget.select(),
    });
    /** @param {string[] | null} nodes */
    const download = (nodes) => () => {
      browserNotes.set("caseWord", word.value.trim() || null);
      parts.send("MakeQuestionnaire", { nodes, noun: word.value.trim() || "cases" });
    };
    return [
      "A workbook that asks an expert for the rows that are not filled",
      html("label", { class: "bb-case-word" }, "“Of 100", word, "with…”"),
      { label: "Download for this table", run: download([name]) },
      { label: "Download for the whole network", run: download(null) },
      null,
      parts.readAnswers,
    ];
  };
  return menuButton("Questionnaire", (at) => parts.menu.open(items(), at));
}
