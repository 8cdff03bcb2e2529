// Sail: a ship's course, step by step, and the shot at its end.

import { playActions } from "../game/playing.js";
import { ask } from "../referee/asking.js";
import { edit } from "../state/history.js";
import { choose, state, tell } from "../state/store.js";
import { withFields } from "../table/pieces.js";
import { modelShape, pointShape, separation } from "../table/shapes.js";
import { button, columns, field, numberInput, section, segments } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spoken, spokenChoices } from "../ui/words.js";
import { aboutModel, chooseModel, lengthField, modelField } from "./fields.js";
import { turnRow, waitingSection } from "./phase.js";
import {
  courseHandles,
  courseOf,
  dragShip,
  held,
  setCourse,
  settingsWith,
  setTurn,
} from "./sail-course.js";
import { TONES, verdictOf } from "./verdicts.js";

/** @import { Model } from "../types.js" */
/** @import { Scene, Tool, Verdict } from "../board/scene.js" */
/** @import { Visibility } from "../referee/answers.js" */
/** @import { Ruling } from "../referee/asking.js" */
/** @import { Course, Laid } from "./sail-course.js" */

/** @typedef {Laid & {legal: boolean, position: string | null, visibility: Visibility | null}} Sailed */

/** @type {Tool} */
export const sail = {
  name: "sail",
  label: "Sail",
  icon: "M3 17h18l-3 4H6ZM11 17V3Q19 8 19 14H11M8 7Q5 10 5 14h3Z",
  suits: (pack) => Object.keys(pack.speeds).length > 0,
  opens: {
    sail: ({ model, speed, turns }) => ({
      settings: { course: { model, speed, turns, best: !speed } },
    }),
  },
  scene: aboutModel((ship) => {
    if (ship.moved) return afterSailing(ship);
    return ship.move === undefined ? withoutCard(ship) : scene(ship);
  }),
};

/** @type {(ship: Model) => Scene} */
function scene(ship) {
  const { table, choice } = state;
  const course = courseOf(ship);
  const question = { ask: "sail", table, model: ship.id, target: choice.target, ...course };
  /** @type {Ruling<Sailed>} */
  const ruling = ask(course ? "course" : "best-course", question, { about: ["model"] });
  const laid = ruling.answer && laidOut(ruling.answer, course ?? ruling.answer);
  const speed = (course ?? laid)?.speed ?? null;
  const ready = ruling.fresh && laid?.legal && !state.dragging;
  const make = () => ready && makeMove(ship, laid);
  const [x, y, facing] = laid?.path.at(-1) ?? [...ship.at, ship.facing];
  return {
    verdict: verdictOf(ruling, describe),
    panel: () => [
      el(
        "div",
        { class: "columns at-hand" },
        button("Make the move", make, { kind: "primary", disabled: !ready }),
        button("Find the best shot", () => setCourse(ship, { best: true }), {
          disabled: !choice.target,
        }),
      ),
      segments("Speed", spokenChoices(Object.keys(state.pack.speeds)), speed, (name) =>
        setCourse(ship, { speed: name, turns: [] }),
      ),
      columns(
        modelField("Ship", ship.id, chooseModel),
        modelField("Target", choice.target, (target) => choose({ target }), ship.id),
      ),
      waitingSection(),
      turnRow(),
    ],
    more: () => [laid && turnSection(ship, laid), cardSection(ship)],
    hint: "Drag the ship, or the end of a step. Tap a friend to sail it, or an enemy to aim at it.",
    evidence: [ruling],
    featured: [ship.id, choice.target],
    handles: laid ? courseHandles(ship, laid) : [],
    grab: (press) => {
      const end = modelShape({ ...ship, at: [x, y], facing }, state.pack);
      if (separation(pointShape(press.at), end).gap <= 0) return dragShip(ship, [x, y], press);
      return press.model?.id === ship.id ? dragShip(ship, ship.at, press) : undefined;
    },
    tap: ({ model }) => {
      if (model?.side === ship.side) chooseModel(model.id);
      else if (model) choose({ target: model.id });
    },
    pick: ({ id }) => chooseModel(id),
    nudge: ([across, ahead]) => {
      if (ahead && speed) shiftSpeed(ship, speed, Math.sign(ahead));
      else if (laid) turnBy(ship, laid, 0, Math.sign(across));
    },
    turn: (degrees) => laid && turnBy(ship, laid, laid.turns.length - 1, degrees),
    confirm: make,
    back: () => setCourse(ship, null),
    cancel: () => setCourse(ship, null),
  };
}

