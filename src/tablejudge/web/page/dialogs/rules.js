// The dialogs that change the table's own keys: its rules, its mat, its wind and its units.

import { showTable } from "../board/camera.js";
import { openFile, pickFile } from "../files/opening.js";
import { commit, setTable } from "../state/playing.js";
import { closeDialog, openDialog, state } from "../state/store.js";
import { mmPer, tidy, UNITS, unitsOf } from "../table/units.js";
import { hasOrders, hasSpeeds, optionValue } from "../tools/verdicts.js";
import { actions, button, checkbox, columns, field, lengthField } from "../ui/controls.js";
import { numberInput, section, segments, select, textInput } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spoken, spokenChoices } from "../ui/words.js";

/** @import { OptionValue, Pack, RuleOption } from "../types.js" */

/** @type {[topic: RuleOption["topic"], title: string, suits: (pack: Pack) => boolean][]} */
const TOPICS = [
  ["shooting", "Shooting", (pack) => pack.positions.length > 0],
  ["move", "Moving", hasOrders],
  ["unit", "Coherency", hasOrders],
  ["barrage", "Barrages", hasOrders],
  ["sight", "Sight", () => true],
];

export function openRules() {
  openDialog("Rules", () => {
    const { table, pack, start, slack } = state;
    /** @type {[string, string][]} */
    const packs = start.packs.map(({ name, title }) => [name, title]);
    const isBuiltIn = typeof table.rules === "string";
    if (!isBuiltIn) packs.push(["", `${pack.title} (from a file)`]);
    const setSlack = (/** @type {number} */ length) => commit({ slack: length * mmPer(table) });
    return [
      field(
        "Rule pack",
        select(packs, isBuiltIn ? pack.name : "", (rules) => rules && setTable({ rules })),
      ),
      button("Load a pack file", () => pickFile(openFile)),
      ...TOPICS.map(([topic, title, suits]) => {
        const options = pack.options.filter((option) => option.topic === topic);
        return suits(pack) && section(title, ...options.map(optionRow));
      }),
      section(
        "Close calls",
        explained(
          "A ruling is a close call if moving one piece this far changes it. 0 turns the check off.",
          lengthField("Slack", slack / mmPer(table), setSlack, { min: 0 }),
        ),
      ),
      button("Go back to the pack's options", () => setTable({ options: null }), {
        disabled: !table.options,
      }),
    ];
  });
}

/** @type {(help: string, control: HTMLElement, note?: string | false) => HTMLElement} The plain words come first. */
const explained = (help, control, note) =>
  el("div", { class: "option" }, el("p", {}, help, " ", note && el("em", {}, note)), control);

/** @param {RuleOption} option */
function optionRow(option) {
  const value = optionValue(option.name) ?? option.value;
  const note =
    value !== option.value ? "Changed." : option.assumed && "Assumed: our sources do not say.";
  return explained(option.help, optionField(option, value), note);
}

/** @type {(option: RuleOption, value: OptionValue) => HTMLElement} */
function optionField({ name, kind, choices }, value) {
  const label = spoken(name);
  const set = (/** @type {OptionValue} */ wanted) => setTable({ options: { [name]: wanted } });
  const number = Number(value);
  const setShare = (/** @type {number} */ share) => set(tidy(share / 100));
  switch (kind) {
    case "flag":
      return checkbox(label, Boolean(value), set);
    case "choice":
      return field(label, select(spokenChoices(choices.map(String)), String(value), set));
    case "length":
      return lengthField(label, number, set, { min: 0 });
    case "angle":
      return field(`${label} (°)`, numberInput(number, set, { min: 0, max: 90, angle: true }));
    case "share":
      return field(`${label} (%)`, numberInput(100 * number, setShare, { min: 0, max: 100 }));
    case "whole":
      return field(label, numberInput(number, set, { whole: true }));
  }
}

export function windField() {
  const { wind } = state.table;
  /** @type {[string, string][]} */
  const winds = state.start.winds.map((name, place) => [String(45 * place), `From the ${name}`]);
  const value = String(wind ?? "");
  if (value && !winds.some(([degrees]) => degrees === value)) winds.push([value, `From ${wind}°`]);
  const set = (/** @type {string} */ degrees) =>
    setTable({ wind: degrees ? Number(degrees) : null });
  return hasSpeeds(state.pack) && field("Wind", select([["", "None"], ...winds], value, set));
}

export function openTableDetails() {
  /** @type {(label: string, axis: number) => HTMLElement} */
  const sideField = (label, axis) => {
    const { size } = state.table;
    const resize = (/** @type {number} */ side) =>
      setTable({ size: size.with(axis, side) }).then(showTable);
    return lengthField(label, size[axis], resize, { positive: true });
  };
  openDialog("This table", () => [
    field(
      "Title",
      textInput(state.table.title ?? "", (title) => setTable({ title: title || null })),
    ),
    columns(sideField("Width", 0), sideField("Depth", 1)),
    segments("Units", UNITS, unitsOf(state.table), (units) => setTable({ units })),
    windField(),
    state.underlay &&
      button("Take away the picture under the table", () => commit({ underlay: null })),
    actions(button("Done", closeDialog, { kind: "primary" })),
  ]);
}
