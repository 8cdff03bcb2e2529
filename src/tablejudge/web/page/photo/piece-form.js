// The form that says what the next marks stand for.

import { freeName, sidesOf } from "../table/pieces.js";
import { extentOf } from "../table/shapes.js";
import { columns, field, segments, select, textInput } from "../ui/controls.js";
import { spokenChoices } from "../ui/words.js";
import { baseInMm, lengthField } from "./lengths.js";
import { CORNERS } from "./placing.js";

/** @import { Base } from "../types.js" */
/** @import { Mark, MarkedPiece, Sitting } from "./tracing.js" */

/** @type {[string, string][]} */
const SORTS = [
  ["base", "Base"],
  ["area", "Terrain"],
  ["wall", "Thin wall"],
];
/** With spaces round them, these cannot be a pack's names. */
const [OTHER, ROUND] = [" other ", " round "];

export class PieceForm {
  /** One of `SORTS`. */
  sort = "base";
  #sitting;
  #sides;
  #chosen;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.#sitting = sitting;
    const sides = sidesOf(sitting.table);
    this.#sides = sides.length > 1 ? sides : [...new Set([...sides, "red", "blue"])];
    this.#chosen = {
      name: "",
      side: this.#sides[0],
      sizeName: Object.keys(sitting.pack.bases)[0] ?? OTHER,
      length: 50,
      width: 25,
      diameter: 25,
      corners: [0, 2],
      kind: Object.keys(sitting.pack.terrain)[0] ?? "",
    };
  }

  /** @returns {Base} */
  get #size() {
    const { sizeName, length, width, diameter } = this.#chosen;
    if (sizeName === ROUND) return { diameter };
    if (sizeName === OTHER) return { length, width };
    return baseInMm(this.#sitting.pack.bases[sizeName], this.#sitting.table);
  }

  /** @param {number} count How many marks the piece has so far. */
  prompt(count) {
    if (this.sort === "area") return "Tap round the terrain's foot, then press Finish.";
    if (this.sort === "wall") return "Tap along the wall's foot, then press Finish.";
    if ("diameter" in this.#size)
      return `Tap ${count ? "the opposite side of " : ""}the base's rim.`;
    return `${count ? "Now tap its" : "Tap a base's"} ${CORNERS[this.#chosen.corners[count]]} corner.`;
  }

  /**
   * The piece that these marks make. Its name is then used up.
   * @param {Mark[]} marks
   * @returns {MarkedPiece}
   */
  take(marks) {
    const { name, side, sizeName, corners, kind } = this.#chosen;
    this.#chosen.name = "";
    const stem = { base: side, area: kind || "terrain" }[this.sort] ?? "wall";
    const id = freeName(
      name || `${stem}-1`,
      this.#sitting.tracing.pieces.map((piece) => piece.id),
    );
    if (this.sort !== "base")
      return { id, kind: kind || undefined, closed: this.sort === "area", marks };
    const isPacks = ![OTHER, ROUND].includes(sizeName);
    return { id, side, size: this.#size, sizeName: isPacks ? sizeName : undefined, corners, marks };
  }

  /** @param {() => void} onNewSort */
  controls(onNewSort) {
    const sorts = segments("What to mark", SORTS, this.sort, (sort) => {
      this.sort = sort;
      onNewSort();
    });
    const name = textInput(this.#chosen.name, this.#sets("name"), {
      placeholder: "optional",
    });
    return [
      sorts,
      ...(this.sort === "base" ? this.#baseControls(name) : this.#terrainControls(name)),
    ];
  }

  /** @param {HTMLElement} name */
  #baseControls(name) {
    const { pack, table } = this.#sitting;
    const { side, sizeName, corners } = this.#chosen;
    const { length, width } = extentOf(this.#size);
    /** @type {[string, string][]} */
    const sizes = [
      ...spokenChoices(Object.keys(pack.bases)),
      [OTHER, "Other size"],
      [ROUND, "Round"],
    ];
    /** @param {number} which */
    const corner = (which) =>
      select(spokenChoices(CORNERS), CORNERS[corners[which]], (label) => {
        // Choosing the other mark's corner swaps the two.
        const chosen = CORNERS.indexOf(label);
        this.#sets("corners")(
          chosen === corners[1 - which] ? corners.toReversed() : corners.with(which, chosen),
        );
      });
    return [
      columns(
        field("Base size", select(sizes, sizeName, this.#sets("sizeName"))),
        field("Side", select(this.#sides, side, this.#sets("side"))),
      ),
      sizeName === ROUND && lengthField("Diameter", length, table, this.#sets("diameter")),
      sizeName === OTHER &&
        columns(
          lengthField("Length", length, table, this.#sets("length")),
          lengthField("Width", width, table, this.#sets("width")),
        ),
      "length" in this.#size &&
        columns(field("First corner", corner(0)), field("Second corner", corner(1))),
      field("Name", name),
    ];
  }

  /** @param {HTMLElement} name */
  #terrainControls(name) {
    /** @type {[string, string][]} */
    const kinds = [...spokenChoices(Object.keys(this.#sitting.pack.terrain)), ["", "Solid"]];
    const kind = select(kinds, this.#chosen.kind, this.#sets("kind"));
    return [columns(field("Kind", kind), field("Name", name))];
  }

  /** @type {(key: string) => (value: unknown) => void} The listener of a control. */
  #sets = (key) => (value) => {
    Object.assign(this.#chosen, { [key]: value });
    this.#sitting.changed();
  };
}
