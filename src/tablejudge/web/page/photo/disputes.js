// What may be in dispute, the pieces that each needs, and the question that it comes to.

/** @import { Point, Question } from "../types.js" */

/**
 * @typedef {object} Role
 * @property {string} who
 * @property {string} [id] Only a model can play a role that has one.
 * @property {string} [side] The player is asked, if this does not say.
 */

/**
 * @typedef {object} Dispute
 * @property {string} label
 * @property {Role[]} roles
 * @property {string} rest What else to mark.
 * @property {(ids: string[], path: Point[]) => Question} question
 */

export const SIDES = { friend: "red", enemy: "blue" };
const MOVER = { who: "the model that moves", id: "mover", side: SIDES.friend };

/** @type {Record<string, Dispute>} */
export const DISPUTES = {
  shot: {
    label: "A shot",
    roles: [
      { who: "the shooter", id: "shooter", side: SIDES.friend },
      { who: "the target", id: "target", side: SIDES.enemy },
    ],
    rest: "between them",
    question: ([model, target]) => ({ ask: "sight", model, target }),
  },
  move: {
    label: "A move",
    roles: [MOVER],
    rest: "near its way",
    question: ([model], path) => ({ ask: "move", model, path }),
  },
  gap: {
    label: "A gap",
    roles: [MOVER, { who: "one side of the gap" }, { who: "the other side of the gap" }],
    rest: "that is in or beside the gap",
    question: ([model, ...between]) => ({ ask: "passage", model, between }),
  },
  distance: {
    label: "A distance",
    roles: [
      { who: "one end", side: SIDES.friend },
      { who: "the other end", side: SIDES.enemy },
    ],
    rest: "nearby",
    question: ([model, target]) => ({ ask: "measure", model, target }),
  },
};
