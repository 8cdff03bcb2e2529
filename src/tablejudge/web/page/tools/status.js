// What shows when nothing is asked: how the turn stands, or the piece that was tapped.

import { openTurn } from "../dialogs/turn.js";
import { state, update } from "../state/store.js";
import { findModel, isModel, modelsOf } from "../table/pieces.js";
import { el } from "../ui/dom.js";
import { counted, spoken } from "../ui/words.js";
import * as byHand from "./by-hand.js";
import { choose, unitSwitch } from "./hands.js";
import { hasOrders, hasSpeeds, prompt, standing, verdictOf } from "./verdicts.js";

/** @import { Model, Terrain } from "../types.js" */
/** @import { Scene } from "./scene.js" */

/** @returns {Scene} */
export function statusScene() {
  const { table, pack } = state;
  const { ruling, waiting, pinned, lapses } = standing();
  const pieces = byHand.selectedPieces();
  const [piece] = pieces;
  const shared = {
    main: !piece || ("moved" in piece && piece.moved) ? goOn() : undefined,
    controls: () => lapses.map((lapse) => el("p", { class: "warning" }, lapse)),
  };
  if (pieces[1]) return { verdict: prompt(counted(pieces.length, "piece"), "They move together.") };
  if (piece) {
    const detail = isModel(piece) ? ofModel(piece, pinned, waiting) : ofTerrain(piece);
    const quick = () => [isModel(piece) && unitSwitch(piece, () => {})];
    return { ...shared, verdict: prompt(piece.id, detail), quick, featured: [piece.id] };
  }
  if (!modelsOf(table).length) {
    const main = { label: "Add pieces", act: () => update({ question: { ask: "add" } }) };
    return { verdict: prompt("An empty table", "Put some models on it."), main };
  }
  const moves = hasOrders(pack) || hasSpeeds(pack);
  const over = "Nobody is left to move. Take any shots, then end the turn.";
  const calm = hasSpeeds(pack) ? " Press the turn at the top to set a wind." : "";
  const how = `Drag a model to move it, or tap it and then an enemy.${calm}`;
  const verdict = verdictOf(ruling, ({ detail, fact }) => ({
    word: "Tap a piece",
    detail: !moves ? "Then tap an enemy for the ruling." : waiting.length ? detail : over,
    fact: table.wind === undefined ? how : fact,
    doubt: lapses[0],
    flag: undefined,
  }));
  return { ...shared, verdict };
}

/** @returns {Scene["main"]} It leads to the next ship by the wind, or to the end of the turn. */
export function goOn() {
  const { table, pack } = state;
  const { ruling, waiting } = standing();
  if (!ruling.fresh || !ruling.answer || !(hasOrders(pack) || hasSpeeds(pack))) return undefined;
  const next = findModel(table, waiting[0]);
  // It only opens the turn's dialog, whose own button lies elsewhere.
  if (!next) return { label: "End the turn…", act: openTurn };
  return table.wind === undefined
    ? undefined
    : { label: "Next ship", act: () => choose(next, "sail") };
}

/** @type {(model: Model, pinned: string[], waiting: string[]) => string} */
function ofModel({ id, moved, orders, speed }, pinned, waiting) {
  const go = byHand.isOn() ? "place it" : hasSpeeds(state.pack) ? "sail" : "move";
  const given = state.pack.orders[orders ?? ""];
  const facts = [
    orders && `Its orders are ${spoken(orders)}.`,
    speed && `It is at ${speed} speed.`,
    pinned.includes(id) ? "It is pinned." : moved && "It has moved.",
    (waiting.includes(id) || byHand.isOn()) && `Drag it to ${go}.`,
    waiting.includes(id) && given?.allowance > 1 && "Make all of its move at once.",
    given?.shoots !== false &&
      `Tap an enemy ${state.pack.positions.length ? "to shoot" : "to check sight"}.`,
  ];
  return facts.filter(Boolean).join(" ");
}

/** @param {Terrain} piece */
function ofTerrain({ id, kind }) {
  const { look } = state.known.terrain[id];
  return `${spoken(kind ?? "terrain")}: ${state.start.theme.styles[look].label}.`;
}
