// One photo being traced: its drafts, which undo goes back through, and the referee's fit.

import { server } from "../referee/server.js";
import { keepPhotoRecord, signaturesOf } from "./album.js";
import { requestFor } from "./draft.js";

/** @import { Box, Point, Table } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { PhotoRecord } from "./album.js" */
/** @import { Draft, Mark } from "./draft.js" */

/**
 * @typedef {object} Fit
 * @property {Table} table
 * @property {Record<string, Fitted | undefined>} pieces
 * @property {string[][]} near Pairs that may really touch.
 * @property {Point[]} path
 * @property {string | null} doubt It is about the mat's size.
 * @property {Box} box This part of the table is worth showing, in millimetres.
 * @property {Point[][]} mesh The photo's pixels at a grid over that box, bottom row first.
 */

/** @typedef {{corners: number[], outline: Point[]}} Way A base may lie so on its marks. */

/**
 * @typedef {object} Fitted
 * @property {Point[]} outline In the photo's pixels. A base's starts with its front edge.
 * @property {Way[]} [ways] There are none unless the marks leave it open.
 * @property {string | null} [doubt]
 */

/**
 * @typedef {object} Step
 * @property {string} prompt What to do on the photo.
 * @property {Child[]} panel
 * @property {{label: string, act?: () => unknown}} [main] It needs an `act` to work.
 * @property {(mark: Mark, reach: number) => void} [onMark] A finger covers `reach` of the photo's pixels.
 * @property {(ends: Mark[]) => void} [onSwipe]
 * @property {Box} [view] The part of the photo to show, if not all.
 * @property {boolean} [isForm] Its panel needs the room more than the photo does.
 * @property {Mark[]} [rings] These are drawn in place of all else.
 * @property {Way[]} [ways] So are these.
 */

const MOST_DRAFTS = 200;

export class Tracing {
  /** @type {Fit | null} The last that the referee made. */
  fit = null;
  /** Why it could make none of the present draft. */
  problem = "";
  /** @type {number[]} The next draft takes these over. */
  misses = [];
  isBusy = false;
  isKept = true;
  #record;
  #onChange;
  #asked = "";
  #fitting = Promise.resolve();

  /**
   * @param {PhotoRecord} record
   * @param {() => void} onChange
   */
  constructor(record, onChange) {
    this.#record = record;
    this.#onChange = onChange;
    this.#refit();
  }

  get draft() {
    return this.#record.drafts[this.#record.drafts.length - 1];
  }

  get canUndo() {
    return this.#record.drafts.length > 1;
  }

  /** @param {Draft} draft */
  act(draft) {
    const misses = [...(draft.misses ?? []), ...this.misses.splice(0)];
    this.#setDrafts([...this.#record.drafts, { ...draft, misses }].slice(-MOST_DRAFTS));
  }

  undo() {
    if (this.canUndo) this.#setDrafts(this.#record.drafts.slice(0, -1));
  }

  /** @returns {Promise<Fit | null>} That of the present draft, if it has one. */
  async fitted() {
    if (this.problem) this.#asked = ""; // The referee may only have been away.
    this.#refit();
    while (this.isBusy) await this.#fitting;
    return this.problem ? null : this.fit;
  }

  /** @returns {Promise<Fit>} With its mesh. */
  finalFit() {
    return server.trace({ ...requestFor(this.draft), mesh: true });
  }

  /** @param {Table} table What the drafts came to. */
  retire(table) {
    const { id, tables } = this.#record;
    this.#keep({ id, drafts: [], tables: [...new Set([...tables, ...signaturesOf(table)])] });
  }

  /** @param {Draft[]} drafts */
  #setDrafts(drafts) {
    this.#record = { ...this.#record, drafts };
    this.#keep(this.#record);
    this.#refit();
    this.#onChange();
  }

  /** @param {PhotoRecord} record */
  #keep(record) {
    keepPhotoRecord(record).catch(() => (this.isKept = false));
  }

  #refit() {
    const request = requestFor(this.draft);
    const asked = JSON.stringify(request);
    if (asked === this.#asked) return;
    [this.#asked, this.isBusy, this.problem] = [asked, request !== null, ""];
    if (request) this.#fitting = this.#ask(request, asked);
    else this.fit = null;
  }

  /** @type {(request: object, asked: string) => Promise<void>} */
  async #ask(request, asked) {
    const reply = await server.trace(request).catch((/** @type {Error} */ error) => error);
    if (asked !== this.#asked) return;
    this.isBusy = false;
    if (reply instanceof Error) this.problem = reply.message;
    else this.fit = reply;
    this.#onChange();
  }
}
