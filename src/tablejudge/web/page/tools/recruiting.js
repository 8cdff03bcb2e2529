// The form for new models, singly or as a detachment.

import { middleOfView } from "../board/camera.js";
import { redraft, state } from "../state/store.js";
import { optionValue } from "../table/options.js";
import { changed, freeName, unitNamesOf } from "../table/pieces.js";
import { plus } from "../table/points.js";
import { baseOf, extentOf } from "../table/shapes.js";
import { mmPer, tidy } from "../table/units.js";
import { button, columns, field, numberInput, section, textInput } from "../ui/controls.js";
import { roundedPoint } from "./fields.js";
import { profileFields, sideField, usualSides } from "./profile.js";
import { addOnFreeGround } from "./selection.js";

/** @import { Model, Pack } from "../types.js" */
/** @import { Profile } from "./profile.js" */

const MOST_AT_ONCE = 100;
const PER_ROW = 6;

/** @type {{pack: Pack | null, name: string, count: number, profile: Profile}} */
const draft = { pack: null, name: "", count: 6, profile: { side: "", base: "" } };

/** The form starts afresh with other rules or units, in which its values may mean nothing. */
function profile() {
  const { pack, table } = state;
  if (draft.pack !== pack) {
    const base = Object.keys(pack.bases)[0] ?? { diameter: tidy(25 / mmPer(table)) };
    Object.assign(draft, { pack, name: "", profile: { side: usualSides()[0], base } });
  }
  return draft.profile;
}

/** @param {Partial<Profile>} changes */
const setProfile = (changes) => redraft(draft, { profile: changed(profile(), changes) });

/** @param {string} usualName */
function sharedFields(usualName) {
  const { side } = profile();
  const name = textInput(draft.name, (text) => redraft(draft, { name: text }), {
    placeholder: usualName,
  });
  return [
    columns(field("Name", name), sideField(side, setProfile)),
    ...profileFields(profile(), setProfile),
  ];
}

export function newModelSection() {
  const usualName = `${profile().side}-1`;
  const add = () => deploy([{ id: draft.name || usualName, ...profile(), at: [0, 0] }]);
  return section(
    "New model",
    ...sharedFields(usualName),
    button("Add the model", add, { kind: "primary" }),
  );
}

/** @param {() => void} onadded */
export function newDetachmentSection(onadded) {
  const usualName = `${profile().side}-a`;
  const add = () => {
    deploy(detachment(freeName(draft.name || usualName, unitNamesOf(state.table))));
    onadded();
  };
  const limits = { whole: true, min: 1, max: MOST_AT_ONCE };
  return section(
    "New detachment",
    ...sharedFields(usualName),
    field(
      "Stands",
      numberInput(draft.count, (count) => redraft(draft, { count }), limits),
    ),
    button("Add the detachment", add, { kind: "primary" }),
  );
}

/** @type {(unit: string) => Model[]} In rows about the origin, close enough to be coherent. */
function detachment(unit) {
  const { length, width } = extentOf(baseOf(profile(), state.pack));
  const gap = Math.min(width / 2, Number(optionValue("coherency", state.table, state.pack)) / 2);
  const middle = (Math.min(draft.count, PER_ROW) - 1) / 2;
  return Array.from({ length: draft.count }, (_, place) => ({
    id: `${unit}-${place + 1}`,
    ...profile(),
    at: [
      ((place % PER_ROW) - middle) * (width + gap),
      -Math.floor(place / PER_ROW) * (length + gap),
    ],
    unit,
  }));
}

/** @param {Model[]} models About the origin. */
function deploy(models) {
  const middle = roundedPoint(middleOfView());
  addOnFreeGround(models.map((model) => ({ ...model, at: plus(model.at, middle) })));
}
