// What surrounds the board: the top bar and the tool buttons.

import { showTable, zoom } from "../board/camera.js";
import { openHelp } from "../dialogs/help.js";
import { openRules } from "../dialogs/rules.js";
import { openTableMenu } from "../dialogs/table.js";
import { traceTable } from "../files/tracing.js";
import { canRedo, canUndo, redo, undo } from "../state/history.js";
import { attempt, FIRST_EXAMPLE, state, update } from "../state/store.js";
import { presentTool, suitedTools, turnTo } from "../tools/tools.js";
import { button, iconButton } from "../ui/controls.js";
import { morph, part } from "../ui/dom.js";
import { ICONS } from "../ui/icons.js";

export function drawBars() {
  const title = state.table.title ?? state.file.name;
  morph(part("title"), [title]);
  if (!document.title.startsWith(`${title} ·`)) document.title = `${title} · tablejudge`;
  morph(part("menu"), [
    iconButton(ICONS.plus, "Zoom in", () => zoom(1.5)),
    iconButton(ICONS.minus, "Zoom out", () => zoom(1 / 1.5)),
    iconButton(ICONS.fit, "Show the whole table", showTable),
    iconButton(ICONS.undo, "Undo", undo, { disabled: !canUndo() }),
    iconButton(ICONS.redo, "Redo", redo, { disabled: !canRedo() }),
    iconButton(ICONS.table, "Table", openTableMenu),
    iconButton(ICONS.rules, "Rules", openRules),
    iconButton(ICONS.help, "Help", openHelp),
  ]);
  morph(part("from-photo"), [
    !state.past.length &&
      state.file.name.startsWith(FIRST_EXAMPLE) &&
      button("From a photo", () => attempt(traceTable), { kind: "primary" }),
  ]);
  drawTools();
}

function drawTools() {
  const present = presentTool();
  const open = state.more || Boolean(present.seldom);
  part("tools").classList.toggle("open", open);
  const buttons = suitedTools().map((tool) =>
    iconButton(tool.icon, tool.label, () => turnTo(tool), {
      kind: tool.seldom ? "seldom" : undefined,
      pressed: tool === present,
    }),
  );
  const more = iconButton(ICONS.more, "More", () => update({ more: !state.more }), {
    expanded: open,
  });
  morph(part("tools"), [...buttons, more]);
}
