// One photo being traced: its drafts, which undo goes back through, and the referee's fit.

import { server } from "../referee/server.js";
import { keepPhotoRecord, signatureOf } from "./album.js";
import { isMarked, requestFor } from "./draft.js";

/** @import { Base, Point, Table } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { PhotoRecord } from "./album.js" */
/** @import { Draft, Mark } from "./draft.js" */

/**
 * @typedef {object} Fit
 * @property {Table} table
 * @property {Record<string, Fitted | undefined>} pieces
 * @property {string[][]} near Pairs that may really touch.
 * @property {Point[][]} mesh The photo's pixels at a grid over the table, bottom row first.
 */

/**
 * @typedef {object} Fitted
 * @property {Point[]} outline In the photo's pixels. A base's starts with its front edge.
 * @property {{base: Base | string, corners: number[]}[]} [guesses] Likeliest first.
 * @property {boolean} [ambiguous]
 * @property {boolean} [misfit]
 */

/**
 * @typedef {object} Step
 * @property {string} prompt What to do on the photo.
 * @property {Child[]} panel
 * @property {boolean} isDone
 * @property {(mark: Mark, reach: number) => void} onMark A finger covers `reach` of the photo's pixels.
 */

const MOST_DRAFTS = 200;

export class Tracing {
  /** @type {Fit | null} The last that the referee made. */
  fit = null;
  /** Why it could make none of the present draft. */
  problem = "";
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
    this.#setDrafts([...this.#record.drafts, draft].slice(-MOST_DRAFTS));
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
    this.#keep({ id, drafts: [], tables: [...tables, signatureOf(table)] });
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
    if (reply instanceof Error) this.#refuse(reply.message);
    else this.fit = reply;
    this.#onChange();
  }

  /** @param {string} problem With no piece to blame, it is the rectangle's. */
  #refuse(problem) {
    this.problem = problem;
    if (this.draft.pieces.some(isMarked)) return;
    this.fit = null;
    this.#setDrafts(this.#record.drafts.with(-1, { ...this.draft, step: "corners", view: null }));
  }
}
