// Replay: steps back and forth through the record. Only “Play on from here” changes anything.

import { reveal } from "../board/camera.js";
import { alike } from "../game/record.js";
import { ask } from "../referee/asking.js";
import { NO_PLAN } from "../state/choice.js";
import { edit } from "../state/history.js";
import { redraft, state, tell, update } from "../state/store.js";
import { piecesOf } from "../table/pieces.js";
import { button, columns } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { forgetPositions, positionsOf } from "./replay-positions.js";
import { verdictOf } from "./verdicts.js";

/** @import { Piece, Table } from "../types.js" */
/** @import { Scene, Tool, Verdict } from "../board/scene.js" */
/** @import { Played } from "../game/playing.js" */
/** @import { Game } from "../game/record.js" */
/** @import { Positions } from "./replay-positions.js" */

/** `step` is how many actions have been made, and `from` the tool to go back to. */
const viewed = { game: /** @type {Game | null} */ (null), step: 0, from: "" };

const nothing = () => undefined;
/** No key changes a piece. */
const KEYS = { nudge: nothing, back: nothing, pick: nothing, confirm: nothing, cancel: leave };

/** @type {Tool} */
export const replay = {
  name: "replay",
  label: "Replay",
  icon: "M5 5v14M19 5L9 12l10 7Z",
  // It opens from the Table menu, as a phone has no room for another button all the time.
  suits: () => state.tool === "replay",
  scene,
};

export function openReplay() {
  if (state.tool !== replay.name) viewed.from = state.tool;
  update({ tool: replay.name, selected: [], invited: false, dialog: null, folded: false });
}

function leave() {
  update({ tool: viewed.from });
}

/** @returns {Scene} */
function scene() {
  const { game } = state;
  if (viewed.game !== game) Object.assign(viewed, { game, step: game.actions.length });
  const positions = positionsOf(game);
  const { tables } = positions;
  if (!tables) return waitingScene(positions);
  const { step } = viewed;
  const word = `Turn ${turnOf(tables[step])} · ${step} of ${game.actions.length}`;
  return {
    ...KEYS,
    verdict: { word, tone: "plain", detail: "The table before the first action." },
    ...(step > 0 && actionScene(tables[step - 1], game.actions[step - 1], word)),
    table: tables[step],
    panel: () => controls(tables),
    hint: "Looking back changes nothing.",
    nudge: ([x, y]) =>
      show(tables, x ? viewed.step + Math.sign(x) : turnStart(tables, Math.sign(y))),
  };
}

/** @type {(table: Table, action: object, word: string) => Partial<Scene>} */
function actionScene(table, action, word) {
  const ruling = ask("replay", { ask: "play", table, actions: [action] }, { about: ["table"] });
  /** @type {(played: Played) => Verdict} */
  const describe = ({ legal, headline, fact }) => ({
    word,
    tone: "plain",
    detail: legal ? headline : `It stands as played, though the rules now refuse it. ${headline}`,
    fact,
  });
  return { verdict: { ...verdictOf(ruling, describe), word }, evidence: [ruling] };
}

/** @type {(positions: Positions) => Scene} */
function waitingScene({ refusal, share }) {
  const again = () => {
    forgetPositions();
    update();
  };
  return {
    ...KEYS,
    verdict: { word: refusal ? "No replay" : "Replaying…", tone: "plain", detail: refusal },
    panel: () => [
      refusal
        ? button("Ask again", again)
        : el("progress", { value: share, "aria-label": "Progress" }),
      button("Back to the game", leave),
    ],
  };
}

/** @param {Table} table */
const turnOf = ({ turn }) => turn ?? 1;

/** @type {(tables: Table[], way: number) => number} The nearest start of a turn, or else the end. */
function turnStart(tables, way) {
  let step = viewed.step + way;
  while (tables[step] && tables[step - 1] && turnOf(tables[step]) === turnOf(tables[step - 1]))
    step += way;
  return step;
}

/** @type {(tables: Table[], wanted: number) => void} What its action changed comes into view. */
function show(tables, wanted) {
  const step = Math.max(0, Math.min(wanted, tables.length - 1));
  redraft(viewed, { step });
  if (step === 0 || turnOf(tables[step]) !== turnOf(tables[step - 1])) return;
  const [before, after] = [tables[step - 1], tables[step]].map(piecesOf);
  reveal([...onlyIn(before, after), ...onlyIn(after, before)]);
}

/** @type {(pieces: Piece[], others: Piece[]) => Piece[]} */
function onlyIn(pieces, others) {
  const byId = new Map(others.map((piece) => [piece.id, piece]));
  return pieces.filter((piece) => !alike(piece, byId.get(piece.id)));
}

/** @param {Table[]} tables */
function controls(tables) {
  const [first, last] = [viewed.step === 0, viewed.step === tables.length - 1];
  /** @type {(label: string, step: () => number, disabled: boolean) => HTMLElement} */
  const goTo = (label, step, disabled) => button(label, () => show(tables, step()), { disabled });
  return [
    columns(
      goTo("Step back", () => viewed.step - 1, first),
      goTo("Next step", () => viewed.step + 1, last),
    ),
    columns(
      goTo("Turn back", () => turnStart(tables, -1), first),
      goTo("Next turn", () => turnStart(tables, 1), last),
    ),
    columns(
      button("Play on from here", () => playOn(tables[viewed.step]), { disabled: last }),
      button("Back to the game", leave, { kind: "primary" }),
    ),
  ];
}

/** @param {Table} table */
function playOn(table) {
  const { game, choice } = state;
  const dropped = counted(game.actions.length - viewed.step, "later action");
  edit({
    table,
    game: { ...game, actions: game.actions.slice(0, viewed.step) },
    choice: { ...choice, ...NO_PLAN },
    tool: viewed.from,
  });
  tell(`Dropped ${dropped}. Undo brings the whole game back.`);
}
