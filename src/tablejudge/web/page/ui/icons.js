// Line icons on a 24-unit square.

import { svg } from "./dom.js";

/**
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export const ICONS = {
  undo: "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
  redo: "M16 4l5 5l-5 5M21 9H9a5.5 5.5 0 0 0 0 11h4",
  menu: "M4 6h16M4 12h16M4 18h16",
  camera: `M3 8h4l2-3h6l2 3h4v12H3Z${ring(12, 13.5, 3.5)}`,
  wind: "M12 3v18M6 15l6 6l6-6",
  hand: "M8 13V5.5a1.5 1.5 0 0 1 3 0V11V3.5a1.5 1.5 0 0 1 3 0V11V5a1.5 1.5 0 0 1 3 0v7V8.5a1.5 1.5 0 0 1 3 0V15q0 7-7 7q-4 0-6-4l-3-5q1-2 4 1",
  shoot: `${ring(12, 12, 7)}M12 2v6M12 16v6M2 12h6M16 12h6`,
  move: `${ring(5, 19, 2)}M7 17Q8 7 20 6M16 3l4 3l-3 4`,
  sail: "M3 17h18l-3 4H6ZM11 17V3Q19 8 19 14H11M8 7Q5 10 5 14h3Z",
  orders: "M6 21V4h13l-3 4l3 4H6",
  measure: "M3 16L16 3l5 5L8 21ZM7 12l2 2M10 9l2 2M13 6l2 2",
  plan: "M3 6l6-2l6 2l6-2v14l-6 2l-6-2l-6 2ZM9 4v14M15 6v14",
  edit: "M4 20l1-5L16 4l4 4L9 19ZM14 6l4 4",
  replay: "M5 5v14M19 5L9 12l10 7Z",
  model: "M7 3h10v18H7ZM9.5 10L12 6l2.5 4Z",
  unit: "M3 14h6v6H3ZM15 14h6v6h-6ZM9 3h6v6H9Z",
  army: "M3 4h4v7H3ZM10 4h4v7h-4ZM17 4h4v7h-4ZM6.5 14h4v7h-4ZM13.5 14h4v7h-4Z",
  terrain: "M2 20L9 6l5 9l3-4l5 9Z",
  area: "M4 9l8-5l8 4l-2 11l-11 1Z",
  wall: "M3 18l6-10l6 7l6-10",
  back: "M15 5l-7 7l7 7",
  forward: "M9 5l7 7l-7 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  turnLeft: "M5 10a7.5 7.5 0 1 1 1 7M4 4v6h6",
  turnRight: "M19 10a7.5 7.5 0 1 0-1 7M20 4v6h-6",
  snap: "M4 8h8v10H4ZM12 5h8v10h-8Z",
  duplicate: "M9 9h11v11H9ZM5 15H4V4h11v1",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  close: "M6 6l12 12M18 6L6 18",
  fold: "M6 9l6 6l6-6",
  unfold: "M6 15l6-6l6 6",
};

/** @type {(path: string, degrees?: number) => SVGElement} */
export function icon(path, degrees = 0) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: path, transform: `rotate(${degrees} 12 12)` }));
}
