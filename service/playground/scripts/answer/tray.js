// The tray: the dice and cards of an answer as they lie on the table, and the verdict.

import { fieldOf } from "../api/shapes.js";
import { html } from "../dom.js";
import { say } from "../words.js";
import { fanOfCards, laidCards } from "./cards.js";
import { die } from "./dice.js";

const MOST_DRAWN = 60;
const MOST_DRAWN_LARGE = 12;
// Terms that say more than `success` does, such as a draw or a great success.
const GRADES = ["outcome", "degree", "verdict"];

/** Dice thrown one after another by one actor for one purpose. */
export function handfuls(rolls) {
  const found = [];
  for (const roll of rolls) {
    const last = found.at(-1);
    if (last?.[0].purpose === roll.purpose && last[0].actorId === roll.actorId) last.push(roll);
    else found.push([roll]);
  }
  return found;
}

/** A shuffle throws a die for each card, every one a side smaller than the last. */
const isShuffle = (handful) =>
  handful.length > 2 && handful.every(({ sides }, place) => sides === handful[0].sides - place);

const figure = (drawing, ...words) =>
  html("figure", html("div.handful", drawing), html("figcaption", words.filter(Boolean).join(" · ")));

const hasRealDice = (rolls) => rolls.some(({ source }) => source === "GIVEN");

function thrown(handful, before, glossary, isAmongReal) {
  const { purpose, actorId, sides } = handful[0];
  if (isShuffle(handful)) return figure(fanOfCards(), actorId, say.shuffled(sides));
  const notation = handful.every((roll) => roll.sides === sides) && `${handful.length}${say.die(sides)}`;
  const dice = handful.map((roll, place) =>
    die(roll, Math.min(before + place, MOST_DRAWN_LARGE), isAmongReal),
  );
  return figure(dice, actorId, glossary.purpose(purpose), notation);
}

function verdictOf(shape, result, glossary) {
  const truth = Object.keys(say.verdicts).find((name) => typeof result[name] === "boolean");
  if (!truth) return null;
  const grade = GRADES.find((name) => typeof result[name] === "string");
  const text = grade
    ? glossary.value(fieldOf(shape, grade).shape, result[grade])
    : say.verdicts[truth][result[truth]];
  return { name: grade ?? truth, stamp: html(result[truth] ? "p.verdict.won" : "p.verdict", text) };
}

/** `{element, shown}`, where `shown` names the result's fields that it shows. Null, if nothing lies in it. */
export function tray({ operation, answer: { rolls, result } }, glossary) {
  const laid = laidCards(operation.result, result, glossary);
  if (rolls.length + laid.length === 0) return null;

  const figures = [];
  let [drawn, left] = [0, rolls.length];
  for (const whole of handfuls(rolls)) {
    if (drawn >= MOST_DRAWN) break;
    const handful = isShuffle(whole) ? whole : whole.slice(0, MOST_DRAWN - drawn);
    figures.push(thrown(handful, drawn, glossary, hasRealDice(rolls)));
    drawn += isShuffle(whole) ? 1 : handful.length;
    left -= handful.length;
  }
  drawn += laid.flatMap(({ cards }) => cards).length;

  const verdict = verdictOf(operation.result, result, glossary);
  const element = html(
    drawn > MOST_DRAWN_LARGE ? "div.tray.crowded" : "div.tray",
    { role: "group", "aria-label": say.tray },
    figures,
    left > 0 && html("p", say.andMore(left)),
    laid.map(({ name, cards }) => figure(cards, glossary.field(name))),
    verdict?.stamp,
  );
  const shown = [verdict, ...laid.filter(({ isWhole }) => isWhole)].filter(Boolean);
  return { element, shown: shown.map(({ name }) => name) };
}

/** A notice of the dice that the seed threw because too few real ones were given; or nothing. */
export function seededDice(rolls, glossary) {
  const seeded = hasRealDice(rolls) ? rolls.filter(({ source }) => source === "SEED") : [];
  const kinds = Map.groupBy(
    seeded,
    ({ sides, purpose }) => `${say.die(sides)} (${glossary.purpose(purpose)})`,
  );
  const dice = [...kinds].slice(0, MOST_DRAWN_LARGE).map(([kind, some]) => `${some.length}${kind}`);
  return (
    seeded.length > 0 &&
    html("p.notice.seeded", say.seededDice(dice.join(", ") + (kinds.size > dice.length ? "…" : "")))
  );
}

/** One die of each kind, for a tray that waits. */
export function idleTray(...content) {
  const dice = [4, 6, 8, 20, 10, 12].map((sides, place) => die({ sides, face: sides }, place));
  return html("div.tray.idle", html("div.handful", { "aria-hidden": "true" }, dice), content);
}
