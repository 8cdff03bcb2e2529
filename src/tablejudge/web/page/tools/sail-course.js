// The course that a player is laying out, and the handles that steer it.

import { pixels } from "../board/camera.js";
import { choose, state } from "../state/store.js";
import { bearing, distance, minus, plus, turned, withinTurn } from "../table/points.js";
import { baseOf, extentOf } from "../table/shapes.js";

/** @import { Model, Point } from "../types.js" */
/** @import { Drag, Handle, Press } from "../board/scene.js" */

/** @typedef {{speed: string, turns: number[]}} Course */
/** @typedef {Course & {path: [x: number, y: number, facing: number][]}} Laid As the referee has it. */

/** Clear of the bow, so that a finger on it hides none of the ship. */
const AHEAD_PX = 24;

/** @type {(ship: Model) => Course | null} Null while the best one is wanted. */
export function courseOf(ship) {
  const { model, speed, turns, best } = Object(state.choice.settings.course);
  const speeds = Object.keys(state.pack.speeds);
  const usual = ship.speed ?? speeds.find((name) => state.pack.speeds[name].steps) ?? speeds[0];
  if (model !== ship.id) return { speed: usual, turns: [] };
  if (best && state.choice.target) return null;
  return {
    speed: speeds.includes(speed) ? speed : usual,
    turns: Array.isArray(turns) && turns.every(Number.isFinite) ? turns : [],
  };
}

/** @type {(ship: Model, course: Course | {best: true} | null) => Record<string, unknown>} */
export const settingsWith = (ship, course) => ({
  ...state.choice.settings,
  course: course && { model: ship.id, ...course },
});

/** @type {(ship: Model, course: Course | {best: true} | null) => void} */
export const setCourse = (ship, course) => choose({ settings: settingsWith(ship, course) });

/** @type {(ship: Model, course: Course, place: number, degrees: number) => void} */
export function setTurn(ship, { speed, turns }, place, degrees) {
  setCourse(ship, { speed, turns: turns.with(place, degrees) });
}

/** @type {(ship: Model, degrees: number) => number} No more than the ship may turn. */
export function held(ship, degrees) {
  const most = ship.turn ?? state.pack.usual_turn;
  return Math.max(-most, Math.min(most, degrees)) + 0;
}

/** @type {(from: Point, facing: number, to: Point) => number} Whole degrees off the bow. */
const offBow = (from, facing, to) => Math.round(withinTurn(bearing(from, to) - facing + 180) - 180);

/**
 * The ship follows the finger: at the speed, and on the even curve, that ends nearest to it.
 * @param {Model} ship
 * @param {Point} from The centre of the ship or of its outline, whichever was grabbed.
 * @param {Press} press
 * @returns {Drag}
 */
export const dragShip = (ship, from, press) => (now) => {
  const goal = plus(from, minus(now.at, press.at));
  const [{ speed, turns }] = Object.entries(state.pack.speeds)
    .map(([name, { steps }]) => ({ speed: name, ...curveTowards(ship, steps, goal) }))
    .toSorted((a, b) => distance(a.end, goal) - distance(b.end, goal));
  setCourse(ship, { speed, turns });
};

/** @type {(ship: Model, steps: number, goal: Point) => {turns: number[], end: Point}} Only for picking. */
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

/** @type {(ship: Model, laid: Laid) => Handle[]} One for each turn, on what that turn swings. */
export function courseHandles(ship, laid) {
  const { path } = laid;
  const { length } = extentOf(baseOf(ship, state.pack));
  return path.map(([x, y, facing], place) => {
    const next = path.at(place + 1);
    const before = place ? path[place - 1][2] : (ship.facing ?? 0);
    return {
      at: next
        ? [next[0], next[1]]
        : plus([x, y], turned([0, length / 2 + pixels(AHEAD_PX)], facing)),
      kind: next ? "point" : "turn",
      label: next ? `End of step ${place + 2}` : "Last turn",
      onTop: true,
      grab: () => (now) => setTurn(ship, laid, place, held(ship, offBow([x, y], before, now.at))),
      tap: () => {},
    };
  });
}
