// A rectangle of known size, which may be marked to make the scale and the camera surer.

import { MATS } from "../dialogs/games.js";
import { times } from "../table/points.js";
import { MM_IN, mmPer, tidy, unitsOf } from "../table/units.js";
import { button, chips, columns, lengthField, row } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { hasRectangle, marksOf, withTap, withTracing } from "./draft.js";
import { choice } from "./piece-step.js";

/** @import { Point, Tracing as Traced } from "../types.js" */
/** @import { Tracing, Step } from "./tracing.js" */

/** @type {Record<string, Point>} In millimetres. */
const SHEETS = { card: [85.6, 53.98], A4: [297, 210], Letter: [279.4, 215.9], A3: [420, 297] };
const NAMES = {
  card: "Bank card",
  A4: "A4",
  Letter: "Letter",
  A3: "A3",
  mat: "Mat",
  other: "Other",
};

/** @type {(tracing: Tracing) => Step} */
export function rulerStep(tracing) {
  const { draft } = tracing;
  const { table, ruler } = draft;
  const marks = marksOf(draft.tracing);
  const [width, depth] = draft.tracing.rectangle ?? [];

  /** @type {(keys: Partial<Traced>, kind?: string | null) => void} Another ruler lays the table out afresh. */
  function change(keys, kind = ruler) {
    const next = withTracing(tracing.draft, { ...keys, at: undefined });
    tracing.act({ ...next, ruler: kind, ordered: false, step: kind ? "ruler" : "pieces" });
  }
  /** @type {(size: Point, mm: number) => Point} */
  const inUnits = (size, mm) => /** @type {Point} */ (times(size, mm / mmPer(table)).map(tidy));
  const choose = (/** @type {string} */ kind) =>
    change({ rectangle: SHEETS[kind] && inUnits(SHEETS[kind], 1) }, kind);
  /** @type {(label: string, axis: number) => HTMLElement} */
  const side = (label, axis) => {
    const set = (/** @type {number} */ length) => {
      const sides = tracing.draft.tracing.rectangle ?? [0, 0];
      change({ rectangle: /** @type {Point} */ (sides.with(axis, length)) });
    };
    const rules = { units: unitsOf(table), positive: true };
    return lengthField(label, [width, depth][axis] || undefined, set, rules);
  };
  const mats = MATS.map(([label, size, units]) => {
    const rectangle = inUnits(size, MM_IN[units]);
    const pressed = String(rectangle) === String([width, depth]);
    return button(label, () => change({ rectangle }), { pressed });
  });

  async function turn() {
    const ring = (await tracing.fitted())?.table.tracing?.marks;
    const turned = ring && withTracing(tracing.draft, { marks: [...ring.slice(1), ring[0]] });
    if (turned) tracing.act({ ...turned, ordered: true });
  }

  const doubt = !tracing.isBusy && tracing.fit?.doubt;
  const isTyped = ruler === "mat" || ruler === "other";
  const done = () => tracing.act({ ...tracing.draft, step: "pieces" });
  const drop = () => change({ rectangle: undefined, marks: undefined }, null);
  return {
    prompt: !ruler
      ? "Which ruler lies flat in the photo?"
      : marks.length < 4
        ? `Tap its corners, in any order. ${marks.length + 1} of 4.`
        : hasRectangle(draft)
          ? "Check the lengths on its sides."
          : "Now say how large it is.",
    onMark: (mark, reach) => ruler && change({ marks: withTap(marks, mark, reach, 4) }),
    main: { label: "Next", act: hasRectangle(draft) && !tracing.problem ? done : undefined },
    panel: [
      doubt && el("p", { class: "problem" }, doubt),
      ruler === "mat" && chips("How large is the mat?", ...mats),
      isTyped && columns(side("Width", 0), side("Depth", 1)),
      choice("Ruler", Object.entries(NAMES), ruler ?? undefined, choose),
      row(hasRectangle(draft) && button("Turn a quarter", turn), button("No ruler", drop)),
    ],
  };
}
