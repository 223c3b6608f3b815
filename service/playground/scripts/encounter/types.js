// @ts-check
// The types of the table's scripts. No page loads this file. The API's records are in their compact form, in
// which a field at its default is missing.

/** @typedef {import("../types.js").Data} Data */

/** @typedef {Data & {creature: Data, side: string, auto?: boolean}} Combatant In the set-up, or in a fight. */
/** @typedef {{combatants: Combatant[], rules?: Data, ambush?: Data}} Setup A request to start a fight. */
/** @typedef {Data & {combatants: Combatant[], order?: string[], round?: number, turnId?: string}} Encounter */

/**
 * @typedef {object} Option Something that whoever must move now may do.
 * @property {string} name
 * @property {Data} move
 * @property {string[]} [targetIds]
 * @property {number} [minTargets]
 * @property {number} [maxTargets]
 * @property {boolean} [repeatsTargets]
 */

/**
 * @typedef {object} Standing What the service says of a fight as it stands.
 * @property {Encounter} encounter
 * @property {Data[]} statuses
 * @property {string | null} nextActorId
 * @property {Data | null} decision
 * @property {Option[]} options
 * @property {Data[]} events
 * @property {string | null} winner
 */

/** @typedef {{creatures: Data[], winner: string | null, sides: {side: string, experience: number}[]}} Ending */
/** @typedef {{purpose: string, actorId: string | null, sides: number, face: number, source: string}} Roll */
/** @typedef {{events: Data[], rolls: Roll[], steps: string[]}} LogEntry What one request brought about. */

/**
 * @typedef {object} Fight
 * @property {Encounter} encounter
 * @property {LogEntry[]} log
 * @property {Record<string, string>} names By id, of those who have left too.
 * @property {boolean} [ended] Whether the game master has closed it.
 */

/**
 * @typedef {object} Table All that is saved and undone. It is never changed in place.
 * @property {Setup | null} setup Null for the sample, which follows the page's language.
 * @property {Fight | null} fight
 */

export {};
