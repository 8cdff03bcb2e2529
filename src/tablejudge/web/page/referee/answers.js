// The questions that the page asks, and the parts of their answers that it shows.

/** @import {  OptionValue, Point, Table } from "../types.js" */

/** @typedef {"full" | "partial" | "blocked"} Visibility */
/** @typedef {Point | [x: number, y: number, facing: number]} Waypoint */
/** @typedef {{model: string, path: Waypoint[], orders?: string | null}} DeclaredMove */
/** @typedef {{reasons: string[], warnings: string[]}} Answer */

/**
 * @typedef {object} Doubts What `readings` and `slack` add to a sight or move answer.
 * @property {{option: string, value: OptionValue, verdict: string}[] | null} [other_readings]
 * @property {boolean | null} [close_call]
 * @property {{id: string, verdict: string} | null} [nudge]
 */

/**
 * @typedef {object} Sight
 * @property {Visibility} visibility
 * @property {number} seen_share
 * @property {number | null} arc_share
 * @property {number | null} to_hit
 * @property {number} distance
 * @property {number | null} range
 * @property {string[] | null} weapons
 * @property {boolean | null} in_range
 * @property {string | null} better_position
 */

/**
 * @typedef {object} Shot
 * @property {string | null} position
 * @property {string} target
 * @property {Visibility} visibility
 * @property {number} range
 * @property {string[]} weapons
 * @property {boolean | null} in_range
 */

/**
 * @typedef {object} Move
 * @property {boolean} legal
 * @property {number} length
 * @property {number | null} allowance
 * @property {{code: string, by: string | null}[]} violations
 * @property {string[]} pins
 * @property {string[]} free_shots
 */

/**
 * @typedef {object} Phase
 * @property {boolean} legal
 * @property {Move[]} moves
 * @property {Table} table
 * @property {string[]} pinned
 * @property {string[]} yet_to_move
 * @property {string[]} incoherent_units
 * @property {string[]} mixed_orders
 */

/**
 * @typedef {object} Answers
 * @property {Sight & Doubts} sight
 * @property {{targets: Shot[]}} targets
 * @property {{area: number}} view
 * @property {{shares: Record<Visibility, number>, here: Visibility}} cover
 * @property {Move & Doubts} move
 * @property {Phase} phase
 * @property {{found: boolean, length: number, path: Waypoint[] | null, within_allowance: boolean}} route
 * @property {{charges: string[]}} reach
 * @property {{sealed: boolean | null, to: Point, at_a_price: boolean}} screen
 * @property {{found: boolean, moves: DeclaredMove[], proven: boolean}} breakthrough
 * @property {{coherent: boolean}} coherency
 * @property {{at: Point, count: number, models: string[], side: string, others: string[]}} barrage
 */

/** @typedef {keyof Answers} Kind */

/**
 * @template {Kind} [K=Kind]
 * @typedef {{ask: K, table: Table, [field: string]: unknown}} Question
 */

/**
 * @typedef {object} Overlay An answer's evidence as SVG markup, in millimetres.
 * @property {string} under
 * @property {string} over
 * @property {{label: string, svg: string}[]} legend
 */

export {};
