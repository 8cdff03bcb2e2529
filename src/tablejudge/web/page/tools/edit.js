// Edit: the fields of the selected model or terrain, and the handles that reshape terrain.

import { pixels } from "../board/camera.js";
import { play, propose, setKeys } from "../state/playing.js";
import { redraft, state, tell, update } from "../state/store.js";
import { boxOfPieces, changed, isModel, membersOf, piecesOf, sidesOf } from "../table/pieces.js";
import { between, distance, plus } from "../table/points.js";
import { baseOf, edgesOf, extentOf, ringsOf } from "../table/shapes.js";
import { figure, lengthText, rounded, roundedPoint } from "../table/units.js";
import { angleField, button, checkbox, chips, columns, field, iconButton } from "../ui/controls.js";
import { lengthField, numberInput, pointFields, row, select, textInput } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { counted, spoken, spokenChoices } from "../ui/words.js";
import { copyNext } from "./add.js";
import * as byHand from "./by-hand.js";
import { pointHandle } from "./hands.js";
import { positionsOf } from "./shoot.js";
import { hasOrders, hasSpeeds, prompt } from "./verdicts.js";

/** @import { Base, Model, Piece, Point, Terrain, Weapon } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Handle, Scene } from "./scene.js" */
/** @typedef {(changes: Record<string, any>) => unknown} Setter An undefined key is taken away. */

// A pack's names never start with a space, so these cannot clash with one.
const [RECTANGLE, ROUND] = [" rectangle", " round"];
/** A piece or an edge that is smaller than this on the screen has no room for handles. */
const ROOMY_PX = 48;
const STATES = /** @type {const} */ (["pinned", "moving", "moved"]);
const TRAITS = ["blocks_sight", "blocks_movement", "see_into", "height", "hill", "cover"];

/** These are the corner that the fields show, and a weapon that the pack does not have. */
const draft = { corner: 0, name: "", position: "", range: 0 };

/** @type {(named: Record<string, {name: string}>, inUse?: (string | undefined)[]) => string[]} It leaves out second names. */
export const listed = (named, inUse = []) =>
  Object.keys(named).filter((key) => named[key].name === key || inUse.includes(key));

/** @returns {Scene | null} */
export function editScene() {
  const pieces = byHand.selectedPieces();
  const [piece] = pieces;
  const { adding } = state.question;
  const single = pieces.length === 1 ? piece : undefined;
  const model = single && isModel(single) ? single : undefined;
  const done = () => {
    if (model && adding) copyNext(model);
    const question = adding
      ? { ask: "add", adding }
      : changed({ ask: "status", model: model?.id }, {});
    update({ question, open: false, ...(adding && { selected: [] }) });
  };
  const name = single?.id ?? (piece ? counted(pieces.length, "piece") : "Edit");
  const fields = () => single && (isModel(single) ? modelFields(single) : terrainFields(single));
  return {
    verdict: prompt(
      name,
      piece ? "Drag it to place it, or its handles to turn or shape it." : "Tap a piece.",
    ),
    main: { label: "Done", act: done, isHarmless: true },
    quick: () => (piece ? tools(model) : []),
    controls: () => [
      el("div", { class: "stack", key: state.selected.join() }, ...(fields() ?? [])),
      model?.unit !== undefined &&
        button("Select its whole unit", () =>
          update({ selected: membersOf(state.table, model.unit).map(({ id }) => id) }),
        ),
      model && button("Snap it into contact", byHand.snapToNearest),
      checkbox("Dragged bases snap into contact", state.snap, (snap) => update({ snap })),
    ],
    featured: state.selected,
    handles: single && !isModel(single) ? shapeHandles(single) : [],
    tap: ({ model: tapped, terrain, shift }) => {
      const other = tapped ?? terrain;
      if (!other) done();
      else if (shift) byHand.toggle(other);
      else update({ selected: [other.id] });
    },
    cancel: done,
  };
}

/** @param {Model | undefined} model */
const tools = (model) => [
  iconButton(ICONS.turnLeft, "Turn left", () => byHand.turn(-15), { repeats: true }),
  iconButton(ICONS.turnRight, "Turn right", () => byHand.turn(15), { repeats: true }),
  iconButton(ICONS.duplicate, "Duplicate", byHand.duplicate, {
    name: `Duplicate${model ? ` ${model.id}` : ""}`,
  }),
];

/** @param {Piece} piece */
function nameField({ id }) {
  const check = (/** @type {string} */ name) => {
    if (!name) return "Give it a name.";
    const taken = name !== id && piecesOf(state.table).some((other) => other.id === name);
    return taken ? "Another piece has that name." : "";
  };
  const rename = (/** @type {string} */ name) =>
    play([{ do: "set", id, keys: { id: name } }], { selected: [name] });
  return field("Name", textInput(id, rename, { check }));
}