/**
 * The referee knows how many turns a speed has; the player's own may be newer than its answer.
 * @type {(answer: Sailed, course: Course) => Sailed | null}
 */
const laidOut = (answer, { speed, turns }) =>
  answer.speed === speed
    ? { ...answer, turns: answer.path.map((_, place) => turns[place] ?? 0) }
    : null;

/** @param {Model} ship */
const afterSailing = (ship) =>
  atRest(ship, "Sailed", "Tap the next ship, or shoot under Sight.", () => [
    turnRow(),
    waitingSection(),
  ]);

/** @param {Model} ship */
const withoutCard = (ship) =>
  atRest(ship, "How far?", `Type the Move on the card of ${ship.id}.`, () => [
    cardSection(ship),
    turnRow(),
  ]);

/** @type {(ship: Model, word: string, detail: string, panel: Scene["panel"]) => Scene} */
const atRest = (ship, word, detail, panel) => ({
  verdict: { word, tone: "plain", detail },
  panel: () => [...panel(), modelField("Ship", ship.id, chooseModel)],
  featured: [ship.id],
  tap: ({ model }) => model && chooseModel(model.id),
  pick: ({ id }) => chooseModel(id),
  nudge: () => {},
});

/** @type {(answer: Sailed) => Verdict} */
function describe({ legal, visibility }) {
  if (!legal) return { word: "Illegal", tone: "bad" };
  if (visibility) return { word: `${spoken(visibility)} shot`, tone: TONES[visibility] };
  return state.choice.target ? { word: "No shot", tone: "warn" } : { word: "Legal", tone: "good" };
}

/** @type {(ship: Model, course: Sailed) => Promise<void>} Sight then has the same shot. */
async function makeMove(ship, { speed, turns, position }) {
  const action = { do: "sail", model: ship.id, speed, turns };
  const chosen = { settings: settingsWith(ship, null), ...(position && { position }) };
  const made = await playActions([action], chosen);
  if (made) tell(`Sailed ${ship.id} at ${speed} speed.`);
}

/** @type {(ship: Model, from: string, by: number) => void} */
function shiftSpeed(ship, from, by) {
  const speeds = Object.keys(state.pack.speeds);
  const speed = speeds[speeds.indexOf(from) + by];
  if (speed) setCourse(ship, { speed, turns: [] });
}

/** @type {(ship: Model, course: Course, place: number, degrees: number) => void} */
function turnBy(ship, course, place, degrees) {
  setTurn(ship, course, place, held(ship, course.turns[place] + degrees));
}

/** @type {(ship: Model, course: Course) => HTMLElement} */
function turnSection(ship, course) {
  const fields = course.turns.map((degrees, place) =>
    field(
      `Turn ${place + 1} (°)`,
      numberInput(degrees, (typed) => setTurn(ship, course, place, typed)),
    ),
  );
  return section("Turns, clockwise", columns(...fields));
}

/** @param {Model} ship */
function cardSection(ship) {
  /** @type {(changes: Partial<Model>) => void} */
  const set = (changes) => edit({ table: withFields(state.table, [ship.id], changes) });
  const usual = {
    placeholder: `${state.pack.usual_turn}`,
    onclear: () => set({ turn: undefined }),
  };
  return section(
    "The ship's card",
    columns(
      lengthField("Move", ship.move, (move) => set({ move }), { min: 0 }),
      field(
        "Most turn (°)",
        numberInput(ship.turn, (turn) => set({ turn }), { ...usual, min: 0, max: 179 }),
      ),
    ),
  );
}
