// Draws the board, layer by layer. A layer's nodes are rebuilt only when what they show changes.

import { state } from "../state/store.js";
import { modelsOf, sidesOf, terrainOf } from "../table/pieces.js";
import { sizeInMm, unitsOf } from "../table/units.js";
import { morph, parseSvg, part, svg } from "../ui/dom.js";
import { mmPerPixel, toScreen, transform } from "./camera.js";
import { drawLabels } from "./labels.js";
import { drawModel, drawTerrain, styled } from "./pieces.js";

/** @import { Table } from "../types.js" */
/** @import { Handle, Scene } from "./scene.js" */

const GRID_MM = { mm: 100, cm: 100, in: 6 * 25.4 };
const MOST_GRID_LINES = 200;
/** @type {Record<string, string>} */
const GLYPHS = { turn: "M5 1a5 5 0 1 1-1.5-4.5M4.5-7v4h-4", add: "M-3 0h6M0-3v6" };

/**
 * @param {Scene} scene
 * @param {string[]} pinned
 */
export function drawBoard(scene, pinned) {
  const table = scene.table ?? state.table;
  const featured = scene.featured ?? [];
  followCamera();
  morph(part("mat"), drawMat(table));
  showTerrain(table);
  showModels(table, featured, pinned);
  showEvidence("under", scene);
  showEvidence("over", scene);
  morph(part("marks"), scene.marks ?? []);
  const named = state.selected.length === 1 ? [...featured, ...state.selected] : featured;
  morph(part("labels"), drawLabels(modelsOf(table), named, pinned));
  morph(part("handles"), (scene.handles ?? []).map(drawHandle));
}

let drawnView = "";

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
function drawMat(table) {
  const [width, height] = sizeInMm(table);
  const step = GRID_MM[unitsOf(table)];
  const marks = (/** @type {number} */ side) => {
    const length = side / step > MOST_GRID_LINES ? 0 : Math.ceil(side / step - 1e-9) - 1;
    return Array.from({ length }, (_, place) => (place + 1) * step);
  };
  const grid = [
    ...marks(width).map((x) => `M${x} 0V${height}`),
    ...marks(height).map((y) => `M0 ${y}H${width}`),
  ];
  return [
    svg("rect", { width, height, ...styled("table"), role: "img", "aria-label": "The table" }),
    drawUnderlay() ?? svg("path", { d: grid.join(""), ...styled("grid") }),
    svg("rect", { width, height, ...styled("table"), fill: "none" }),
  ];
}

/** @type {{picture: Blob, url: string} | undefined} */
let shownPicture;

function drawUnderlay() {
  part("board").classList.toggle("on-picture", state.underlay !== null);
  if (!state.underlay) return null;
  const { picture, box } = state.underlay;
  if (shownPicture?.picture !== picture) {
    if (shownPicture) URL.revokeObjectURL(shownPicture.url);
    shownPicture = { picture, url: URL.createObjectURL(picture) };
  }
  const [left, bottom, right, top] = box;
  return svg("image", {
    href: shownPicture.url,
    width: right - left,
    height: top - bottom,
    preserveAspectRatio: "none",
    transform: `translate(${left} ${top}) scale(1 -1)`,
    role: "img",
    "aria-label": "The picture under the table",
  });
}

/** @param {Table} table */
function showTerrain(table) {
  const nodes = terrainOf(table).map((piece) => {
    const selected = state.selected.includes(piece.id);
    return drawnOnce(piece, [selected, state.pack], () => drawTerrain(piece, selected));
  });
  hold(part("terrain"), nodes);
}

/**
 * @param {Table} table
 * @param {(string | null)[]} featured
 * @param {string[]} pinned
 */
function showModels(table, featured, pinned) {
  const sides = sidesOf(table);
  const styles = state.start.theme.sides;
  const marks = Object.entries({ selected: state.selected, featured, pinned });
  const nodes = modelsOf(table).map((model) => {
    const style = styles[sides.indexOf(model.side) % styles.length];
    const marked = marks.flatMap(([mark, ids]) => (ids.includes(model.id) ? mark : [])).join(" ");
    return drawnOnce(model, [style, marked, state.pack], () => drawModel(model, style, marked));
  });
  hold(part("models"), nodes);
}

/** @type {Record<"under" | "over", WeakMap<object, Element>>} */
const drawnEvidence = { under: new WeakMap(), over: new WeakMap() };

/**
 * @param {"under" | "over"} layer
 * @param {Scene} scene
 */
function showEvidence(layer, { evidence = [] }) {
  const nodes = evidence.flatMap(({ overlay, late }) => {
    if (!overlay || state.stopped) return [];
    const node = drawnEvidence[layer].get(overlay) ?? svg("g", {}, ...parseSvg(overlay[layer]));
    drawnEvidence[layer].set(overlay, node);
    node.classList.toggle("late", late);
    return node;
  });
  hold(part(layer), nodes);
}

/** @param {Handle} handle */
function drawHandle({ at, kind, label }) {
  return svg(
    "g",
    { class: kind, transform: `translate(${toScreen(at)})` },
    svg("circle", { r: kind === "turn" ? 12 : 6, role: "img", "aria-label": label }),
    svg("path", { d: GLYPHS[kind] }),
  );
}

/** @type {WeakMap<object, {look: unknown[], node: Element}>} */
const drawnPieces = new WeakMap();

/**
 * @param {object} piece
 * @param {unknown[]} look Whatever else its drawing depends on.
 * @param {() => Element} draw
 */
function drawnOnce(piece, look, draw) {
  const known = drawnPieces.get(piece);
  if (known?.look.every((value, place) => value === look[place])) return known.node;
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
