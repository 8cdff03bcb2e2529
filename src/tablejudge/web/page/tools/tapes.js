// Measuring the real table: a tape that is typed, and what would settle a ruling in doubt.

import { rulerMark } from "../board/pieces.js";
import { hasPhoto, layPhotoAgain, mendTracing } from "../dialogs/photo.js";
import { ask } from "../referee/asking.js";
import { play, setTable } from "../state/playing.js";
import { closeDialog, openDialog, state, tell } from "../state/store.js";
import { figure, lengthText, MM_IN, mmPer, UNITS, unitsOf } from "../table/units.js";
import { actions, button, hint, lengthField, list, row, section } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { asking } from "./verdicts.js";

/** @import { Point, Remedy, Tape } from "../types.js" */
/** @import { Ruling } from "../referee/asking.js" */
/** @import { Scene } from "./scene.js" */

/** A tape may be in another unit if it is so many times off as typed, and less than so in that. */
const [FAR_OFF, NEAR] = [1.8, 1.35];
/** Gaps of a few millimetres differ by many times, and that means nothing. */
const SMALL_MM = 5;

/** @type {(between: string[], gap: number, drawn?: number) => void} `drawn` is the gap on the board. */
export function takeTape(between, gap, drawn = gap) {
  const [own, expected] = [unitsOf(state.table), drawn * mmPer(state.table) + SMALL_MM];
  const off = (/** @type {string} */ units) =>
    Math.exp(Math.abs(Math.log((gap * MM_IN[units] + SMALL_MM) / expected)));
  const said = (/** @type {string} */ units) => `${figure(gap, 6)} ${units}`;
  /** @param {string} units */
  async function take(units) {
    const [done] =
      (await play([{ do: "tape", between, gap: said(units) }], { dialog: null })) ?? [];
    if (done?.warnings.length) tell(done.headline, done.warnings);
    if (done) await layPhotoAgain();
  }
  const [likeliest] = UNITS.toSorted((one, other) => off(one) - off(other));
  if (off(own) < FAR_OFF || off(likeliest) > NEAR) take(own);
  else
    openDialog("In which unit?", () => [
      hint(`The board has that gap at about ${lengthText(drawn, state.table)}.`),
      actions(...[likeliest, own].map((units) => button(said(units), () => take(units)))),
    ]);
}

export function tapeList() {
  const { table } = state;
  const { tracing, tapes = [] } = table;
  /** @param {Tape} tape */
  function drop(tape) {
    const others = (/** @type {Tape[]} */ all) => all.filter((each) => each !== tape);
    if (tapes.includes(tape)) setTable({ tapes: others(tapes) });
    else
      play(() => ({
        fitted: {
          ...table,
          tracing: tracing && { ...tracing, tapes: others(tracing.tapes ?? []) },
        },
      })).then(layPhotoAgain);
  }
  const rows = [...(tracing?.tapes ?? []), ...tapes].map((tape) => {
    const ends = tape.between.join(" to ");
    return [
      el("span", {}, `${ends}: ${lengthText(tape.gap, table)}`),
      button("Drop", () => drop(tape), { name: `Drop the tape from ${ends}` }),
    ];
  });
  return rows.length > 0 && section("Tapes", list("Tapes", ...rows));
}

/** @type {(scene: Scene) => Scene} A ruling or a number that is in doubt offers what would settle it. */
export function withRemedy(scene) {
  const { ruling } = scene.verdict;
  const all = (ruling?.fresh && ruling.answer?.remedies) || [];
  if (!all.length) return scene;
  // Only a tape can be taken without the photo.
  const remedies = all.filter(({ tape }) => tape ?? hasPhoto());
  const [model, target] = remedies.find(({ tape }) => tape)?.tape ?? [];
  /** @type {Ruling<{line: Point[], distance: number}> | null} */
  const measured = model
    ? ask("tape", asking("measure", { model, target }), { drawn: false })
    : null;
  /** @type {(remedy: Remedy) => {label: string, act: () => unknown}} */
  const offer = (remedy) =>
    remedy.tape
      ? {
          label: remedy === remedies[0] ? "Measure it" : `Measure from ${model} to ${target}`,
          act: () => askForTape([model, target], measured?.answer?.distance),
        }
      : { label: labelOf(remedy), act: () => mendTracing(remedy) };
  const offers = remedies
    .filter(({ tape }) => !tape || String(tape) === `${model},${target}`)
    .map(offer);
  if (hasPhoto() && !state.table.tracing?.marks)
    offers.push({ label: "Mark a card, sheet or mat", act: () => mendTracing({ mat: true }) });
  const [first] = offers;
  const instead = model ? `Measure from ${model} to ${target}.` : "Judge it on the table.";
  const isSwapped = remedies[0] !== all[0] && ruling?.answer?.too_close;
  const buttons = offers.map(({ label, act }) => button(label, act));
  /** @type {Scene} */
  const offering = {
    ...scene,
    verdict: isSwapped ? { ...scene.verdict, doubt: instead } : scene.verdict,
    marks: [
      ...(scene.marks ?? []),
      ...(remedies[0]?.tape ? rulerMark(measured?.answer?.line, "tape") : []),
    ],
    controls: () => [
      offers.length > 1 && section("Other ways to be sure", row(...buttons.slice(1))),
      ...(scene.controls?.() ?? []),
    ],
  };
  // The players may still agree to make a move that is in doubt.
  if (!scene.main?.act) return { ...offering, main: first ?? scene.main };
  return first ? { ...offering, quick: () => buttons.slice(0, 1) } : offering;
}

/** @param {Remedy} remedy */
function labelOf({ base, mat, marks }) {
  if (base) return `Measure ${base}'s base`;
  return mat ? "Check the mat" : `Mark ${marks[1] ? "the corners" : "that corner"} again`;
}

/** @type {(pair: string[], drawn?: number) => void} */
function askForTape(pair, drawn) {
  const take = (/** @type {number} */ gap) => takeTape(pair, gap, drawn);
  openDialog("Measure it", () => [
    lengthField(`From ${pair[0]} to ${pair[1]}`, undefined, take, { min: 0, onclear: () => {} }),
    hint("Measure the gap between their nearest points."),
    actions(
      button("Done", () => state.busy || state.dialog?.title !== "Measure it" || closeDialog(), {
        kind: "primary",
      }),
    ),
  ]);
}
