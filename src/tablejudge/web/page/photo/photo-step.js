// The first step: load or take the photo.

import { hint } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { readPhoto } from "./picture.js";
import { wholeMat } from "./tracing.js";

/** @import { Sitting, Step } from "./tracing.js" */

/** @type {(sitting: Sitting) => Step} */
export function photoStep({ tracing, table, changed, advance }) {
  let problem = "";

  /** @param {HTMLInputElement} input */
  async function load(input) {
    const [file] = input.files ?? [];
    if (!file) return;
    const photo = await readPhoto(file);
    input.value = "";
    if (!photo) {
      problem = `This browser cannot show ${file.name}. Choose a JPEG, PNG or WebP picture.`;
      changed();
      return;
    }
    problem = "";
    tracing.photo = photo;
    tracing.reference = wholeMat(table);
    tracing.pieces = [];
    advance();
  }

  /** @type {(label: string, kind: string, capture?: string) => HTMLElement} */
  const chooser = (label, kind, capture) =>
    el(
      "label",
      { class: `photo-file ${kind}` },
      label,
      el("input", { type: "file", accept: "image/*", capture, onchange: (e) => load(e.target) }),
    );

  return {
    title: "Photograph the table",
    isDone: () => tracing.photo.width > 0,
    panel: () => [
      el("p", {}, "You mark the mat's corners and the bases. The referee works out the rest."),
      el(
        "ul",
        { class: "photo-tips" },
        el("li", {}, "Get all four corners of the mat in, or lay a sheet of paper by the models."),
        el(
          "li",
          {},
          "Hold the phone high, and use its main lens: a wide one bends straight lines.",
        ),
        el("li", {}, "Two corners of each base must show."),
      ),
      chooser("Take a photo", "photo-camera", "environment"),
      chooser("Choose a photo", "photo-library"),
      problem && el("p", { class: "problem", role: "alert" }, problem),
      hint("The photo stays in this browser. It is never sent anywhere."),
    ],
  };
}
