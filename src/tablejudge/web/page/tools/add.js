// Add: tap to put down a model, a unit, a kept army or terrain, and drag out its facing or size.

import { middleOfView, pixels } from "../board/camera.js";
import { modelMet } from "../board/picking.js";
import { drawGhost, drawOutline, pathThrough } from "../board/pieces.js";
import { forgetArmy, keepArmy, keptArmies } from "../state/keeping.js";
import { attempt, redraft, state, tell, update } from "../state/store.js";
import { changed, freeName, isModel, modelsOf, shifted, sidesOf } from "../table/pieces.js";
import { turnedAbout, unitNamesOf } from "../table/pieces.js";
import { findFreeGround, inRanks, unplayed } from "../table/placing.js";
import { bearing, distance, withinTurn } from "../table/points.js";
import { baseShape } from "../table/shapes.js";
import { lengthText, MM_IN, mmPer, rounded, roundedPoint, tidy, unitsOf } from "../table/units.js";
import { button, checkbox, columns, field, iconButton, list, numberInput } from "../ui/controls.js";
import { allRead, section, select, textInput, whenRead } from "../ui/controls.js";
import { el, part, svg } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { counted, spoken, spokenChoices } from "../ui/words.js";
import * as byHand from "./by-hand.js";
import { profileFields } from "./edit.js";
import { amend, cancelButton, pointHandle } from "./hands.js";
import { nudged } from "./move.js";
import { hasOrders, hasSpeeds, optionValue, prompt } from "./verdicts.js";

/** @import { Model, Piece, Point, Terrain } from "../types.js" */
/** @import { Army } from "../state/keeping.js" */
/** @import { Drag, Press, Scene } from "./scene.js" */

const MOST_AT_ONCE = 100;

/** This is what a tap puts down next. It starts afresh with another game, other rules or units. */
const draft = {
  for: /** @type {unknown[]} */ ([]),
  model: /** @type {Model} */ ({}),
  count: 6,
  kind: "",
  square: false,
  army: "",
  armies: /** @type {Army[]} */ ([]),
  /** These are drawn while their facing or size is dragged out. */
  ghosts: /** @type {Piece[]} */ ([]),
};

const words = () =>
  hasSpeeds(state.pack) ? { model: "Ship", army: "Fleet" } : { model: "Model", army: "Army" };

/** The sides on the table are made up to two, so that a first enemy is one tap away. */
function usualSides() {
  const sides = sidesOf(state.table);
  const spare = sides.length && sides[0] !== "red" ? ["red", "blue"] : ["blue", "red"];
  const usual = [...new Set([...sides, ...spare])].slice(0, Math.max(sides.length, 2));
  return [...new Set([...usual, draft.model.side ?? usual[0]])];
}

/** @returns {Model} It is only a start, which the verdict bar shows and the player changes. */
function plainModel() {
  const { pack, table } = state;
  const middle = (/** @type {object} */ named) =>
    Object.keys(named).at(Object.keys(named).length / 2);
  const [base, gun] = [middle(pack.bases), middle(pack.weapons)];
  const sides = pack.positions.filter((name) => ["left", "right"].includes(name));
  const mm = hasSpeeds(pack) ? 4 * MM_IN.in : hasOrders(pack) ? 100 : 0;
  return changed(/** @type {Model} */ ({ id: "", side: sidesOf(table)[0] ?? "blue", at: [0, 0] }), {
    base: base ?? { diameter: tidy(25 / mmPer(table)) },
    move: rounded(mm / mmPer(table), table) || undefined,
    weapons:
      gun && sides.length ? Object.fromEntries(sides.map((name) => [name, [gun]])) : undefined,
  });
}

/** @param {Model} model The next one starts as a copy of it. */
export function copyNext(model) {
  draft.model = changed(unplayed(model), { id: "", unit: undefined });
}

function startAfresh() {
  const { file, pack, table } = state;
  if (draft.for[0] === file && draft.for[1] === pack) return;
  Object.assign(draft, { for: [file, pack], kind: Object.keys(pack.terrain)[0] ?? "", army: "" });
  copyNext(modelsOf(table).at(-1) ?? plainModel());
  readArmies();
}

