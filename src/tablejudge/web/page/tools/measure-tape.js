// Type what a tape measure says, and the referee slides the model to match.

import { pixels, reveal } from "../board/camera.js";
import { server } from "../referee/server.js";
import { edit } from "../state/history.js";
import { attempt, state, update } from "../state/store.js";
import { findPieces } from "../table/pieces.js";
import { bearing, between, plus, turned } from "../table/points.js";
import { DECIMALS, figure, lengthText, mmPer, unitsOf } from "../table/units.js";
import { part } from "../ui/dom.js";
import { lengthField } from "./fields.js";
import { nameOf } from "./measure-ends.js";

/** @import { Table } from "../types.js" */
/** @import { Handle } from "../board/scene.js" */
/** @import { Ruler } from "./measure-ends.js" */
/** @typedef {{id?: string, edge?: string, gap: number}} Tape Its gap is in millimetres. */

/** Beside the line, so that it hides neither end of a short one. */
const ASIDE_PX = { x: 54, y: 26 };

/** @type {WeakMap<Table, {model: string, tapes: Tape[]}>} Any other edit lets go of the tapes. */
const held = new WeakMap();
/** Each slide starts where the one before it ended. */
let sliding = Promise.resolve();

/** @param {Ruler} ruler */
const labelOf = ({ anchor }) => `Tape to ${nameOf(anchor)}`;

/** @type {(ruler: Ruler) => Tape | undefined} */
function heldTape({ slider, anchor }) {
  const { model, tapes = [] } = held.get(state.table) ?? {};
  const own = tapes.find(({ id, edge }) => id === anchor.id && edge === anchor.edge);
  return model === slider?.id ? own : undefined;
}

/** @type {(ruler: Ruler, rulers: Ruler[], length: number) => Promise<void>} */
async function slide(ruler, rulers, length) {
  const before = state.table;
  const model = ruler.slider?.id ?? "";
  const { id, edge } = ruler.anchor;
  const others = rulers.flatMap((other) => (other !== ruler && heldTape(other)) || []);
  const tapes = [...others, { id, edge, gap: length * mmPer(before) }];
  const { table, problem } = await server.tape(before, model, tapes);
  if (!table) throw new Error(problem);
  if (state.table !== before) return;
  held.set(table, { model, tapes });
  edit({ table });
  reveal(findPieces(table, [model]));
}

/**
 * It is empty until a length is typed, so that one which the table has already can be held too.
 * @type {(ruler: Ruler, rulers: Ruler[]) => HTMLElement | null}
 */
export function tapeField(ruler, rulers) {
  if (!ruler.slider) return null;
  const tape = heldTape(ruler);
  const onchange = (/** @type {number} */ length) =>
    (sliding = sliding.then(() => attempt(() => slide(ruler, rulers, length))));
  const placeholder = figure(ruler.length ?? 0, DECIMALS[unitsOf(state.table)]);
  const onclear = () => update();
  const value = tape && tape.gap / mmPer(state.table);
  return lengthField(labelOf(ruler), value, onchange, { min: 0, placeholder, onclear });
}

/** @type {(ruler: Ruler, place: number) => Handle[]} */
export function numberHandle({ line, length, slider }, place) {
  if (!line || length === undefined || !slider) return [];
  const [x, y] = turned([-pixels(1), 0], bearing(line[0], line[1]));
  return [
    {
      at: plus(between(line[0], line[1], 0.5), [x * ASIDE_PX.x, y * ASIDE_PX.y]),
      kind: "number",
      text: lengthText(length, state.table),
      label: place ? "The second ruler's number" : "The ruler's number",
      onTop: true,
      roomy: true,
      tap: () => typeInto(place),
    },
  ];
}

/** @param {number} place Among the panel's fields, where the tapes come first. */
function typeInto(place) {
  update({ folded: false });
  // After a finger lifts, the board takes the focus once more. Its click comes last.
  const focus = () => {
    const input = part("controls").querySelectorAll("input")[place];
    input.focus();
    input.select();
  };
  part("board").addEventListener("click", focus, { once: true, signal: AbortSignal.timeout(1000) });
}
