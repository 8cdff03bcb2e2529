// The tools, in the order of their buttons. A game shows those that suit its rules.

import { state, update } from "../state/store.js";
import { barrage } from "./barrage.js";
import { breakthrough } from "./breakthrough.js";
import { cover } from "./cover.js";
import { measure } from "./measure.js";
import { models } from "./models.js";
import { move } from "./move.js";
import { replay } from "./replay.js";
import { sail } from "./sail.js";
import { screen } from "./screen.js";
import { sight } from "./sight.js";
import { targets } from "./targets.js";
import { terrain } from "./terrain.js";
import { units } from "./units.js";
import { view } from "./view.js";

/** @import { Tool } from "../board/scene.js" */

export const TOOLS = [
  move,
  units,
  screen,
  breakthrough,
  barrage,
  sight,
  targets,
  sail,
  view,
  cover,
  models,
  terrain,
  measure,
  replay,
];

export const suitedTools = () => TOOLS.filter(({ suits }) => suits?.(state.pack) ?? true);

export const presentTool = () =>
  suitedTools().find(({ name }) => name === state.tool) ?? suitedTools()[0];

/** @param {Tool} tool */
export function turnTo(tool) {
  update({ tool: tool.name, selected: [], more: false, invited: false });
  tool.enter?.();
}