const readArmies = () =>
  keptArmies().then(
    (all) => redraft(draft, { armies: all.filter(({ rules }) => rules === state.pack.name) }),
    () => {},
  );

/** The one that was chosen comes before the first that is not on the table yet. */
const nextArmy = () =>
  draft.armies.find(({ name }) => name === draft.army) ??
  draft.armies.find(({ name }) => !sidesOf(state.now.table).includes(name)) ??
  draft.armies.at(0);

/** @type {(adding: string) => Model[]} They stand about the origin, and face up. */
function newModels(adding) {
  const { table, pack } = state.now;
  const { model, count } = draft;
  const link = Number(optionValue("coherency"));
  if (adding === "army") {
    const { models = [], units = "mm" } = nextArmy() ?? {};
    const renamed = (/** @type {Model} */ { unit }) => ({
      unit: unit && freeName(unit, unitNamesOf(table)),
    });
    const own = models.map((each) =>
      changed(unplayed(each, MM_IN[units] / mmPer(table)), renamed(each)),
    );
    return own.length ? inRanks(own, pack, link) : [];
  }
  if (adding !== "unit") return [{ ...model, id: model.id || `${model.side}-1` }];
  const letters = [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => `${model.side}-${letter}`);
  const free = letters.find((name) => !unitNamesOf(table).includes(name)) ?? model.side;
  const unit = freeName(model.id || free, unitNamesOf(table));
  const stands = Array.from({ length: count }, (_, n) => ({
    ...model,
    id: `${unit}-${n + 1}`,
    unit,
  }));
  return inRanks(stands, pack, link);
}

/** @type {(outline: Partial<Terrain>) => Terrain} */
const newTerrain = (outline) =>
  changed(
    { id: outline.line ? "wall" : draft.kind || "terrain", ...outline },
    { kind: draft.kind || undefined },
  );

/** @type {(adding: string, from: Point, to?: Point) => Piece[]} A drag goes from the middle outwards. */
function newPieces(adding, from, to) {
  const { table } = state;
  const at = roundedPoint(from, table);
  if (adding === "terrain") {
    const size = rounded(to ? 2 * distance(from, to) : Math.min(...table.size) / 7, table) || 1;
    const corners = baseShape({ length: size, width: size }, at).points;
    const polygon = corners.map((corner) => roundedPoint(corner, table));
    const piece = newTerrain(draft.square ? { polygon } : { circle: { at, diameter: size } });
    // The player did not choose this size, so it keeps off the bases that could not stand on it.
    const base = draft.square ? { length: size, width: size } : { diameter: size };
    const room = { id: "", side: "", base, at };
    const buries = !to && state.pack.terrain[draft.kind]?.blocks_movement && modelMet(room, at);
    return [shifted(piece, (buries && findFreeGround([room], state.now)) || [0, 0])];
  }
  const inwards = at[1] > table.size[1] / 2 ? 180 : 0;
  const facing = to ? withinTurn(5 * Math.round(bearing(from, to) / 5)) : inwards;
  return newModels(adding).map((model) => shifted(turnedAbout(model, [0, 0], facing), at));
}

/** @type {(adding: string, from: Point, to?: Point) => Promise<void>} */
async function place(adding, from, to) {
  await whenRead();
  if (!allRead(part("controls")) || (adding === "army" && !nextArmy())) return;
  if (await byHand.add(() => newPieces(adding, from, to))) redraft(draft, { army: "" });
}

/** @type {(press: Press) => Model | undefined} A finger beside a base means the ground. */
const modelUnder = ({ at }) =>
  modelMet({ id: "", side: "", base: { diameter: pixels(8) }, at }, at);

