// News of the offline copy. It comes unasked, so it floats over the table and shifts nothing.

import { update } from "../state/store.js";
import { button } from "../ui/controls.js";
import { el, morph, part } from "../ui/dom.js";

const READY_MS = 5000;
const UNKEPT = "This browser will not keep the game. Save it to a file, then reload to update.";

/** @typedef {{text: string, take?: () => void} | null} News */

/** @type {News} */
let news = null;
let isPutOff = false;

export function announceReady() {
  const ready = { text: "Ready for offline use." };
  show(ready);
  setTimeout(() => news === ready && show(null), READY_MS);
}

/** @param {() => void} take */
export function offerUpdate(take) {
  if (!isPutOff) show({ text: "A new version is ready.", take });
}

export function refuseUpdate() {
  putOff();
  update({ notice: { text: UNKEPT, details: [], problem: true, lasting: true } });
}

/** The browser changes to the new version by itself once every tab of the site is closed. */
function putOff() {
  isPutOff = true;
  show(null);
}

/** @param {News} latest */
function show(latest) {
  news = latest;
  const buttons = news?.take ? [button("Update", news.take), button("Later", putOff)] : [];
  morph(part("offline"), [
    news && el("div", { class: "notice" }, el("p", {}, news.text), ...buttons),
  ]);
}
