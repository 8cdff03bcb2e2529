// The menu, and the dialogs that a game comes from: My games, a new table and the examples.

import { openFile, pickFile } from "../files/opening.js";
import { saveGame } from "../files/saving.js";
import { server } from "../referee/server.js";
import { forgetGame, keptGames, recallGame } from "../state/keeping.js";
import { adopt, openExample, resume } from "../state/playing.js";
import { attempt, closeDialog, openDialog, redraft, state, update } from "../state/store.js";
import { MM_IN, tidy, UNITS } from "../table/units.js";
import { actions, button, columns, entry, field, hint, iconButton } from "../ui/controls.js";
import { lengthField, list, section, segments, select } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { counted } from "../ui/words.js";
import { openHelp } from "./help.js";
import { hasPhoto, mendTracing } from "./photo.js";
import { openRules, openTableDetails } from "./rules.js";
import { openShare } from "./sharing.js";

/** @import { Point, Units } from "../types.js" */

/** @type {[label: string, size: Point, units: Units][]} */
export const MATS = [
  ["3 × 3 ft", [36, 36], "in"],
  ["4 × 3 ft", [48, 36], "in"],
  ["4 × 4 ft", [48, 48], "in"],
  ["6 × 4 ft", [72, 48], "in"],
  ["120 × 90 cm", [120, 90], "cm"],
  ["180 × 120 cm", [180, 120], "cm"],
];

export function openMenu() {
  /** @type {(...buttons: (HTMLElement | false)[]) => HTMLElement} */
  const tiles = (...buttons) => el("div", { class: "tiles two" }, ...buttons);
  const replay = () =>
    update({ question: { ask: "replay" }, selected: [], dialog: null, open: false });
  const isLookingBack = state.question.ask === "replay";
  openDialog("Menu", () => [
    section(
      "This game",
      tiles(
        button("Save", () => attempt(saveGame)),
        button("Share", openShare),
        button("Rules", openRules, { disabled: isLookingBack }),
        button("Mat, wind and units", openTableDetails, { disabled: isLookingBack }),
        button("Add pieces", () =>
          update({ question: { ask: "add" }, selected: [], dialog: null }),
        ),
        button("Replay", replay, { disabled: !state.game.actions.length }),
        hasPhoto() && !isLookingBack && button("Mend the tracing", () => mendTracing()),
      ),
    ),
    section(
      "Another game",
      tiles(
        button("New table", openNewTable),
        button("My games", () => attempt(openGames)),
        button("Examples", openExamples),
        button("Open a file", () => pickFile(openFile, true)),
      ),
    ),
    button("Help and lessons", openHelp),
  ]);
}

function openExamples() {
  const { examples, packs } = state.start;
  const rows = examples.map(({ name, title, rules }) => {
    const game = packs.find((pack) => pack.name === rules)?.title ?? rules;
    return entry(title, game, () => attempt(() => openExample(name)));
  });
  openDialog("Examples", () => [list("Examples", ...rows)]);
}

async function openGames() {
  const games = await keptGames();
  const row = (/** @type {(typeof games)[0]} */ { entry: kept, work, isShown }) => {
    const { title = work.file.name, turn = 1 } = work.now.table;
    const when = new Date(kept.changed).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const note = `Turn ${turn} · ${counted(work.game.actions.length, "action")} · ${isShown ? "open now" : when}`;
    const open = () =>
      isShown ? closeDialog() : attempt(async () => resume(await recallGame(kept)));
    const forget = () => attempt(() => forgetGame(kept).then(openGames));
    const askFirst = () =>
      openDialog("Delete this game?", () => [
        actions(
          button("Delete it", forget, { kind: "danger" }),
          button("Keep it", () => attempt(openGames)),
        ),
        hint(`${title} will be gone from this browser for good.`),
      ]);
    const look = { disabled: isShown, name: `Delete ${title}` };
    return [entry(title, note, open), iconButton(ICONS.delete, "Delete", askFirst, look)];
  };
  openDialog("My games", () => [
    list("Games", ...games.map(row)),
    hint("Every game that you play or open stays in this browser until you delete it."),
  ]);
}

/** @param {unknown} game A game starts on a mat in its own units. */
export function usualTable(game) {
  const { packs } = state.start;
  const pack = packs.find(({ name }) => name === game) ?? packs[0];
  const [, size, units] = MATS[pack.units === "in" ? 1 : 4];
  return { rules: pack.name, units, size };
}

function openNewTable() {
  const { packs } = state.start;
  const draft = usualTable(state.table.rules);
  const setGame = (/** @type {string} */ rules) =>
    redraft(draft, draft.size === usualTable(draft.rules).size ? usualTable(rules) : { rules });
  const create = async () => {
    const game = packs.find(({ name }) => name === draft.rules)?.title;
    const opened = await server.link({ start: { title: game, ...draft }, actions: [] });
    await adopt({ ...opened, name: draft.rules });
  };
  const changeUnits = (/** @type {string} */ name) => {
    const converted = draft.size.map((side) => tidy((side * MM_IN[draft.units]) / MM_IN[name]));
    redraft(draft, { units: /** @type {Units} */ (name), size: /** @type {Point} */ (converted) });
  };
  /** @type {(label: string, axis: number) => HTMLElement} */
  const sideField = (label, axis) => {
    const set = (/** @type {number} */ side) =>
      redraft(draft, { size: /** @type {Point} */ (draft.size.with(axis, side)) });
    return lengthField(label, draft.size[axis], set, { units: draft.units, positive: true });
  };
  /** @type {[string, string][]} */
  const games = packs.map(({ name, title }) => [name, title]);
  const mat = (/** @type {(typeof MATS)[0]} */ [label, wanted, inUnits]) =>
    button(label, () => redraft(draft, { size: wanted, units: inUnits }), {
      pressed: wanted === draft.size,
    });
  openDialog("New table", () => [
    field("Game", select(games, draft.rules, setGame)),
    el("div", { class: "tiles" }, ...MATS.map(mat)),
    columns(sideField("Width", 0), sideField("Depth", 1)),
    segments("Units", UNITS, draft.units, changeUnits),
    actions(button("Lay the table", () => attempt(create), { kind: "primary" })),
  ]);
}