/** @returns {Scene} */
export function addScene() {
  startAfresh();
  const { adding = "model" } = state.question;
  const isDrawn = ["area", "wall"].includes(adding);
  const isTerrain = isDrawn || adding === "terrain";
  const kinds = spokenChoices(Object.keys(state.pack.terrain));
  const details = button("Details", () => update({ open: !state.open }), { expanded: state.open });
  const done = () =>
    update({ question: { ask: "status" }, selected: [], byHand: false, open: false });
  const chooser = () => {
    if (isTerrain)
      return (
        kinds.length > 0 && select(kinds, draft.kind, (kind) => redraft(draft, { kind }), "Kind")
      );
    if (adding !== "army")
      return select(usualSides(), draft.model.side, (side) => setModel({ side }), "Side");
    const names = draft.armies.map(({ name }) => name);
    return (
      names.length > 0 &&
      select(names, nextArmy()?.name ?? "", (army) => redraft(draft, { army }), words().army)
    );
  };
  /** @type {Scene} */
  const scene = {
    verdict: describe(adding),
    main: { label: "Start playing", act: done },
    quick: () => [chooser(), details],
    verbs: () => palette(adding),
    controls: () => controls(adding),
    marks: draft.ghosts
      .filter(() => state.dragging)
      .map((piece) => (isModel(piece) ? drawGhost(piece) : drawOutline(piece, { class: "ghost" }))),
    tap: (press) => {
      const model = modelUnder(press);
      if (model) update({ question: { ask: "edit", adding }, selected: [model.id], open: true });
      else place(adding, press.at);
    },
    grab: (press) => {
      const model = modelUnder(press);
      draft.ghosts = [];
      return model ? byHand.drag(model, press) : dragOut(adding, press);
    },
    enter: () => place(adding, middleOfView()),
    cancel: done,
  };
  return isDrawn ? { ...scene, ...sketchScene(adding, chooser) } : scene;
}

/** @type {(adding: string, press: Press) => Drag} */
function dragOut(adding, { at }) {
  let to = at;
  /** @type {Drag} */
  const drag = (now) => redraft(draft, { ghosts: newPieces(adding, at, (to = now.at)) });
  drag.end = () => place(adding, at, to);
  return drag;
}

/** @param {Partial<Model>} changes */
const setModel = (changes) => redraft(draft, { model: changed(draft.model, changes) });

/** @param {string} adding */
function palette(adding) {
  const { model, army } = words();
  const labels = { model, unit: "Unit", army, terrain: "Terrain", area: "Draw", wall: "Wall" };
  return Object.entries(labels).map(
    ([name, label]) =>
      (name !== "unit" || hasOrders(state.pack)) &&
      iconButton(
        Reflect.get(ICONS, name),
        label,
        () => update({ question: { ask: "add", adding: name }, selected: [] }),
        {
          pressed: name === adding,
        },
      ),
  );
}

/** @param {string} adding */
function describe(adding) {
  const { model, count, kind } = draft;
  const army = nextArmy();
  const noun = words().army.toLowerCase();
  if (adding === "terrain")
    return prompt(
      `Add ${kind || "terrain"}`,
      "Tap where it lies, or drag out its size. Draw gives it any outline.",
    );
  if (adding === "army" && !army)
    return prompt(
      `No ${noun} is kept yet`,
      `Lay one out, then keep it under Details to place it again in one step.`,
    );
  const how = "Tap to place it, or drag out its facing.";
  if (adding === "army")
    return prompt(
      `Add ${army?.name}`,
      `${how} It has ${counted(army?.models.length ?? 0, "model")}.`,
    );
  const guns = Object.entries(model.weapons ?? {}).map(
    ([at, battery]) => `${battery.length} at the ${at}`,
  );
  const facts = [
    typeof model.base === "string" && `a ${model.base} base`,
    model.class && spoken(model.class).toLowerCase(),
    model.move !== undefined && `Move ${lengthText(model.move, state.table)}`,
    guns.length > 0 && `weapons: ${guns.join(", ")}`,
  ];
  const what = adding === "unit" ? counted(count, "stand") : `a ${words().model.toLowerCase()}`;
  const profile = facts.filter(Boolean).join("; ");
  return prompt(`Add ${what}`, `${how} Check its card under Details${profile && `: ${profile}`}.`);
}

