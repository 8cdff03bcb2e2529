// Measure: how far it is from one thing to another, and whether a base fits between two.

import { pixels } from "../board/camera.js";
import { rulerMark } from "../board/pieces.js";
import { ask } from "../referee/asking.js";
import { state, update } from "../state/store.js";
import { changed, extremesOf, findModel, findPieces } from "../table/pieces.js";
import { between, distance } from "../table/points.js";
import { DECIMALS, figure, lengthText, MM_IN, mmPer, roundedPoint } from "../table/units.js";
import { UNITS, unitsOf } from "../table/units.js";
import { button, hint, lengthField } from "../ui/controls.js";
import { part } from "../ui/dom.js";
import * as byHand from "./by-hand.js";
import { aim, amend, cancelButton, clear, grab } from "./hands.js";
import { takeTape, tapeList } from "./tapes.js";
import { asking, askSurely, prompt, toneOf, verdictOf } from "./verdicts.js";

/** @import { Point, Question } from "../types.js" */
/** @import { Ruling } from "../referee/asking.js" */
/** @import { Handle, Press, Scene, Verdict } from "./scene.js" */

/** @typedef {{id?: string, edge?: string, at?: Point}} End It is a piece, an edge or a point. */
/** @typedef {{distance: number, line: Point[], within: boolean | null}} Measured */

const EDGES = ["left", "right", "bottom", "top"];
const EDGE_PX = 12;

/** @type {(press: Press) => End} */
function endAt({ model, terrain, at }) {
  const [[x, y], [width, height]] = [at, state.table.size];
  const inside = [x, width - x, y, height - y];
  const least = Math.min(...inside);
  const id = (model ?? terrain)?.id;
  const edge = !id && least < pixels(EDGE_PX) ? EDGES[inside.indexOf(least)] : undefined;
  return { id, edge, at: roundedPoint(at, state.table) };
}

/** @type {(from: End, to?: End) => void} A piece comes first, since the referee measures from one. */
function lay(from, to) {
  if (to?.id && !from.id) return lay(to, from);
  const isApart = to?.id && to.id !== from.id;
  /** @type {Partial<Question>} */
  const far = isApart
    ? { target: to.id }
    : from.id && to?.edge
      ? { edge: to.edge }
      : { to: to?.at };
  const near = from.id ? { model: from.id } : { from: from.at };
  const question = changed({ ask: "measure", ...near, ...far }, { within: state.question.within });
  return update({ question, selected: [] });
}

/** @type {(id: string, end: End) => object} An edge is measured at the point nearest to the piece. */
function farEnd(id, { id: target, edge, at }) {
  const place = EDGES.indexOf(edge ?? "");
  const [piece] = findPieces(state.table, [id]);
  if (place < 0 || !piece) return target ? { target } : { to: at };
  const axis = place < 2 ? 0 : 1;
  const level = place % 2 ? state.table.size[axis] : 0;
  const off = (/** @type {Point} */ point) => Math.abs(point[axis] - level);
  const [nearest] = extremesOf(piece, state.pack).toSorted((a, b) => off(a) - off(b));
  return { to: nearest.with(axis, level) };
}

/** @type {(fits: boolean) => HTMLElement} */
function modeSwitch(fits) {
  const model = findModel(state.table, state.question.model)?.id;
  const question = changed({ ask: fits ? "measure" : "passage", model }, {});
  return button(fits ? "How far is it?" : "Does it fit?", () => update({ question }));
}

/** @returns {Scene} */
export function measureScene() {
  const { table, question } = state;
  const { model, target, to, from, edge, within } = question;
  /** @type {End[]} */
  const [near, far] = [
    { id: model, at: from },
    { id: target, edge, at: to },
  ];
  const [isBegun, isLaid] = [model ?? from, target ?? edge ?? to];
  /** @type {Scene} */
  const begun = {
    verdict: prompt(
      "Measure",
      isBegun ? "Tap the other end." : "Tap both ends, or drag across the table.",
    ),
    quick: () => [cancelButton(clear), modeSwitch(false)],
    featured: [model, target],
    handles: from ? [endHandle("start", from, (end) => lay(end, isLaid ? far : undefined))] : [],
    grab: (press) =>
      byHand.isOn() && press.model ? grab(press) : (now) => lay(endAt(press), endAt(now)),
    tap: (press) => (isBegun && !isLaid ? lay(near, endAt(press)) : lay(endAt(press))),
    back: () => update({ question: { ask: "measure" } }),
  };
  if (!isBegun || !isLaid) return begun;
  if (!model) {
    const line = from && to ? [from, to] : undefined;
    const handles = [
      ...(begun.handles ?? []),
      ...(to ? [endHandle("end", to, (end) => lay(near, end))] : []),
    ];
    const verdict = line ? ofLength(distance(line[0], line[1])) : begun.verdict;
    return { ...begun, verdict, marks: rulerMark(line), handles, places: line };
  }
  const asked = asking("measure", { model, ...farEnd(model, far), within });
  /** @type {Ruling<Measured>} */
  const ruling = within === undefined ? ask("ruler", asked, { drawn: false }) : askSurely(asked);
  const line = ruling.answer?.line;
  const [shooter, aimed] = [model, target].map((id) => findModel(table, id));
  const setWithin = (/** @type {number | undefined} */ length) => amend({ within: length });
  const other = target ?? edge;
  const taped = other && ruling.answer ? tapeScene([model, other], ruling.answer) : undefined;
  return {
    ...begun,
    verdict: verdictOf(ruling, (answer) =>
      answer.within === null
        ? { word: lengthText(answer.distance, table), fact: inOtherUnits(answer.distance) }
        : { tone: toneOf(answer.within) },
    ),
    // The ruler draws its own line.
    evidence: [
      { ...ruling, overlay: ruling.overlay && { ...ruling.overlay, over: "", legend: [] } },
    ],
    places: line,
    ...taped,
    controls: () => [
      ...(taped?.controls?.() ?? []),
      lengthField("Is it within", within, setWithin, {
        min: 0,
        onclear: () => setWithin(undefined),
      }),
      shooter && aimed && button("Judge the shot", () => aim(shooter, aimed)),
      tapeList(),
    ],
    marks: rulerMark(line),
    handles: [
      ...(line && to ? [endHandle("end", line[1], (end) => lay(near, end))] : []),
      ...(taped?.handles ?? []),
    ],
  };
}

