// Marking one piece. A swipe along a model zooms to it, and says which end is its front.

import { boxAround, distance } from "../table/points.js";
import { button, chips, hint, row } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spokenChoices } from "../ui/words.js";
import { measuringStep, sizeChips } from "./bases.js";
import { SIDES } from "./disputes.js";
import * as drafts from "./draft.js";

/** @import { Box } from "../types.js" */
/** @import { Role } from "./disputes.js" */
/** @import { Draft, Mark, Marked } from "./draft.js" */
/** @import { Tracing, Step } from "./tracing.js" */

const { SORTS } = drafts;
/** A base lies within this share of its length, and this share of the photo's, of its swipe. */
const ROOM = { ofBase: 0.06, ofPhoto: 0.04 };
const MOST_ON_A_RIM = 6;

/** @type {(draft: Draft, piece: Marked) => Box | undefined} */
export function viewOfBase({ tracing }, piece) {
  const spots = (piece.swipe?.[1] ? piece.swipe : drafts.marksOf(piece)).map(drafts.spotOf);
  if (spots.length < 2) return undefined;
  const [left, top, right, bottom] = boxAround(spots);
  const length = Math.hypot(right - left, bottom - top);
  const room = ROOM.ofBase * length + ROOM.ofPhoto * Math.max(...tracing.photo);
  return [left - room, top - room, right + room, bottom + room];
}

/** @type {(draft: Draft, who: string) => string} */
export const swipePrompt = ({ pack }, who) =>
  `Swipe along ${who}, from ${Object.keys(pack.speeds).length ? "stern to bow" : "back to front"}.`;

/** @type {(draft: Draft, sort: string, marks: Mark[], role?: Role) => Draft} It is the current piece. */
export function withNewPiece(draft, sort, marks, role) {
  const kind = Object.values(SORTS).includes(sort) ? undefined : sort;
  const stem = kind ?? (sort === SORTS.solid ? "terrain" : sort.trim());
  const id = drafts.freeId(draft, role?.id ?? `${stem}-1`);
  const terrain = { marks, ...(sort === SORTS.wall ? { line: null } : kind && { kind }) };
  const keys = sort === SORTS.model ? { side: role?.side ?? "", swipe: marks } : terrain;
  return { ...draft, pieces: [...draft.pieces, { id, ...keys }], current: id };
}

/**
 * @param {string} label
 * @param {[value: string, label: string][]} choices
 * @param {string | undefined} value
 * @param {(value: string) => void} choose
 */
export const choice = (label, choices, value, choose) =>
  chips(
    label,
    ...choices.map(([name, text]) => button(text, () => choose(name), { pressed: name === value })),
  );

/** @type {(draft: Draft) => [string, string][]} */
export const kindsOf = ({ pack }) => [
  ...spokenChoices(Object.keys(pack.terrain)),
  [SORTS.solid, "Solid"],
];

/** @type {(tracing: Tracing, piece: Marked, onward: Step["main"]) => Step} */
export function terrainStep(tracing, piece, onward) {
  const { draft } = tracing;
  const { id, kind = SORTS.solid } = piece;
  const isWhole = drafts.isWhole(draft, piece);
  const leave = () => tracing.act({ ...draft, current: null });
  const setKind = (/** @type {string} */ name) =>
    tracing.act(drafts.withPiece(draft, id, { kind: name === SORTS.solid ? undefined : name }));
  return {
    prompt: drafts.isArea(piece)
      ? `Tap the other corners of ${id}, at its foot.`
      : "Tap along the foot of the wall, from end to end.",
    onMark(mark, reach) {
      const marks = drafts.withTap(drafts.marksOf(piece), mark, reach);
      tracing.act(drafts.withPiece(draft, id, { marks }));
    },
    main: { label: onward?.label ?? "Next", act: isWhole ? (onward?.act ?? leave) : undefined },
    panel: [
      row(button("Another piece", leave, { disabled: !isWhole }), removeButton(tracing, piece)),
      choice("What is it?", kindsOf(draft), kind, setKind),
    ],
  };
}

/** @type {(tracing: Tracing, piece: Marked) => HTMLElement} */
const removeButton = (tracing, { id }) =>
  button(`Remove ${id}`, () => tracing.act(drafts.without(tracing.draft, id)), { kind: "danger" });

