// What a tool puts on the screen for the question on show, and how it answers the player's hand.

/** @import { Model, Point, Table, Terrain } from "../types.js" */
/** @import { Ruling } from "../referee/asking.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * @typedef {object} Scene Its `grab` and `tap` are those of hands.js, unless it has its own.
 * @property {Verdict} verdict
 * @property {{label: string, act?: () => unknown, isHarmless?: boolean}} [main] The main button
 *   needs an `act` to work. Unless it is harmless, it also waits for changes that are on their way.
 * @property {() => Child[]} [quick] One or two controls that lie beside it.
 * @property {() => Child[]} [controls] Those of the sheet.
 * @property {() => Child[]} [verbs] They take the place of the usual ones.
 * @property {Table} [table] A table to show in place of the player's own.
 * @property {Ruling[]} [evidence] The lowest is first.
 * @property {(string | undefined)[]} [featured] The question is about these pieces.
 * @property {(string | undefined)[]} [named] Of those, only these are named in a crowd.
 * @property {Point[]} [places] The camera shows these with them.
 * @property {SVGElement[]} [marks] They are drawn over the pieces.
 * @property {Handle[]} [handles]
 * @property {(press: Press) => Drag | undefined} [grab] The board pans if it gives nothing.
 * @property {(press: Press) => void} [tap]
 * @property {(by: Point) => void} [nudge] What the arrow keys do.
 * @property {(degrees: number) => void} [turn] What Q and E do.
 * @property {() => void} [enter] What Enter does, if not press the main button.
 * @property {() => void} [back] What Delete does, if not remove the selection.
 * @property {() => void} [cancel] What Escape does, if not drop the question.
 * @property {() => void} [undo] It takes back a step of unfinished work, in place of an action.
 */

/**
 * @typedef {object} Verdict
 * @property {string} word
 * @property {"good" | "warn" | "bad" | "plain"} tone Good is good for whoever is asking.
 * @property {string} [roll] The number to roll, or the modifier.
 * @property {string} [detail]
 * @property {string | null} [fact]
 * @property {string | null} [doubt]
 * @property {string} [flag] A short caution beside the word.
 * @property {Child[]} [gauges]
 * @property {boolean} [busy] Whether it waits for something other than a ruling.
 * @property {Ruling} [ruling] Its reasons are shown, and it is what is shared.
 */

/**
 * @typedef {object} Press
 * @property {Point} at
 * @property {Model} [model] It is under the finger, or close to it.
 * @property {Terrain} [terrain]
 * @property {Handle} [handle]
 * @property {boolean} shift
 * @property {boolean} alt
 */

/** @typedef {((now: Press) => void) & {end?: () => void}} Drag */

/**
 * @typedef {object} Handle
 * @property {Point} at
 * @property {"turn" | "point" | "chosen" | "add" | "number"} kind
 * @property {string} [text] What a number says.
 * @property {string} label
 * @property {boolean} [onTop] Whether it is grabbed even where it lies on a model.
 * @property {(press: Press) => Drag} [grab]
 * @property {() => void} [tap]
 * @property {boolean} [roomy] Whether a tap beside it counts, and not only one on its dot.
 */

export {};