/** @type {(label: string, key: string, thing: Piece, set: Setter, placeholder: string, isLength?: boolean) => HTMLElement} It may be left empty. */
function optionalNumber(label, key, thing, set, placeholder, isLength = true) {
  const rules = { min: 0, placeholder, onclear: () => set({ [key]: undefined }) };
  const [value, take] = [
    Reflect.get(thing, key),
    (/** @type {number} */ typed) => set({ [key]: typed }),
  ];
  return isLength
    ? lengthField(label, value, take, rules)
    : field(label, numberInput(value, take, rules));
}

/** @type {(label: string, key: string, thing: Piece, set: Setter, names: string[], none: string) => HTMLElement | false} */
function optionalName(label, key, thing, set, names, none) {
  const take = (/** @type {string} */ name) => set({ [key]: name || undefined });
  const value = Reflect.get(thing, key) ?? "";
  return (
    names.length > 0 && field(label, select([["", none], ...spokenChoices(names)], value, take))
  );
}

/** @type {(piece: Piece, set: Setter) => HTMLElement} */
const errorField = (piece, set) =>
  optionalNumber("Likely error", "error", piece, set, piece.marks ? "as in the photo" : "exact");

/** @type {(model: Model, set: Setter) => Child[]} They say what a model is, new or on the table. */
export function profileFields(model, set) {
  const { pack, table } = state;
  const { base } = model;
  const { length, width } = extentOf(baseOf(model, pack));
  /** @type {Record<string, Base>} */
  const custom = { [RECTANGLE]: { length, width }, [ROUND]: { diameter: width } };
  /** @type {[string, string][]} */
  const bases = Object.entries(pack.bases).map(([name, size]) => [
    name,
    "diameter" in size
      ? `${spoken(name)}, ${lengthText(size.diameter, table)} round`
      : `${spoken(name)}, ${figure(size.length, 2)} × ${lengthText(size.width, table)}`,
  ]);
  bases.push([RECTANGLE, "Another rectangle"], [ROUND, "Another round base"]);
  const chosen = typeof base === "string" ? base : "diameter" in base ? ROUND : RECTANGLE;
  const sizeField = (/** @type {[string, number]} */ [name, value]) =>
    lengthField(spoken(name), value, (size) => set({ base: { ...Object(base), [name]: size } }), {
      positive: true,
    });
  const check = (/** @type {string} */ text) => (text ? "" : "Give the side a name.");
  const others = sidesOf(table).filter((side) => side !== model.side);
  const usualTurn = { placeholder: `${pack.usual_turn}`, onclear: () => set({ turn: undefined }) };
  const classes = listed(pack.classes, [model.class]);
  return [
    columns(
      field(
        "Side",
        textInput(model.side, (side) => set({ side }), { check }),
      ),
      field(
        "Base",
        select(bases, chosen, (name) => set({ base: custom[name] ?? name })),
      ),
    ),
    others.length > 0 &&
      chips("Or put it on the side of", ...others.map((side) => button(side, () => set({ side })))),
    typeof base !== "string" && columns(...Object.entries(base).map(sizeField)),
    columns(
      (hasOrders(pack) || hasSpeeds(pack)) &&
        optionalNumber("Move", "move", model, set, "not given"),
      hasSpeeds(pack) &&
        angleField("Sharpest turn", model.turn, (turn) => set({ turn }), usualTurn),
      classes.length > 1 &&
        field(
          "Class",
          select(spokenChoices(classes), model.class ?? classes[0], (name) => set({ class: name })),
        ),
      optionalName("Size", "size", model, set, pack.sizes, "By its base"),
    ),
    ...weaponFields(model, (weapons) => set({ weapons })),
  ];
}

