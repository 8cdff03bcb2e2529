// Replay: scrubs through the record. Only “Play on from here” changes anything.

import { ask } from "../referee/asking.js";
import { server } from "../referee/server.js";
import { playOnFrom } from "../state/playing.js";
import { redraft, state, tell, update } from "../state/store.js";
import { changed, piecesOf } from "../table/pieces.js";
import { button, entry, iconButton, list } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { counted } from "../ui/words.js";
import { amend, clear } from "./hands.js";
import { prompt, verdictOf } from "./verdicts.js";

/** @import { Game, Position } from "../types.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {Position & {headline: string | null}} Step */
/** @typedef {{game: Game, aborter: AbortController, steps?: Step[], share?: number, refusal?: string}} Replay */

/** The list has the actions that are this near to the one on show. */
const LISTED = 100;

/** @type {Replay | null} The positions are worked out once, so that a step costs one action. */
let latest = null;

/** @param {Replay} replay */
async function workOut(replay) {
  const onProgress = (/** @type {number} */ share) => redraft(replay, { share });
  try {
    const manner = { signal: replay.aborter.signal, onProgress };
    const { steps, shared, warnings } = await server.replay(replay.game, manner);
    const at = (/** @type {number} */ place) => shared[place];
    const whole = [];
    for (const { table: plain, known, headline } of steps) {
      const [models, terrain] = [plain.models, plain.terrain].map((places) =>
        places.length ? places.map(at) : undefined,
      );
      const table = changed(plain, { rules: at(plain.rules), models, terrain });
      whole.push({ table, known: at(known), pack: await server.pack(table), headline });
    }
    redraft(replay, { steps: whole });
    if (warnings.length) tell("This game is replayed as it was played.", warnings);
  } catch (error) {
    redraft(replay, { refusal: /** @type {Error} */ (error).message });
  }
}

/** @returns {Scene} */
export function replayScene() {
  const { game, question } = state;
  if (latest?.game !== game) {
    latest?.aborter.abort();
    workOut((latest = { game, aborter: new AbortController() }));
  }
  const { steps, share, refusal } = latest;
  const nothing = () => undefined;
  const main = { label: "Back to the game", act: clear };
  const still = { main, grab: nothing, tap: nothing, back: nothing, verbs: () => [] };
  if (!steps) {
    const again = button("Ask again", () => {
      latest = null;
      update();
    });
    const verdict = {
      ...prompt(refusal ? "No replay" : "Replaying…", refusal ?? ""),
      busy: !refusal,
    };
    const progress = el("progress", { value: share, "aria-label": "Progress" });
    return { ...still, verdict, quick: () => [refusal ? again : progress] };
  }
  const last = steps.length - 1;
  const within = (/** @type {number} */ step) => Math.max(0, Math.min(step, last));
  const step = within(question.action ?? last);
  if (state.looking !== steps[step]) update({ looking: steps[step] });
  const show = (/** @type {number} */ wanted) => amend({ action: within(wanted) });
  const turnOf = (/** @type {number} */ place) => steps[place]?.table.turn ?? 1;
  /** @param {number} way It gives the nearest start of a turn, or else the end. */
  function turnStart(way) {
    let place = step + way;
    while (place > 0 && place < last && turnOf(place) === turnOf(place - 1)) place += way;
    return place;
  }
  /** @type {(icon: string, label: string, way: number) => HTMLElement} */
  const stepper = (icon, label, way) =>
    iconButton(icon, label, () => show(step + way), {
      disabled: within(step + way) === step,
      repeats: true,
    });
  const slider = { type: "range", min: 0, max: last, value: step, "aria-label": "Actions made" };
  const word = `Turn ${turnOf(step)} · ${step} of ${last}`;
  return {
    ...still,
    verdict: prompt(word, "This is the table before the first action."),
    ...(step > 0 && actionScene(steps[step - 1], steps[step], step, word)),
    quick: () => [
      button("Play on from here", () => playOn(step, steps[step]), { disabled: step === last }),
    ],
    verbs: () => [
      stepper(ICONS.back, "Step back", -1),
      el("input", { ...slider, oninput: ({ target }) => show(Number(target.value)) }),
      stepper(ICONS.forward, "Next step", 1),
    ],
    controls: () => {
      const rows = steps.map(({ headline }, place) => {
        if (Math.abs(place - step) > LISTED) return null;
        const number = el("b", { class: `tag ${place === step ? "good" : "plain"}` }, place);
        return entry(headline ?? "The start", `Turn ${turnOf(place)}`, () => show(place), number);
      });
      return [list("Actions", ...rows)];
    },
    nudge: ([x, y]) => show(x ? step + Math.sign(x) : turnStart(Math.sign(y))),
  };
}

/** @type {(before: Step, after: Step, step: number, word: string) => Partial<Scene>} */
function actionScene({ table }, after, step, word) {
  const action = state.game.actions[step - 1];
  const ruling = ask("replay", { ask: "play", table, actions: [action] }, { about: ["table"] });
  const verdict = verdictOf(ruling, ({ legal, headline }) => ({
    detail: legal ? headline : `It stands as played, though the rules now refuse it. ${headline}`,
  }));
  const old = new Set(piecesOf(table));
  const touched = action.do === "next-turn" ? [] : piecesOf(after.table).filter((p) => !old.has(p));
  return {
    verdict: { ...verdict, word },
    evidence: [ruling],
    featured: touched.slice(0, 1).map(({ id }) => id),
  };
}

/** @type {(step: number, position: Position) => Promise<void>} */
async function playOn(step, { table, known, pack }) {
  const dropped = counted(state.game.actions.length - step, "later action");
  await playOnFrom(step, { table, known, pack });
  tell(`Dropped ${dropped}. Undo brings the whole game back.`);
}
