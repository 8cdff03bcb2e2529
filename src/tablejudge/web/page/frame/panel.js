// The panel beside the board: the verdict, the tool's controls, and the referee's reasons.

import { terrainStyle } from "../board/pieces.js";
import { shown } from "../state/shown.js";
import { state, update } from "../state/store.js";
import { terrainOf } from "../table/pieces.js";
import { button, hint, iconButton, section } from "../ui/controls.js";
import { el, morph, part } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { counted } from "../ui/words.js";

/** @import { Scene, Verdict } from "../board/scene.js" */

/** @type {Verdict} */
const STOPPED = { word: "No ruling", tone: "plain", detail: "The referee has stopped." };

/** @type {string[]} */
let warned = [];

/** @type {(scene: Scene) => string[]} */
function warningsOf(scene) {
  const answer = verdictOnShow(scene).ruling?.answer;
  const tables = !answer || scene.aboutPhase ? shown.standing.warnings : [];
  return [...new Set([...(answer?.warnings ?? []), ...tables])];
}

/** @param {Scene} scene */
export function drawControls(scene) {
  const { ruling } = verdictOnShow(scene);
  const answer = ruling?.answer;
  const warnings = warningsOf(scene);
  drawFold();
  morph(part("controls"), [
    warnings.length > 0 && sentences("warnings", warnings),
    state.why &&
      answer &&
      !ruling.unsure &&
      section("Why", sentences("reasons", [answer.rule, ...answer.reasons].filter(Boolean))),
    el("div", { class: "stack" }, ...scene.panel(), scene.hint && hint(scene.hint)),
    el("div", { class: "stack" }, ...(scene.more?.() ?? [])),
    drawLegend(scene),
  ]);
  if (ruling?.fresh === false) return;
  const typing = document.activeElement instanceof HTMLInputElement;
  if (!typing && warnings.some((text) => !warned.includes(text))) part("controls").scrollTop = 0;
  warned = warnings;
}

/** @type {(scene: Scene) => Verdict} */
function verdictOnShow({ verdict }) {
  const { ruling } = verdict;
  if (ruling && state.stopped) return STOPPED;
  if (!ruling || ruling.answer || ruling.fresh || state.loading === null) return verdict;
  const detail = "You can move the pieces meanwhile.";
  return { word: "Fetching the referee…", tone: "plain", detail, ruling };
}

/** @param {Verdict} verdict */
function waiting({ ruling }) {
  if (ruling?.fresh && ruling.again) return [button("Ask again", ruling.again)];
  if (!ruling?.late || state.dragging) return [];
  const value = state.loading === null ? ruling.share : state.loading / 100;
  return [
    value !== undefined && el("progress", { value, "aria-label": "Progress" }),
    state.loading === null && ruling.stop && button("Stop", ruling.stop),
  ];
}

/** @param {Scene} scene */
export function drawVerdict(scene) {
  const {
    word,
    tone,
    detail,
    fact,
    doubt,
    remedy,
    flag,
    gauges = [],
    ruling,
  } = verdictOnShow(scene);
  const card = part("verdict");
  card.className = ruling?.late ? "plain late" : tone;
  card.setAttribute("aria-busy", String(ruling?.fresh === false));
  morph(part("word"), [word]);
  part("word").classList.toggle("long", word.length > 11);
  part("word").style.setProperty("--letters", String(word.length));
  morph(part("detail"), [detail]);
  morph(part("fact"), [fact]);
  morph(part("doubt"), [doubt]);
  morph(part("remedy"), [remedy?.control]);
  morph(part("why"), [ruling?.answer && button("Why", toggleWhy, { pressed: state.why })]);
  // The card stays in view when the controls are folded away or scrolled.
  const { length } = warningsOf(scene);
  const flags = [flag, length > 0 && counted(length, "warning")];
  morph(
    part("flag"),
    flags.map((text) => text && el("span", {}, text)),
  );
  morph(part("gauges"), gauges);
  morph(part("waiting"), waiting(verdictOnShow(scene)));
}

function toggleWhy() {
  update({ why: !state.why, folded: false });
  part("controls").scrollTop = 0;
}

function drawFold() {
  const { folded } = state;
  part("panel").classList.toggle("folded", folded);
  const label = folded ? "Show the controls" : "Hide the controls";
  morph(part("fold"), [
    iconButton(folded ? ICONS.unfold : ICONS.fold, label, () => update({ folded: !folded })),
  ]);
}

/** @type {(kind: string, texts: string[]) => HTMLElement} */
const sentences = (kind, texts) =>
  el("ul", { class: kind }, ...texts.map((text) => el("li", {}, text)));

/** @param {Scene} scene */
function drawLegend({ evidence = [] }) {
  const entries = evidence.flatMap(({ overlay }) => overlay?.legend ?? []);
  const swatches = new Map(entries.map(({ label, svg }) => [label, svg]));
  const { theme } = state.start;
  for (const name of new Set(terrainOf(state.table).map(terrainStyle)))
    swatches.set(theme.styles[name].label, theme.swatches[name]);
  const keys = [...swatches].map(([label, svg]) => {
    const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    return el("li", {}, el("img", { src, alt: "", width: 30, height: 18 }), label);
  });
  return keys.length > 0 && section("Key", el("ul", { class: "legend" }, ...keys));
}
