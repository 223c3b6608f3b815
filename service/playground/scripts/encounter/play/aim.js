// @ts-check
// A move in the making: its slot, its targets, and what the table says of the situation.

/** @import { Data, Option } from "../types.js" */

export class Aim {
  /** @type {string[]} */
  targetIds = [];
  /** @type {Data} The move's optional fields, such as `cover`. */
  situation = {};

  /** @param {Option[]} options One, or those that differ only in their slot. */
  constructor(options) {
    this.options = options;
    this.option = options[0];
  }

  get candidates() {
    return this.option.targetIds ?? [];
  }

  get least() {
    return this.option.minTargets ?? 0;
  }

  get most() {
    return this.option.maxTargets ?? 0;
  }

  /** Whether the move goes some distance, which the table should be able to say. */
  get isWalk() {
    return this.option.move.kind === "MOVE";
  }

  get needsInput() {
    return this.options.length > 1 || this.most > 0 || this.isWalk;
  }

  /** Whether a click on a target leaves nothing more to pick. */
  get takesOneTarget() {
    return this.least === 1 && this.most === 1;
  }

  get isComplete() {
    return this.targetIds.length >= this.least;
  }

  /** @returns {Data} */
  get move() {
    return { ...this.option.move, ...this.situation, targetIds: this.targetIds };
  }

  /** @param {Option} option The same action from another slot. */
  switchTo(option) {
    this.option = option;
    this.targetIds = this.targetIds.filter((id) => this.candidates.includes(id)).slice(0, this.most);
  }

  /** @param {string} id */
  timesPicked(id) {
    return this.targetIds.filter((picked) => picked === id).length;
  }

  /** @param {string} id */
  canPick(id) {
    return this.timesPicked(id) > 0 || (this.candidates.includes(id) && this.targetIds.length < this.most);
  }

  /** @param {string[]} ids */
  hasAll(ids) {
    return ids.every((id) => this.targetIds.includes(id));
  }

  /**
   * Whether several candidates fit beside those already picked.
   * @param {string[]} ids
   */
  canPickAll(ids) {
    return ids.length > 1 && this.#without(ids).length + ids.length <= this.most;
  }

  /**
   * Adds several targets, or takes them off if all are picked.
   * @param {string[]} ids
   */
  pickAll(ids) {
    this.targetIds = [...this.#without(ids), ...(this.hasAll(ids) ? [] : ids)];
  }

  /** @param {string[]} ids */
  #without(ids) {
    return this.targetIds.filter((picked) => !ids.includes(picked));
  }

  /**
   * Adds a target, or takes it off if it cannot be added again.
   * @param {string} id
   */
  pick(id) {
    const hasRoom =
      this.targetIds.length < this.most && (this.option.repeatsTargets || !this.timesPicked(id));
    this.targetIds = hasRoom ? [...this.targetIds, id] : this.#without([id]);
  }
}
