// A link that carries the game and the question on show. They ride after the `#`, compressed.

import { server } from "../referee/server.js";
import { migrateLink } from "../state/migrations.js";
import { adopt, WAY_BACK } from "../state/playing.js";
import { state, tell } from "../state/store.js";
import { fromBase64, toBase64 } from "./bytes.js";

const PREFIX = "#position=";
const MOST_BYTES = 5_000_000;

/** @param {boolean} [isBrief] A brief link starts its game at the position on show. */
export async function makeLink(isBrief) {
  const { table, question, slack } = state;
  const game = isBrief ? { start: table, actions: [] } : state.game;
  const asked = isBrief && question.ask === "replay" ? { ask: "status" } : question;
  const text = new Blob([JSON.stringify({ ...game, view: { question: asked, slack } })]);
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
  const { start, actions, view } = await unpack(letters)
    .then((link) => (link.table ? migrateLink(link) : link))
    .catch(() => {
      throw new Error("This link is damaged, cut short or too large. Ask for it again.");
    });
  const replacesWork = !state.file.example || state.game.actions.length > 0;
  await adopt(await server.link({ start, actions, view }));
  if (replacesWork) tell("Opened the game in the link.", [WAY_BACK]);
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
