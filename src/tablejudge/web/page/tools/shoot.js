// Shoot: one shot and its number to roll, or every shot of a model or a unit.

import { setKeys } from "../state/playing.js";
import { state, update } from "../state/store.js";
import { findModel, membersOf, modelsOf, statesError } from "../table/pieces.js";
import { baseOf } from "../table/shapes.js";
import { lengthText } from "../table/units.js";
import { button, checkbox, entry, gauge, hint, list } from "../ui/controls.js";
import { section, segments, select } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spoken, spokenChoices } from "../ui/words.js";
import { aim, amend, shootQuestion, subject, unitSwitch } from "./hands.js";
import { goOn } from "./status.js";
import {
  asking,
  hasSpeeds,
  askSurely,
  askWithDoubts,
  optionValue,
  otherReadings,
} from "./verdicts.js";
import { prompt, tag, TONES, toneOf, verdictOf } from "./verdicts.js";

/** @import { Model, Visibility } from "../types.js" */
/** @import { Ruling } from "../referee/asking.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @typedef {object} Shot
 * @property {Visibility} visibility
 * @property {number} range
 * @property {boolean | null} in_range
 * @property {string[] | null} weapons
 * @property {string | null} weapon
 * @property {Record<string, number> | null} modifiers
 * @property {number | null} modifier
 * @property {number | null} needs
 * @property {string[] | null} uncounted
 * @property {string[]} cover
 */
/** @typedef {Shot & {distance: number, seen_share: number, arc_share: number | null, better_position: string | null, to_hit: number | null}} Sight */
/** @typedef {Shot & {model: string, target: string, position: string | null, confidence: number | null}} Row */

// A pack's names never start with a space, so these cannot clash with one.
const [BEST, WHOLE_BASE] = [" best", " base"];
const MOST_ROWS = 60;

const signed = (/** @type {number} */ value) =>
  value < 0 ? `−${-value}` : value ? `+${value}` : "0";

/** @type {(model: Model) => string[]} A round base has arcs, but no edges. */
export const positionsOf = (model) =>
  "diameter" in baseOf(model, state.pack) ? Object.keys(state.pack.arcs) : state.pack.positions;

/** @type {(model: Model, best?: string) => HTMLElement | false} */
export function positionSelect(model, best) {
  const names = positionsOf(model);
  const { position } = state.question;
  /** @type {[string, string][]} */
  const choices = [[BEST, best ?? ""], ...spokenChoices(names), [WHOLE_BASE, "Sight only"]];
  const set = (/** @type {string} */ name) =>
    amend({
      position: name === BEST ? undefined : name === WHOLE_BASE ? null : name,
      weapon: undefined,
    });
  const value = position ?? (position === undefined && best ? BEST : WHOLE_BASE);
  return names.length > 0 && select(choices.slice(best ? 0 : 1), value, set, "Weapon position");
}

/** @type {(shooter: Model) => Scene} */
export function sightScene(shooter) {
  const { table, question, pack } = state;
  const target = findModel(table, question.target);
  if (!target) {
    return { verdict: prompt("At whom?", `Tap the enemy that ${shooter.id} shoots at.`) };
  }
  const { position, weapon, factors } = question;
  /** @type {Ruling<Sight>} */
  const ruling = askWithDoubts(
    asking("sight", { model: shooter.id, target: target.id, position, weapon, factors }),
  );
  const { answer } = ruling;
  const better = position !== undefined && ruling.fresh && answer?.better_position;
  const chosen = ruling.chosen?.position ?? ruling.question.position;
  const best = position === undefined && chosen ? `${spoken(String(chosen))} (best)` : "Best";
  const hasSwitches = pack.factors.length > 0 && typeof answer?.modifier === "number";
  const switches = factors?.length ? `Modifiers (${factors.length})` : "Modifiers";
  return {
    verdict: verdictOf(ruling, (shot) => ({
      tone: shot.in_range === false ? "bad" : TONES[shot.visibility],
      ...(shot.visibility === "blocked" && shot.arc_share === 0 && { word: "Out of arc" }),
      // Rules that measure no range leave it to the players.
      ...(!pack.positions.length &&
        shot.visibility !== "blocked" && { fact: `${shot.fact} ${sayApart(shot)}` }),
      // The word has the modifier for a partial shot already.
      roll: shot.needs === null && shot.modifier === shot.to_hit ? undefined : rollOf(shot),
      gauges: [
        gauge("Seen", shot.seen_share, Number(optionValue("seen_needed"))),
        shot.arc_share !== null &&
          gauge("In arc", shot.arc_share, Number(optionValue("arc_needed"))),
      ],
    })),
    main: better
      ? { label: `Use the ${better}`, act: () => amend({ position: better }) }
      : (shooter.moved && hasSpeeds(pack) && goOn()) || undefined,
    quick: () => [
      positionSelect(shooter, best),
      !better && pack.positions.length > 0 && unitSwitch(shooter, () => aim(shooter, target)),
      hasSwitches &&
        button(switches, () => update({ open: !state.open }), { expanded: state.open }),
    ],
    controls: () => [
      ...(hasSwitches ? [shooter, target].map(speedChips) : []),
      factorsSection(),
      answer && sumSection(answer),
      otherReadings(answer),
      button(`Shoot back with ${target.id}`, () => aim(target, shooter)),
    ],
    evidence: [ruling],
    featured: [shooter.id, target.id],
  };
}

