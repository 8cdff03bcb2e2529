// "From a photo": a dialog of four steps that turns a photo of the real table into pieces.

import { allRead, button } from "../ui/controls.js";
import { el, morph } from "../ui/dom.js";
import { Aiming } from "./aiming.js";
import { checkStep } from "./check-step.js";
import { cornersStep } from "./corners-step.js";
import { photoStep } from "./photo-step.js";
import { piecesStep } from "./pieces-step.js";
import { Stage } from "./stage.js";
import { wholeMat } from "./tracing.js";

/** @import { Pack, Table } from "../types.js" */
/** @import { Traced } from "./check-step.js" */
/** @import { Sitting, Step, Tracing } from "./tracing.js" */

const STEPS = [photoStep, cornersStep, piecesStep, checkStep];

const styled = new Promise((resolve) => {
  const href = new URL("photo.css", import.meta.url).href;
  document.head.append(el("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
});

/** @type {Tracing} Kept when the dialog closes, so that a slip of the thumb loses no marks. */
const tracing = {
  photo: el("canvas", { width: 0 }),
  reference: { kind: "mat", size: [0, 0], marks: [] },
  pieces: [],
};
let lastPack = "";

/**
 * @param {{table: Table, pack: Pack}} present
 * @returns {Promise<Traced | null>} null if the player gives up.
 */
export async function traceFromPhoto({ table, pack }) {
  await styled;
  if (!tracing.reference.marks.length) tracing.reference = wholeMat(table);
  // Sizes and kinds of terrain belong to a pack.
  if (pack.name !== lastPack) tracing.pieces = [];
  lastPack = pack.name;
  return new Promise((resolve) => new PhotoDialog({ tracing, table, pack }, resolve));
}

class PhotoDialog {
  #stage = new Stage();
  #aiming = new Aiming(this.#stage);
  #heading = el("h2", { tabindex: -1 });
  #prompt = el("p", { class: "photo-prompt", role: "status" });
  #panel = el("div", { class: "photo-panel stack" });
  #tools = el("div", { class: "photo-tools" });
  #actions = el("footer");
  #dialog = el("dialog", { class: "photo", "aria-label": "From a photo" });
  #number = 0;
  /** @type {Sitting} */
  #sitting;
  /** @type {Step} */
  #step;
  /** @type {Traced | null} */
  #result = null;

  /**
   * @param {Pick<Sitting, "tracing" | "table" | "pack">} subject
   * @param {(traced: Traced | null) => void} onClose
   */
  constructor(subject, onClose) {
    const [dialog, stage] = [this.#dialog, this.#stage];
    this.#sitting = { ...subject, changed: () => this.#render(), advance: () => this.#advance() };
    this.#step = STEPS[0](this.#sitting);
    /** @type {(label: string, sign: string, onclick: () => void) => HTMLElement} */
    const zoomer = (label, sign, onclick) =>
      el("button", { type: "button", "aria-label": label, title: label, onclick }, sign);
    const zoomers = el(
      "div",
      { class: "photo-zoom" },
      zoomer("Zoom in", "+", () => stage.zoom(1.6)),
      zoomer("Zoom out", "−", () => stage.zoom(1 / 1.6)),
      zoomer("Show the whole photo", "Fit", () => stage.fit()),
    );
    dialog.append(
      el(
        "header",
        {},
        this.#heading,
        button("Cancel", () => dialog.close()),
      ),
      el(
        "div",
        { class: "photo-stage" },
        this.#prompt,
        stage.canvas,
        el("div", { class: "photo-bar" }, zoomers, this.#tools),
      ),
      this.#panel,
      this.#actions,
    );
    // The page's own keys, such as Delete, must not reach the table behind.
    dialog.addEventListener("keydown", (event) => event.stopPropagation());
    dialog.addEventListener("close", () => {
      dialog.remove();
      onClose(this.#result);
    });
    document.body.append(dialog);
    dialog.showModal();
    this.#goTo(0);
  }

  /** @param {number} number */
  #goTo(number) {
    this.#number = number;
    const step = (this.#step = STEPS[number](this.#sitting));
    const { onMark } = step;
    this.#aiming.onMark = onMark
      ? (mark) => {
          if (allRead(this.#dialog)) onMark(mark);
          this.#render();
        }
      : null;
    this.#dialog.classList.toggle("photo-unstaged", !step.picture);
    if (step.picture && step.drawing) this.#stage.show(step.picture, step.drawing);
    this.#panel.replaceChildren();
    this.#render();
    this.#panel.scrollTop = 0;
    this.#heading.focus();
  }

  async #advance() {
    if (!this.#step.result) {
      this.#goTo(this.#number + 1);
      return;
    }
    this.#result = await this.#step.result();
    this.#dialog.close();
  }

  #render() {
    const [step, number] = [this.#step, this.#number];
    morph(this.#heading, [el("small", {}, `${number + 1} of ${STEPS.length}`), " ", step.title]);
    morph(this.#prompt, [step.prompt?.()]);
    morph(this.#panel, step.panel());
    morph(this.#tools, step.tools?.() ?? []);
    morph(this.#actions, [
      button("Back", () => this.#goTo(number - 1), { disabled: number === 0 }),
      button(step.result ? "Use this table" : "Next", () => this.#advance(), {
        kind: "primary",
        disabled: !step.isDone(),
      }),
    ]);
    this.#stage.redraw();
  }
}
