// The panel: the verdict bar, the sheet that it pulls up into, the main button and the verbs.

import { state, update } from "../state/store.js";
import { isModel } from "../table/pieces.js";
import { selectedPieces } from "../tools/by-hand.js";
import { prompt, standing } from "../tools/verdicts.js";
import { button, iconButton, section } from "../ui/controls.js";
import { el, morph, part } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { counted } from "../ui/words.js";

/** @import { Scene, Verdict } from "../tools/scene.js" */

/** This is where the style sheet stacks the panel under the board. */
const upright = matchMedia("(max-width: 760px) and (orientation: portrait)");
const SWIPE_PX = 24;

export function listenToSheet() {
  const verdict = part("verdict");
  let from = 0;
  verdict.onpointerdown = ({ y }) => {
    from = y;
  };
  verdict.onpointerup = ({ y }) => {
    if (upright.matches && from - y > SWIPE_PX) update({ open: true });
  };
  verdict.onclick = () => {
    if (upright.matches) update({ open: !state.open });
  };
  upright.onchange = () => update();
}

/** @type {(scene: Scene) => Verdict} */
function verdictOnShow({ verdict }) {
  const { ruling } = verdict;
  if (ruling && state.stopped) return prompt("No ruling", "The referee has stopped.");
  if (!ruling || ruling.answer || ruling.fresh || state.loading === null) return verdict;
  return { ...prompt("Fetching the referee…", "You can look round the table meanwhile."), ruling };
}

/** @param {Verdict["ruling"]} ruling Without one, they are about the table itself. */
const warningsOf = (ruling) => (ruling ?? standing().ruling).answer?.warnings ?? [];

/** @param {Scene} scene */
export function drawVerdict(scene) {
  const {
    word,
    tone,
    roll,
    detail,
    fact,
    doubt,
    flag,
    gauges = [],
    ruling,
    busy,
  } = verdictOnShow(scene);
  const warnings = warningsOf(ruling);
  const isBusy = busy || state.busy > 0 || ruling?.fresh === false || ruling?.unchecked === true;
  // A warning about the question itself, such as orders that allow no shot, must not look green.
  const ofTheTable = standing().ruling.answer?.warnings ?? warnings;
  const own = warnings.find((text) => !ofTheTable.includes(text));
  const shade = ruling?.late ? "plain" : own && tone === "good" ? "warn" : tone;
  const bar = part("verdict");
  bar.className = ruling?.late ? "plain late" : shade;
  bar.setAttribute("aria-busy", String(isBusy));
  part("pull").className = shade;
  const caution = flag ?? (warnings.length > 0 && counted(warnings.length, "warning"));
  morph(bar, [
    el(
      "header",
      {},
      el("h2", { class: word.length > 14 && "long" }, word),
      roll && el("b", { class: "roll" }, roll),
      caution && el("span", { class: "flag" }, caution),
    ),
    // The closed bar may cut its last sentence short, so a caution comes before the ground for a yes.
    el(
      "p",
      {},
      detail,
      " ",
      tone === "bad" && fact,
      " ",
      el("strong", {}, own, " ", doubt),
      " ",
      tone !== "bad" && fact,
    ),
    el("div", { class: "gauges" }, ...gauges),
  ]);
}

/** @param {Scene} scene */
export function drawControls(scene) {
  const { open, question, busy } = state;
  const { main } = scene;
  const { ruling } = verdictOnShow(scene);
  part("panel").classList.toggle("open", open);
  const pull = () => update({ open: !open });
  morph(part("pull"), [
    iconButton(open ? ICONS.fold : ICONS.unfold, "Reasons and controls", pull, { expanded: open }),
  ]);
  const isHidden = upright.matches && !open;
  const subject = JSON.stringify([question.ask, question.model, question.adding, isHidden]);
  if (part("sheet").dataset.subject !== subject) part("sheet").scrollTop = 0;
  part("sheet").dataset.subject = subject;
  morph(part("controls"), [
    !isHidden && el("div", { class: "stack", key: subject }, ...sheet(scene)),
  ]);
  const act = () => main?.act?.();
  const disabled = !main?.act || (busy > 0 && !main.isHarmless);
  morph(part("acts"), [
    el("div", { key: question.ask }, ...(waiting(ruling) ?? scene.quick?.() ?? [])),
    main && button(main.label, act, { kind: "primary", disabled }),
  ]);
  const pieces = selectedPieces();
  const [piece] = pieces;
  const whose = pieces[1]
    ? counted(pieces.length, "piece")
    : piece && [piece.id, ...(isModel(piece) ? [piece.side] : [])].join(" · ");
  const caption = { add: "What to add", replay: "Looking back changes nothing" }[question.ask];
  morph(part("verbs"), [
    el("p", {}, caption ?? whose ?? state.table.title ?? "The table"),
    el("div", {}, ...(scene.verbs?.() ?? [])),
  ]);
}

/** @param {Verdict["ruling"]} ruling */
function waiting(ruling) {
  if (ruling?.fresh && ruling.again) return [button("Ask again", ruling.again)];
  if (!ruling?.late || state.dragging) return null;
  const value = state.loading === null ? ruling.share : state.loading / 100;
  const stop = state.loading === null && ruling.stop && button("Stop", ruling.stop);
  return value === undefined && !stop
    ? null
    : [el("progress", { value, "aria-label": "Progress" }), stop];
}

/** @param {Scene} scene */
function sheet(scene) {
  const { ruling, fact, doubt } = verdictOnShow(scene);
  const answer = ruling?.answer;
  const isNew = (/** @type {string} */ text) => !`${fact} ${doubt}`.includes(text);
  const reasons =
    answer && !ruling.unsure ? [answer.rule, ...answer.reasons.slice(1).filter(isNew)] : [];
  return [
    el(
      "div",
      { class: "stack" },
      ...warningsOf(ruling).map((text) => el("p", { class: "warning" }, text)),
    ),
    el("div", { class: "stack" }, ...(scene.controls?.() ?? [])),
    reasons.length > 0 &&
      section("Why", el("ul", { class: "reasons" }, ...reasons.map((text) => el("li", {}, text)))),
    legend(scene),
  ];
}

/** @param {Scene} scene */
function legend({ evidence = [] }) {
  const entries = evidence.flatMap(({ overlay }) => overlay?.legend ?? []);
  const swatches = new Map(entries.map(({ label, svg }) => [label, svg]));
  const { theme } = state.start;
  for (const { look } of Object.values(state.known.terrain))
    swatches.set(theme.styles[look].label, theme.swatches[look]);
  const keys = [...swatches].map(([label, svg]) => {
    const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    return el("li", {}, el("img", { src, alt: "", width: 30, height: 18 }), label);
  });
  return keys.length > 0 && section("Key", el("ul", { class: "legend" }, ...keys));
}
