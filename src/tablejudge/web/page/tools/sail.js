// Sail: a ship's course, step by step, and the shot at its end.

import { pixels } from "../board/camera.js";
import { ask } from "../referee/asking.js";
import { play, setKeys } from "../state/playing.js";
import { state, tell, update } from "../state/store.js";
import { changed } from "../table/pieces.js";
import { bearing, distance, minus, plus, turned, withinTurn } from "../table/points.js";
import { baseOf, extentOf, modelShape, pointShape, separation } from "../table/shapes.js";
import { angleField, button, columns, lengthField, section, select } from "../ui/controls.js";
import { spoken, spokenChoices } from "../ui/words.js";
import * as byHand from "./by-hand.js";
import { amend, choose, grab, isNewTarget, tap } from "./hands.js";
import { statusScene } from "./status.js";
import { asking, hasSpeeds, prompt, TONES, verdictOf } from "./verdicts.js";

/** @import { Model, Point, Visibility } from "../types.js" */
/** @import { Ruling } from "../referee/asking.js" */
/** @import { Drag, Handle, Press, Scene } from "./scene.js" */

/** @typedef {{speed: string, turns: number[]}} Course */
/** @typedef {Course & {path: [x: number, y: number, facing: number][]}} Laid As the referee has it. */
/** @typedef {Laid & {legal: boolean, violations: {code: string}[], position: string | null, visibility: Visibility | null}} Sailed */

/** The last handle lies clear of the bow, so that a finger on it hides none of the ship. */
const AHEAD_PX = 24;
const AFTERMATH = "Evading and damage are yours to settle. To free it, press the hand and drag it.";

/** @type {(ship: Model) => Scene | null} */
export function sailScene(ship) {
  const { question, pack } = state;
  if (!hasSpeeds(pack)) return null;
  if (ship.moved) return statusScene();
  if (ship.move === undefined) return withoutCard(ship);
  const { target, position } = question;
  const speeds = Object.keys(pack.speeds);
  const usual = ship.speed ?? speeds.find((name) => pack.speeds[name].steps) ?? speeds[0];
  const isSought = target && !question.speed;
  const course = isSought ? null : { speed: question.speed ?? usual, turns: question.turns ?? [] };
  const asked = asking("sail", { model: ship.id, target, position: target && position, ...course });
  /** @type {Ruling<Sailed>} */
  const ruling = ask(course ? "course" : "best-course", asked, { about: ["model"] });
  const laid = ruling.answer && laidOut(ruling.answer, course ?? ruling.answer);
  const speed = (course ?? laid)?.speed ?? usual;
  const [x, y, facing] = laid?.path.at(-1) ?? [...ship.at, ship.facing];
  const isSettled = ruling.fresh && !state.dragging;
  const cancel = () => choose(ship, "status");
  return {
    verdict: verdictOf(ruling, (answer) => {
      const { legal, visibility } = answer;
      if (onlyCollides(answer))
        return { word: "Collision", tone: "bad", detail: "", fact: `${answer.fact} ${AFTERMATH}` };
      if (!legal) return { word: "Illegal", tone: "bad" };
      if (visibility) return { word: `${spoken(visibility)} shot`, tone: TONES[visibility] };
      return target ? { word: "No shot", tone: "warn" } : { tone: "good" };
    }),
    main: isSettled && laid ? mainFor(ship, laid) : { label: "Make the move" },
    quick: () => [
      select(
        spokenChoices(speeds),
        speed,
        (name) => setCourse({ speed: name, turns: [] }),
        "Speed",
      ),
      target && button("Best shot", seekBest, { pressed: !course }),
    ],
    controls: () => [laid && turnSection(laid), cardSection(ship)],
    evidence: [ruling],
    featured: [ship.id, target],
    places: [plus(ship.at, turned([0, ship.move * 3], ship.facing ?? 0))],
    handles: laid && !byHand.isOn() ? courseHandles(ship, laid) : [],
    grab: (press) => {
      const end = modelShape({ ...ship, at: [x, y], facing }, pack);
      const isOnEnd = !byHand.isOn() && separation(pointShape(press.at), end).gap <= 0;
      return isOnEnd ? dragShip(ship, [x, y], press) : grab(press);
    },
    tap: (press) => {
      if (!press.model || !isNewTarget(press.model)) return tap(press);
      // With no course laid yet, the referee looks for the best.
      amend({ target: press.model.id, position: undefined });
      return update({ selected: [press.model.id] });
    },
    nudge: ([across, ahead]) => {
      const other = speeds[speeds.indexOf(speed) + Math.sign(ahead)];
      if (ahead && other) setCourse({ speed: other, turns: [] });
      else if (laid && across) turnBy(ship, laid, 0, Math.sign(across));
    },
    turn: (degrees) => laid && turnBy(ship, laid, laid.turns.length - 1, degrees),
    back: cancel,
    cancel,
  };
}

/** @param {Sailed} course */
const onlyCollides = ({ legal, violations }) =>
  !legal && violations.every(({ code }) => ["collision", "off-table"].includes(code));

const seekBest = () => amend({ speed: undefined, turns: undefined });

/** @param {Course} course */
const setCourse = ({ speed, turns }) => amend({ speed, turns });

/** @type {(answer: Sailed, course: Course) => Sailed | null} The player's turns may be newer than the answer. */
const laidOut = (answer, { speed, turns }) =>
  answer.speed === speed
    ? { ...answer, turns: answer.path.map((_, place) => turns[place] ?? 0) }
    : null;

