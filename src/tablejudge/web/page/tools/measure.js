// Measure: how far it is from one thing to another, and whether a base fits between two.

import { redraft, state, update } from "../state/store.js";
import { findModel } from "../table/pieces.js";
import { times } from "../table/points.js";
import {
  DECIMALS,
  figure,
  MM_IN,
  mmPer,
  lengthText,
  readLength,
  UNITS,
  unitsOf,
} from "../table/units.js";
import { button, columns, segments } from "../ui/controls.js";
import { endAt, endField, endOf, idsOf, rulerBetween, rulerMark } from "./measure-ends.js";
import { numberHandle, tapeField } from "./measure-tape.js";
import { lengthField } from "./fields.js";
import { passageScene } from "./passage.js";
import { aim } from "./sight.js";
import { verdictOf } from "./verdicts.js";

/** @import { Point } from "../types.js" */
/** @import { Handle, Press, Scene, Tool, Verdict } from "../board/scene.js" */
/** @import { End, Measure, Ruler } from "./measure-ends.js" */

const CLEARED = { from: null, to: null, second: null, wantsSecond: false };

const draft = {
  mode: "measure",
  from: /** @type {End | null} */ (null),
  to: /** @type {End | null} */ (null),
  /** What else the sliding model is measured to. */
  second: /** @type {End | null} */ (null),
  wantsSecond: false,
  /** In millimetres. */
  within: /** @type {number | null} */ (null),
  /** The mover of a passage, and then its sides. */
  passing: /** @type {(End | null)[]} */ ([]),
  /** The file of the table that it lies on. */
  laidOn: /** @type {unknown} */ (null),
};

/** @type {Tool} */
export const measure = {
  name: "measure",
  label: "Measure",
  icon: "M3 16L16 3l5 5L8 21ZM7 12l2 2M10 9l2 2M13 6l2 2",
  opens: {
    measure: (measuring) => ({ settings: { measuring } }),
    passage: (measuring) => ({ settings: { measuring } }),
  },
  scene,
};

/** A new table clears the ruler, or lays it as its own question does. */
function layAfresh() {
  const { ask, model, target, to, within, between } = Object(state.choice.settings.measuring);
  const sides = Array.isArray(between) ? between.map((id) => endOf(id) ?? { edge: "nearest" }) : [];
  const length = readLength(String(within), unitsOf(state.table)) * mmPer(state.table);
  Object.assign(draft, CLEARED, {
    laidOn: state.file,
    mode: ask === "passage" ? ask : "measure",
    from: endOf(model),
    to: endOf(target ?? to),
    within: length >= 0 ? length : null,
    passing: sides.length ? [endOf(model), ...sides] : [],
  });
}

/** @returns {Scene} */
function scene() {
  if (draft.laidOn !== state.file) layAfresh();
  if (draft.mode !== "passage") return rulerScene();
  const passage = passageScene(draft.passing, (passing) => redraft(draft, { passing }));
  return { ...passage, panel: () => [modeField(), ...passage.panel()] };
}

const modeField = () =>
  segments(
    "Question",
    [
      ["measure", "How far?"],
      ["passage", "Does it fit?"],
    ],
    draft.mode,
    (mode) => redraft(draft, { mode }),
  );

