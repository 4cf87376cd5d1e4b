// Opening a file from this computer, and saving one to it.
import { html } from "../widgets/dom.js";
import { commit } from "../widgets/typing.js";

/** @import {FileRules} from "../protocol/types.js" */
/** @import {Send} from "../sync/channel.js" */
/** @typedef {"OpenFile" | "ReadAnswers"} Opener the command that takes a file */

export class Files {
  #send;
  #rules;
  #refuse;
  /** @type {Opener} */
  #opener = "OpenFile";
  input = html("input", { type: "file", hidden: true, "aria-label": "Network file", onchange: () => this.#chosen() });

  /**
   * @param {Send} send
   * @param {() => FileRules} rules
   * @param {(text: string) => void} refuse
   */
  constructor(send, rules, refuse) {
    this.#send = send;
    this.#rules = rules;
    this.#refuse = refuse;
  }

  /**
   * Any file can be chosen: iOS greys out those whose suffix it does not know, and the content tells the format.
   * @param {Opener} opener
   */
  choose(opener = "OpenFile") {
    this.#opener = opener;
    this.input.click();
  }

  /** @param {string} [suffix] by default, that of our own file */
  save(suffix) {
    commit();
    this.#send("Download", { suffix });
  }

  /** @param {HTMLElement} element */
  acceptDrops(element) {
    element.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    element.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.#open(file, "OpenFile");
    });
  }

  #chosen() {
    const file = this.input.files?.[0];
    if (file) this.#open(file, this.#opener);
    [this.input.value, this.#opener] = ["", "OpenFile"];
  }

  /**
   * @param {File} file
   * @param {Opener} opener
   */
  #open(file, opener) {
    commit(); // to the network that it was typed in
    const most = /\.json$/i.test(file.name) ? this.#rules().mostSavedBytes : this.#rules().mostBytes;
    if (file.size > most) {
      return this.#refuse(`“${file.name}” has ${megabytes(file.size)}; the limit is ${megabytes(most)}. Split it up.`);
    }
    const reader = new FileReader();
    reader.onload = () => this.#send(opener, { name: file.name, content: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => this.#refuse(`The browser could not read “${file.name}”. Choose it again.`);
    reader.readAsDataURL(file);
  }
}

/** @param {number} bytes */
const megabytes = (bytes) => `${Math.ceil(bytes / 1e6)} MB`;
