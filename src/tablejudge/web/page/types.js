// The data that the page shares with the server. Lengths are in the table's units unless said.

/** @typedef {[number, number]} Point */
/** @typedef {[left: number, bottom: number, right: number, top: number]} Box */
/** @typedef {"mm" | "cm" | "in"} Units */
/** @typedef {{length: number, width: number} | {diameter: number}} Base */
/** @typedef {string | {name: string, range: number}} Weapon One of the pack's, or a model's own. */
/** @typedef {{direction: number, width: number}} Arc In degrees. */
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
 * @property {Tape[]} [tapes]
 * @property {Question} [question] The one that its file opens on.
 */

/**
 * @typedef {object} Tracing The photo that a table was traced from.
 * @property {Point} photo
 * @property {number} [lens]
 * @property {Point} [rectangle]
 * @property {number[][]} [marks]
 * @property {Point} [at]
 * @property {Tape[]} [tapes]
 */

/** @typedef {{between: string[], gap: number}} Tape */

/**
 * @typedef {object} Remedy
 * @property {string[] | null} tape
 * @property {[piece: string | null, mark: number][]} marks
 * @property {string | null} base
 * @property {boolean} mat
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
 * @typedef {object} Pack
 * @property {string} name
 * @property {string} title
 * @property {Units} units
 * @property {string[]} positions
 * @property {string | null} usual_orders
 * @property {Record<string, {steps: number}>} speeds
 * @property {number} usual_turn
 * @property {{sides: number} | null} die
 * @property {string[]} sizes
 * @property {string[]} factors
 * @property {Record<string, {value: number, excludes: string[]}>} modifiers
 * @property {RuleOption[]} options
 * @property {Record<string, Base>} bases
 * @property {Record<string, Arc>} arcs Any other position is an edge.
 * @property {Record<string, {name: string}>} classes
 * @property {Record<string, {name: string, allowance: number, charge: boolean, shoots: boolean}>} orders
 * @property {Record<string, number>} weapons Each one's range.
 * @property {Record<string, Omit<Traits, "look">>} terrain
 */

/**
 * @typedef {object} Traits What a piece of terrain does, by its own keys and its kind.
 * @property {string} look A style of the theme.
 * @property {boolean} blocks_sight
 * @property {boolean | string[]} blocks_movement
 * @property {boolean | string[]} cover
 * @property {number | null} see_into
 * @property {number | null} height
 * @property {boolean} hill
 */

/**
 * @typedef {object} Known What the referee has worked out about a table.
 * @property {[side: string, colour: string][]} sides
 * @property {Record<string, Traits>} terrain
 * @property {Record<string, number>} heights Of the models whose height is unusual.
 */

/** @typedef {{table: Table, known: Known, pack: Pack}} Position */
/** @typedef {{do: string, [field: string]: any}} Action */
/** @typedef {{start: Table, actions: Action[]}} Game */
/** @typedef {Point | [x: number, y: number, facing: number]} Waypoint */
/** @typedef {"full" | "partial" | "blocked"} Visibility */

/**
 * @typedef {object} Question What is on show: one of the referee's, whole or not, or the page's own.
 * @property {string} ask
 * @property {string} [model]
 * @property {string} [target]
 * @property {string} [unit]
 * @property {string} [side]
 * @property {string | null} [position] Null is the whole base. Without it, the best is taken.
 * @property {string} [weapon]
 * @property {string[]} [factors]
 * @property {string} [orders]
 * @property {Point} [to]
 * @property {Point} [at]
 * @property {Waypoint[]} [path]
 * @property {number[][]} [tapped] These marks on the photo gave the path.
 * @property {boolean} [turning]
 * @property {string} [speed]
 * @property {number[]} [turns]
 * @property {number} [step]
 * @property {string} [hidden_from]
 * @property {(string | null)[]} [between]
 * @property {number} [within]
 * @property {Point} [from] A ruler starts here, if not at a piece.
 * @property {string} [edge] A ruler ends at this edge of the table.
 * @property {string} [adding] What a tap puts on the table.
 * @property {number} [action] A replay shows the table after so many.
 */

/** @typedef {{ask: string, table: Table, [field: string]: unknown}} Asked A question with its table. */

/**
 * @typedef {object} Answer Each tool declares the other fields of its own answers.
 * @property {string} verdict
 * @property {string} headline
 * @property {string | null} word The headline's first words.
 * @property {string} detail The rest of it.
 * @property {string | null} fact
 * @property {string | null} doubt
 * @property {string} rule
 * @property {string[]} reasons
 * @property {string[]} warnings
 * @property {boolean} too_close
 * @property {Remedy[]} remedies What tells most comes first.
 * @property {boolean | null} [close_call]
 * @property {{option: string, value: OptionValue, verdict: string}[] | null} [other_readings]
 * @property {string[]} clauses Each of those readings in words.
 */

/**
 * @typedef {object} Overlay An answer's evidence as SVG markup, in millimetres.
 * @property {string} under
 * @property {string} over
 * @property {{label: string, svg: string}[]} legend
 */

/**
 * @typedef {object} Opened What the referee makes of a file or a link.
 * @property {string} name
 * @property {"table" | "map" | "game" | "pack" | "models"} kind The last two have only `actions`.
 * @property {Game} game
 * @property {Omit<Position, "pack">} position
 * @property {string | null} source The file's text, so that saving keeps its comments.
 * @property {string[]} notes What was skipped.
 * @property {Partial<Question>} [question]
 * @property {number} [slack]
 * @property {{url: string, box: Box} | null} [picture] Its box is in millimetres.
 * @property {Action[]} [actions] These bring it to the table in hand.
 */

/**
 * @typedef {object} Theme The look of the server's pictures, which the board shares.
 * @property {string} defs
 * @property {Record<string, {label: string, attributes: Record<string, string>}>} styles
 * @property {Record<string, string>} swatches A sample of each style of terrain, as SVG.
 */

/**
 * @typedef {object} Start
 * @property {Opened | null} opened The table named on the command line.
 * @property {{name: string, title: string, rules: string}[]} examples
 * @property {{name: string, title: string, units: Units}[]} packs
 * @property {Theme} theme
 * @property {number} firm A verdict that is so sure is firm.
 * @property {string[]} winds They are 45° apart, clockwise from the top.
 */

export {};