/** @type {(tracing: Tracing, piece: Marked, finish: () => void) => Step} */
export function modelStep(tracing, piece, finish) {
  const { draft } = tracing;
  const { id, swipe = [] } = piece;
  const marks = drafts.marksOf(piece);
  const change = (/** @type {Partial<Marked>} */ keys) =>
    tracing.act(drafts.withPiece({ ...draft, current: id }, id, keys));
  if (drafts.needsSwipe(draft, piece)) {
    return {
      prompt: swipe[0] ? "Now tap its front." : swipePrompt(draft, id),
      onSwipe: (ends) => change({ swipe: ends }),
      onMark(mark, reach) {
        const isApart = swipe[0] && distance(drafts.spotOf(swipe[0]), drafts.spotOf(mark)) > reach;
        change({ swipe: isApart ? [swipe[0], mark] : [mark] });
      },
      panel: [row(removeButton(tracing, piece))],
    };
  }
  const [view, asked] = [viewOfBase(draft, piece), drafts.nextQuestion(draft, piece)];

  /** @param {Draft} next The answer to the last question goes on to the next piece. */
  function answered(next) {
    const now = drafts.pieceOf(next, next.current ?? id);
    const isDone = asked && now && drafts.isWhole(next, now);
    tracing.act(isDone ? { ...next, current: null } : next);
    if (draft.retake) finish();
  }
  if (draft.measuring) return { ...measuringStep(tracing, piece, answered), view };
  const answer = (/** @type {Partial<Marked>} */ keys) =>
    answered(drafts.withPiece({ ...draft, current: id }, id, keys));
  const questions = questionsOn(tracing, piece, answer);
  const isRound = drafts.isRound(draft, piece);
  const hasMarks = drafts.hasMarks(draft, piece);
  const doubt = tracing.fit?.pieces[id]?.doubt;
  const leave = () => tracing.act({ ...draft, current: null });
  const swipeAgain = () => change({ swipe: undefined, marks: drafts.unnamed(marks) });
  return {
    prompt: isRound
      ? "Tap three or more points round the rim of its base."
      : marks.length < 3
        ? "Tap each corner of its base that shows, in any order."
        : "Tap any more corners that show. Tap by a ring to move it.",
    view,
    onMark: (mark, reach) =>
      change({ marks: drafts.withTap(marks, mark, reach, isRound ? MOST_ON_A_RIM : 4) }),
    main: { label: "Next", act: drafts.isWhole(draft, piece) ? leave : undefined },
    panel: !hasMarks
      ? [
          hint("Press and hold to aim through the magnifier. On a round base, tap round the rim."),
          row(button("Swipe again", swipeAgain), removeButton(tracing, piece)),
        ]
      : asked
        ? [questions[asked]]
        : [
            doubt && el("p", { class: "problem" }, doubt),
            row(button("Swipe again", swipeAgain), removeButton(tracing, piece)),
            ...Object.values(questions),
          ],
  };
}

/** @type {(tracing: Tracing, piece: Marked, answer: (keys: Partial<Marked>) => void) => Record<string, HTMLElement | false>} */
function questionsOn(tracing, piece, answer) {
  const { draft } = tracing;
  const [classes, orders] = [draft.pack.classes, draft.pack.orders].map(Object.keys);
  const friend = draft.pieces.find(({ side }) => side)?.side ?? SIDES.friend;
  const others = draft.pieces.map(({ side }) => side).concat(Object.values(SIDES).reverse());
  const enemy = others.find((side) => side && side !== friend) ?? SIDES.enemy;
  /** @type {[string, string][]} */
  const sides = draft.dispute
    ? [
        [enemy, "An enemy"],
        [friend, "A friend"],
      ]
    : spokenChoices([friend, enemy]);
  /** @param {string} side A new model is named for it. */
  const setSide = (side) => {
    const id = drafts.freeId(draft, side === friend ? "friend-1" : "enemy-1");
    answer(piece.side || !draft.dispute ? { side } : { side, id });
  };
  return {
    base: sizeChips(tracing, piece, answer),
    side: choice("Whose is it?", sides, piece.side, setSide),
    class:
      classes.length > 1 &&
      choice("What is it?", spokenChoices(classes), piece.class, (name) => answer({ class: name })),
    orders:
      orders.length > 0 &&
      choice("On what orders?", spokenChoices(orders), piece.orders, (name) =>
        answer({ orders: name }),
      ),
  };
}
