// The questions under Plan, which look ahead: view, cover, screens, breakthroughs and barrages.

import { drawGhost } from "../board/pieces.js";
import { ask } from "../referee/asking.js";
import { redraft, state, update } from "../state/store.js";
import { membersOf, sidesOf } from "../table/pieces.js";
import { distance, minus, plus } from "../table/points.js";
import { roundedPoint } from "../table/units.js";
import { button, gauge, iconButton, pointFields, segments, select } from "../ui/controls.js";
import { ICONS } from "../ui/icons.js";
import { spoken } from "../ui/words.js";
import { amend, grab, pointHandle } from "./hands.js";
import { makeMoves, nudged } from "./move.js";
import { positionSelect } from "./shoot.js";
import { asking, optionValue, otherReadings, prompt, toneOf, verdictOf } from "./verdicts.js";

/** @import { Model, Point, Table, Visibility } from "../types.js" */
/** @import { Ruling } from "../referee/asking.js" */
/** @import { Declared } from "./move.js" */
/** @import { Scene } from "./scene.js" */

/** @type {(model: Model) => Scene} */
export function viewScene(model) {
  const ruling = ask(
    "view",
    asking("view", { model: model.id, position: state.question.position }),
  );
  return {
    verdict: verdictOf(ruling, () => ({})),
    quick: () => [positionSelect(model)],
    evidence: [ruling],
    featured: [model.id],
  };
}

/** A map of cover has so many points along the table's longer side. */
const DETAILS = { coarse: 24, medium: 48, fine: 96 };
const SKETCH = 8;
/** @type {Record<string, Record<Visibility, string>>} */
const HIDING = {
  shots: { blocked: "Cannot be shot", partial: "Can be shot", full: "Can be shot" },
  sight: { blocked: "Cannot be seen", partial: "Partly seen", full: "Fully seen" },
};
const FOR_THE_HIDER = /** @type {const} */ ({ blocked: "good", partial: "warn", full: "bad" });

/** @type {(model: Model) => Scene} */
export function coverScene(model) {
  const side = Math.max(...state.table.size);
  const { step = side / DETAILS.medium } = state.question;
  const hidden_from = state.question.hidden_from === "sight" ? "sight" : "shots";
  const question = asking("cover", { model: model.id, step, hidden_from });
  const manner = { slow: true, about: ["model", "hidden_from"] };
  // A rough map shows meanwhile.
  const sketch = ask("cover-sketch", { ...question, step: side / SKETCH }, manner);
  const map = sketch.fresh && !sketch.again ? ask("cover", question, manner) : sketch;
  /** @type {Ruling<{shares: Record<Visibility, number>, here: Visibility}>} */
  const ruling =
    map.answer || map.refusal ? map : { ...map, answer: sketch.answer, overlay: sketch.overlay };
  /** @type {[string, string][]} */
  const maps = [
    ["shots", "Hidden from shots"],
    ["sight", "Hidden from sight"],
  ];
  /** @type {[string, string][]} */
  const details = Object.entries(DETAILS).map(([name, count]) => [String(count), spoken(name)]);
  const detail = String(Math.round(side / step));
  return {
    verdict: verdictOf(ruling, ({ shares, here }) => ({
      word: HIDING[hidden_from][here],
      tone: FOR_THE_HIDER[here],
      ...(!ruling.fresh && { flag: "Rough map" }),
      gauges: [gauge("Partial", shares.partial), gauge("In full", shares.full)],
    })),
    quick: () => [select(maps, hidden_from, (name) => amend({ hidden_from: name }), "Map")],
    controls: () => [
      segments("Detail", details, detail, (count) => amend({ step: side / Number(count) })),
    ],
    evidence: [ruling],
    featured: [model.id],
  };
}

/** @param {Point} to */
const runTo = (to) => amend({ to });

/** @type {(runner: Model) => Scene} Screen and Breakthrough share it. */
function runnerScene(runner) {
  const { to } = state.question;
  return {
    verdict: prompt("Where to?", `Tap the place that ${runner.id} wants to get to.`),
    controls: () => [pointFields("To", to, runTo, runner.at)],
    featured: [runner.id],
    places: to && [to],
    marks: to ? [drawGhost({ ...runner, at: to })] : [],
    handles: to ? [pointHandle("Destination", to, runTo)] : [],
    tap: ({ at, model }) =>
      model?.side === runner.side
        ? update({ question: { ...state.question, model: model.id }, selected: [model.id] })
        : runTo(roundedPoint(at, state.table)),
    nudge: (by) => runTo(nudged(to ?? runner.at, by)),
    back: () => amend({ to: undefined }),
  };
}