/** @returns {Scene} */
function rulerScene() {
  const { from, to, second, wantsSecond, within } = draft;
  const ends = () =>
    columns(
      endField("From", from, "A point", (end) => redraft(draft, { ...CLEARED, from: end, to })),
      endField("To", to, "A point", (end) => redraft(draft, { ...CLEARED, from, to: end })),
    );
  /** @type {Scene} */
  const unmeasured = {
    verdict: { word: "Measure", tone: "plain", detail: "Tap both ends, or drag across the table." },
    panel: () => [modeField(), ends()],
    hint: "From a model, it measures to the nearest point of a base, of terrain or of an edge.",
    featured: idsOf([from, to, second]),
    handles:
      from?.at && !from.id ? [endHandle("from", times(from.at, 1 / mmPer(state.table)))] : [],
    grab: (press) => (now) => redraft(draft, { ...CLEARED, from: endAt(press), to: endAt(now) }),
    tap: (press) => redraft(draft, from && !to ? { to: endAt(press) } : startAt(press)),
    cancel: () => redraft(draft, CLEARED),
  };
  const first = from && to && rulerBetween("ruler", from, to, within);
  if (!first) return unmeasured;
  const { slider } = first;
  const other = slider && second && rulerBetween("second ruler", second, slider, null);
  const rulers = other ? [first, other] : [first];
  const [shooter, target] = [from, to].map(({ id }) => findModel(state.table, id ?? null));
  return {
    ...unmeasured,
    verdict: first.ruling ? verdictOf(first.ruling, describe) : distanceVerdict(first.length ?? 0),
    panel: () => [
      tapeField(first, rulers),
      other && tapeField(other, rulers),
      columns(
        shooter &&
          target &&
          button("Judge the shot", () => judgeShot(shooter, target), { kind: "primary" }),
        slider && secondButton(),
      ),
      slider &&
        (wantsSecond || second) &&
        endField("Also measured to", second, "Tap it, or choose", takeSecond),
      first.ruling && withinField(),
      modeField(),
      ends(),
    ],
    hint: slider
      ? `Tap the number and type what your tape says: ${slider.id} slides to match.`
      : unmeasured.hint,
    evidence: first.ruling ? [groundOnly(first.ruling)] : [],
    marks: rulers.flatMap(rulerMark),
    handles: [...endHandles(first), ...rulers.flatMap(numberHandle)],
    tap: (press) =>
      wantsSecond ? takeSecond(endAt(press), slider) : redraft(draft, startAt(press)),
  };
}

/** @param {Press} press */
const startAt = (press) => ({ ...CLEARED, from: endAt(press) });

/** @type {(end: End | null, slider?: End | null) => void} */
function takeSecond(end, slider) {
  if (end?.edge || (end?.id && end.id !== slider?.id)) {
    redraft(draft, { second: end, wantsSecond: false });
  }
}

function secondButton() {
  const has = Boolean(draft.wantsSecond || draft.second);
  const toggle = () => redraft(draft, { second: null, wantsSecond: !has });
  return button(has ? "Drop the second tape" : "Add a second tape", toggle);
}

function withinField() {
  const mm = mmPer(state.table);
  const set = (/** @type {number} */ length) => redraft(draft, { within: length * mm });
  const onclear = () => redraft(draft, { within: null });
  return lengthField("Within", draft.within === null ? undefined : draft.within / mm, set, {
    min: 0,
    onclear,
  });
}

/** @type {typeof aim} */
function judgeShot(shooter, target) {
  aim(shooter, target);
  update({ tool: "sight", selected: [] });
}

/** @type {(ruling: NonNullable<Ruler["ruling"]>) => typeof ruling} The ruler draws its own line. */
const groundOnly = (ruling) => ({
  ...ruling,
  overlay: ruling.overlay && { ...ruling.overlay, over: "", legend: [] },
});

/** @type {(answer: Measure) => Verdict} */
function describe({ distance, within, wholly_within }) {
  if (within === null) return distanceVerdict(distance);
  const word = wholly_within ? "Wholly within" : within ? "Within" : "Not within";
  return { word, tone: within ? "good" : "bad" };
}

/** @type {(length: number) => Verdict} */
function distanceVerdict(length) {
  const inOtherUnits = UNITS.filter((units) => units !== unitsOf(state.table)).map(
    (units) => `${figure((length * mmPer(state.table)) / MM_IN[units], DECIMALS[units])} ${units}`,
  );
  return { word: lengthText(length, state.table), tone: "plain", detail: inOtherUnits.join(" · ") };
}

/** @type {(ruler: Ruler) => Handle[]} */
const endHandles = ({ line }) =>
  line ? [endHandle("from", line[0]), endHandle("to", line[1])] : [];

/** @type {(end: "from" | "to", at: Point) => Handle} */
const endHandle = (end, at) => ({
  at,
  kind: "point",
  label: `The ruler's ${end === "from" ? "start" : "end"}`,
  grab: () => (now) => redraft(draft, { [end]: endAt(now), second: null }),
});