/** @type {(name: string, at: Point, move: (end: End) => void) => Handle} */
const endHandle = (name, at, move) => ({
  at,
  kind: "point",
  label: `The ruler's ${name}`,
  grab: () => (now) => move(endAt(now)),
});

/** @type {(length: number) => Verdict} */
const ofLength = (length) => prompt(lengthText(length, state.table), inOtherUnits(length));

/** @param {number} length */
function inOtherUnits(length) {
  const mm = length * mmPer(state.table);
  const others = UNITS.filter((units) => units !== unitsOf(state.table));
  const said = others.map((units) => `${figure(mm / MM_IN[units], DECIMALS[units])} ${units}`);
  return `That is ${said.join(", or ")}.`;
}

/**
 * What a ruler gains if it lies between two pieces, or a piece and an edge.
 * @type {(ends: string[], measured: Measured) => Partial<Scene>}
 */
function tapeScene(ends, measured) {
  const take = (/** @type {number} */ gap) => takeTape(ends, gap, measured.distance);
  return {
    main: { label: "Type my tape", act: typeTape },
    controls: () => [
      lengthField("My tape", undefined, take, { min: 0, onclear: () => update() }),
      hint("The pieces move to suit all of your tapes, each as far as its place is in doubt."),
    ],
    handles: [numberHandle(measured)],
  };
}

/** @type {(measured: Measured) => Handle} It lies clear of even a short line. */
function numberHandle({ line: [start, end], distance: length }) {
  const [x, y] = between(start, end, 0.5);
  const isSteep = Math.abs(end[1] - start[1]) > Math.abs(end[0] - start[0]);
  return {
    at: isSteep ? [x + pixels(54), y] : [x, y + pixels(26)],
    kind: "number",
    text: lengthText(length, state.table),
    label: "The ruler's number",
    onTop: true,
    roomy: true,
    // After a finger lifts, the board takes the focus once more.
    tap: () => setTimeout(typeTape, 50),
  };
}

function typeTape() {
  update({ open: true });
  queueMicrotask(() => part("controls").querySelector("input")?.focus());
}

const PASSING = [
  "Tap the model that wants to pass.",
  "Tap one side of the gap: a model, terrain or the table's edge.",
  "Tap the other side of the gap.",
];

/** @returns {Scene} */
export function passageScene() {
  const { model, between: sides = [] } = state.question;
  const step = model ? sides.length + 1 : 0;
  /** @type {Scene} */
  const choosing = {
    verdict: prompt("Does it fit?", PASSING[step]),
    quick: () => [cancelButton(clear), modeSwitch(true)],
    featured: [model, ...sides.map((id) => id ?? undefined)],
    tap: (press) => {
      const { id = null, edge } = endAt(press);
      // The referee takes no name for the edge that is nearest to the other side.
      if (PASSING[step] && step > 0) {
        if ((id ?? edge) && ![model, ...sides].includes(id)) amend({ between: [...sides, id] });
      } else if (press.model) {
        update({ question: { ask: "passage", model: press.model.id }, selected: [] });
      }
    },
    back: () => update({ question: { ask: "passage" } }),
  };
  if (PASSING[step]) return choosing;
  /** @type {Ruling<{fits: boolean}>} */
  const ruling = askSurely(asking("passage", { model, between: sides }));
  const verdict = verdictOf(ruling, ({ fits }) => ({ tone: toneOf(fits) }));
  return { ...choosing, verdict, evidence: [ruling] };
}
