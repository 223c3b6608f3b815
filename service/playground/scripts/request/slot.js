// Where a value of a request lives: a field of a record, or a place in a list.

const escaped = (step) => String(step).replaceAll("~", "~0").replaceAll("/", "~1");

export class Slot {
  #owner;
  #key;

  constructor(owner, key, ownerPointer) {
    this.#owner = owner;
    this.#key = key;
    this.pointer = `${ownerPointer}/${escaped(key)}`;
    this.isTop = ownerPointer === "";
  }

  get value() {
    return this.#owner[this.#key];
  }

  /** `undefined` leaves a field out of the request. A list keeps the place, so that pointers stay true. */
  set(value) {
    if (value !== undefined) this.#owner[this.#key] = value;
    else if (Array.isArray(this.#owner)) this.#owner[this.#key] = null;
    else delete this.#owner[this.#key];
  }
}
