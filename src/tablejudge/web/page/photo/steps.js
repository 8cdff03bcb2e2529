// What the player is asked next. It follows from the draft, so undo and a reload need no more.

import { changed } from "../table/pieces.js";
import { unitsOf } from "../table/units.js";
import { button, checkbox, chips, hint, lengthField, row, section } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { spoken } from "../ui/words.js";
import { DISPUTES } from "./disputes.js";
import * as drafts from "./draft.js";
import { choice, kindsOf, modelStep, swipePrompt, terrainStep } from "./piece-step.js";
import { viewOfBase, withNewPiece } from "./piece-step.js";
import { rulerStep } from "./ruler-step.js";

/** @import { Role } from "./disputes.js" */
/** @import { Draft, Mark, Marked } from "./draft.js" */
/** @import { Tracing, Step, Way } from "./tracing.js" */

const { SORTS } = drafts;
/** So many of the photo's pixels show each way from a mark that is made again. */
const CLOSE_UP = 100;
export const LETTERS = "ABCDEF";

/** @type {(tracing: Tracing, finish: () => void) => Step} */
export function presentStep(tracing, finish) {
  const { draft } = tracing;
  if (draft.retake?.length) return retakeStep(tracing, draft.retake, finish);
  if (draft.step === "ruler") return rulerStep(tracing);
  const piece = drafts.pieceOf(draft) ?? draft.pieces.find((one) => !drafts.isWhole(draft, one));
  if (piece && drafts.isBase(piece)) return modelStep(tracing, piece, finish);
  const open = draft.roles.indexOf(null);
  const onward =
    draft.dispute === "move"
      ? { label: "Next", act: () => tracing.act({ ...draft, current: null, step: "path" }) }
      : { label: "Verdict", act: drafts.requestFor(draft) ? finish : undefined };
  if (piece) return terrainStep(tracing, piece, open < 0 ? onward : undefined);
  const [unsure, ways] = openWays(tracing);
  if (unsure) return wayStep(tracing, unsure, ways);
  if (open >= 0) return roleStep(tracing, open);
  return draft.step === "path" ? pathStep(tracing, finish) : restStep(tracing, onward);
}

/** @type {(tracing: Tracing) => [Marked | undefined, Way[]]} A base that could lie in several ways. */
export function openWays({ draft, fit, isBusy }) {
  const waysOf = (/** @type {Marked} */ piece) =>
    (!isBusy && !drafts.isNamed(piece) && fit?.pieces[piece.id]?.ways) || [];
  const piece = draft.pieces.find((one) => waysOf(one).length > 1);
  return [piece, piece ? waysOf(piece) : []];
}

/** @type {(tracing: Tracing, piece: Marked, ways: Way[]) => Step} */
function wayStep(tracing, piece, ways) {
  const { draft } = tracing;
  const buttons = ways.map(({ corners }, place) => {
    const marks = drafts.marksOf(piece).map((mark, number) => [...mark, corners[number]]);
    const take = () => tracing.act(drafts.withPiece(draft, piece.id, { marks }));
    return button(`Outline ${LETTERS[place]}`, take);
  });
  const more = () => tracing.act({ ...draft, current: piece.id });
  return {
    prompt: `Which outline is the base of ${piece.id}?`,
    view: viewOfBase(draft, piece),
    ways,
    panel: [row(...buttons), row(button("Tap another corner", more))],
  };
}

/**
 * The first mark or swipe on a piece begins it.
 * @param {Tracing} tracing
 * @param {string} sort
 * @param {(draft: Draft) => Draft} then
 * @param {Role} [role]
 * @returns {Pick<Step, "onMark" | "onSwipe">}
 */
function beginning(tracing, sort, then, role) {
  const begin = (/** @type {Mark[]} */ marks) =>
    tracing.act(then(withNewPiece(tracing.draft, sort, marks, role)));
  return { onMark: (mark) => begin([mark]), onSwipe: sort === SORTS.model ? begin : undefined };
}

/** @type {(tracing: Tracing, sort: string) => HTMLElement} */
function sortChips(tracing, sort) {
  const { draft } = tracing;
  /** @type {[string, string][]} */
  const sorts = [[SORTS.model, "A model"], ...kindsOf(draft), [SORTS.wall, "Thin wall"]];
  return choice("What to mark", sorts, sort, (name) => tracing.act({ ...draft, sort: name }));
}

/** @type {(sort: string) => string} */
const nounFor = (sort) =>
  sort === SORTS.wall ? "wall" : `terrain (${spoken(sort.trim()).toLowerCase()})`;

/** @type {(tracing: Tracing, place: number) => Step} */
function roleStep(tracing, place) {
  const { draft } = tracing;
  const role = DISPUTES[draft.dispute ?? "shot"].roles[place];
  const sort = (!role.id && draft.sort) || SORTS.model;
  const cast = (/** @type {Draft} */ next) => ({
    ...next,
    roles: next.roles.with(place, next.current),
    sort: null,
  });
  return {
    prompt:
      sort === SORTS.model
        ? swipePrompt(draft, role.id ? role.who : `the model at ${role.who}`)
        : `Tap the corners of the ${nounFor(sort)} at ${role.who}.`,
    ...beginning(tracing, sort, cast, role),
    panel: [
      ...doubts(tracing),
      role.id
        ? hint("Or tap its back, and then its front. The photo then zooms in on it.")
        : sortChips(tracing, sort),
    ],
  };
}

