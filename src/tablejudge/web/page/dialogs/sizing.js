// The dialogs that size a table: a new one, or the one in hand.

import { showTable } from "../board/camera.js";
import { adopt } from "../files/adopting.js";
import { server } from "../referee/server.js";
import { edit } from "../state/history.js";
import { attempt, closeDialog, openDialog, redraft, state } from "../state/store.js";
import { changed } from "../table/pieces.js";
import { MM_IN, tidy, UNITS } from "../table/units.js";
import { lengthField } from "../tools/fields.js";
import {
  actions,
  button,
  columns,
  field,
  forgetUnread,
  numberInput,
  segments,
  select,
  textInput,
} from "../ui/controls.js";
import { el } from "../ui/dom.js";

/** @import { Point, Table, Units } from "../types.js" */

/** @type {[label: string, size: Point, units: Units][]} */
const USUAL_SIZES = [
  ["3 × 3 ft", [36, 36], "in"],
  ["4 × 3 ft", [48, 36], "in"],
  ["4 × 4 ft", [48, 48], "in"],
  ["6 × 4 ft", [72, 48], "in"],
  ["120 × 90 cm", [120, 90], "cm"],
  ["180 × 120 cm", [180, 120], "cm"],
];

export function openNewTable() {
  const { packs } = state.start;
  const [, size, units] = USUAL_SIZES[1];
  const rules = (packs.find(({ name }) => name === state.table.rules) ?? packs[0]).name;
  const draft = { rules, units, size };
  const create = async () => adopt({ name: "new-table", table: await server.table(draft) });
  const useSize = (/** @type {(typeof USUAL_SIZES)[0]} */ usual) => {
    forgetUnread();
    redraft(draft, { size: usual[1], units: usual[2] });
  };
  const changeUnits = (/** @type {string} */ name) => {
    const converted = draft.size.map((side) => tidy((side * MM_IN[draft.units]) / MM_IN[name]));
    redraft(draft, { units: /** @type {Units} */ (name), size: /** @type {Point} */ (converted) });
  };
  const sideField = (/** @type {string} */ label, /** @type {number} */ axis) => {
    const set = (/** @type {number} */ side) =>
      redraft(draft, { size: withSide(draft.size, axis, side) });
    const input = numberInput(draft.size[axis], set, { units: draft.units, positive: true });
    return field(`${label} (${draft.units})`, input);
  };
  /** @type {[string, string][]} */
  const games = packs.map(({ name, title }) => [name, title]);
  openDialog("New table", () => [
    field(
      "Game",
      select(games, draft.rules, (name) => redraft(draft, { rules: name })),
    ),
    el(
      "div",
      { class: "tiles" },
      ...USUAL_SIZES.map((usual) =>
        button(usual[0], () => useSize(usual), { pressed: usual[1] === draft.size }),
      ),
    ),
    columns(sideField("Width", 0), sideField("Depth", 1)),
    segments("Units", UNITS, draft.units, changeUnits),
    actions(
      button("Cancel", closeDialog),
      button("Lay the table", () => attempt(create), { kind: "primary" }),
    ),
  ]);
}

/** @type {(size: Point, axis: number, side: number) => Point} */
const withSide = (size, axis, side) => /** @type {Point} */ (size.with(axis, side));

export function openTableDetails() {
  const set = (/** @type {Partial<Table>} */ changes) =>
    edit({ table: changed(state.table, changes) });
  const sideField = (/** @type {string} */ label, /** @type {number} */ axis) => {
    const resize = (/** @type {number} */ side) => {
      set({ size: withSide(state.table.size, axis, side) });
      showTable();
    };
    return lengthField(label, state.table.size[axis], resize, { positive: true });
  };
  openDialog("Name and size", () => [
    field(
      "Title",
      textInput(state.table.title ?? "", (title) => set({ title: title || undefined })),
    ),
    columns(sideField("Width", 0), sideField("Depth", 1)),
    state.underlay && button("Remove the picture under the table", () => edit({ underlay: null })),
    actions(button("Done", closeDialog, { kind: "primary" })),
  ]);
}
