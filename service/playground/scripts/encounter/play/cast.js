// @ts-check
// Those who are in a fight, looked up by id.

import { sideColor } from "../portrait.js";
import { sidesOf } from "../session.js";

/** @import { Combatant, Data, Fight, Standing } from "../types.js" */

export class Cast {
  #names;

  /**
   * @param {Fight} fight
   * @param {Standing} standing
   */
  constructor({ encounter, names, log }, standing) {
    this.encounter = encounter;
    this.standing = standing;
    // A decision about a roll of initiative comes before there is an order.
    this.order = encounter.order ?? encounter.combatants.map(({ creature }) => String(creature.id));
    this.sides = sidesOf(encounter.combatants);
    this.latestEvents = log.at(-1)?.events ?? [];
    this.#names = new Map(Object.entries(names));
  }

  /** @param {string} id Of anyone who is or was in the fight. */
  name(id) {
    return this.#names.get(id) ?? id;
  }

  /** @param {string} id */
  combatant(id) {
    return /** @type {Combatant} */ (this.encounter.combatants.find(({ creature }) => creature.id === id));
  }

  /** @param {string} id */
  status(id) {
    return /** @type {Data} */ (this.standing.statuses.find((status) => status.id === id));
  }

  /**
   * The attribute that gives an element the color of someone's side. One who has left has none.
   * @param {string} id
   */
  color(id) {
    const side = this.combatant(id)?.side;
    return side === undefined ? {} : sideColor(side, this.sides);
  }

  /**
   * The creature's own action that a move uses, if it uses one.
   * @param {Data} move
   * @returns {Data | undefined}
   */
  action({ actorId, actionId }) {
    return this.combatant(actorId)?.creature.actions?.find((/** @type {Data} */ { id }) => id === actionId);
  }
}
