// What the tools that edit pieces share.

import { standing } from "../referee/standing.js";
import { edit } from "../state/history.js";
import { state } from "../state/store.js";
import { isModel, piecesOf, withFields, withRenamed } from "../table/pieces.js";
import { field, iconButton, textInput } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { lengthField } from "./fields.js";
import { duplicate, selectedPieces, remove, snapToNearest, turn } from "./selection.js";

/** @import { Piece } from "../types.js" */
/** @import { Verdict } from "../board/scene.js" */

/** @type {(word: string, detail: string) => Verdict} Unless the referee cannot accept the table. */
export function setUpVerdict(word, detail) {
  const { refusal } = standing(state.table);
  if (refusal)
    return { word: "Mend the table", tone: "bad", detail: `${refusal} Change it, or press Undo.` };
  return { word, tone: "plain", detail };
}

/** @param {Piece} piece */
export function nameField({ id }) {
  const check = (/** @type {string} */ name) => {
    if (!name) return "Give it a name.";
    const taken = piecesOf(state.table).some((other) => other.id === name && name !== id);
    return taken ? "Another piece has that name." : "";
  };
  return field(
    "Name",
    textInput(id, (name) => rename(id, name), { check }),
  );
}

/** @type {(id: string, name: string) => void} */
function rename(id, name) {
  const { model, target } = state.choice;
  const renamed = (/** @type {string | null} */ old) => (old === id ? name : old);
  edit({
    table: withRenamed(state.table, id, name),
    choice: { ...state.choice, model: renamed(model), target: renamed(target) },
    selected: [name],
  });
}

/** @param {Piece} piece */
export function errorField({ id, error, marks }) {
  const set = (/** @type {number | undefined} */ length) =>
    edit({ table: withFields(state.table, [id], { error: length }) });
  const placeholder = marks ? "As in the photo" : "Exact";
  return lengthField("Likely error", error, set, {
    min: 0,
    onclear: () => set(undefined),
    placeholder,
  });
}

export function selectionButtons() {
  const snaps = selectedPieces().length === 1 && selectedPieces().every(isModel);
  return el(
    "div",
    { class: "toolbar", role: "group", "aria-label": "The selection" },
    iconButton(ICONS.turnLeft, "Turn left", () => turn(-15)),
    iconButton(ICONS.turnRight, "Turn right", () => turn(15)),
    snaps && iconButton(ICONS.snap, "Contact", snapToNearest),
    iconButton(ICONS.duplicate, "Duplicate", duplicate),
    iconButton(ICONS.delete, "Delete", remove, { kind: "danger" }),
  );
}
