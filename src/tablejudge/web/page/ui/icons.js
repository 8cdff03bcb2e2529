// Line icons on a 24-unit square.

import { svg } from "./dom.js";

/**
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @type {Record<string, string>} */
const PATHS = {
  sight: `M2 12Q12 0 22 12Q12 24 2 12Z${ring(12, 12, 3)}`,
  targets: `${ring(12, 12, 7)}M12 2v6M12 16v6M2 12h6M16 12h6`,
  view: "M12 21L3 8Q12 0 21 8ZM12 21V10",
  cover: "M12 3l8 3v6q0 6-8 9q-8-3-8-9V6Z",
  move: `${ring(5, 19, 2)}M7 17Q8 7 20 6M16 3l4 3l-3 4`,
  units: "M3 14h6v6H3ZM15 14h6v6h-6ZM9 3h6v6H9ZM7 14l3-5M17 14l-3-5",
  screen: `${ring(5, 9, 3.5)}${ring(12, 9, 3.5)}${ring(19, 9, 3.5)}M12 22v-6M9 16h6`,
  breakthrough: `${ring(4, 13, 2.5)}${ring(20, 13, 2.5)}M12 22V3M8 7l4-4l4 4`,
  barrage: `${ring(12, 12, 9)}M12 7v10M7.7 9.5l8.6 5M7.7 14.5l8.6-5`,
  models: "M7 3h10v18H7ZM9.5 10L12 6l2.5 4Z",
  terrain: "M2 20L9 6l5 9l3-4l5 9Z",
  measure: "M3 16L16 3l5 5L8 21ZM7 12l2 2M10 9l2 2M13 6l2 2",
  undo: "M8 4L3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
  redo: "M16 4l5 5l-5 5M21 9H9a5.5 5.5 0 0 0 0 11h4",
  rules: `M3 7h9M18 7h3M3 17h3M12 17h9${ring(15, 7, 3)}${ring(9, 17, 3)}`,
  table: "M3 5h7l2 3h9v12H3Z",
  help: `${ring(12, 12, 9.5)}M9 9.5a3 3 0 1 1 4.5 2.5Q12 12.8 12 14M12 17v.2`,
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  "turn-left": "M5 10a7.5 7.5 0 1 1 1 7M4 4v6h6",
  "turn-right": "M19 10a7.5 7.5 0 1 0-1 7M20 4v6h-6",
  snap: "M4 8h8v10H4ZM12 5h8v10h-8Z",
  duplicate: "M9 9h11v11H9ZM5 15H4V4h11v1",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  close: "M6 6l12 12M18 6L6 18",
  fold: "M6 9l6 6l6-6",
  unfold: "M6 15l6-6l6 6",
};

/** @param {string} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
