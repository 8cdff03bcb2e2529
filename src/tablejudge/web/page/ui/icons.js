// Line icons on a 24-unit square.

import { svg } from "./dom.js";

/**
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
export const ring = (x, y, r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

export const ICONS = {
  undo: "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
  redo: "M16 4l5 5l-5 5M21 9H9a5.5 5.5 0 0 0 0 11h4",
  rules: `M3 7h9M18 7h3M3 17h3M12 17h9${ring(15, 7, 3)}${ring(9, 17, 3)}`,
  table: "M3 5h7l2 3h9v12H3Z",
  help: `${ring(12, 12, 9.5)}M9 9.5a3 3 0 1 1 4.5 2.5Q12 12.8 12 14M12 17v.2`,
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  turnLeft: "M5 10a7.5 7.5 0 1 1 1 7M4 4v6h6",
  turnRight: "M19 10a7.5 7.5 0 1 0-1 7M20 4v6h-6",
  snap: "M4 8h8v10H4ZM12 5h8v10h-8Z",
  duplicate: "M9 9h11v11H9ZM5 15H4V4h11v1",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  more: `${ring(5, 12, 1)}${ring(12, 12, 1)}${ring(19, 12, 1)}`,
  close: "M6 6l12 12M18 6L6 18",
  fold: "M6 9l6 6l6-6",
  unfold: "M6 15l6-6l6 6",
};

/** @param {string} path */
export function icon(path) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: path }));
}
