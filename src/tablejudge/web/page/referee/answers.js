// What questions and answers have in common. Each tool declares the parts of its own answers.

/** @import {  OptionValue, Point, Table } from "../types.js" */

/** @typedef {"full" | "partial" | "blocked"} Visibility */
/** @typedef {Point | [x: number, y: number, facing: number]} Waypoint */
/** @typedef {{model: string, path: Waypoint[], orders?: string | null}} DeclaredMove */
/** @typedef {{ask: string, table: Table, [field: string]: unknown}} Question */

/**
 * @typedef {object} Answer
 * @property {string} headline
 * @property {string | null} fact
 * @property {string | null} doubt
 * @property {string} rule
 * @property {string[]} reasons
 * @property {string[]} warnings
 * @property {number | null} [confidence]
 * @property {{tape: string[] | null, piece: string | null, mark: number | null} | null} [remedy]
 * @property {boolean | null} [close_call]
 */

/**
 * @typedef {object} Doubts What `readings` and `slack` add to a sight or move answer.
 * @property {{option: string, value: OptionValue, verdict: string}[] | null} [other_readings]
 * @property {{id: string, verdict: string} | null} [nudge]
 */

/**
 * @typedef {object} Status
 * @property {string[]} pinned
 * @property {string[]} yet_to_move
 * @property {string[]} incoherent_units
 * @property {string[]} mixed_orders
 */

/**
 * @typedef {object} Overlay An answer's evidence as SVG markup, in millimetres.
 * @property {string} under
 * @property {string} over
 * @property {{label: string, svg: string}[]} legend
 */

export {};
