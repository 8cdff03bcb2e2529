// Mouse, pen and fingers on the board: taps, drags, panning and pinching.

import { beginDrag, cancelDrag, endDrag } from "../state/playing.js";
import { shown, state } from "../state/store.js";
import { between, distance, minus } from "../table/points.js";
import { part } from "../ui/dom.js";
import { pan, zoom } from "./camera.js";
import { pressAt, tappedHandle } from "./picking.js";

/** @import { Point } from "../types.js" */
/** @import { Drag, Press, Scene } from "../tools/scene.js" */

/** A press that moves less than this is a tap. */
const TAP_PX = { touch: 8, mouse: 3 };

/** The focus ring and the hint about keys are for those who come by keyboard. */
const QUIETLY = { preventScroll: true, focusVisible: false };

/** @type {Map<number, Point>} */
const pointers = new Map();
/** @type {{press: Press, pixel: Point} | null} A press that may yet be a tap. */
let undecided = null;
/** @type {Drag | undefined} */
let drag;

export function listenToPointers() {
  const board = part("board");
  board.addEventListener("pointerdown", (event) => {
    // Taking the focus first makes a half-typed field count before the press does.
    board.focus(QUIETLY);
    board.setPointerCapture(event.pointerId);
    press(event, shown.scene);
  });
  board.addEventListener("pointermove", (event) => {
    if (pointers.has(event.pointerId)) move(event, shown.scene);
    else hover(event, shown.scene);
  });
  // Chromium holds moves back until the next frame. Told sooner, the referee can answer by then.
  board.addEventListener("pointerrawupdate", (event) => {
    const idle = shown.scene.verdict.ruling?.fresh;
    if (drag && idle && event instanceof PointerEvent && pointers.has(event.pointerId))
      move(event, shown.scene);
  });
  board.addEventListener("pointerup", (event) => release(event, shown.scene));
  board.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    abandon();
  });
  // Or Chromium takes a quick swipe for a fling, and spends the next tap on stopping it.
  board.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  board.addEventListener("wheel", wheel, { passive: false });
  board.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @type {(event: MouseEvent) => Point} */
function pixelOf(event) {
  const { left, top } = part("board").getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @type {(event: PointerEvent, scene: Scene) => void} */
function press(event, scene) {
  const pixel = pixelOf(event);
  pointers.set(event.pointerId, pixel);
  if (pointers.size > 1) abandon();
  else if (event.button === 0) undecided = { press: pressAt(event, pixel, scene), pixel };
}

/** @type {(event: PointerEvent, scene: Scene) => void} */
function move(event, scene) {
  const pixel = pixelOf(event);
  if (undecided) {
    const slop = event.pointerType === "touch" ? TAP_PX.touch : TAP_PX.mouse;
    if (distance(pixel, undecided.pixel) < slop) return;
    const first = undecided.press;
    undecided = null;
    const before = { question: state.question, selected: state.selected };
    drag = first.handle?.grab?.(first) ?? scene.grab?.(first);
    if (drag) beginDrag(before);
  }
  const last = pointers.get(event.pointerId) ?? pixel;
  pointers.set(event.pointerId, pixel);
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  if (other) pinch(other, last, pixel);
  else if (!drag) pan(minus(pixel, last));
  // Escape ends a drag while the button is still down.
  else if (state.dragging && distance(pixel, last) > 0) drag(pressAt(event, pixel, scene));
}

/** @type {(still: Point, from: Point, to: Point) => void} */
function pinch(still, from, to) {
  const middle = between(still, to, 0.5);
  pan(minus(middle, between(still, from, 0.5)));
  zoom(Math.max(distance(still, to), 1) / Math.max(distance(still, from), 1), middle);
}

/** @type {(event: PointerEvent, scene: Scene) => void} */
function release(event, scene) {
  pointers.delete(event.pointerId);
  if (drag && state.dragging) drag.end?.();
  if (drag) endDrag();
  // The second tap of a double one has been cancelled.
  else if (undecided && !event.defaultPrevented)
    (tappedHandle(undecided.press)?.tap ?? scene.tap)?.(undecided.press);
  [drag, undecided] = [undefined, null];
}

function abandon() {
  if (drag) cancelDrag();
  [drag, undecided] = [undefined, null];
}

/** @type {(event: PointerEvent, scene: Scene) => void} */
function hover(event, scene) {
  const { model, handle } = pressAt(event, pixelOf(event), scene);
  part("board").classList.toggle("over-piece", Boolean(model ?? handle));
}

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  const scrolled =
    event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
  // A trackpad's pinch comes as small turns of the wheel with Ctrl held.
  zoom(Math.exp(-scrolled / (event.ctrlKey ? 100 : 500)), pixelOf(event));
}
