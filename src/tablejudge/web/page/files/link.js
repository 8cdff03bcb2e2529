// A link that carries the position and the question. They ride after the `#`, compressed.

import { server } from "../referee/server.js";
import { readChoice } from "../state/choice.js";
import { migrateSlack } from "../state/migrations.js";
import { state, tell, USUAL_SLACK } from "../state/store.js";
import { adopt, WAY_BACK } from "./adopting.js";
import { fromBase64, toBase64 } from "./bytes.js";

const PREFIX = "#position=";
const MOST_BYTES = 5_000_000;

export async function makeLink() {
  const { table, choice, tool, slack } = state;
  const text = new Blob([JSON.stringify({ table, choice, tool, slack })]);
  const packed = text.stream().pipeThrough(new CompressionStream("deflate"));
  const letters = await toBase64(await new Response(packed).blob());
  const urlSafe = letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(PREFIX + urlSafe, location.href).href;
}

export const cameByLink = () => location.hash.startsWith(PREFIX);

export async function followLink() {
  const letters = location.hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  // Left in the address, it would undo the player's changes at every reload.
  history.replaceState(null, "", location.pathname);
  const { table, choice, tool, slack } = await unpack(letters).catch(() => {
    throw new Error("This link is damaged, cut short or too large. Ask for it again.");
  });
  const usable = Number.isFinite(slack?.mm) && slack.mm >= 0;
  const replacesWork = !state.invited || state.past.length > 0;
  const checked = await server.table(table);
  const shared = migrateSlack(checked, usable ? slack : USUAL_SLACK);
  await adopt(
    { name: "shared-table", table: shared.table },
    { choice: readChoice(choice ?? {}), tool: String(tool), slack: shared.slack },
  );
  if (replacesWork) tell("Opened the table in the link.", [WAY_BACK]);
}

/** @type {(letters: string) => Promise<Record<string, any>>} */
async function unpack(letters) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError("too large");
      output.enqueue(chunk);
    },
  });
  const unpacked = fromBase64(letters).stream().pipeThrough(new DecompressionStream("deflate"));
  return { ...(await new Response(unpacked.pipeThrough(limit)).json()) };
}
