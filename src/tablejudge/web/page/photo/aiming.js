// Fingers, mouse and keys on the stage: they aim a mark, swipe, or pan and zoom.

import { between, distance } from "../table/points.js";
import { MAGNIFICATION } from "./stage.js";

/** @import { Point } from "../types.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Mark } from "./draft.js" */

/** A tap is taken to miss by this many of the screen's pixels along each axis. */
const LIKELY_MISS = 1.25;
/** The ends of a swipe miss by so many times as much. */
const SLOPPY = 3;
/** A press that goes so many of the screen's pixels is a drag, unless it was held so long first. */
const DRAG = { pixels: 10, milliseconds: 300 };
/** In the photo's pixels: no zoom shows a corner more sharply. */
const LEAST_MISS = 0.7;
/** A tap this soon after another, and this near on the screen, is the rest of a double tap. */
const DOUBLE_TAP = { milliseconds: 350, pixels: 5 };
/** A press this long, in milliseconds, was aimed through the magnifier. */
const CAREFUL_PRESS = 400;
/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const ZOOM_KEYS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

export class Aiming {
  /** @type {(mark: Mark) => void} */
  onMark = () => {};
  /** @type {((ends: Mark[]) => void) | null} Without it, a drag pans a photo that is zoomed in. */
  onSwipe = null;
  #stage;
  /** @type {Map<number, PointerEvent>} Each pressed pointer's latest event. */
  #pointers = new Map();
  /** @type {PointerEvent | null} The start of the press that is aiming a mark. */
  #aiming = null;
  /** Whether that press may yet turn out to be a drag. */
  #mayDrag = false;
  /** @type {PointerEvent | null} The end of the last press. */
  #lifted = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    const { canvas } = stage;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", (event) => this.#release(event));
    canvas.addEventListener("pointerleave", () => this.#aimAt(null));
    canvas.addEventListener("blur", () => this.#aimAt(null));
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    // Or Chromium takes a quick slide for a fling, and spends the next tap on stopping it.
    canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    // A field that is being typed in takes its value now, before the mark is made.
    this.#stage.canvas.focus({ preventScroll: true });
    this.#stage.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, event);
    const aims = this.#pointers.size === 1 && event.button === 0 && !event.shiftKey;
    this.#aiming = aims ? event : null;
    this.#mayDrag = aims && (this.onSwipe !== null || this.#stage.isZoomed);
    this.#stage.swipe = null;
    this.#aimAt(aims ? this.#stage.under(event) : null);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const stage = this.#stage;
    const before = this.#pointers.get(event.pointerId);
    if (!before) {
      this.#aimAt(stage.under(event));
      return;
    }
    this.#pointers.set(event.pointerId, event);
    const start = this.#aiming;
    const isDrag = start !== null && this.#mayDrag && this.#isDrag(start, event);
    if (isDrag) {
      this.#aiming = null;
      this.#aimAt(null);
      if (this.onSwipe) stage.swipe = [stage.under(start)];
    }
    const last = isDrag ? start : before;
    const [across, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (stage.swipe) {
      stage.swipe = [stage.swipe[0], stage.under(event)];
      stage.redraw();
      return;
    }
    if (this.#aiming) {
      this.#nudgeAim([across, down], 1 / MAGNIFICATION);
      return;
    }
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (!other) {
      stage.pan([across, down]);
      return;
    }
    const [still, from, to] = [other, before, event].map((pointer) => stage.under(pointer));
    stage.zoom(distance(still, to) / distance(still, from) || 1, between(still, from, 0.5));
    stage.pan([across / 2, down / 2]);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#pointers.delete(event.pointerId);
    const [{ swipe }, isLifted] = [this.#stage, event.type === "pointerup"];
    if (swipe && isLifted) this.onSwipe?.(swipe.map((end) => this.#markAt(end, 1 / SLOPPY)));
    else if (this.#aiming && isLifted && !this.#isRepeat(event)) {
      const isCareful = event.timeStamp - this.#aiming.timeStamp > CAREFUL_PRESS;
      this.#mark(isCareful ? MAGNIFICATION : 1);
    }
    [this.#lifted, this.#aiming, this.#stage.swipe] = [event, null, null];
    this.#aimAt(null);
  }

  /** @type {(start: PointerEvent, now: PointerEvent) => boolean} */
  #isDrag(start, now) {
    if (!this.onSwipe && now.timeStamp - start.timeStamp > DRAG.milliseconds) this.#mayDrag = false;
    return this.#mayDrag && distance([start.x, start.y], [now.x, now.y]) > DRAG.pixels;
  }

  /** @param {PointerEvent} event */
  #isRepeat({ timeStamp, x, y }) {
    const last = this.#lifted;
    if (!last || timeStamp - last.timeStamp > DOUBLE_TAP.milliseconds) return false;
    return distance([x, y], [last.x, last.y]) < DOUBLE_TAP.pixels;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const stage = this.#stage;
    const [arrow, zoom] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (arrow) {
      this.#nudgeAim(arrow, event.shiftKey ? 20 : 1);
      stage.reveal(stage.aim ?? stage.centre);
    } else if (zoom) stage.zoom(zoom, stage.aim ?? stage.centre);
    else if (event.key === "Enter" || event.key === " ") this.#mark(MAGNIFICATION);
    else return;
    event.preventDefault();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.#stage.zoom(Math.exp(-pixels / 400), this.#stage.under(event));
  }

  /**
   * @param {Point} by
   * @param {number} speed Screen pixels for each of `by`.
   */
  #nudgeAim([across, down], speed) {
    const { aim, centre, scale } = this.#stage;
    const [x, y] = aim ?? centre;
    this.#aimAt([x + (across * speed) / scale, y + (down * speed) / scale]);
  }

  /** @param {Point | null} at */
  #aimAt(at) {
    this.#stage.aim = at;
    this.#stage.redraw();
  }

  /** @param {number} magnified How much larger than on the stage the player saw the spot. */
  #mark(magnified) {
    if (this.#stage.aim) this.onMark(this.#markAt(this.#stage.aim, magnified));
  }

  /** @type {(at: Point, magnified: number) => Mark} */
  #markAt(at, magnified) {
    const miss = Math.max(LEAST_MISS, LIKELY_MISS / (this.#stage.scale * magnified));
    return [...at, miss].map((pixels) => Number(pixels.toFixed(2)));
  }
}
