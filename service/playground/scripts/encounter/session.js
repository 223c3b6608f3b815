// @ts-check
// The table and its history. A change is kept only once the service has answered, so a failure loses nothing.

import { checkSetup, resolve, sampleSetup } from "./api.js";
import { storedHistory, storeHistory } from "./storage.js";

/** @import { Combatant, Data, Ending, Fight, Setup, Standing, Table } from "./types.js" */

const MOST_UNDONE = 30;
const MOST_LOG_ENTRIES = 300;

/** @param {Combatant} combatant */
export const nameOf = ({ creature, side }) => String(creature.name ?? creature.id ?? side);

/** @param {Combatant[]} combatants */
export const sidesOf = (combatants) => [...new Set(combatants.map(({ side }) => side))];

/**
 * A fight after an answer, with what happened added to its log.
 * @param {Fight | null} fight
 * @param {Data} answer
 * @returns {Fight}
 */
function afterAnswer(fight, { result: { encounter, events }, rolls, steps }) {
  const entry = { events, rolls, steps: steps.map((/** @type {Data} */ step) => step.text) };
  const names = encounter.combatants?.map((/** @type {Combatant} */ one) => [one.creature.id, nameOf(one)]);
  return {
    encounter: { combatants: [], ...encounter },
    log: [...(fight?.log ?? []), ...(events.length + steps.length > 0 ? [entry] : [])].slice(
      -MOST_LOG_ENTRIES,
    ),
    names: { ...fight?.names, ...Object.fromEntries(names ?? []) },
  };
}

export class Session {
  /** @type {Table[]} */
  #history = storedHistory() ?? [{ setup: null, fight: null }];
  #send;
  #onChange;
  /** @type {Standing | null} Null without a fight, and until the service has been asked about it. */
  standing = null;
  /** @type {Ending | null} */
  ending = null;
  /** Whether the browser took the last change into its storage. */
  isStored = true;

  /**
   * @param {(operation: string, request: Data) => Promise<Data | null>} send Plays a request; null gives it up.
   * @param {() => void} onChange
   */
  constructor(send, onChange) {
    this.#send = send;
    this.#onChange = onChange;
  }

  get table() {
    return this.#history[this.#history.length - 1];
  }

  get setup() {
    return this.table.setup ?? sampleSetup();
  }

  get fight() {
    return this.table.fight;
  }

  get canUndo() {
    return this.#history.length > 1;
  }

  /** @param {Setup | null} setup Null brings the sample back. */
  changeSetup(setup) {
    this.#commit([...this.#history, { ...this.table, setup }]);
  }

  start() {
    return this.#play("encounter-start", this.setup, null);
  }

  /** @param {Data} move */
  act(move) {
    return this.#play("encounter-act", { encounter: this.fight?.encounter, moves: [move] }, this.fight);
  }

  /** @param {Data} request The fields of `encounter-change`, without the encounter. */
  change(request) {
    return this.#play("encounter-change", { encounter: this.fight?.encounter, ...request }, this.fight);
  }

  end() {
    const fight = this.fight && { ...this.fight, ended: true };
    return this.#goTo([...this.#history, { ...this.table, fight }]);
  }

  undo() {
    return this.#goTo(this.#history.slice(0, -1));
  }

  /** @param {Table} table From a file. */
  async open(table) {
    if (table.setup?.combatants.length) await checkSetup({ combatants: table.setup.combatants });
    await this.#goTo([...this.#history, table]);
  }

  /**
   * Asks how the fight stands, in the page's language, and stores nothing.
   * @param {Table[]} history Another tab's, to take in place of this one's.
   */
  async refresh(history = this.#history) {
    this.#history = await this.#consult(history);
    this.#onChange();
  }

  /** @param {Table[]} history */
  async #goTo(history) {
    this.#commit(await this.#consult(history));
  }

  /**
   * Asks the service about a history's last table, and gives the history with the state that came back.
   * @param {Table[]} history
   * @returns {Promise<Table[]>}
   */
  async #consult(history) {
    const { setup, fight } = history[history.length - 1];
    if (!fight) {
      this.standing = this.ending = null;
      return history;
    }
    const { encounter, ended } = fight;
    const answer = await resolve("encounter-act", { encounter });
    this.ending = ended ? (await resolve("encounter-end", { encounter })).result : null;
    this.standing = answer.result;
    return history.with(-1, { setup, fight: { ...afterAnswer(fight, answer), ended } });
  }

  /**
   * @param {string} operation
   * @param {Data} request
   * @param {Fight | null} fight The one that goes on.
   */
  async #play(operation, request, fight) {
    const answer = await this.#send(operation, request);
    if (!answer) return;
    [this.standing, this.ending] = [answer.result, null];
    this.#commit([...this.#history, { ...this.table, fight: afterAnswer(fight, answer) }]);
  }

  /** @param {Table[]} history */
  #commit(history) {
    this.#history = history.slice(-MOST_UNDONE - 1);
    this.isStored = storeHistory(this.#history);
    this.#onChange();
  }
}
