// The groups, notes and colours as the user expects to see them, as `expected_nodes.js` has the nodes.

/** @import {CanvasNote, Command, Dress, Numbered} from "../protocol/types.js" */

const [NARROWEST_NOTE, NEW_NOTE, WIDEST_NOTE] = [80, 200, 4000]; // widths

/**
 * @param {Dress} answered
 * @param {readonly Numbered[]} pending
 */
export function expectedDress(answered, pending) {
  const dress = { ...answered };
  for (const { body } of pending) Object.assign(dress, changesTo(dress, body));
  return dress;
}

/**
 * @param {Dress} dress
 * @param {Command} command
 * @returns {Partial<Dress>}
 */
function changesTo({ notes, groups }, command) {
  switch (command.type) {
    case "AddNote": {
      const { key, position, group: within = null } = command;
      return { notes: [...notes, { key, position, within, text: "", width: NEW_NOTE }] };
    }
    case "ChangeNote": {
      /** @param {CanvasNote} note */
      const changed = (note) => ({ ...widened(note, command.width ?? note.width), text: command.text ?? note.text });
      return { notes: notes.map((note) => (note.key === command.key ? changed(note) : note)) };
    }
    case "MoveNodes": {
      const positions = new Map(Object.entries(command.notes ?? {}));
      return { notes: notes.map((note) => ({ ...note, position: positions.get(note.key) ?? note.position })) };
    }
    case "Delete":
      return { notes: notes.filter(({ key }) => !command.notes?.includes(key)) };
    case "ChangeGroup": {
      const { group: name, description } = command;
      return {
        groups: groups.map((one) => (one.name === name && description != null ? { ...one, description } : one)),
      };
    }
    default:
      return {};
  }
}

/** @type {(note: CanvasNote, wanted: number) => CanvasNote} its left edge stays */
export function widened(note, wanted) {
  const width = Math.round(Math.min(WIDEST_NOTE, Math.max(NARROWEST_NOTE, wanted)));
  return { ...note, width, position: [note.position[0] + (width - note.width) / 2, note.position[1]] };
}
