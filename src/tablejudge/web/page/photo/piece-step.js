// Marking one piece: a first tap zooms to it, and the rest are its corners.

import { distance } from "../table/points.js";
import { button, hint, segments } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spokenChoices } from "../ui/words.js";
import { baseControls, baseOf, doubtOf, isRound, ownSize } from "./base-controls.js";
import * as drafts from "./draft.js";
import { viewOfPiece } from "./views.js";

/** @import { Draft, Mark, Marked } from "./draft.js" */
/** @import { Tracing, Step } from "./tracing.js" */

/** @type {(draft: Draft) => [string, string]} The shooter's side, then another. */
function sidesOf(draft) {
  const own = drafts.pieceOf(draft, draft.shooter)?.side ?? "red";
  const others = draft.pieces.flatMap(({ side }) => (side && side !== own ? [side] : []));
  return [own, others[0] ?? (own === "blue" ? "red" : "blue")];
}

/** @type {(draft: Draft, sort: string) => [stem: string, fields: Omit<Marked, "id">]} */
function blankPiece(draft, sort) {
  const { bases, terrain } = draft.pack;
  if (sort === "wall") return ["wall", { line: null }];
  const [kind] = Object.keys(terrain);
  if (sort === "area") return kind ? [kind, { kind }] : ["terrain", {}];
  const side = sidesOf(draft)[sort === "shooter" ? 0 : 1];
  return [side, Object.keys(bases).length ? { side } : { side, base: ownSize(draft, false) }];
}

/**
 * The tap is too coarse to be a mark, so it only says where to look.
 * @type {(draft: Draft, sort: string, tap: Mark) => Draft}
 */
export function begun(draft, sort, tap) {
  const [stem, fields] = blankPiece(draft, sort);
  const view = viewOfPiece(draft, { id: stem, ...fields }, drafts.spotOf(tap));
  return { ...drafts.withNewPiece(draft, stem, fields), view };
}

/** @type {(draft: Draft, id: string | null) => Draft} A piece that was only begun is dropped. */
export function turnedTo(draft, id) {
  const left = drafts.pieceOf(draft);
  const rest =
    left && left.id !== id && !drafts.isPlaced(left) ? drafts.without(draft, left.id) : draft;
  const piece = drafts.pieceOf(rest, id);
  return { ...rest, current: piece?.id ?? null, view: piece ? viewOfPiece(rest, piece) : null };
}

/** @type {(tracing: Tracing, role: "shooter" | "target") => Step} */
export function roleStep(tracing, role) {
  const piece = drafts.pieceOf(tracing.draft);
  if (piece) return pieceStep(tracing, piece);
  return {
    prompt: `Tap the middle of the ${role} to zoom in on it.`,
    isDone: false,
    panel: [hint("Then tap the corners of its base that show.")],
    onMark(tap) {
      const draft = begun(tracing.draft, role, tap);
      tracing.act({ ...draft, [role]: draft.current });
    },
  };
}

/** @type {(tracing: Tracing, piece: Marked) => Step} */
export function pieceStep(tracing, piece) {
  const { draft, fit } = tracing;
  const [marks, isBase, isDone] = [
    drafts.marksOf(piece),
    drafts.isBase(piece),
    drafts.isPlaced(piece),
  ];
  const doubt = drafts.isMarked(piece) && doubtOf(fit?.pieces[piece.id]);
  const change = (/** @type {Partial<Marked>} */ changes) =>
    tracing.act(drafts.withPiece(draft, changes));

  /** @type {Step["onMark"]} */
  function onMark(mark, reach) {
    const isOnFirst = () => distance(drafts.spotOf(mark), drafts.spotOf(marks[0])) < reach;
    // Only an outline that is still being drawn is closed by its first mark.
    const isOpen = drafts.isArea(piece) && isDone && !("polygon" in piece);
    const most = !isBase ? Infinity : isRound(draft, piece.base) ? 2 : 4;
    if (isOpen && isOnFirst()) tracing.act(turnedTo(draft, null));
    else change({ marks: drafts.withTap(marks, mark, reach, most) });
  }

  function prompt() {
    if (drafts.isArea(piece)) return "Tap its corners in turn, where it meets the table.";
    if (!isBase) return "Tap along the foot of the wall, from end to end.";
    if (isRound(draft, baseOf(tracing, piece))) return "Tap two opposite points on the base's rim.";
    if (marks.length < 2)
      return "Tap the corners of its base that show: two or more, in any order.";
    return "Tap any more corners that show. The arrow should point to its front.";
  }

  /** @type {[string, string][]} */
  const kinds = [...spokenChoices(Object.keys(draft.pack.terrain)), ["", "Solid"]];
  const sides = spokenChoices(sidesOf(draft));
  return {
    prompt: prompt(),
    isDone,
    onMark,
    panel: [
      doubt && el("p", { class: "problem" }, doubt),
      ...(isBase ? baseControls(tracing, piece) : []),
      !isBase &&
        segments("Kind", kinds, piece.kind ?? "", (kind) => change({ kind: kind || undefined })),
      isBase &&
        draft.step === "between" &&
        segments("Side", sides, piece.side ?? null, (side) => change({ side })),
      draft.step === "between" &&
        button("Add another piece", () => tracing.act(turnedTo(draft, null)), {
          disabled: !isDone,
        }),
      button(`Remove ${piece.id}`, () => tracing.act(drafts.without(draft, piece.id)), {
        kind: "danger",
      }),
    ],
  };
}
