// The latest of each piece of state that has come back in this tab, offered wherever a form wants its type.

import { html } from "../dom.js";
import { remembered } from "../preferences.js";
import { asInput, holds, pieceName } from "../state.js";
import { language, number, say } from "../words.js";

const MOST_KEPT = 100;
const MOST_FACTS = 3;

const spelled = (shape, value) => JSON.stringify(asInput(shape.input, value));

/** What tells a piece from another of its name: its gauges and terms, or else its other figures. */
function facts({ shape, value }, glossary) {
  const given = shape.input.fields.filter(({ name }) => name in value);
  const fact = ({ name, shape, defaultFrom }) => {
    const text = glossary.value(shape, value[name]);
    if (typeof value[name] !== "number") return text;
    return `${glossary.field(name)} ${text}${value[defaultFrom] ? `/${number(value[defaultFrom])}` : ""}`;
  };
  const vital = given.filter(({ shape, defaultFrom }) => defaultFrom || shape.kind === "term");
  const figures = given.filter(({ shape }) => shape.kind === "integer");
  return (vital.length > 0 ? vital : figures).slice(0, MOST_FACTS).map(fact);
}

export class Shelf {
  #store = remembered("sessionStorage", "shelf");
  #kept = JSON.parse(this.#store.get() ?? "[]");

  /** Each piece replaces the one that it came from, or an earlier roll of the same request; never a namesake. */
  keep({ operation, pieces }) {
    const earlier = [...this.#kept];
    for (const { shape, value, path, id, origin } of pieces) {
      const source = origin ? spelled(shape, origin.value) : null;
      const entry = { type: shape.name, state: spelled(shape, value), source, path, id, by: operation.id };
      const isReplaced = (old) =>
        old.type === entry.type &&
        old.id === id &&
        earlier.includes(old) &&
        ([source, entry.state].includes(old.state) ||
          (old.source === source && old.by === entry.by && String(old.path) === String(path)));
      this.#kept = [entry, ...this.#kept.filter((old) => !isReplaced(old))].slice(0, MOST_KEPT);
    }
    this.#store.set(JSON.stringify(this.#kept));
  }

  /** A menu of the game's pieces that a record can take, the newest first; or nothing if there are none. */
  menu(game, record, glossary, onPick) {
    const fitting = this.#kept.flatMap(({ type, state, by, ...rest }) => {
      const [shape, giver] = [game.shapes.named(type), game.operations.find(({ id }) => id === by)];
      return shape && giver && holds(record, { shape })
        ? { ...rest, shape, giver, value: JSON.parse(state) }
        : [];
    });
    if (fitting.length === 0) return null;
    const label = (piece) =>
      `${[pieceName(piece, glossary), ...facts(piece, glossary)].join(" · ")} (${piece.giver.titles[language]})`;
    const onchange = ({ target }) => onPick(fitting[target.selectedIndex - 1]);
    return html(
      "select.shelf",
      { "aria-label": say.useReturned, onchange },
      [say.useReturned, ...fitting.map(label)].map((text) => html("option", text)),
    );
  }
}