/** @type {(runner: Model) => Scene} It is the defender who asks, so a line that holds is good. */
export function screenScene(runner) {
  const { to } = state.question;
  if (!to) return runnerScene(runner);
  /** @type {Ruling<{sealed: boolean | null, to: Point, at_a_price: boolean}>} */
  const ruling = ask("screen", asking("screen", { model: runner.id, to }));
  return {
    ...runnerScene(runner),
    verdict: verdictOf(ruling, ({ sealed, at_a_price }) => ({
      tone: sealed === null || at_a_price ? "warn" : toneOf(sealed),
    })),
    marks: [drawGhost({ ...runner, at: (ruling.fresh && ruling.answer?.to) || to })],
    evidence: [ruling],
  };
}

/** Step 0 shows the whole plan. */
const preview = { plan: /** @type {Declared[] | null} */ (null), step: 0 };

/** @type {(runner: Model) => Scene} */
export function breakthroughScene(runner) {
  const { to } = state.question;
  if (!to) return runnerScene(runner);
  /** @type {Ruling<{found: boolean, moves: Declared[]}>} */
  const ruling = ask("breakthrough", asking("breakthrough", { model: runner.id, to }), {
    slow: true,
  });
  const plan = ruling.fresh && ruling.answer?.found ? ruling.answer.moves : null;
  if (plan !== preview.plan) Object.assign(preview, { plan, step: 0 });
  /** @type {(icon: string, label: string, step: number) => HTMLElement} */
  const stepper = (icon, label, step) =>
    iconButton(icon, label, () => redraft(preview, { step }), {
      disabled: !plan || step < 0 || step > plan.length,
      repeats: true,
    });
  return {
    ...runnerScene(runner),
    verdict: verdictOf(ruling, ({ found }) => ({ tone: toneOf(found) })),
    main: { label: "Make the moves", act: plan ? () => makeMoves(plan) : undefined },
    quick: () => [
      stepper(ICONS.back, "Step back", preview.step - 1),
      stepper(ICONS.forward, "Next step", preview.step + 1),
    ],
    evidence: [ruling],
    ...(plan && preview.step > 0 && stepScene(plan, preview.step)),
  };
}

/** @type {(plan: Declared[], step: number) => Partial<Scene>} It has the table as that step finds it. */
function stepScene(plan, step) {
  /** @type {Ruling<{table: Table}>} */
  const before = ask("before", asking("phase", { moves: plan.slice(0, step - 1) }), {
    drawn: false,
  });
  if (!before.fresh || !before.answer) return {};
  const { table } = before.answer;
  const ruling = ask("step", { ask: "move", table, ...plan[step - 1] });
  const word = `Step ${step} of ${plan.length}`;
  return {
    verdict: verdictOf(ruling, () => ({ word, flag: "Preview" })),
    table,
    evidence: [ruling],
    grab: () => undefined,
  };
}

/** @returns {Scene | null} */
export function coherencyScene() {
  const { unit } = state.question;
  if (!unit) return null;
  /** @type {Ruling<{coherent: boolean}>} */
  const ruling = ask("coherency", asking("coherency", { unit, readings: true }));
  return {
    verdict: verdictOf(ruling, ({ coherent }) => ({ tone: toneOf(coherent) })),
    controls: () => [otherReadings(ruling.answer)],
    evidence: [ruling],
    featured: membersOf(state.table, unit).map(({ id }) => id),
  };
}

/** @returns {Scene | null} */
export function barrageScene() {
  const { table, question } = state;
  const { side = sidesOf(table).at(-1), at } = question;
  if (!side) return null;
  /** @type {Ruling<{at: Point, count: number, models: string[], others: string[]}>} */
  const ruling = ask("barrage", asking("barrage", { side, at }));
  const centre = at ?? ruling.answer?.at;
  const aimAt = (/** @type {Point | undefined} */ place) => amend({ side, at: place });
  return {
    verdict: verdictOf(ruling, ({ count, others }) => ({
      word: `${count + others.length} caught`,
      tone: others.length ? "warn" : count ? "good" : "plain",
    })),
    quick: () => [
      select(sidesOf(table), side, (shelled) => amend({ side: shelled }), "Side under fire"),
      button("Best place", () => aimAt(undefined), { pressed: !at }),
    ],
    controls: () => [pointFields("Centre", centre, aimAt)],
    evidence: [ruling],
    featured: ruling.answer ? [...ruling.answer.models, ...ruling.answer.others] : [],
    handles: centre ? [{ ...pointHandle("Template", centre, aimAt), onTop: true }] : [],
    grab: (press) =>
      centre && distance(press.at, centre) <= Number(optionValue("template")) / 2
        ? (now) => aimAt(roundedPoint(plus(centre, minus(now.at, press.at)), table))
        : grab(press),
    tap: (press) => aimAt(roundedPoint(press.at, table)),
    nudge: (by) => centre && aimAt(nudged(centre, by)),
    back: () => aimAt(undefined),
  };
}
