// Keeps a lesson's grid and the server in step. Each edit carries all the rows, so only the last need arrive.
import { tabNotes } from "../sync/notes.js";
import { Sheet } from "./sheet.js";

/** @import {Component} from "../widgets/streamlit.js" */
/** @import {Rows} from "../widgets/blocks.js" */
/**
 * `heard` is the token of the last edit that the server has had.
 * @typedef {{key: string, columns: string[], rows: Rows, isFixed: boolean, heard: string}} Data
 * @typedef {{token: string, columns: string[], rows: Rows}} Edit
 * @typedef {Component<Data, {}> & {setStateValue(name: "edit", edit: Edit): void}} GridComponent
 */

const MOST_KNOWN = 12;
/** @type {WeakMap<Element, Grid>} by the element that Streamlit gives us */
const grids = new WeakMap();
/** @type {Map<string, Sheet>} by key, so that Undo outlasts Streamlit drawing a grid afresh */
const lastSheets = new Map();

/** @param {Rows} rows */
const tidied = (rows) => rows.map((row) => row.map((cell) => cell.trim())).filter((row) => row.some(Boolean));
/** @param {Pick<Data, "columns" | "rows">} data */
const contentOf = ({ columns, rows }) => JSON.stringify([columns, rows]);

class Grid {
  #sheet = new Sheet(() => this.#send());
  #component;
  /** Of the last edit, until the server has had it. */
  #token = "";
  /** @type {string[]} what the server had lately, any of which may be the last that was stored */
  #known = [];
  #putAside = () => {
    const { rows, typing } = this.#sheet;
    const { data } = this.#component;
    const note = { known: this.#known, token: this.#token, rows, typing };
    tabNotes.set(`grid.${data.key}`, this.#token || typing ? note : null);
  };

  /** @param {GridComponent} component */
  constructor(component) {
    const { data, parentElement } = component;
    this.#component = component;
    parentElement.append(this.#sheet.element);
    addEventListener("pagehide", this.#putAside);
    // What a reload or a server's restart cut short, if the rows have not changed in another way since
    const note = tabNotes.get(`grid.${data.key}`);
    tabNotes.set(`grid.${data.key}`, null);
    const isUnheard = note?.token && note.token !== data.heard && note.known.includes(contentOf(data));
    this.#sheet.show(data.columns, isUnheard ? note.rows : data.rows, data.isFixed);
    if (isUnheard) this.#send();
    if (note?.typing && this.#holds(note.rows)) {
      this.#sheet.show(data.columns, note.rows, data.isFixed); // with its empty rows, which count for the place
      this.#sheet.resume(note.typing);
    }
    const last = lastSheets.get(data.key);
    if (last && this.#holds(last.rows)) this.#sheet.takeHistory(last);
    lastSheets.set(data.key, this.#sheet);
  }

  /** @param {Rows} rows */
  #holds(rows) {
    return JSON.stringify(tidied(rows)) === JSON.stringify(tidied(this.#sheet.rows));
  }

  #send() {
    this.#token = Math.random().toString(36).slice(2);
    const edit = { token: this.#token, columns: this.#component.data.columns, rows: tidied(this.#sheet.rows) };
    this.#know(contentOf(edit));
    this.#component.setStateValue("edit", edit);
  }

  /** @param {string} content */
  #know(content) {
    this.#known = [...this.#known.filter((other) => other !== content), content].slice(-MOST_KNOWN);
  }

  /** @param {GridComponent} component */
  receive(component) {
    const { columns, rows, isFixed, heard } = component.data;
    const hasNewColumns = JSON.stringify(columns) !== JSON.stringify(this.#component.data.columns);
    this.#component = component;
    this.#know(contentOf(component.data));
    if (heard === this.#token) this.#token = "";
    if (hasNewColumns || (!this.#token && !this.#holds(rows))) this.#sheet.show(columns, rows, isFixed);
  }

  leave() {
    this.#putAside();
    removeEventListener("pagehide", this.#putAside);
    grids.delete(this.#component.parentElement);
    this.#sheet.element.remove();
  }
}

/** @param {GridComponent} component */
export function update(component) {
  const grid = grids.get(component.parentElement) ?? new Grid(component);
  grids.set(component.parentElement, grid);
  grid.receive(component);
  return () => grid.leave();
}