/** @type {(ship: Model, course: Sailed) => Scene["main"]} */
function mainFor({ id }, course) {
  const { legal, speed, turns, position } = course;
  const action = { do: "sail", model: id, speed, turns, ...(!legal && { collide: true }) };
  const { target } = state.question;
  const make = async () => {
    const question =
      position && target ? { ask: "sight", model: id, target } : { ask: "status", model: id };
    const said = await play([action], { question, selected: [id] });
    if (said && !legal) tell(said[0].headline, [AFTERMATH]);
  };
  if (!onlyCollides(course)) return { label: "Make the move", act: legal ? make : undefined };
  /** @type {Ruling<{legal: boolean}>} */
  const crash = ask("collision", asking("play", { actions: [action] }), { drawn: false });
  return { label: "Sail into it", act: crash.fresh && crash.answer?.legal ? make : undefined };
}

/** @type {(ship: Model) => Scene} */
const withoutCard = (ship) => ({
  verdict: prompt(
    "How far?",
    `To sail ${ship.id}, give it the Move on its card. Or place it by hand.`,
  ),
  main: { label: "Type its Move", act: () => update({ open: true }) },
  quick: () => [
    button("Place by hand", () =>
      update({ byHand: true, question: { ask: "status", model: ship.id } }),
    ),
  ],
  controls: () => [cardSection(ship)],
  featured: [ship.id],
});

/** @type {(course: Course, place: number, degrees: number) => void} */
const setTurn = ({ speed, turns }, place, degrees) =>
  setCourse({ speed, turns: turns.with(place, degrees) });

/** @type {(ship: Model, course: Course, place: number, degrees: number) => void} */
const turnBy = (ship, course, place, degrees) =>
  setTurn(course, place, held(ship, course.turns[place] + degrees));

/** @type {(ship: Model, degrees: number) => number} It is no more than the ship may turn. */
function held(ship, degrees) {
  const most = ship.turn ?? state.pack.usual_turn;
  return Math.max(-most, Math.min(most, degrees)) + 0;
}

/** @type {(from: Point, facing: number, to: Point) => number} It is in whole degrees. */
const offBow = (from, facing, to) => Math.round(withinTurn(bearing(from, to) - facing + 180) - 180);

/**
 * The ship follows the finger: at the speed, and on the even curve, that ends nearest to it.
 * @param {Model} ship
 * @param {Point} from The centre of the ship or of its outline, whichever was grabbed.
 * @param {Press} press
 * @returns {Drag}
 */
export function dragShip(ship, from, press) {
  const { model, target } = state.question;
  const aimed =
    model === ship.id && ["sail", "sight"].includes(state.question.ask) ? target : undefined;
  return (now) => {
    const goal = plus(from, minus(now.at, press.at));
    const [{ speed, turns }] = Object.entries(state.pack.speeds)
      .map(([name, { steps }]) => ({ speed: name, ...curveTowards(ship, steps, goal) }))
      .toSorted((a, b) => distance(a.end, goal) - distance(b.end, goal));
    const course = ship.move === undefined ? {} : { speed, turns };
    update({ question: changed({ ask: "sail", model: ship.id, ...course, target: aimed }, {}) });
  };
}

/** @type {(ship: Model, steps: number, goal: Point) => {turns: number[], end: Point}} It is only for picking. */
function curveTowards(ship, steps, goal) {
  const { at, facing = 0, move = 0 } = ship;
  const step = (/** @type {number} */ degrees) => turned([0, move], facing + degrees);
  // From the first turn, the end of n steps bears n / 2 turns off the bow.
  const wanted =
    steps > 1 ? (2 * offBow(plus(at, step(0)), facing, goal)) / steps : offBow(at, facing, goal);
  /** @type {number[]} */
  const turns = Array(steps).fill(held(ship, Math.round(wanted)));
  return { turns, end: turns.map((turn, place) => step(place * turn)).reduce(plus, at) };
}

/** @type {(ship: Model, laid: Laid) => Handle[]} Each turn has one, on what that turn swings. */
function courseHandles(ship, laid) {
  const { path } = laid;
  const { length } = extentOf(baseOf(ship, state.pack));
  return path.map(([x, y, facing], place) => {
    const next = path.at(place + 1);
    const before = place ? path[place - 1][2] : (ship.facing ?? 0);
    const ahead = plus([x, y], turned([0, length / 2 + pixels(AHEAD_PX)], facing));
    return {
      at: next ? [next[0], next[1]] : ahead,
      kind: next ? "point" : "turn",
      label: next ? `End of step ${place + 2}` : "Last turn",
      grab: () => (now) => setTurn(laid, place, held(ship, offBow([x, y], before, now.at))),
    };
  });
}

/** @param {Course} course */
function turnSection(course) {
  const fields = course.turns.map((degrees, place) =>
    angleField(`Turn ${place + 1}`, degrees, (typed) => setTurn(course, place, typed)),
  );
  return section("Turns, clockwise", columns(...fields));
}

/** @param {Model} ship */
function cardSection({ id, move, turn }) {
  const usual = {
    placeholder: `${state.pack.usual_turn}`,
    onclear: () => setKeys(id, { turn: null }),
  };
  return section(
    "The ship's card",
    columns(
      lengthField("Move", move, (typed) => setKeys(id, { move: typed }), { min: 0 }),
      angleField("Sharpest turn", turn, (typed) => setKeys(id, { turn: typed }), usual),
    ),
  );
}
