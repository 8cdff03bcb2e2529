// The scene that is on the screen, for the hands and the exports that act on it.

/** @import { Scene } from "../board/scene.js" */

/** @type {{scene: Scene, standing: {pinned: string[], warnings: string[]}}} */
export const shown = {
  scene: { verdict: { word: "", tone: "plain" }, panel: () => [] },
  standing: { pinned: [], warnings: [] },
};