/** @type {(model: Model) => Child[]} */
function modelFields(model) {
  const { pack } = state;
  /** @type {Setter} */
  const set = (changes) => setKeys(model.id, changes);
  /** @type {[string, string][]} */
  const blocking = [
    ["", "As the rules say"],
    ["true", "Yes"],
    ["false", "No"],
  ];
  const setBlocks = (/** @type {string} */ word) =>
    set({ blocks_sight: word ? word === "true" : undefined });
  const unit = textInput(model.unit ?? "", (name) => set({ unit: name || undefined }));
  const states = STATES.map((name) =>
    checkbox(spoken(name), Boolean(model[name]), (is) => set({ [name]: is || undefined })),
  );
  return [
    columns(
      nameField(model),
      optionalName("Speed", "speed", model, set, Object.keys(pack.speeds), "Not given"),
      hasOrders(pack) && field("Unit", unit),
    ),
    ...profileFields(model, set),
    pointFields("Centre", model.at, (at) => set({ at })),
    columns(
      angleField("Facing", model.facing ?? 0, (facing) => set({ facing })),
      errorField(model, set),
    ),
    columns(
      optionalNumber("Height", "height", model, set, "usual", false),
      field("Blocks sight", select(blocking, String(model.blocks_sight ?? ""), setBlocks)),
    ),
    hasOrders(pack) &&
      columns(
        optionalNumber("Zone", "zone", model, set, "usual"),
        optionalNumber("Coherency", "coherency", model, set, "usual"),
      ),
    row(...(hasOrders(pack) ? states : states.slice(-1))),
  ];
}

/** @type {(model: Model, set: (weapons: Model["weapons"]) => void) => Child[]} */
function weaponFields(model, set) {
  const positions = positionsOf(model);
  const usual = Object.keys(state.pack.weapons);
  const weapons =
    model.weapons ?? Object.fromEntries(usual.length ? positions.map((at) => [at, usual]) : []);
  /** @type {(position: string, battery: Weapon[]) => void} */
  const mount = (position, battery) =>
    set(changed(weapons, { [position]: battery.length ? battery : undefined }));
  const batteries = positions.map((position) => {
    const battery = weapons[position] ?? [];
    const buttons = [...usual, ...battery.filter((weapon) => typeof weapon !== "string")].map(
      (weapon) => {
        const pressed = battery.includes(weapon);
        const label =
          typeof weapon === "string"
            ? spoken(weapon)
            : `${weapon.name}, ${lengthText(weapon.range, state.table)}`;
        const toggled = pressed
          ? battery.filter((other) => other !== weapon)
          : [...battery, weapon];
        return button(label, () => mount(position, toggled), { pressed });
      },
    );
    return buttons.length > 0 && chips(`${spoken(position)} weapons`, ...buttons);
  });
  const position = positions.includes(draft.position) ? draft.position : positions[0];
  const add = () =>
    draft.range
      ? mount(position, [
          ...(weapons[position] ?? []),
          { name: draft.name || "gun", range: draft.range },
        ])
      : tell("Type the weapon's range first.");
  const limits = { positive: true, onclear: () => redraft(draft, { range: 0 }) };
  const own = el(
    "details",
    {},
    el("summary", {}, "Another weapon"),
    el(
      "div",
      { class: "stack" },
      columns(
        field(
          "Its name",
          textInput(draft.name, (name) => redraft(draft, { name }), { placeholder: "gun" }),
        ),
        lengthField(
          "Its range",
          draft.range || undefined,
          (range) => redraft(draft, { range }),
          limits,
        ),
      ),
      field(
        "Its position",
        select(spokenChoices(positions), position, (at) => redraft(draft, { position: at })),
      ),
      button("Add the weapon", add),
      model.weapons && button("Go back to the usual weapons", () => set(undefined)),
    ),
  );
  return positions.length ? [...batteries, own] : [];
}

/** @type {(piece: Terrain) => Child[]} An empty field means what its kind says. */
function terrainFields(piece) {
  const { pack } = state;
  const traits = state.known.terrain[piece.id];
  /** @type {Setter} */
  const set = (changes) => setKeys(piece.id, changes);
  /** @type {Setter} */
  const setKind = (kind) =>
    set({ ...Object.fromEntries(TRAITS.map((key) => [key, undefined])), ...kind });
  const classes = listed(pack.classes);
  /** @type {(label: string, key: "blocks_movement" | "cover") => Child[]} */
  const byClass = (label, key) => {
    const trait = traits[key];
    const holds = classes.filter((name) => (Array.isArray(trait) ? trait.includes(name) : trait));
    const toggle = (/** @type {string} */ name) => {
      const now = classes.filter((other) => holds.includes(other) !== (other === name));
      set({ [key]: now.length === classes.length || (now.length > 0 && now) });
    };
    const buttons = classes.map((name) =>
      button(spoken(name), () => toggle(name), { pressed: holds.includes(name) }),
    );
    const isOn = trait === true || holds.length > 0;
    return [
      checkbox(label, isOn, (does) => set({ [key]: does })),
      isOn && classes.length > 1 && chips(`${label} for`, ...buttons),
    ];
  };
  // A hill must have a height.
  const setHill = (/** @type {boolean} */ hill) =>
    set({ hill, ...(hill && traits.height === null && { height: 1 }) });
  const depth = traits.see_into ? figure(traits.see_into, 3) : "not at all";
  return [
    columns(
      nameField(piece),
      optionalName("Kind", "kind", piece, setKind, Object.keys(pack.terrain), "None"),
    ),
    checkbox("Blocks sight", traits.blocks_sight, (does) => set({ blocks_sight: does })),
    ...byClass("Blocks movement", "blocks_movement"),
    ...(piece.line ? [] : byClass("Gives cover", "cover")),
    !piece.line && checkbox("A hill, which raises models on it", traits.hill, setHill),
    columns(
      optionalNumber("Height", "height", piece, set, String(traits.height ?? "endless"), false),
      traits.blocks_sight &&
        !piece.line &&
        optionalNumber("Seen into", "see_into", piece, set, depth),
    ),
    ...shapeFields(piece),
    errorField(piece, set),
  ];
}