/** @param {string} adding */
function controls(adding) {
  if (adding === "terrain")
    return [checkbox("Square, not round", draft.square, (square) => redraft(draft, { square }))];
  const name = textInput(draft.model.id, (id) => setModel({ id }), { placeholder: "numbered" });
  const limits = { whole: true, min: 1, max: MOST_AT_ONCE };
  const count = numberInput(draft.count, (typed) => redraft(draft, { count: typed }), limits);
  const profile = section(
    "The next one",
    columns(field("Name", name), adding === "unit" && field("Stands", count)),
    ...profileFields(draft.model, setModel),
  );
  return [adding !== "army" && profile, armiesSection()];
}

function armiesSection() {
  const { table, pack } = state;
  const noun = words().army.toLowerCase();
  /** @param {string} name */
  async function keep(name) {
    const models = modelsOf(table)
      .filter(({ side }) => side === name)
      .map((model) => unplayed(model));
    await keepArmy({ name, rules: pack.name, units: unitsOf(table), models });
    await readArmies();
    tell(`Kept the ${name} ${noun}. Place it again from ${words().army}.`);
  }
  const isKept = (/** @type {string} */ side) => draft.armies.some(({ name }) => name === side);
  const kept = draft.armies.map((army) => [
    el("span", {}, `${army.name}, ${counted(army.models.length, "model")}`),
    button("Forget", () => attempt(() => forgetArmy(army).then(readArmies)), {
      kind: "danger",
      name: `Forget ${army.name}`,
    }),
  ]);
  return section(
    "Kept in this browser",
    ...sidesOf(table).map((side) =>
      button(`${isKept(side) ? "Replace the kept" : "Keep the"} ${side} ${noun}`, () =>
        attempt(() => keep(side)),
      ),
    ),
    list("Kept", ...kept),
  );
}

/** @type {(adding: string, chooser: () => HTMLElement | false) => Partial<Scene>} The corners outlast a change of tool. */
function sketchScene(adding, chooser) {
  const { sketch: corners, table } = state;
  const isWall = adding === "wall";
  const enough = corners.length >= (isWall ? 2 : 3);
  const setCorners = (/** @type {Point[]} */ sketch) => update({ sketch });
  /** @param {Point[]} points */
  async function finish(points = corners) {
    const piece = newTerrain(isWall ? { line: points } : { polygon: points });
    if (enough && (await byHand.add(() => [piece]))) setCorners([]);
  }
  const back = () => setCorners(corners.slice(0, -1));
  const last = corners.at(-1) ?? middleOfView();
  const addCorner = (/** @type {Point} */ at) => setCorners([...corners, roundedPoint(at, table)]);
  // A wall that goes back to its start is a ring.
  const close = () => finish(isWall ? [...corners, corners[0]] : corners);
  return {
    verdict: prompt(
      `Draw ${isWall ? "a wall" : draft.kind || "an area"}`,
      `Tap each corner in turn, then press Finish. It has ${counted(corners.length, "corner")}.`,
    ),
    ...(corners.length > 0 && {
      main: { label: "Finish", act: enough ? () => finish() : undefined },
    }),
    quick: () => [corners.length > 0 && cancelButton(() => setCorners([])), chooser()],
    controls: () => [button("Add a corner", () => addCorner(nudged(last, [pixels(40), 0])))],
    marks: corners.length
      ? [svg("path", { class: `sketch ${adding}`, d: pathThrough(corners, false) })]
      : [],
    handles: corners.map((corner, at) => ({
      ...pointHandle(`Corner ${at + 1}`, corner, (to) => setCorners(corners.with(at, to))),
      onTop: true,
      tap: () => (at === 0 ? close() : at === corners.length - 1 && finish()),
    })),
    grab: () => undefined,
    tap: ({ at }) => addCorner(at),
    nudge: (by) => setCorners([...corners.slice(0, -1), roundedPoint(nudged(last, by), table)]),
    enter: () => finish(),
    back,
    undo: corners.length ? back : undefined,
    cancel: () => (corners.length ? setCorners([]) : amend({ adding: "terrain" })),
  };
}
