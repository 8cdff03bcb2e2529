// Starts the page: finds the table to show, then draws and listens.

import { followResizes, showModels } from "./board/camera.js";
import { listenToKeys } from "./board/keys.js";
import { listenToPointers } from "./board/pointers.js";
import { adopt, WAY_BACK } from "./files/adopting.js";
import { adoptAsked } from "./files/case.js";
import { cameByLink, followLink } from "./files/link.js";
import { listenForDrops } from "./files/opening.js";
import { resumeTracing } from "./files/tracing.js";
import { drawPage } from "./frame/page.js";
import { keepForOffline } from "./offline/offline.js";
import { server } from "./referee/server.js";
import { isOfflineSite } from "./referee/transport.js";
import { keep, recall } from "./state/keeping.js";
import { attempt, FIRST_EXAMPLE, state, tell, update, watch } from "./state/store.js";
import { modelsOf } from "./table/pieces.js";
import { unitsOf } from "./table/units.js";
import { forgetUnread } from "./ui/controls.js";
import { part } from "./ui/dom.js";

/** The table of the last visit, unless `serve` has been given another since. */
async function findTable() {
  const [start, kept] = await Promise.all([server.start(), recall()]);
  update({ start, ...kept?.work });
  if (start.opened && kept?.served !== JSON.stringify(start.opened)) {
    await adoptAsked(start.opened);
    const notes = [...start.opened.notes, ...(kept ? [WAY_BACK] : [])];
    if (notes.length) tell(`Opened ${start.opened.name}.`, notes);
  } else if (kept) resume();
  else await welcome();
}

/** The pack is asked for again, since another release of tablejudge may be running by now. */
function resume() {
  const { table, pack } = state;
  showModels();
  attempt(async () => {
    const described = await server.pack(table.rules, unitsOf(table));
    const differs = JSON.stringify(described) !== JSON.stringify(pack);
    if (differs && state.pack === pack) update({ pack: described });
  });
}

async function welcome() {
  await adopt(await server.example(FIRST_EXAMPLE), { invited: true });
  const { model, target } = state.choice;
  showModels(modelsOf(state.table).filter(({ id }) => id === model || id === target));
}

let subject = "";

/** Text that could not be read for one piece must not stay in the same field of the next. */
function followSubject() {
  const now = JSON.stringify([state.selected, state.choice.model]);
  if (now !== subject) forgetUnread();
  subject = now;
}

const followAnyLink = () => cameByLink() && attempt(followLink);

try {
  followResizes();
  await findTable();
  // The offline site may take a while over a link, and shows a table meanwhile.
  const following = followAnyLink();
  if (!isOfflineSite) await following;
  watch(followSubject);
  watch(drawPage);
  watch(keep);
  keepForOffline();
  update();
  listenToPointers();
  listenToKeys();
  listenForDrops();
  resumeTracing();
  window.addEventListener("hashchange", followAnyLink);
} catch (error) {
  part("word").textContent = "No ruling";
  const check = isOfflineSite ? "Is there a signal?" : "Is tablejudge serve running?";
  part("detail").textContent = `The page could not start. ${check} Then reload.`;
  if (!state.stopped) throw error;
}