/** @type {(piece: Terrain, keys: Partial<Terrain>) => void} */
const reshape = ({ id }, keys) => propose([{ do: "set", id, keys: changed(keys, {}) }]);

/** @param {Terrain} piece It gives every corner, with what can be done to it. */
function cornersOf(piece) {
  const rings = ringsOf(piece);
  return rings.flatMap((ring, number) => {
    const edges = edgesOf(ring, !piece.line);
    const redraw = (/** @type {Point[]} */ points) => {
      const [outline, ...holes] = rings.with(number, points);
      reshape(
        piece,
        piece.line ? { line: outline } : { polygon: outline, holes: piece.holes && holes },
      );
    };
    return ring.map((at, place) => ({
      at,
      next: edges.at(place)?.[1],
      needed: ring.length <= (piece.line ? 2 : 3),
      move: (/** @type {Point} */ to) => redraw(ring.with(place, to)),
      addAfter: (/** @type {Point} */ added) => redraw(ring.toSpliced(place + 1, 0, added)),
      remove: () => redraw(ring.toSpliced(place, 1)),
    }));
  });
}

/** @type {(piece: Terrain) => Handle[]} */
function shapeHandles(piece) {
  const [left, bottom, right, top] = boxOfPieces([piece], state.pack);
  if (Math.max(right - left, top - bottom) < pixels(ROOMY_PX)) return [];
  const { circle } = piece;
  if (circle) {
    const resize = (/** @type {Point} */ rim) => {
      const diameter = rounded(2 * distance(circle.at, rim), state.table);
      if (diameter > 0) reshape(piece, { circle: { ...circle, diameter } });
    };
    return [
      { ...pointHandle("Rim", plus(circle.at, [circle.diameter / 2, 0]), resize), roomy: true },
    ];
  }
  return cornersOf(piece).flatMap(({ at, next, move, addAfter }, corner) => {
    /** @type {Handle} */
    const mover = {
      ...pointHandle(`Corner ${corner + 1}`, at, (to) => {
        draft.corner = corner;
        move(to);
      }),
      kind: corner === draft.corner ? "chosen" : "point",
      tap: () => redraft(draft, { corner }),
      roomy: true,
    };
    if (!next || distance(at, next) < pixels(ROOMY_PX)) return [mover];
    const middle = roundedPoint(between(at, next, 0.5), state.table);
    const insert = (/** @type {Point} */ added) => {
      draft.corner = corner + 1;
      addAfter(added);
    };
    const adder = pointHandle(`New corner after ${corner + 1}`, middle, insert);
    return [mover, { ...adder, kind: "add", tap: () => insert(middle), roomy: true }];
  });
}

/** @param {Terrain} piece */
function shapeFields(piece) {
  const { circle } = piece;
  if (circle) {
    const set = (/** @type {object} */ changes) =>
      setKeys(piece.id, { circle: { ...circle, ...changes } });
    return [
      pointFields("Centre", circle.at, (at) => set({ at })),
      lengthField("Diameter", circle.diameter, (diameter) => set({ diameter }), { positive: true }),
    ];
  }
  const corners = cornersOf(piece);
  const place = Math.min(draft.corner, corners.length - 1);
  const { at, next, needed, move, addAfter, remove } = corners[place];
  const numbers = corners.map((_, corner) => String(corner + 1));
  const pick = (/** @type {string} */ number) => redraft(draft, { corner: Number(number) - 1 });
  const added = roundedPoint(
    next ? between(at, next, 0.5) : plus(at, [pixels(ROOMY_PX), 0]),
    state.table,
  );
  return [
    field("Corner number", select(numbers, numbers[place], pick)),
    pointFields("Corner", at, move),
    columns(
      button("Add a corner", () => addAfter(added)),
      button("Drop this corner", remove, { disabled: needed }),
    ),
  ];
}
