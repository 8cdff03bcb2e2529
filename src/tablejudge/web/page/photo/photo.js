// "From a photo": the dialog that leads from a photo of the real table to a verdict.

import { allRead, button, iconButton } from "../ui/controls.js";
import { el, morph } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { Aiming } from "./aiming.js";
import { drawDraft } from "./drawing.js";
import { handOver } from "./handing.js";
import { missesAt, refined } from "./refining.js";
import { Tracing } from "./tracing.js";
import { Stage } from "./stage.js";
import { openWays, presentStep } from "./steps.js";

/** @import { PhotoRecord } from "./album.js" */
/** @import { Step } from "./tracing.js" */

/** Screen pixels. A tap as near as this to a mark is meant for it. */
const FINGER = 9;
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
  #panel = el("div", { class: "photo-panel stack" });
  #footer = el("footer");
  #tracing;
  #photo;
  #shown = { subject: "", panel: "" };
  /** @type {Partial<Step>} */
  #drawn = {};
  #isFinishing = false;
  #problem = "";

  /**
   * @param {PhotoRecord} record
   * @param {HTMLCanvasElement} photo
   */
  constructor(record, photo) {
    const [dialog, stage] = [this.element, this.#stage];
    const tracing = (this.#tracing = new Tracing(record, () => this.#changed()));
    this.#photo = photo;
    dialog.append(this.#header, stage.canvas, this.#panel, this.#footer);
    dialog.addEventListener("keydown", (event) => this.#key(event));
    dialog.addEventListener("close", () => dialog.remove());
    this.#aiming.onMark = (mark) => {
      if (!allRead(dialog) || this.#isFinishing) return;
      const [{ step }, { onMark, onSwipe }] = [tracing.draft, this.#step];
      const isCorner = onMark && !onSwipe && step !== "path";
      tracing.misses = isCorner ? missesAt(photo, mark) : [];
      onMark?.(step === "ruler" ? refined(photo, mark) : mark, FINGER / stage.scale);
    };
    document.body.append(dialog);
    dialog.showModal();
    stage.show(photo, (pen, toScreen) => drawDraft(pen, toScreen, tracing, this.#drawn));
    this.#render();
    stage.canvas.focus();
  }

  #changed() {
    this.#problem = "";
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

  async #finish() {
    const tracing = this.#tracing;
    this.#isFinishing = true;
    this.#render();
    try {
      const fit = await tracing.fitted();
      const [isOpen] = openWays(tracing);
      if (isOpen) tracing.act({ ...tracing.draft, current: null });
      else if (fit) await handOver(tracing, this.#photo).then(() => this.element.close());
    } catch (error) {
      this.#complain(error);
    }
    this.#isFinishing = false;
    this.#render();
  }

  /** @param {unknown} error */
  #complain(error) {
    this.#problem = error instanceof Error ? error.message : String(error);
    this.#render();
  }

  #render() {
    const [tracing, step, stage] = [this.#tracing, this.#step, this.#stage];
    const { main, view, prompt } = (this.#drawn = step);
    const problem = this.#problem || tracing.problem || (tracing.isKept ? "" : UNKEPT);
    this.element.ariaBusy = String(tracing.isBusy || this.#isFinishing);
    this.element.classList.toggle("form", Boolean(step.isForm));
    this.#aiming.onSwipe = step.onSwipe ?? null;
    const disabled = this.#isFinishing;
    morph(this.#header, [
      iconButton(ICONS.undo, "Undo", () => tracing.undo(), {
        disabled: disabled || !tracing.canUndo,
        repeats: true,
      }),
      el("p", { role: "status" }, prompt),
      iconButton(ICONS.close, "Close", () => this.element.close()),
    ]);
    morph(this.#panel, [
      problem && el("p", { class: "problem", role: "alert" }, problem),
      ...step.panel,
    ]);
    const act = () => {
      try {
        this.#step.main?.act?.();
      } catch (error) {
        this.#complain(error);
      }
      stage.canvas.focus();
    };
    morph(this.#footer, [
      iconButton(ICONS.minus, "Zoom out", () => stage.zoom(1 / 1.6), { repeats: true }),
      iconButton(ICONS.plus, "Zoom in", () => stage.zoom(1.6), { repeats: true }),
      iconButton(ICONS.fit, "Show the whole photo", () => stage.fit()),
      main && button(main.label, act, { kind: "primary", disabled: disabled || !main.act }),
    ]);
    // The player's own zoom stays until the step is about another part of the photo.
    const subject = view ? (tracing.draft.current ?? String(view)) : "";
    if (subject !== this.#shown.subject) stage.frame(view);
    if (this.#panel.textContent !== this.#shown.panel) this.#panel.scrollTop = 0;
    this.#shown = { subject, panel: this.#panel.textContent };
    stage.redraw();
  }
}
