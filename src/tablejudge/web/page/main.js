// Starts the page: finds the game to show, then draws and listens.

import { followResizes } from "./board/camera.js";
import { listenToKeys } from "./board/keys.js";
import { listenToPointers } from "./board/pointers.js";
import { cameByLink, followLink } from "./files/link.js";
import { listenForDrops } from "./files/opening.js";
import { resumeTracing } from "./dialogs/photo.js";
import { drawPage } from "./frame/page.js";
import { listenToSheet } from "./frame/panel.js";
import { keepForOffline } from "./offline/offline.js";
import { holdQuestionsFor } from "./referee/asking.js";
import { server } from "./referee/server.js";
import { isOfflineSite } from "./referee/transport.js";
import { isNewlyServed, keep, recall } from "./state/keeping.js";
import { adopt, openExample, resume, WAY_BACK } from "./state/playing.js";
import { attempt, state, tell, update, watch } from "./state/store.js";
import { ignoreDoubleTaps } from "./ui/controls.js";
import { el, morph, part } from "./ui/dom.js";

const FIRST_EXAMPLE = "armada-battle";

/** The game of the last visit is shown, unless `serve` has been given another since. */
async function findGame() {
  const [start, kept] = await Promise.all([server.start(), recall()]);
  update({ start });
  if (kept) await attempt(() => resume(kept));
  const { opened } = start;
  if (opened && (isNewlyServed(opened) || !state.game)) {
    const notes = [...opened.notes, ...(state.game ? [WAY_BACK] : [])];
    await adopt(opened);
    if (notes.length) tell(`Opened ${opened.name}.`, notes);
  } else if (!state.game) await openExample(FIRST_EXAMPLE);
}

const followAnyLink = () => cameByLink() && attempt(followLink);

try {
  followResizes();
  await findGame();
  watch(keep);
  // The offline site may take a while over a link, and shows a table meanwhile.
  const following = followAnyLink();
  if (!isOfflineSite) await following;
  else if (following) holdQuestionsFor(following);
  watch(drawPage);
  keepForOffline();
  update();
  ignoreDoubleTaps();
  listenToPointers();
  listenToSheet();
  listenToKeys();
  listenForDrops();
  resumeTracing();
  window.addEventListener("hashchange", followAnyLink);
} catch (error) {
  const check = isOfflineSite ? "Is there a signal?" : "Is tablejudge serve running?";
  morph(part("verdict"), [
    el("header", {}, el("h2", {}, "No ruling")),
    el("p", {}, `The page could not start. ${check} Then reload.`),
  ]);
  if (!state.stopped) throw error;
}
