// What surrounds the board and floats over it: the top bar, messages, and the one dialog.

import { showTable, zoom } from "../board/camera.js";
import { lessonCard } from "../dialogs/help.js";
import { openMenu } from "../dialogs/games.js";
import { openTurn } from "../dialogs/turn.js";
import { openPhoto } from "../dialogs/photo.js";
import { isOfflineSite } from "../referee/transport.js";
import { isUnable, UNABLE } from "../runtime/client.js";
import { canRedo, canUndo, redo, undo } from "../state/playing.js";
import { closeDialog, state, update } from "../state/store.js";
import * as byHand from "../tools/by-hand.js";
import { standing } from "../tools/verdicts.js";
import { allRead, iconButton } from "../ui/controls.js";
import { el, morph, part } from "../ui/dom.js";
import { icon, ICONS } from "../ui/icons.js";

const NOTICE_MS = 5000;
const STOPPED = isOfflineSite
  ? "The referee could not be fetched. Find a signal, and this page will carry on."
  : "The referee has stopped. Run “tablejudge serve” again, and this page will carry on.";

export function drawBars() {
  const title = `${state.table.title ?? state.file.name} · tablejudge`;
  if (document.title !== title) document.title = title;
  morph(part("menu"), [
    iconButton(ICONS.menu, "Menu", openMenu),
    turnButton(),
    iconButton(ICONS.undo, "Undo", undo, { disabled: !canUndo(), repeats: true }),
    iconButton(ICONS.redo, "Redo", redo, { disabled: !canRedo(), repeats: true }),
    iconButton(ICONS.camera, "From a photo", () => openPhoto()),
  ]);
  const pressed = byHand.isOn();
  const disabled = byHand.isForced() || state.question.ask === "replay";
  part("stage").classList.toggle("by-hand", pressed);
  morph(part("on-board"), [
    iconButton(ICONS.hand, "Placing by hand", () => update({ byHand: !pressed }), {
      pressed,
      disabled,
    }),
    iconButton(ICONS.minus, "Zoom out", () => zoom(1 / 1.5), { repeats: true }),
    iconButton(ICONS.plus, "Zoom in", () => zoom(1.5), { repeats: true }),
    iconButton(ICONS.fit, "Show the whole table", showTable),
  ]);
}

function turnButton() {
  const { turn = 1, wind } = state.table;
  const { ruling, waiting } = standing();
  const next = wind === undefined ? `${waiting.length} to move` : `${waiting[0]} is next`;
  const disabled = state.question.ask === "replay";
  return el(
    "button",
    { type: "button", id: "turn", disabled, onclick: openTurn },
    wind !== undefined && icon(ICONS.wind, wind),
    el(
      "span",
      {},
      el("b", {}, `Turn ${turn}`),
      " ",
      el(
        "small",
        {},
        ruling.answer && state.table.models?.[0] && (waiting.length ? next : "all have moved"),
      ),
    ),
  );
}

/** @type {typeof state.notice} */
let timed = null;

export function drawMessages() {
  const stopped = {
    text: `${isUnable ? UNABLE : STOPPED} Your game is kept.`,
    details: [],
    problem: true,
  };
  morph(part("stopped"), [state.stopped && noticeCard(stopped)]);
  morph(part("notice"), [!state.dialog && state.notice && noticeCard(state.notice)]);
  morph(part("lesson"), [lessonCard()]);
}

/** @param {NonNullable<typeof state.notice>} notice Good news goes by itself, and lets taps through. */
function noticeCard(notice) {
  const { text, details, problem } = notice;
  const dismiss = () => state.notice === notice && update({ notice: null });
  const stays = problem || details.length > 0;
  if (timed !== notice && !stays) setTimeout(dismiss, NOTICE_MS);
  if (!stays) timed = notice;
  const list = details.length > 0 && el("ul", {}, ...details.map((line) => el("li", {}, line)));
  return el(
    "div",
    { class: problem ? "notice problem" : "notice", role: problem ? "alert" : "status" },
    el("div", {}, el("p", {}, text), list),
    stays && notice === state.notice && iconButton(ICONS.close, "Dismiss", dismiss),
  );
}

/** @type {typeof state.dialog} */
let shownDialog = null;
let warned = false;

/** The first try shows a field that could not be read, which would otherwise be lost unseen. */
function leave() {
  if (allRead(part("dialog")) || warned) closeDialog();
  warned = true;
}

export function drawDialog() {
  const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
  const wanted = state.dialog;
  const isNew = wanted !== shownDialog;
  shownDialog = wanted;
  if (isNew) {
    warned = false;
    dialog.close();
    dialog.replaceChildren();
  }
  if (!wanted) return;
  morph(dialog, [
    el(
      "header",
      {},
      el("h2", { id: "dialog-title" }, wanted.title),
      iconButton(ICONS.close, "Close", leave),
    ),
    state.notice && noticeCard(state.notice),
    el("div", { class: "stack" }, ...wanted.content()),
  ]);
  if (!isNew) return;
  dialog.onclose = () => {
    if (!dialog.open) closeDialog();
  };
  dialog.onclick = (event) => {
    if (event.target === dialog) leave();
  };
  dialog.showModal();
}
