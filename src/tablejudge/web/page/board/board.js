// Draws the board, layer by layer. A layer's nodes are rebuilt only when what they show changes.

import { state } from "../state/store.js";
import { modelsOf } from "../table/pieces.js";
import { morph, parseSvg, part, svg } from "../ui/dom.js";
import { mmPerPixel, toScreen, transform } from "./camera.js";
import { drawLabels } from "./labels.js";
import { drawMat } from "./mat.js";
import { drawModel, drawTerrain, hillsFirst } from "./pieces.js";

/** @import { Table } from "../types.js" */
/** @import { Spot } from "./labels.js" */
/** @import { Handle, Scene } from "../tools/scene.js" */

/** @type {Record<string, string>} */
const GLYPHS = { turn: "M5 1a5 5 0 1 1-1.5-4.5M4.5-7v4h-4", add: "M-3 0h6M0-3v6" };
const LETTER_PX = 8;

/**
 * @param {Scene} scene
 * @param {string[]} pinned
 */
export function drawBoard(scene, pinned) {
  const table = scene.table ?? state.table;
  const featured = scene.featured ?? [];
  followCamera();
  part("board").classList.toggle("on-picture", state.underlay !== null);
  hold(part("mat"), [drawnOnce(table.size, [state.pack, state.underlay], () => drawMat(table))]);
  showTerrain(table);
  showModels(table, featured, pinned);
  showEvidence("under", scene);
  showEvidence("over", scene);
  morph(part("marks"), scene.marks ?? []);
  showLabels(table, scene, pinned);
  morph(part("handles"), (scene.handles ?? []).map(drawHandle));
}

let drawnView = "";
/** @type {unknown[]} */
let labelled = [];

function followCamera() {
  const view = transform();
  if (view === drawnView) return;
  drawnView = view;
  const px = mmPerPixel();
  part("world").setAttribute("transform", view);
  part("world").style.setProperty("--px", String(px));
  const patterns = part("patterns");
  if (!patterns.childElementCount) patterns.append(...parseSvg(state.start.theme.defs));
  for (const pattern of patterns.querySelectorAll("pattern")) {
    pattern.setAttribute("patternTransform", `scale(${px} ${-px})`);
  }
}

/** @param {Table} table */
function showTerrain(table) {
  const nodes = hillsFirst(table).map((piece) => {
    const selected = state.selected.includes(piece.id);
    const { look } = state.known.terrain[piece.id];
    return drawnOnce(piece, [selected, look, state.pack], () => drawTerrain(piece, look, selected));
  });
  hold(part("terrain"), nodes);
}

/**
 * @param {Table} table
 * @param {(string | undefined)[]} featured
 * @param {string[]} pinned
 */
function showModels(table, featured, pinned) {
  const colours = new Map(state.known.sides);
  const marks = Object.entries({ selected: state.selected, featured, pinned });
  const nodes = modelsOf(table).map((model) => {
    const style = colours.get(model.side) ?? "grey";
    const marked = marks.flatMap(([mark, ids]) => (ids.includes(model.id) ? mark : [])).join(" ");
    return drawnOnce(model, [style, marked, state.pack], () => drawModel(model, style, marked));
  });
  hold(part("models"), nodes);
}

/** @type {(table: Table, scene: Scene, pinned: string[]) => void} */
function showLabels(table, { featured = [], named: own = featured, handles = [] }, pinned) {
  const named = state.selected.length === 1 ? [...own, ...state.selected] : own;
  const groups = [...part("over").querySelectorAll(":scope > :not(.late)")];
  const spots = groups.flatMap((group) => drawnEvidence.get(group)?.spots ?? []);
  const look = [table, state.known, transform(), JSON.stringify([named, pinned, spots, handles])];
  if (sameLook(look, labelled)) return;
  labelled = look;
  morph(part("labels"), drawLabels(table, named, pinned, spots, handles));
}

/** @type {WeakMap<Element, {markup: string, spots: Spot[]}>} */
const drawnEvidence = new WeakMap();

/** @param {Element} shape The server sets a note down blind, as it does not know the zoom. */
const noteIn = (shape) => shape.querySelector(".tj-fixed > text:only-child");

/** @type {(shape: Element) => Spot[]} */
function spotsIn(shape) {
  if (!(shape instanceof SVGGElement && shape.querySelector(".tj-fixed"))) return [];
  const { e, f } = shape.transform.baseVal.getItem(0).matrix;
  const words = noteIn(shape);
  if (!words) return [{ mm: [e, f] }];
  const note = { text: words.textContent ?? "", fill: words.getAttribute("fill") ?? undefined };
  return [{ mm: [e, f], note }];
}

/**
 * Each ruling has a group. Shapes that a new answer repeats are left in place, which spares the
 * browser from painting them again.
 * @param {"under" | "over"} layer
 * @param {Scene} scene
 */
function showEvidence(layer, { evidence = [] }) {
  const groups = evidence.map(({ overlay, late }, place) => {
    const group = part(layer).children[place] ?? svg("g");
    const markup = overlay && !state.stopped ? overlay[layer] : "";
    group.classList.toggle("late", late);
    if (drawnEvidence.get(group)?.markup === markup) return group;
    const parsed = parseSvg(markup);
    drawnEvidence.set(group, { markup, spots: parsed.flatMap(spotsIn) });
    const shapes = parsed
      .filter((shape) => !noteIn(shape))
      .map((shape, order) =>
        shape.isEqualNode(group.children[order] ?? null) ? group.children[order] : shape,
      );
    hold(group, shapes);
    return group;
  });
  hold(part(layer), groups);
}

/** @param {Handle} handle */
function drawHandle({ at, kind, label, text }) {
  if (text) {
    const width = text.length * LETTER_PX + 18;
    const box = { x: -width / 2, y: -13, width, height: 26, rx: 6 };
    return svg(
      "g",
      { class: kind, transform: `translate(${toScreen(at)})` },
      svg("rect", { ...box, role: "img", "aria-label": label }),
      svg("text", { y: 4.5 }, text),
    );
  }
  return svg(
    "g",
    { class: kind, transform: `translate(${toScreen(at)})` },
    svg("circle", { r: kind === "turn" ? 12 : 6, role: "img", "aria-label": label }),
    svg("path", { d: GLYPHS[kind] }),
  );
}

/** @type {(look: unknown[], before: unknown[]) => boolean} */
const sameLook = (look, before) => look.every((value, place) => value === before[place]);

/** @type {WeakMap<object, {look: unknown[], node: Element}>} */
const drawnPieces = new WeakMap();

/**
 * @param {object} piece
 * @param {unknown[]} look Whatever else its drawing depends on.
 * @param {() => Element} draw
 */
function drawnOnce(piece, look, draw) {
  const known = drawnPieces.get(piece);
  if (known && sameLook(look, known.look)) return known.node;
  const node = draw();
  drawnPieces.set(piece, { look, node });
  return node;
}

/**
 * Make `layer` hold exactly `nodes`, leaving alone those that it has already.
 * @param {Element} layer
 * @param {Element[]} nodes
 */
function hold(layer, nodes) {
  const wanted = new Set(nodes);
  for (const node of [...layer.children]) if (!wanted.has(node)) node.remove();
  let next = layer.firstElementChild;
  for (const node of nodes) {
    if (node === next) next = node.nextElementSibling;
    else layer.insertBefore(node, next);
  }
}