/** @param {Sight} shot */
const sayApart = ({ distance }) =>
  `The bases are ${statesError(state.table) ? "about " : ""}${lengthText(distance, state.table)} apart.`;

/** @param {Shot} shot */
function rollOf({ needs, modifier }) {
  if (needs === null) return modifier ? signed(modifier) : undefined;
  // The headline says what becomes of a number that the die does not have.
  return needs > 1 && needs <= (state.pack.die?.sides ?? 0) ? `${needs}+` : undefined;
}

/** @param {Model} ship One that has not sailed here, as in a photo, has no speed to count. */
function speedChips({ id, speed, moved }) {
  const speeds = spokenChoices(Object.keys(state.pack.speeds));
  const set = (/** @type {string} */ name) => setKeys(id, { speed: name });
  const isAsked = speeds.length > 0 && !moved && (!speed || state.table.tracing);
  return isAsked && segments(`Speed of ${id}`, speeds, speed ?? null, set);
}

function factorsSection() {
  const { pack, question } = state;
  const on = question.factors ?? [];
  const switches = pack.factors.map((name) => {
    const clashes = (/** @type {string} */ other) =>
      pack.modifiers[name].excludes.includes(other) ||
      pack.modifiers[other]?.excludes.includes(name);
    const set = (/** @type {boolean} */ is) => {
      const others = on.filter((other) => other !== name && !(is && clashes(other)));
      const factors = is ? [...others, name] : others;
      amend({ factors: factors.length ? factors : undefined });
    };
    return checkbox(
      `${spoken(name)} ${signed(pack.modifiers[name].value)}`,
      on.includes(name),
      set,
    );
  });
  return (
    switches.length > 0 && section("Only you know", el("div", { class: "tiles two" }, ...switches))
  );
}

/** @param {Shot} shot */
function sumSection({ modifiers, modifier, needs, uncounted, weapons, weapon }) {
  const named = state.question.weapon;
  /** @type {[string, string][]} */
  const guns = [
    ["", "Best"],
    ...spokenChoices([...new Set([...(weapons ?? []), ...(named ? [named] : [])])]),
  ];
  const lines = [
    ...Object.entries(modifiers ?? {}).map(([name, value]) => [spoken(name), signed(value)]),
    ["In all", signed(modifier ?? 0)],
    ...(needs === null ? [] : [[weapon ? `To hit with ${weapon}` : "To hit", `${needs} or more`]]),
  ];
  const sum = lines.flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]);
  const unknown = (uncounted ?? []).map((name) => spoken(name).toLowerCase()).join(", ");
  return (
    (modifier !== null || Boolean(named)) &&
    section(
      "The sum",
      modifier !== null && el("dl", { class: "sum" }, ...sum),
      unknown && hint(`The table does not say, so these are not counted: ${unknown}.`),
      (guns.length > 2 || named) &&
        segments("Weapon", guns, named ?? "", (name) => amend({ weapon: name || undefined })),
    )
  );
}

/** @returns {Scene | null} */
export function targetsScene() {
  const { table, question } = state;
  const { model, unit, side, target, weapon, factors } = question;
  const shooter = subject();
  if (!shooter && !side) return null;
  /** @type {Ruling<{targets: Row[]}>} */
  const ruling = askSurely(asking("targets", { model, unit, side, target, weapon, factors }));
  const shots = ruling.answer?.targets ?? [];
  // A unit's list has each pair once, by its first position.
  const isFirst = (/** @type {Row} */ row) =>
    row === shots.find((other) => other.model === row.model && other.target === row.target);
  const aimed = modelsOf(table).filter((each) => target && [each.id, each.unit].includes(target));
  const again = (/** @type {Model} */ by) =>
    aimed[0]
      ? aim(by, aimed.find(({ id }) => id === state.selected[0]) ?? aimed[0])
      : update({ question: shootQuestion(by) });
  return {
    verdict: verdictOf(ruling, ({ targets }) => ({
      tone: toneOf(targets.some(({ in_range }) => in_range !== false)),
    })),
    quick: () => [
      unitSwitch(shooter, again),
      shots.length > 0 &&
        button("List the shots", () => update({ open: !state.open }), { expanded: state.open }),
    ],
    controls: () => {
      const rows = (model ? shots : shots.filter(isFirst)).slice(0, MOST_ROWS);
      return [list("Shots", ...rows.map((row) => shotRow(row, ruling.unsure))), factorsSection()];
    },
    evidence: [ruling],
    featured: [model, ...[...membersOf(table, unit), ...aimed].map(({ id }) => id)],
  };
}

/** @type {(row: Row, unsure?: boolean) => HTMLElement} */
function shotRow(row, unsure) {
  const { model, target, position, range, cover, confidence } = row;
  const question = { ask: "sight", model, target, position, factors: state.question.factors };
  const facts = [
    model !== state.question.model && `from ${model}`,
    position && spoken(position),
    lengthText(range, state.table),
    cover.length > 0 && "in cover",
    rollOf(row),
  ];
  const word = row.in_range === false ? "out of range" : row.visibility;
  const isFirm = !unsure && (confidence ?? 1) >= state.start.firm;
  const verdict = isFirm ? tag(word, TONES[word] ?? "bad") : tag(`${word}?`);
  const show = () => update({ question, selected: [target], open: false, whole: false });
  return entry(target, facts.filter(Boolean).join(" · "), show, verdict);
}
