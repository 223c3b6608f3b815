// @ts-check
// The types that the scripts share. No page loads this file.

/**
 * @typedef {object} Shape A JSON Schema, as `api/shapes.js` reduces it.
 * @property {string} kind
 * @property {string} [name] Of a record or a term.
 * @property {Field[]} [fields] Of a record.
 * @property {Shape} [item] Of a list.
 * @property {string[]} [values] Of a term.
 * @property {number} [minimum] Of a number, or of a list's length.
 * @property {number} [maximum]
 * @property {boolean} [isState] Whether the API marks the record as game state.
 * @property {Shape} [input] The twin of a result's record, in which it can be sent back.
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {Shape} shape
 * @property {boolean} required
 * @property {unknown} [fallback] Its default.
 * @property {string} [defaultFrom] The field beside it whose value it has when it is left out.
 * @property {boolean} [insteadOfState] Whether it stands in for a figure that state would give.
 */

/** @typedef {Record<string, any>} Data A JSON object, such as a request or a result. */
/** @typedef {(string | number)[]} Path The fields and list places that lead to a value. */
/** @typedef {{shape: Shape, value: Data, path: Path}} Located A record and where it lies. */

/**
 * @typedef {object} Piece One record of state in a result.
 * @property {Shape & {input: Shape}} shape
 * @property {Data} value
 * @property {Path} path
 * @property {string | undefined} id Its own, or that of the nearest record around it.
 * @property {Located | undefined} origin The same record in the request, if it was there.
 */

/**
 * @typedef {object} Operation
 * @property {string} id
 * @property {string} path
 * @property {{titles: Record<string, string>, operations: Operation[]}} game
 * @property {Record<string, string>} titles By language, as are the topics and the descriptions.
 * @property {Record<string, string | null>} topics
 * @property {Record<string, string>} descriptions
 * @property {string[]} followedBy The ids of the operations that usually come next.
 * @property {Data} example
 * @property {Shape} request
 * @property {Shape} result
 */

/** @typedef {{operation: Operation, request: Data, answer: Data, pieces: Piece[]}} Round A request with its answer. */
/** @typedef {import("./words.js").Glossary} Glossary */

export {};
