// Puts a table or a case on the page, with its question in the tool that asks it.

import { readChoice } from "../state/choice.js";
import { TOOLS } from "../tools/tools.js";
import { adopt } from "./adopting.js";

/** @import { Opened } from "../types.js" */

/** @type {(opened: Opened, question?: Record<string, unknown>) => Promise<void>} */
export function adoptAsked(opened, question = opened.table.question) {
  if (!question) return adopt(opened);
  const ask = String(question.ask);
  const tool = TOOLS.find(({ opens = {} }) => Object.hasOwn(opens, ask));
  const choice = readChoice({ ...question, ...tool?.opens?.[ask](question, opened.table) });
  return adopt(opened, { choice, tool: tool?.name ?? "" });
}
