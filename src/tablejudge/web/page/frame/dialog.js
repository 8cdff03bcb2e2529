// The one dialog, which shows whatever `state.dialog` holds.

import { closeDialog, state } from "../state/store.js";
import { allRead, iconButton } from "../ui/controls.js";
import { morph, part } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";
import { drawNotice } from "./messages.js";

/** @type {typeof state.dialog} */
let shown = null;
let warned = false;

/** The first try shows a field that could not be read, which would otherwise be lost unseen. */
function leave() {
  if (allRead(part("dialog")) || warned) closeDialog();
  warned = true;
}

export function drawDialog() {
  const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
  const wanted = state.dialog;
  const isNew = wanted !== shown;
  shown = wanted;
  if (isNew) {
    warned = false;
    dialog.close();
    part("dialog-content").replaceChildren();
  }
  if (!wanted) return;
  morph(part("dialog-title"), [wanted.title]);
  morph(part("dialog-close"), [iconButton(ICONS.close, "Close", leave)]);
  morph(part("dialog-content"), wanted.content());
  drawNotice(part("dialog-notice"), state.notice);
  if (!isNew) return;
  dialog.onclose = () => {
    if (!dialog.open) closeDialog();
  };
  dialog.onpointerdown = (event) => {
    if (event.target === dialog) leave();
  };
  dialog.showModal();
}