/** @param {Tracing} tracing */
function doubts({ fit, isBusy }) {
  const ofPieces = Object.values(fit?.pieces ?? {}).map((piece) => piece?.doubt);
  const texts = isBusy ? [] : fit?.doubt ? [fit.doubt] : ofPieces.filter(Boolean);
  return texts.map((text) => el("p", { class: "problem" }, text));
}

/** @type {(tracing: Tracing, main: Step["main"]) => Step} */
function restStep(tracing, main) {
  const { draft } = tracing;
  const usual = draft.dispute === "shot" ? kindsOf(draft)[0][0] : SORTS.model;
  const sort = draft.sort ?? usual;
  const where = draft.dispute ? DISPUTES[draft.dispute].rest : "that is missing";
  const marked = draft.pieces
    .filter(({ marks }) => marks)
    .map(({ id }) =>
      button(id, () => tracing.act({ ...draft, current: id }), { name: `Adjust ${id}` }),
    );
  const ruler = () => tracing.act({ ...draft, step: "ruler" });
  const rulerButton = button(draft.ruler ? "Adjust the ruler" : "Add a ruler", ruler);
  const isUnruled = !drafts.requestFor(draft);
  const [problems, sorts] = [doubts(tracing), sortChips(tracing, sort)];
  const adjusting = chips(
    "Adjust",
    ...(isUnruled ? [rulerButton, ...marked] : [...marked, rulerButton]),
  );
  // A phone shows only the first of these two without scrolling.
  const isAmiss = isUnruled || problems.length > 0 || !draft.dispute;
  return {
    prompt: isUnruled
      ? "A photo needs a ruler. Swipe along a model, or add one."
      : sort === SORTS.model
        ? `Swipe along any other model ${where}.`
        : `Tap the corners of any ${nounFor(sort)} ${where}.`,
    ...beginning(tracing, sort, (next) => next),
    main,
    panel: [...problems, contacts(tracing), ...(isAmiss ? [adjusting, sorts] : [sorts, adjusting])],
  };
}

/**
 * A slit between two pieces would let sight through, and only the player can see if there is one.
 * @param {Tracing} tracing
 */
function contacts(tracing) {
  const { draft, fit } = tracing;
  const tapes = draft.tracing.tapes ?? [];
  const boxes = (fit?.near ?? []).map((between) => {
    const tape = tapes.find((one) => between.every((id) => one.between.includes(id)));
    const others = tapes.filter((one) => one !== tape);
    const set = (/** @type {boolean} */ touch) =>
      drafts.withTracing(draft, { tapes: touch ? [...others, { between, gap: 0 }] : others });
    return checkbox(between.join(" touches "), tape?.gap === 0, (is) => tracing.act(set(is)));
  });
  return boxes.length > 0 && section("Do these touch on the real table?", ...boxes);
}

/** @type {(tracing: Tracing, finish: () => void) => Step} */
function pathStep(tracing, finish) {
  const { draft } = tracing;
  const id = draft.roles[0] ?? "";
  const setMove = (/** @type {number | undefined} */ move) =>
    tracing.act(drafts.withPiece(tracing.draft, id, { move }));
  return {
    prompt: "Tap where its middle goes: each turn, and then the end.",
    onMark: (mark, reach) =>
      tracing.act({ ...draft, path: drafts.withTap(draft.path, mark, reach) }),
    main: { label: "Verdict", act: draft.path.length ? finish : undefined },
    panel: [
      lengthField("Its Move", drafts.pieceOf(draft, id)?.move, setMove, {
        units: unitsOf(draft.table),
        positive: true,
        onclear: () => setMove(undefined),
        placeholder: "Far enough",
      }),
      row(button("Mark more pieces", () => tracing.act({ ...draft, step: "pieces" }))),
    ],
  };
}

/** @type {(tracing: Tracing, retake: NonNullable<Draft["retake"]>, finish: () => void) => Step} */
function retakeStep(tracing, [[id, number], ...later], finish) {
  const { draft } = tracing;
  const piece = drafts.pieceOf(draft, id);
  const marks = drafts.marksOf(piece ?? draft.tracing);
  const [x, y] = marks[number];
  /** @param {Draft} next */
  function goOn(next) {
    tracing.act(changed(next, { retake: later }));
    if (!later.length) finish();
  }
  const more = later.length ? ` ${later.length} more after it.` : "";
  return {
    prompt: `Tap this corner of ${id ?? "the ruler"} again, exactly.${more}`,
    view: [x - CLOSE_UP, y - CLOSE_UP, x + CLOSE_UP, y + CLOSE_UP],
    rings: [marks[number]],
    onMark(mark) {
      const keys = { marks: drafts.withMoved(marks, number, mark) };
      goOn(piece ? drafts.withPiece(draft, piece.id, keys) : drafts.withTracing(draft, keys));
    },
    main: { label: "Skip it", act: () => goOn(draft) },
    panel: [hint("The ring is where it was marked. Press and hold to aim through the magnifier.")],
  };
}
