// A share as a bar, with the mark that it has to pass.

import { el, svg } from "./dom.js";
import { percent } from "./words.js";

/**
 * @param {string} label
 * @param {number} share
 * @param {number} [mark]
 */
export function gauge(label, share, mark) {
  const reading = percent(share, mark);
  const bar = svg(
    "svg",
    { "aria-hidden": "true" },
    svg("rect", { class: "track", width: "100%", y: 4, height: 10, rx: 3 }),
    svg("rect", { class: "level", width: `${100 * share}%`, y: 4, height: 10, rx: 3 }),
    mark !== undefined && svg("line", { x1: `${100 * mark}%`, x2: `${100 * mark}%`, y2: 18 }),
  );
  const meter = {
    class: "gauge",
    role: "meter",
    "aria-label": label,
    "aria-valuenow": 100 * share,
    "aria-valuetext": mark === undefined ? reading : `${reading}; the mark is ${percent(mark)}`,
  };
  return el("div", meter, el("span", {}, label), bar, el("b", {}, reading));
}
