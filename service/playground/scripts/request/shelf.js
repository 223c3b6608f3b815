// The latest of each piece of state that has come back, offered wherever a form wants its type.

import { html } from "../dom.js";
import { holds } from "../state.js";
import { say } from "../words.js";

const MOST_KEPT = 100;

export class Shelf {
  #kept = new Map();

  /** `pieces` are those of `returnedState`. Each replaces its older self. */
  keep(pieces) {
    for (const piece of pieces) {
      const key = `${piece.shape.name} ${piece.value.id ?? piece.path.join("/")}`;
      this.#kept.delete(key);
      this.#kept.set(key, piece);
    }
    this.#kept = new Map([...this.#kept].slice(-MOST_KEPT));
  }

  /** A menu of the pieces that a record can take, the newest first; or nothing if there are none. */
  menu(record, glossary, onPick) {
    const fitting = [...this.#kept.values()].filter((piece) => holds(record, piece)).reverse();
    if (fitting.length === 0) return null;
    const labels = [say.useReturned, ...fitting.map(({ value, path }) => value.id ?? glossary.path(path))];
    const onchange = ({ target }) => onPick(fitting[target.selectedIndex - 1]);
    return html(
      "select.shelf",
      { "aria-label": say.useReturned, onchange },
      labels.map((label) => html("option", label)),
    );
  }
}
