// The dialogs of a turn: who has yet to move, orders, and the questions that look ahead.

import { play } from "../state/playing.js";
import { closeDialog, openDialog, redraft, state, tell, update } from "../state/store.js";
import { findModel, membersOf, sidesOf } from "../table/pieces.js";
import { listed } from "../tools/edit.js";
import { choose } from "../tools/hands.js";
import { hasOrders, standing } from "../tools/verdicts.js";
import { actions, button, checkbox, chips, entry, hint, list } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spoken } from "../ui/words.js";
import { windField } from "./rules.js";

/** @import { Model, Question } from "../types.js" */

const MOST_LISTED = 24;

export function openTurn() {
  openDialog(`Turn ${state.table.turn ?? 1}`, () => {
    const { table } = state;
    const { waiting, lapses } = standing();
    const models = waiting.flatMap((id) => findModel(table, id) ?? []);
    /** @type {(label: string, some: Model[]) => HTMLElement | false} */
    const group = (label, some) => {
      const go = (/** @type {Model} */ model) => {
        choose(model, hasOrders(state.pack) ? "reach" : "sail");
        closeDialog();
      };
      const buttons = some.slice(0, MOST_LISTED).map((model) => button(model.id, () => go(model)));
      return some.length > 0 && chips(`${label}: ${some.length} yet to move`, ...buttons);
    };
    const bySide = sidesOf(table).map((side) =>
      group(
        side,
        models.filter((m) => m.side === side),
      ),
    );
    return [
      ...(table.wind === undefined ? bySide : [group("In the order of the wind", models)]),
      !models.length && hint("Nobody is left to move."),
      windField(),
      ...lapses.map((lapse) => el("p", { class: "warning" }, lapse)),
      actions(
        button("Next turn", () => nextTurn(lapses), { kind: "primary", disabled: state.busy > 0 }),
      ),
    ];
  });
}

/** @param {string[]} lapses */
async function nextTurn(lapses) {
  const then = { question: { ask: "status" }, selected: [], dialog: null };
  const said = await play([{ do: "next-turn" }], then);
  if (said) tell(said[0].headline, [...said[0].warnings, ...lapses]);
}

/** @param {Model} model */
export function openOrders({ id, unit }) {
  const draft = { toUnit: unit !== undefined };
  openDialog("Orders", () => {
    const models = draft.toUnit ? membersOf(state.table, unit) : [findModel(state.table, id)];
    const given = [...new Set(models.map((model) => model?.orders ?? ""))];
    const whom = draft.toUnit ? { unit } : { model: id };
    const choice = (/** @type {string} */ name) =>
      button(
        name ? spoken(name) : "None",
        () => play([{ do: "orders", ...whom, orders: name || null }], { dialog: null }),
        {
          pressed: given.length === 1 && given[0] === name,
        },
      );
    return [
      unit === undefined
        ? hint(`They are for ${id}.`)
        : checkbox(`For the whole unit ${unit}`, draft.toUnit, (toUnit) =>
            redraft(draft, { toUnit }),
          ),
      el("div", { class: "tiles two" }, ...[...listed(state.pack.orders, given), ""].map(choice)),
    ];
  });
}

/** @param {Model | null} model */
export function openPlan(model) {
  const { pack, table } = state;
  /** @type {(title: string, note: string, question: Question) => HTMLElement} */
  const way = (title, note, question) =>
    entry(title, note, () => update({ question, dialog: null, open: false }));
  const [shoots, moves] = [pack.positions.length > 0, hasOrders(pack)];
  const { id = "", unit, side: own } = model ?? {};
  // A runner that a screen stops may ask for a breakthrough to the same place.
  const { to } = state.question.model === id ? state.question : {};
  const runner = { model: id, ...(to && { to }) };
  const side = sidesOf(table).find((each) => each !== own) ?? own;
  openDialog("Plan", () => [
    list(
      "Questions",
      id &&
        shoots &&
        way("View", `What can ${id} see?`, { ask: "view", model: id, position: null }),
      id && shoots && way("Cover", `Where could ${id} hide?`, { ask: "cover", model: id }),
      id &&
        moves &&
        way("Screen", `Does the other side's line keep ${id} out?`, { ask: "screen", ...runner }),
      id &&
        moves &&
        way("Breakthrough", `Which charges would get ${id} through?`, {
          ask: "breakthrough",
          ...runner,
        }),
      unit && way("Coherency", `Does the unit ${unit} hold together?`, { ask: "coherency", unit }),
      moves && way("Barrage", "Where would a template catch the most?", { ask: "barrage", side }),
    ),
    !model && hint("Tap a model first for the other questions."),
  ]);
}
