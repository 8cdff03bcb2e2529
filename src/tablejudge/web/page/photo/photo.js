// "From a photo": the dialog that leads from a photo of the real table to the verdict on one shot.

import { allRead, button, iconButton } from "../ui/controls.js";
import { el, morph } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { spoken } from "../ui/words.js";
import { Aiming } from "./aiming.js";
import { drawDraft } from "./drawing.js";
import { handOver } from "./handing.js";
import { refined } from "./refining.js";
import { Tracing } from "./tracing.js";
import { Stage } from "./stage.js";
import { atStep, presentStep, STEPS } from "./steps.js";

/** @import { PhotoRecord } from "./album.js" */
/** @import { Draft } from "./draft.js" */

/** Milliseconds. A second press of Next as soon as this is the rest of a double click. */
const DOUBLE_CLICK = 500;
/** Screen pixels. A tap as near as this to a mark is meant for it. */
const FINGER = 14;
const UNKEPT = "This browser will not keep the tracing, so do not reload.";

export const styled = new Promise((resolve) => {
  const href = new URL("photo.css", import.meta.url).href;
  document.head.append(el("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
});

export class PhotoDialog {
  element = el("dialog", { class: "photo", "aria-label": "From a photo" });
  #stage = new Stage();
  #aiming = new Aiming(this.#stage);
  #header = el("header");
  #prompt = el("p", { class: "photo-prompt", role: "status" });
  #panel = el("div", { class: "photo-panel stack" });
  #footer = el("footer");
  #tracing;
  #photo;
  /** @type {Draft["view"]} */
  #view = null;
  /** @type {{to: Draft | null, when: number}} What Next last did. */
  #advanced = { to: null, when: 0 };
  #isFinishing = false;
  #problem = "";

  /**
   * @param {PhotoRecord} record
   * @param {HTMLCanvasElement} photo
   */
  constructor(record, photo) {
    const [dialog, stage] = [this.element, this.#stage];
    const tracing = (this.#tracing = new Tracing(record, () => this.report("")));
    this.#photo = photo;
    const staged = el("div", { class: "photo-stage" }, this.#prompt, stage.canvas, zoomers(stage));
    dialog.append(this.#header, staged, this.#panel, this.#footer);
    dialog.addEventListener("keydown", (event) => this.#key(event));
    dialog.addEventListener("close", () => dialog.remove());
    this.#aiming.onMark = (mark) => {
      if (!allRead(dialog) || this.#isFinishing) return;
      const isCorner = tracing.draft.step === "corners";
      this.#step.onMark(isCorner ? refined(photo, mark) : mark, FINGER / stage.scale);
    };
    document.body.append(dialog);
    dialog.showModal();
    stage.show(photo, (pen, toScreen) => drawDraft(pen, toScreen, tracing));
    this.#render();
    stage.canvas.focus();
  }

  /** @param {string} problem It shows until the next change. */
  report(problem) {
    this.#problem = problem;
    this.#render();
  }

  get #step() {
    return presentStep(this.#tracing, () => this.#finish());
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    // The page's own keys, such as Delete, must not reach the table behind.
    event.stopPropagation();
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
    if (isUndo && !(event.target instanceof HTMLInputElement)) this.#tracing.undo();
  }

  #advance() {
    const { draft } = this.#tracing;
    const { to, when } = this.#advanced;
    if (draft === to && performance.now() - when < DOUBLE_CLICK) return;
    const next = STEPS[STEPS.indexOf(draft.step) + 1];
    if (next) this.#tracing.act(atStep(draft, next));
    else this.#finish();
    this.#advanced = { to: this.#tracing.draft, when: performance.now() };
    this.#stage.canvas.focus();
  }

  async #finish() {
    this.#isFinishing = true;
    this.#render();
    try {
      await handOver(this.#tracing, this.#photo);
      this.element.close();
    } catch (error) {
      this.#isFinishing = false;
      this.report(error instanceof Error ? error.message : String(error));
    }
  }

  #render() {
    const [tracing, step] = [this.#tracing, this.#step];
    const { draft } = tracing;
    const problem = this.#problem || tracing.problem || (tracing.isKept ? "" : UNKEPT);
    const next = STEPS[STEPS.indexOf(draft.step) + 1];
    this.element.ariaBusy = String(tracing.isBusy || this.#isFinishing);
    morph(this.#header, [
      this.#stepButtons(),
      iconButton(ICONS.close, "Close", () => this.element.close()),
    ]);
    morph(this.#prompt, [step.prompt]);
    morph(this.#panel, [
      problem && el("p", { class: "problem", role: "alert" }, problem),
      ...step.panel,
    ]);
    morph(this.#footer, [
      button("Undo", () => tracing.undo(), { disabled: !tracing.canUndo || this.#isFinishing }),
      button(next ? `Next: ${next}` : "Verdict", () => this.#advance(), {
        kind: "primary",
        disabled: !step.isDone || this.#isFinishing,
      }),
    ]);
    if (draft.view !== this.#view) {
      this.#view = draft.view;
      if (draft.view) this.#stage.frame(draft.view.at, draft.view.span);
      else this.#stage.fit();
      this.#panel.scrollTop = 0;
    }
    this.#stage.redraw();
  }

  #stepButtons() {
    const tracing = this.#tracing;
    const { draft } = tracing;
    if (draft.retake !== undefined) return el("h2", {}, "Mark it again");
    const buttons = STEPS.map((step) =>
      button(spoken(step), () => tracing.act(atStep(draft, step)), {
        pressed: step === draft.step,
        disabled: step !== "corners" && draft.tracing.marks.length < 4,
      }),
    );
    return el("div", { class: "segments", role: "group", "aria-label": "Steps" }, ...buttons);
  }
}

/** @param {Stage} stage */
function zoomers(stage) {
  return el(
    "div",
    { class: "photo-bar" },
    iconButton(ICONS.plus, "Zoom in", () => stage.zoom(1.6), { repeats: true }),
    iconButton(ICONS.minus, "Zoom out", () => stage.zoom(1 / 1.6), { repeats: true }),
    iconButton(ICONS.fit, "Show the whole photo", () => stage.fit()),
  );
}
