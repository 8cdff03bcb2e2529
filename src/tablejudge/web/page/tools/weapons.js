// The fields that say which weapons a model has at each position.

import { positionsOf } from "../state/choice.js";
import { redraft, state, tell } from "../state/store.js";
import { changed } from "../table/pieces.js";
import { lengthText } from "../table/units.js";
import { button, chips, columns, field, hint, section, select, textInput } from "../ui/controls.js";
import { spoken, spokenChoices } from "../ui/words.js";
import { lengthField } from "./fields.js";

/** @import { Model, Pack, Weapon } from "../types.js" */
/** @typedef {(position: string, battery: Weapon[]) => void} Mount */

/** A weapon that the pack does not have. Other units come with another pack, and clear its range. */
const draft = { name: "", position: "", range: 0, pack: /** @type {Pack | null} */ (null) };

/** @type {(model: Model, set: (weapons: Model["weapons"]) => void) => HTMLElement | false} */
export function weaponsSection(model, set) {
  const positions = positionsOf(model, state.pack);
  const usual = Object.keys(state.pack.weapons);
  const weapons =
    model.weapons ?? Object.fromEntries(usual.length ? positions.map((name) => [name, usual]) : []);
  /** @type {Mount} */
  const mount = (position, battery) =>
    set(changed(weapons, { [position]: battery.length ? battery : undefined }));
  return (
    positions.length > 0 &&
    section(
      "Weapons",
      !model.weapons &&
        !usual.length &&
        hint("With none of its own, it shoots from every position at any range."),
      ...positions.map((position) => batteryField(position, weapons[position] ?? [], mount)),
      ...newWeaponFields(positions, (position, added) =>
        mount(position, [...(weapons[position] ?? []), added]),
      ),
      model.weapons && button("Go back to the usual weapons", () => set(undefined)),
    )
  );
}

/** @type {(position: string, battery: Weapon[], mount: Mount) => HTMLElement | false} */
function batteryField(position, battery, mount) {
  const own = battery.filter((weapon) => typeof weapon !== "string");
  const buttons = [...Object.keys(state.pack.weapons), ...own].map((weapon) => {
    const pressed = battery.includes(weapon);
    const label =
      typeof weapon === "string"
        ? spoken(weapon)
        : `${weapon.name}, ${lengthText(weapon.range, state.table)}`;
    const toggled = pressed ? battery.filter((other) => other !== weapon) : [...battery, weapon];
    return button(label, () => mount(position, toggled), { pressed });
  });
  return buttons.length > 0 && chips(spoken(position), ...buttons);
}

/** @type {(positions: string[], add: (position: string, weapon: Weapon) => void) => HTMLElement[]} */
function newWeaponFields(positions, add) {
  if (draft.pack !== state.pack) Object.assign(draft, { pack: state.pack, range: 0 });
  const position = positions.includes(draft.position) ? draft.position : positions[0];
  const name = textInput(draft.name, (text) => redraft(draft, { name: text }), {
    placeholder: "gun",
  });
  const limits = { positive: true, onclear: () => redraft(draft, { range: 0 }) };
  const addIt = () =>
    draft.range
      ? add(position, { name: draft.name || "gun", range: draft.range })
      : tell("Type the weapon's range first.");
  return [
    columns(
      field("New weapon", name),
      lengthField("Range", draft.range || undefined, (range) => redraft(draft, { range }), limits),
    ),
    field(
      "Its position",
      select(spokenChoices(positions), position, (chosen) => redraft(draft, { position: chosen })),
    ),
    button("Add the weapon", addIt, { kind: "primary" }),
  ];
}
