// Share: a link, a QR code, a picture, the report or a file.

import { makeLink } from "../files/link.js";
import { fileStem, handOver, presentQuestion, saveCase, saveGame } from "../files/saving.js";
import { savePicture, saveTable } from "../files/saving.js";
import { server } from "../referee/server.js";
import { attempt, closeDialog, openDialog, redraft, state, tell } from "../state/store.js";
import { actions, button, entry, field, hint, list, section, textInput } from "../ui/controls.js";
import { el, part, svg } from "../ui/dom.js";
import { counted } from "../ui/words.js";

export function openShare() {
  /** @type {(title: string, note: string, job: () => Promise<unknown>) => HTMLElement} */
  const way = (title, note, job) => entry(title, note, () => attempt(job));
  openDialog("Share", () => [
    list(
      "Ways to share",
      way("Link", "The game and the question, without its photo", openLink),
      way("QR code", "This position, for the phone across the table", openCode),
      way("Picture", "The ruling on show", () => savePicture("png")),
      state.game.actions.length > 0 && way("Battle report", "A page with every move", saveReport),
      way("File", "The whole game, as Save gives it", saveGame),
    ),
    section(
      "For judges and rules writers",
      el(
        "div",
        { class: "tiles" },
        button("Only the table", () => attempt(saveTable)),
        button("A case", openCase, { disabled: !presentQuestion() }),
        button("SVG picture", () => attempt(() => savePicture("svg"))),
      ),
    ),
  ]);
}

async function openLink() {
  const url = await makeLink();
  const copy = async () => {
    /** @type {HTMLInputElement} */ (part("link")).select();
    // Browsers hold the clipboard back from a page that a phone opened over the network.
    if (!navigator.clipboard) return tell("The link is selected: copy it from there.");
    await navigator.clipboard.writeText(url);
    return tell("Copied the link.");
  };
  const send = () => navigator.share({ url }).then(closeDialog, () => {});
  openDialog("Share a link", () => [
    field("Link", el("input", { id: "link", type: "text", readonly: true, value: url })),
    hint("It opens for anyone who can reach this page's address."),
    actions(
      button("Copy the link", () => attempt(copy)),
      "share" in navigator && button("Send it", send, { kind: "primary" }),
    ),
  ]);
}

async function openCode() {
  const { rows } = await server.qr(await makeLink(true));
  const dark = rows.flatMap((row, y) => row.map((is, x) => (is ? `M${x} ${y}h1v1h-1z` : "")));
  const frame = {
    class: "code",
    viewBox: `0 0 ${rows.length} ${rows.length}`,
    role: "img",
    "aria-label": "QR code",
  };
  openDialog("QR code", () => [
    svg("svg", frame, svg("path", { d: dark.join("") })),
    hint("It holds the position and the question, but not the moves that led there."),
  ]);
}

function openCase() {
  const draft = { name: "", why: "" };
  const save = () => attempt(() => saveCase(draft.name || fileStem(), draft.why));
  openDialog("Save as a case", () => [
    hint("A case is this table, question and ruling in a file that “tablejudge check” can test."),
    field(
      "Name",
      textInput(draft.name, (name) => redraft(draft, { name }), { placeholder: fileStem() }),
    ),
    field(
      "Why it is so",
      textInput(draft.why, (why) => redraft(draft, { why }), {
        placeholder: "The referee's reason",
      }),
    ),
    actions(button("Save the case", save, { kind: "primary" })),
  ]);
}

async function saveReport() {
  const { game } = state;
  const job = { share: /** @type {number | undefined} */ (undefined) };
  const aborter = new AbortController();
  const stop = () => {
    aborter.abort();
    closeDialog();
  };
  openDialog("Battle report", () => [
    el("p", {}, `Drawing ${counted(game.actions.length, "action")}…`),
    el("progress", { value: job.share, "aria-label": "Progress" }),
    actions(button("Stop", stop)),
  ]);
  const { dialog } = state;
  const onProgress = (/** @type {number} */ share) => redraft(job, { share });
  try {
    await handOver(
      await server.report(game, { signal: aborter.signal, onProgress }),
      "-report.html",
    );
  } catch (error) {
    if (state.dialog === dialog) closeDialog();
    if (!aborter.signal.aborted) throw error;
  }
}
