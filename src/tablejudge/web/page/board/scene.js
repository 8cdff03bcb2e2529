// What a tool puts on the screen, and how it answers the player's hand.

/** @import { Model, Pack, Piece, Point, Table, Terrain } from "../types.js" */
/** @import { Ruling } from "../referee/asking.js" */
/** @import { Choice } from "../state/choice.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * @typedef {object} Tool
 * @property {string} name As links and kept games know it.
 * @property {string} label
 * @property {string} icon An SVG path on a 24-unit square.
 * @property {boolean} [seldom] A phone keeps it under More.
 * @property {(pack: Pack) => boolean} [suits] Which games show it, if not all.
 * @property {Record<string, Opener>} [opens] The questions whose cases open in it.
 * @property {() => Scene} scene
 * @property {() => void} [enter] Called when the player turns to it.
 */

/**
 * What a case's question chooses, besides fields that are named alike in both, such as `model`.
 * The values are as the file has them, and are checked afterwards.
 * @typedef {(question: Record<string, unknown>, table: Table) => {[Field in keyof Choice]?: unknown}} Opener
 */

/**
 * @typedef {object} Scene
 * @property {Verdict} verdict
 * @property {() => Child[]} panel Its main controls.
 * @property {() => Child[]} [more] Those that come after the hint.
 * @property {string} [hint] What to do on the board.
 * @property {boolean} [aboutPhase] Whether the table's warnings join those of its ruling.
 * @property {Table} [table] A table to show in place of the player's own.
 * @property {Ruling[]} [evidence] Lowest first.
 * @property {(string | null)[]} [featured] The models that the question is about.
 * @property {SVGElement[]} [marks] Drawn over the pieces.
 * @property {Handle[]} [handles]
 * @property {(press: Press) => Drag | undefined} [grab] Nothing, to pan.
 * @property {(press: Press) => void} [tap]
 * @property {Piece[]} [pickable] What N and P go through, if not the models.
 * @property {(piece: Piece) => void} [pick] What N and P do, if not select the piece.
 * @property {(by: Point) => void} [nudge] What the arrow keys do, if not move the selection.
 *   No key changes a piece in a scene that has it.
 * @property {() => void} [confirm] What Enter does, if not tap the selected model.
 * @property {() => void} [back] What Backspace and Delete do, if not delete the selection.
 * @property {() => void} [undo] Takes back a step of unfinished work, in place of the last edit.
 * @property {(degrees: number) => void} [turn] What Q and E do, if not turn the selection.
 * @property {() => void} [cancel] What Escape does, if not drop the selection.
 */

/**
 * @typedef {object} Verdict
 * @property {string} word
 * @property {"good" | "warn" | "bad" | "plain"} tone
 * @property {string} [detail]
 * @property {string | null} [fact]
 * @property {string | null} [doubt]
 * @property {{control: HTMLElement, mark?: SVGElement}} [remedy] For the card, and for the board.
 * @property {string} [flag] A short caution beside the word.
 * @property {Child[]} [gauges]
 * @property {Ruling} [ruling] Whose reasons are shown, and which is exported.
 */

/**
 * @typedef {object} Press
 * @property {Point} at
 * @property {Model} [model] Under the finger, or close to it.
 * @property {Terrain} [terrain]
 * @property {Handle} [handle]
 * @property {boolean} shift
 * @property {boolean} alt
 */

/** @typedef {(now: Press) => void} Drag */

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
