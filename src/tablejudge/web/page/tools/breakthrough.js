// Breakthrough: the charges that open the way, one step at a time.

import { ask } from "../referee/asking.js";
import { redraft, state } from "../state/store.js";
import { hasMovement } from "../table/options.js";
import { button, columns, section } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { ring } from "../ui/icons.js";
import { destinationScene } from "./destination.js";
import { aboutModel } from "./fields.js";
import { makeMoves } from "./phase.js";
import { verdictOf } from "./verdicts.js";

/** @import { Model, Table } from "../types.js" */
/** @import { Scene, Tool, Verdict } from "../board/scene.js" */
/** @import { DeclaredMove } from "../referee/answers.js" */
/** @import { Ruling } from "../referee/asking.js" */

/** @typedef {{found: boolean, moves: DeclaredMove[], proven: boolean}} Breakthrough */

/** Step 0 shows the whole plan. */
const preview = { plan: /** @type {DeclaredMove[]} */ ([]), step: 0 };

/** @type {Tool} */
export const breakthrough = {
  name: "breakthrough",
  label: "Breakthrough",
  seldom: true,
  icon: `${ring(4, 13, 2.5)}${ring(20, 13, 2.5)}M12 22V3M8 7l4-4l4 4`,
  suits: hasMovement,
  opens: { breakthrough: ({ to }) => ({ goal: to }) },
  scene: aboutModel(scene),
};

/** @type {(model: Model) => Scene} */
function scene(model) {
  const { table, choice } = state;
  const asking = destinationScene(model);
  if (!choice.goal) return asking;
  const runner = { table, model: model.id, to: choice.goal };
  /** @type {Ruling<Breakthrough>} */
  const ruling = ask("breakthrough", { ask: "breakthrough", ...runner }, { slow: true });
  const plan = ruling.fresh && ruling.answer?.found ? ruling.answer.moves : [];
  if (plan !== preview.plan) Object.assign(preview, { plan, step: 0 });
  return {
    ...asking,
    verdict: verdictOf(ruling, describe),
    panel: () => [plan.length > 0 && planSection(plan), ...asking.panel()],
    evidence: [ruling],
    aboutPhase: preview.step === 0,
    ...(preview.step > 0 && stepScene(plan, preview.step)),
  };
}

/** @type {(answer: Breakthrough) => Verdict} */
function describe({ found, moves, proven }) {
  if (!found) return { word: proven ? "No way through" : "No way found", tone: "bad" };
  return { word: moves.length === 1 ? "Open" : "A way through", tone: "good" };
}

/** @type {(plan: DeclaredMove[], step: number) => Partial<Scene>} The table as that step finds it. */
function stepScene(plan, step) {
  const earlier = plan.slice(0, step - 1);
  /** @type {Ruling<{table: Table}>} */
  const before = ask(
    "before",
    { ask: "phase", table: state.table, moves: earlier },
    { drawn: false },
  );
  if (!before.fresh || !before.answer) return {};
  const { table } = before.answer;
  const ruling = ask("step", { ask: "move", table, ...plan[step - 1] });
  const detail = stepName(plan, step);
  return {
    verdict: verdictOf(ruling, () => ({
      word: `Step ${step} of ${plan.length}`,
      tone: "good",
      detail,
    })),
    hint: "This is a preview: nothing has moved yet.",
    table,
    evidence: [ruling],
    featured: [plan[step - 1].model],
    grab: undefined,
  };
}

/** @type {(plan: DeclaredMove[], step: number) => string} */
const stepName = (plan, step) =>
  `${plan[step - 1].model} ${step < plan.length ? "charges" : "goes through"}`;

/** @param {DeclaredMove[]} plan */
function planSection(plan) {
  const { step } = preview;
  const show = (/** @type {number} */ wanted) => () => redraft(preview, { step: wanted });
  const rows = plan.map((_, place) =>
    el("li", { "aria-current": place + 1 === step && "step" }, stepName(plan, place + 1)),
  );
  return section(
    "The plan",
    el("ol", { class: "steps" }, ...rows),
    columns(
      button("Step back", show(step - 1), { disabled: step === 0 }),
      button("Next step", show(step + 1), { disabled: step === plan.length }),
    ),
    button("Make these moves", () => makeMoves(plan), { kind: "primary" }),
  );
}
