// Models: put ships and stands on the table, and change them.

import { edit } from "../state/history.js";
import { state, update } from "../state/store.js";
import { hasMovement } from "../table/options.js";
import { isModel, modelsOf, withFields } from "../table/pieces.js";
import { heightOf, listed } from "../table/traits.js";
import { lengthText } from "../table/units.js";
import {
  button,
  checkbox,
  columns,
  field,
  numberInput,
  row,
  section,
  select,
  textInput,
} from "../ui/controls.js";
import { counted, spoken, spokenChoices } from "../ui/words.js";
import { errorField, nameField, selectionButtons, setUpVerdict } from "./editing.js";
import { chooseModel, lengthField, pointFields } from "./fields.js";
import { profileFields, sideField } from "./profile.js";
import { newModelSection } from "./recruiting.js";
import { grabModel, pick, selectedPieces, turnHandles } from "./selection.js";
import { weaponsSection } from "./weapons.js";

/** @import { Model } from "../types.js" */
/** @import { Scene, Tool } from "../board/scene.js" */
/** @typedef {(changes: Partial<Model>) => void} Setter */

const STATES = /** @type {const} */ (["pinned", "moving", "moved"]);

/** @type {Tool} */
export const models = {
  name: "models",
  label: "Models",
  icon: "M7 3h10v18H7ZM9.5 10L12 6l2.5 4Z",
  scene,
};

/** @returns {Scene} */
function scene() {
  const { table } = state;
  const selected = selectedPieces().filter(isModel);
  const [width, depth] = table.size.map((side) => lengthText(side, table));
  return {
    verdict: setUpVerdict(counted(modelsOf(table).length, "model"), `on ${width} × ${depth}`),
    panel: () => [
      selected.length === 0 && newModelSection(),
      selected.length > 0 && button("Add another model", () => update({ selected: [] })),
      selected.length === 1 && inspector(selected[0]),
      selected.length > 1 && section(`${selected.length} selected`, selectionButtons()),
      checkbox("Snap dragged bases into contact", state.snap, (snap) => update({ snap })),
    ],
    hint: "Tap a model to change it, drag it to move it, and turn it by its handle.",
    handles: turnHandles(),
    grab: grabModel,
    tap: (press) =>
      press.model && !press.shift ? chooseModel(press.model.id) : pick(press.model, press),
  };
}

/** @param {Model} model */
function inspector(model) {
  /** @type {Setter} */
  const set = (changes) => edit({ table: withFields(state.table, [model.id], changes) });
  return section(
    "Selected model",
    selectionButtons(),
    columns(nameField(model), sideField(model.side, set)),
    pointFields("Centre", model.at, (at) => set({ at })),
    field(
      "Facing (° clockwise from up)",
      numberInput(model.facing ?? 0, (facing) => set({ facing })),
    ),
    ...profileFields(model, set),
    sightFields(model, set),
    errorField(model),
    ...(hasMovement(state.pack) ? movementFields(model, set) : []),
    weaponsSection(model, (weapons) => set({ weapons })),
  );
}

/** @type {(model: Model, set: Setter) => HTMLElement} */
function sightFields(model, set) {
  const usual = {
    min: 0,
    placeholder: String(heightOf({ class: model.class }, state.pack)),
    onclear: () => set({ height: undefined }),
  };
  /** @type {[string, string][]} */
  const choices = [
    ["", "As the rules say"],
    ["true", "Yes"],
    ["false", "No"],
  ];
  const setBlocks = (/** @type {string} */ word) =>
    set({ blocks_sight: word ? word === "true" : undefined });
  return columns(
    field(
      "Height",
      numberInput(model.height, (height) => set({ height }), usual),
    ),
    field("Blocks sight", select(choices, String(model.blocks_sight ?? ""), setBlocks)),
  );
}

/** @type {(model: Model, set: Setter) => HTMLElement[]} */
function movementFields(model, set) {
  /** @type {[string, string][]} */
  const orders = [["", "None yet"], ...spokenChoices(listed(state.pack.orders, [model.orders]))];
  const usualZone = { min: 0, placeholder: "usual", onclear: () => set({ zone: undefined }) };
  const usualLink = { ...usualZone, onclear: () => set({ coherency: undefined }) };
  const states = STATES.map((name) =>
    checkbox(spoken(name), Boolean(model[name]), (is) => set({ [name]: is || undefined })),
  );
  return [
    columns(
      field(
        "Unit",
        textInput(model.unit ?? "", (unit) => set({ unit: unit || undefined })),
      ),
      field(
        "Orders",
        select(orders, model.orders ?? "", (name) => set({ orders: name || undefined })),
      ),
    ),
    columns(
      lengthField("Zone", model.zone, (zone) => set({ zone }), usualZone),
      lengthField("Coherency", model.coherency, (coherency) => set({ coherency }), usualLink),
    ),
    row(...states),
  ];
}
