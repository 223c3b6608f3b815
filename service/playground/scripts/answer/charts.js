// Charts of a list of `{value, probability}`. `rolled` is the value that came up, if one did.

import { html } from "../dom.js";
import { number, percent, say } from "../words.js";

const MOST_COLUMNS = 60;
const MOST_TICKS = 8;
// A column this many times the next, as no damage is beside each amount of it, would flatten the rest.
const TOWERING = 3;

const sum = (outcomes) => outcomes.reduce((total, { probability }) => total + probability, 0);

/** A row for each value, for truth values and terms: yes first, and then the likeliest. */
export function bars(outcomes, rolled, nameOf) {
  const row = ({ value, probability }) =>
    html(
      value === rolled ? "div.rolled" : "div",
      html("dt", nameOf(value)),
      html("dd", html("span.bar", { "--share": probability }), html("span", percent(probability))),
    );
  const rank = ({ value, probability }) => (value === true ? 2 : probability);
  return html("dl.bars", outcomes.toSorted((one, other) => rank(other) - rank(one)).map(row));
}

const divisor = (one, other) => (other === 0 ? one : divisor(other, one % other));

/**
 * Columns of equal width, gaps included, each of one value or of a range of them. They go in the steps that the
 * values take, and `from` and `to` are values that can occur; a gap has neither.
 */
function columnsOf(outcomes) {
  const [lowest, highest] = [outcomes[0].value, outcomes.at(-1).value];
  const step = outcomes.reduce((common, { value }) => divisor(value - lowest, common), 0) || 1;
  const width = step * Math.ceil(((highest - lowest) / step + 1) / MOST_COLUMNS);
  const columns = Array.from({ length: Math.floor((highest - lowest) / width) + 1 }, () => ({
    probability: 0,
  }));
  for (const { value, probability } of outcomes) {
    const column = columns[Math.floor((value - lowest) / width)];
    Object.assign(column, {
      from: column.from ?? value,
      to: value,
      probability: column.probability + probability,
    });
  }
  return columns;
}

/** For integers in ascending order. Pointing at a column, or the arrow keys, read it out. */
export function histogram(outcomes, rolled) {
  const columns = columnsOf(outcomes);
  const [tallest, second, third] = columns.map(({ probability }) => probability).sort((a, b) => b - a);
  const scale = third > 0 && tallest > TOWERING * second ? 1.5 * second : tallest;
  const tickEvery = Math.ceil(columns.length / MOST_TICKS);
  const rolledPlace = columns.findIndex(({ from, to }) => rolled != null && from <= rolled && rolled <= to);
  const restingPlace =
    rolledPlace >= 0 ? rolledPlace : columns.findIndex(({ probability }) => probability === tallest);
  const reading = html("figcaption", { "aria-hidden": "true" });
  let current;

  /** A gap is passed over in the given direction. */
  function read(place, direction = 1) {
    plot.children[current]?.classList.remove("read");
    current = Math.max(0, Math.min(columns.length - 1, place));
    while (columns[current].from === undefined) current += direction;
    plot.children[current].classList.add("read");
    const { from, to, probability } = columns[current];
    const range = from === to ? number(from) : `${number(from)} … ${number(to)}`;
    reading.textContent = say.reading(
      range,
      percent(probability),
      number(from),
      percent(sum(columns.slice(current))),
    );
    plot.setAttribute("aria-valuenow", from);
    plot.setAttribute("aria-valuetext", reading.textContent);
  }

  function onkeydown(event) {
    const move = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!move) return;
    event.preventDefault();
    read(current + move, Math.sign(move));
  }

  const column = ({ from, probability }, place) =>
    html(
      place === rolledPlace ? "div.column.rolled" : "div.column",
      { "--share": Math.min(1, probability / scale), onpointerenter: () => read(place) },
      probability > 0 && html("span.bar"),
      probability > scale && html("span.cut", html("span", percent(probability))),
      place % tickEvery === 0 && from !== undefined && html("span.tick", number(from)),
    );
  const range = { "aria-valuemin": columns[0].from, "aria-valuemax": columns.at(-1).from };
  const plot = html(
    "div.plot",
    {
      role: "slider",
      tabindex: 0,
      "aria-label": say.odds,
      ...range,
      onkeydown,
      onpointerleave: () => read(restingPlace),
    },
    columns.map(column),
  );
  read(restingPlace);
  return html("figure.histogram", plot, reading);
}
