// The last step: see the straightened table, close the near-contacts, and hand it to the page.

import { piecesOf } from "../table/pieces.js";
import { boxAround, distance, middleOf, minus, plus } from "../table/points.js";
import { sizeInMm } from "../table/units.js";
import { button, checkbox, hint, section } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { estimateAccuracy } from "./accuracy.js";
import { findNearContacts, snapShut } from "./contacts.js";
import { drawPiece } from "./drawing.js";
import { sayMm } from "./lengths.js";
import { straighten, toBlob } from "./picture.js";
import { layOut, place, shifted } from "./placing.js";
import { mapToPhoto } from "./reference.js";
import { isBase } from "./tracing.js";

/** @import { Box, Model, Point, Terrain } from "../types.js" */
/** @import { NearContact } from "./contacts.js" */
/** @import { Placed } from "./placing.js" */
/** @import { Sitting, Step } from "./tracing.js" */

/**
 * What the page is given, all in millimetres.
 * @typedef {object} Traced
 * @property {Point} size
 * @property {Model[]} models
 * @property {Terrain[]} terrain
 * @property {{picture: Blob, box: Box}} underlay
 * @property {number} slack
 * @property {boolean} replace Whether these pieces take the place of the table's own.
 */

/** Millimetres. Beyond this error, most rulings worth asking for are too close to call. */
const POOR = 20;

/** @type {(sitting: Sitting) => Step} */
export function checkStep({ tracing, table, changed }) {
  const { photo, reference, pieces } = tracing;
  const unplaced = place(reference, pieces);
  const { size, origin } = layOut(reference, unplaced, sizeInMm(table));
  const traced = unplaced.map((one) => shifted(one, origin));
  const corner = minus([0, 0], origin);
  const picture = straighten(photo, mapToPhoto(reference), [...corner, ...plus(corner, size)]);
  const accuracy = estimateAccuracy(tracing);
  const suspects = pieces.filter((_, number) => accuracy.suspect[number]).map(({ id }) => id);
  const leastSure = pieces[accuracy.errors.indexOf(Math.max(...accuracy.errors))];
  const offers = findNearContacts(traced, accuracy.errors);
  /** @type {NearContact[]} */
  let accepted = [];
  let snapped = traced;
  let problem = "";
  let replace = true;

  /** @param {NearContact[]} contacts */
  function accept(contacts) {
    const shut = snapShut(traced, contacts);
    problem = shut ? "" : "These cannot all touch at once. Leave one out, or adjust the marks.";
    if (shut) [accepted, snapped] = [contacts, shut];
    changed();
  }

  /** A snapped piece may have been moved away from where it really is. */
  function slack() {
    const moves = snapped.map((one, n) => distance(one.points[0], traced[n].points[0]));
    return Math.min(accuracy.slack + Math.max(...moves), Math.min(...size));
  }

  /** @param {NearContact} offer */
  function offered(offer) {
    const { mover, other, gap } = offer;
    const state = gap < 0 ? `overlap ${sayMm(-gap, table)}` : `${sayMm(gap, table)} apart`;
    return checkbox(
      `${pieces[other].id} touches ${pieces[mover].id} (${state})`,
      accepted.includes(offer),
      (isOn) => accept(offers.filter((one) => (one === offer ? isOn : accepted.includes(one)))),
    );
  }

  const panel = () => [
    el("p", { class: "photo-error" }, "Accurate to ", el("b", {}, sayMm(slack(), table))),
    hint(
      `That is for ${leastSure.id}, the least sure piece. A ruling that such a shift would change says “too close to call”.`,
    ),
    suspects.length > 0 &&
      el(
        "p",
        { class: "problem" },
        `Marks that do not fit the base's size: ${suspects.join(", ")}.`,
      ),
    slack() > POOR &&
      el(
        "p",
        { class: "problem" },
        "That is rough. Go back and zoom in to place the marks again, or mark corners that are further apart.",
      ),
    reference.kind !== "mat" && hint("The table's edges are a guess, since they were not marked."),
    offers.length > 0 &&
      section(
        "Do these touch on the real table?",
        ...offers.map(offered),
        offers.length > 1 && button("Snap all shut", () => accept(offers)),
        problem && el("p", { class: "problem", role: "alert" }, problem),
      ),
    piecesOf(table).length > 0 &&
      section(
        "The pieces already on the table",
        checkbox("Keep them too", !replace, (keep) => {
          replace = !keep;
        }),
      ),
  ];

  return {
    title: "Check the table",
    isDone: () => true,
    picture,
    drawing(pen, toScreen) {
      const scale = picture.width / size[0];
      for (const one of snapped)
        drawPiece(pen, one, ([x, y]) => toScreen([x * scale, (size[1] - y) * scale]));
    },
    prompt: () => "The photo, straightened. Each outline should sit on its piece.",
    panel,
    result: async () => ({
      size,
      models: snapped.flatMap(asModel),
      terrain: snapped.flatMap(asTerrain),
      underlay: { picture: await toBlob(picture), box: [0, 0, ...size] },
      slack: slack(),
      replace,
    }),
  };
}

/** @type {(placed: Placed) => Model[]} */
function asModel({ piece, points, facing }) {
  if (!isBase(piece)) return [];
  const { id, side, size, sizeName } = piece;
  return [{ id, side, base: sizeName ?? size, at: middleOf(boxAround(points)), facing }];
}

/** @type {(placed: Placed) => Terrain[]} */
function asTerrain({ piece, points }) {
  if (isBase(piece)) return [];
  const { id, kind, closed } = piece;
  return [{ id, ...(kind && { kind }), [closed ? "polygon" : "line"]: points }];
}
