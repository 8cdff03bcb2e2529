// The dialogs that pass a ruling on: as a link, and as a case.

import { makeLink } from "../files/link.js";
import { fileStem, saveCase } from "../files/saving.js";
import { attempt, closeDialog, openDialog, redraft, tell } from "../state/store.js";
import { actions, button, field, hint, textInput } from "../ui/controls.js";
import { el, part } from "../ui/dom.js";

export async function openLink() {
  const link = await makeLink();
  const copy = async () => {
    /** @type {HTMLInputElement} */ (part("link")).select();
    // Browsers hold the clipboard back from a page that a phone opened over the network.
    if (!navigator.clipboard) return tell("The link is selected: copy it from there.");
    await navigator.clipboard.writeText(link);
    return tell("Copied the link.");
  };
  openDialog("Share a link", () => [
    field("Link", el("input", { id: "link", type: "text", readonly: true, value: link })),
    hint(
      "It holds the table and the question, but no photo or map picture. " +
        "It opens for anyone who can reach this page's address.",
    ),
    actions(button("Copy the link", () => attempt(copy), { kind: "primary" })),
  ]);
}

export function openCase() {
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
    actions(button("Cancel", closeDialog), button("Save the case", save, { kind: "primary" })),
  ]);
}
