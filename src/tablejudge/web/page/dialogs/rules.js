// The Rules dialog: the pack, the units, the slack and every option.

import { revise } from "../files/adopting.js";
import { openFile, pickFile } from "../files/opening.js";
import { server } from "../referee/server.js";
import { scaledChoice } from "../state/choice.js";
import { edit } from "../state/history.js";
import { attempt, openDialog, state } from "../state/store.js";
import { hasMovement, hasShooting, optionValue, withOption } from "../table/options.js";
import { changed } from "../table/pieces.js";
import { mmPer, tidy, UNITS, unitsOf } from "../table/units.js";
import { lengthField } from "../tools/fields.js";
import {
  button,
  checkbox,
  field,
  hint,
  numberInput,
  section,
  segments,
  select,
} from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spoken } from "../ui/words.js";

/** @import { OptionValue, Pack, RuleOption, Units } from "../types.js" */

/** @type {[topic: RuleOption["topic"], title: string, suits: (pack: Pack) => boolean][]} */
const TOPICS = [
  ["shooting", "Shooting", hasShooting],
  ["move", "Moving", hasMovement],
  ["unit", "Coherency", hasMovement],
  ["barrage", "Barrages", hasMovement],
  ["sight", "Sight", () => true],
];

export function openRules() {
  openDialog("Rules", () => [
    packField(),
    button("Load a pack file", () => pickFile(openFile)),
    segments("Units", UNITS, unitsOf(state.table), (units) => attempt(() => changeUnits(units))),
    ...TOPICS.map(([topic, title, suits]) => {
      const options = state.pack.options.filter((option) => option.topic === topic);
      return suits(state.pack) && section(title, ...options.map(optionRow));
    }),
    slackSection(),
    button("Go back to the pack's options", resetOptions, { disabled: !state.table.options }),
  ]);
}

function packField() {
  const { table, pack, start } = state;
  /** @type {[string, string][]} */
  const choices = start.packs.map(({ name, title }) => [name, title]);
  const builtIn = typeof table.rules === "string";
  if (!builtIn) choices.push(["", `${pack.title} (from a file)`]);
  const change = async (/** @type {string} */ rules) => {
    const ruled = await server.table({ ...table, rules }).catch((error) => {
      if (error.code !== "bad-table") throw error;
      const advice = "Those rules do not suit this table. For another game, start a new table.";
      throw new Error(`${advice}\n${error.message}`);
    });
    await revise(ruled);
  };
  return field(
    "Rule pack",
    select(choices, builtIn ? pack.name : "", (rules) => attempt(() => change(rules))),
  );
}

/** @param {string} units */
async function changeUnits(units) {
  // A file's question has lengths in the old units. Saving writes the one on show.
  const unasked = changed(state.table, { question: undefined });
  const table = await server.table(unasked, /** @type {Units} */ (units));
  await revise(table, { choice: scaledChoice(state.choice, mmPer(state.table) / mmPer(table)) });
}

function resetOptions() {
  edit({ table: changed(state.table, { options: undefined }) });
}

/** @param {RuleOption} option */
function optionRow(option) {
  const value = optionValue(option.name, state.table, state.pack) ?? option.value;
  const note =
    value !== option.value ? "Changed." : option.assumed && "Assumed: in neither rule text.";
  return el(
    "div",
    { class: "option" },
    optionField(option, value),
    el("p", { class: "hint" }, option.help, " ", note && el("em", {}, note)),
  );
}

/** @type {(option: RuleOption, value: OptionValue) => HTMLElement} */
function optionField({ name, kind, choices }, value) {
  const label = spoken(name);
  const set = (/** @type {OptionValue} */ wanted) =>
    edit({ table: withOption(state.table, name, wanted) });
  const number = Number(value);
  switch (kind) {
    case "flag":
      return checkbox(label, Boolean(value), set);
    case "choice":
      return field(label, select(choices.map(String), String(value), set));
    case "length":
      return lengthField(label, number, set, { min: 0 });
    case "angle":
      return field(`${label} (°)`, numberInput(number, set, { min: 0, max: 90 }));
    case "share":
      return field(
        `${label} (%)`,
        numberInput(100 * number, (share) => set(tidy(share / 100)), { min: 0, max: 100 }),
      );
    case "whole":
      return field(label, numberInput(number, set, { whole: true }));
  }
}

function slackSection() {
  const { slack, table } = state;
  return section(
    "Close calls",
    el(
      "div",
      { class: "option" },
      lengthField(
        "Slack",
        slack.mm / mmPer(table),
        (length) => edit({ slack: { mm: length * mmPer(table) } }),
        { min: 0 },
      ),
      hint(
        "A ruling is a close call if moving one piece this far changes it. 0 turns the check off.",
      ),
    ),
  );
}
