// What the page says unasked: an invitation to drag, a notice, and that the server has stopped.

import { toScreen } from "../board/camera.js";
import { isOfflineSite } from "../referee/transport.js";
import { state, update } from "../state/store.js";
import { boxOfPieces, findModel } from "../table/pieces.js";
import { iconButton } from "../ui/controls.js";
import { el, morph, part } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";

const NOTICE_MS = 5000;
const WHY_STOPPED = isOfflineSite
  ? "The referee could not be fetched. Find a signal, and this page will carry on."
  : "The referee has stopped. Run “tablejudge serve” again, and this page will carry on.";

/** @type {typeof state.notice} */
let timed = null;

export function drawMessages() {
  part("stopped").hidden = !state.stopped;
  morph(part("stopped"), [state.stopped && `${WHY_STOPPED} Your table is kept.`]);
  drawInvitation();
  // A folded panel grows with a notice, which would shift the ground under a drag.
  if (!state.dragging) drawNotice(part("notice"), state.dialog ? null : state.notice);
}

function drawInvitation() {
  const target = state.invited && findModel(state.table, state.choice.target);
  const bubble = part("invitation");
  bubble.hidden = !target;
  if (!target) return;
  const [left, , right, top] = boxOfPieces([target], state.pack);
  const [x, y] = toScreen([(left + right) / 2, top]);
  Object.assign(bubble.style, { left: `${x}px`, top: `${y}px` });
}

/**
 * Good news goes by itself. A problem, or a list to read, stays until the player moves on.
 * @param {HTMLElement} place
 * @param {typeof state.notice} notice
 */
export function drawNotice(place, notice) {
  if (!notice) return morph(place, []);
  const { text, details, problem } = notice;
  const dismiss = () => state.notice === notice && update({ notice: null });
  if (timed !== notice && !problem && !details.length) setTimeout(dismiss, NOTICE_MS);
  timed = notice;
  const list = details.length > 0 && el("ul", {}, ...details.map((line) => el("li", {}, line)));
  return morph(place, [
    el(
      "div",
      { class: problem ? "notice problem" : "notice", role: problem ? "alert" : "status" },
      el("div", {}, el("p", {}, text), list),
      iconButton(ICONS.close, "Dismiss", dismiss),
    ),
  ]);
}
