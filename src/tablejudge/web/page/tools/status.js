// What shows when nothing is asked: how the turn stands, or the piece that was tapped.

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
  const next = table.wind === undefined ? undefined : findModel(table, waiting[0]);
  const isNext = ruling.fresh && next && (!piece || ("moved" in piece && piece.moved));
  const shared = {
    main: isNext ? { label: "Next ship", act: () => choose(next, "sail") } : undefined,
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
  const over = "Nobody is left to move. When you have shot, press the turn at the top.";
  const verdict = verdictOf(ruling, ({ detail, fact }) => ({
    word: "Tap a piece",
    detail: !moves ? "Then tap an enemy for the ruling." : waiting.length ? detail : over,
    fact: next ? fact : "Drag a model to move it, or tap it and then an enemy.",
    doubt: lapses[0],
    flag: undefined,
  }));
  return { ...shared, verdict };
}

/** @type {(model: Model, pinned: string[], waiting: string[]) => string} */
function ofModel({ id, moved, orders, speed }, pinned, waiting) {
  const go = byHand.isOn() ? "place it" : hasSpeeds(state.pack) ? "sail" : "move";
  const facts = [
    orders && `Its orders are ${spoken(orders)}.`,
    speed && `It is at ${speed} speed.`,
    pinned.includes(id) ? "It is pinned." : moved && "It has moved.",
    (waiting.includes(id) || byHand.isOn()) && `Drag it to ${go}.`,
    "Tap an enemy to shoot.",
  ];
  return facts.filter(Boolean).join(" ");
}

/** @param {Terrain} piece */
function ofTerrain({ id, kind }) {
  const { look } = state.known.terrain[id];
  return `${spoken(kind ?? "terrain")}: ${state.start.theme.styles[look].label}.`;
}
