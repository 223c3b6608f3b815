// Playing cards. A term such as `ACE_OF_CLUBS` or `RED_JOKER` is drawn as the card that it names.

import { innermost } from "../api/shapes.js";
import { html, svg } from "../dom.js";

const PIPS = ["TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN"];
// The variation selector keeps phones from drawing a suit as an emoji.
const SUITS = { CLUBS: "♣\uFE0E", DIAMONDS: "♦\uFE0E", HEARTS: "♥\uFE0E", SPADES: "♠\uFE0E" };

export const isCard = (shape) => innermost(shape).values?.includes("ACE_OF_SPADES") ?? false;

export function card(shape, value, glossary) {
  const [rank, suit] = value.split("_OF_");
  const index = !suit ? "★" : PIPS.includes(rank) ? PIPS.indexOf(rank) + 2 : rank[0];
  const name = glossary.value(shape, value);
  return html(
    /HEARTS|DIAMONDS|RED/.test(value) ? "span.playing-card.red" : "span.playing-card",
    { role: "img", "aria-label": name, title: name },
    html("span", index),
    html("span.suit", SUITS[suit] ?? "★"),
  );
}

/** A card or a list of cards as a drawing, and any other value in words. */
export function depict(shape, value, glossary) {
  if (value == null || !isCard(shape)) return glossary.value(shape, value);
  return html(
    "span.hand",
    [value].flat().map((one) => card(innermost(shape), one, glossary)),
  );
}

/** The cards that a result puts on the table: its own lists of cards, or of records that each hold one. */
export function laidCards(shape, result, glossary) {
  return shape.fields.flatMap(({ name, shape: { item } }) => {
    const inner = item?.fields?.find((field) => isCard(field.shape));
    if (!item || !(inner || isCard(item)) || result[name].length === 0) return [];
    const cards = result[name].map((one) =>
      inner ? card(inner.shape, one[inner.name], glossary) : card(item, one, glossary),
    );
    return [{ name, cards, isWhole: !inner }];
  });
}

export function fanOfCards() {
  const back = (angle) =>
    svg(
      "g",
      { transform: `rotate(${angle} 90 150)` },
      svg("rect", { x: 64, y: 10, width: 52, height: 76, rx: 5 }),
      svg("path", { d: "M90 24l16 24-16 24-16-24zm0 14 7 10-7 10-7-10z" }),
    );
  return svg(
    "svg",
    { class: "fan", viewBox: "0 0 180 104", "aria-hidden": "true" },
    [-24, -12, 0, 12, 24].map(back),
  );
}
