// The latest of each piece of state that has come back, offered wherever a form wants its type.

import { html, replace } from "../dom.js";
import { asInput } from "../state.js";
import { say } from "../words.js";

const MOST_KEPT = 100;

export class Shelf {
  #kept = new Map();

  /** `pieces` are those of `returnedState`. One with an id replaces its older self. */
  keep(pieces, glossary) {
    for (const { shape, value, path } of pieces) {
      const key = `${shape.name} ${value.id ?? path.join("/")}`;
      const label = () => value.id ?? glossary.path(path);
      this.#kept.delete(key);
      this.#kept.set(key, { input: shape.input, value, label });
    }
    this.#kept = new Map([...this.#kept].slice(-MOST_KEPT));
  }

  /** A menu of the state that fits a shape, or nothing if none does. */
  menu(shape, onPick) {
    const fitting = [...this.#kept.values()].filter(({ input }) => input === shape).reverse();
    if (fitting.length === 0) return null;
    const onchange = ({ target }) => onPick(asInput(shape, fitting[target.selectedIndex - 1].value));
    const options = [say.useReturned, ...fitting.map(({ label }) => label())].map((text) => html("option", text));
    return replace(html("select.shelf", { "aria-label": say.useReturned, onchange }), options);
  }
}
