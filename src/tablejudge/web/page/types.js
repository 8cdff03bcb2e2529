// The data that the page shares with the server. Lengths are in the table's units unless said.

/** @typedef {[number, number]} Point */
/** @typedef {[left: number, bottom: number, right: number, top: number]} Box */
/** @typedef {"mm" | "cm" | "in"} Units */
/** @typedef {{length: number, width: number} | {diameter: number}} Base */
/** @typedef {string | {name: string, range: number}} Weapon One of the pack's, or a model's own. */
/** @typedef {{direction: number, width: number}} Arc In degrees. */
/** @typedef {Pick<Terrain, "blocks_sight" | "blocks_movement" | "see_into" | "height" | "hill" | "cover">} Traits */
/** @typedef {string | number | boolean} OptionValue */
/** @typedef {string | Record<string, unknown>} Rules A built-in pack's name, or a whole pack. */

/**
 * @typedef {object} Model
 * @property {string} id
 * @property {string} side
 * @property {Base | string} base
 * @property {Point} at
 * @property {number} [facing]
 * @property {string} [class]
 * @property {number} [move]
 * @property {number} [zone]
 * @property {string} [orders]
 * @property {string} [unit]
 * @property {number} [coherency]
 * @property {string} [size]
 * @property {string} [speed]
 * @property {number} [turn] The most degrees after a step.
 * @property {boolean} [pinned]
 * @property {boolean} [moving]
 * @property {boolean} [moved]
 * @property {number} [height]
 * @property {boolean} [blocks_sight]
 * @property {Record<string, Weapon[]>} [weapons] By position. Without it, all of the pack's.
 * @property {number} [error] One standard deviation of its place.
 * @property {number[][]} [marks] Where it was tapped in the photo.
 */

/**
 * @typedef {object} Terrain It has one of `polygon`, `line` and `circle`.
 * @property {string} id
 * @property {string} [kind]
 * @property {Point[]} [polygon]
 * @property {Point[][]} [holes]
 * @property {Point[]} [line]
 * @property {{at: Point, diameter: number}} [circle]
 * @property {boolean} [blocks_sight]
 * @property {boolean | string[]} [blocks_movement] Or the classes that it stops.
 * @property {number} [see_into]
 * @property {number} [height]
 * @property {boolean} [hill]
 * @property {boolean | string[]} [cover] Or the classes that it covers.
 * @property {number} [error]
 * @property {number[][]} [marks]
 */

/** @typedef {Model | Terrain} Piece */

/**
 * @typedef {object} Table A table file with bare numbers. Never changed in place.
 * @property {Rules} rules
 * @property {Point} size
 * @property {string} [title]
 * @property {Units} [units]
 * @property {number} [turn]
 * @property {number} [wind] The direction that it blows from.
 * @property {Record<string, OptionValue>} [options]
 * @property {Model[]} [models]
 * @property {Terrain[]} [terrain]
 * @property {Tracing} [tracing]
 * @property {Record<string, unknown>} [question] The one that its file opens on.
 */

/**
 * @typedef {object} Tracing The photo that a table was traced from.
 * @property {Point} photo
 * @property {Point} rectangle
 * @property {number[][]} marks
 * @property {Point} [at]
 * @property {{between: string[], gap: number}[]} [tapes]
 */

/**
 * @typedef {object} RuleOption
 * @property {string} name
 * @property {"choice" | "flag" | "length" | "angle" | "share" | "whole"} kind
 * @property {"sight" | "shooting" | "move" | "unit" | "barrage"} topic
 * @property {string} help
 * @property {OptionValue[]} choices
 * @property {OptionValue} value The pack's own.
 * @property {boolean} assumed
 */

/**
 * @typedef {object} Pack One that an older release kept lacks the optional fields.
 * @property {string} name
 * @property {string} title
 * @property {Units} units
 * @property {string[]} positions
 * @property {string | null} usual_orders
 * @property {Record<string, {steps: number}>} speeds
 * @property {number} usual_turn
 * @property {RuleOption[]} options
 * @property {Record<string, Base>} bases
 * @property {Record<string, Arc>} [arcs] Any other position is an edge.
 * @property {Record<string, {rank: number, name?: string, height?: number | null, terrain_as?: string | null}>} classes
 * @property {Record<string, {allowance: number, charge: boolean, name?: string}>} orders
 * @property {Record<string, number>} weapons Each one's range.
 * @property {Record<string, {[Key in keyof Traits]: Traits[Key] | null}>} terrain
 */

/**
 * @typedef {object} Opened What the server makes of a file.
 * @property {string} name
 * @property {Table} table
 * @property {string | null} source The file's text, so that saving keeps its comments.
 * @property {string[]} notes What was skipped.
 * @property {{url: string, box: Box} | null} picture
 * @property {"table" | "pack" | "map" | "models" | "game"} [kind]
 * @property {import("./game/record.js").Game} [game] The record that leads to its table.
 */

/**
 * @typedef {object} Theme The look of the server's pictures, which the board shares.
 * @property {string} defs
 * @property {Record<string, {label: string, attributes: Record<string, string>}>} styles
 * @property {Record<string, string>} swatches A sample of each style of terrain, as SVG.
 * @property {Record<string, string>} [motifs] The names of terrain that each suits, as a pattern.
 * @property {string[]} sides
 */

/**
 * @typedef {object} Start
 * @property {Opened | null} opened The table named on the command line.
 * @property {{name: string, title: string, rules: string}[]} examples
 * @property {{name: string, title: string}[]} packs
 * @property {Theme} theme
 */

export {};
