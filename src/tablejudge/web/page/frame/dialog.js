// The one dialog, which shows whatever `state.dialog` holds.

import { closeDialog, state } from "../state/store.js";
import { iconButton } from "../ui/controls.js";
import { morph, part } from "../ui/dom.js";
import { drawNotice } from "./messages.js";

/** @type {typeof state.dialog} */
let shown = null;

export function drawDialog() {
  const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
  const wanted = state.dialog;
  const isNew = wanted !== shown;
  shown = wanted;
  if (isNew) {
    dialog.close();
    part("dialog-content").replaceChildren();
  }
  if (!wanted) return;
  morph(part("dialog-title"), [wanted.title]);
  morph(part("dialog-close"), [iconButton("close", "Close", closeDialog)]);
  morph(part("dialog-content"), wanted.content());
  drawNotice(part("dialog-notice"), state.notice);
  if (!isNew) return;
  dialog.onclose = () => {
    if (!dialog.open) closeDialog();
  };
  dialog.onpointerdown = (event) => {
    if (event.target === dialog) closeDialog();
  };
  dialog.showModal();
}
