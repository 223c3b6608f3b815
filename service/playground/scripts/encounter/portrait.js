// @ts-check
// What the cards of the set-up and of the fight share.

import { html } from "../dom.js";
import { number } from "../words.js";
import { phrase } from "./actions.js";
import { glossary } from "./api.js";
import { nameOf } from "./session.js";
import { texts } from "./texts/index.js";

/** @import { Combatant, Data } from "./types.js" */

const SIDE_COLORS = 4;
const FRACTIONS = new Map([
  [0.125, "⅛"],
  [0.25, "¼"],
  [0.5, "½"],
]);

/**
 * The attribute that gives an element its side's color.
 * @param {string} side
 * @param {string[]} sides
 */
export const sideColor = (side, sides) => ({ "--side": `var(--side-${sides.indexOf(side) % SIDE_COLORS})` });

/** @param {Combatant} combatant */
export function token(combatant) {
  const name = nameOf(combatant);
  const copy = /\d{1,2}$/.exec(name)?.[0] ?? "";
  const selector = copy.length > 1 ? "span.initial.long" : "span.initial";
  return html(selector, { "aria-hidden": "true" }, [...name][0]?.toUpperCase(), copy);
}

/** @param {number} armorClass */
export const shield = (armorClass) =>
  html(
    "span.shield",
    {
      role: "img",
      title: glossary.field("armorClass"),
      "aria-label": `${glossary.field("armorClass")} ${armorClass}`,
    },
    armorClass,
  );

/**
 * A creature's level or challenge rating, and its hit points.
 * @param {Data} creature
 */
export function figures({ level, challengeRating, hitPoints, maxHitPoints }) {
  const rank =
    challengeRating != null
      ? `${glossary.field("challengeRating")} ${FRACTIONS.get(challengeRating) ?? number(challengeRating)}`
      : level != null && `${glossary.field("level")} ${level}`;
  const points =
    hitPoints == null || hitPoints === maxHitPoints ? maxHitPoints : `${hitPoints}/${maxHitPoints}`;
  return phrase(rank, texts().hitPoints(points));
}

/** @param {Data[] | undefined} parts */
const namesOf = (parts) => (parts ?? []).map(({ name }) => name).filter(Boolean);

/**
 * The names of a creature's traits.
 * @param {Data} creature
 * @returns {string[]}
 */
export const traitNames = ({ effects }) => namesOf(effects);

/**
 * The names of a creature's actions and traits.
 * @param {Data} creature
 * @returns {string[]}
 */
export const abilityNames = (creature) => [...namesOf(creature.actions), ...traitNames(creature)];

/**
 * A reminder of the parts of a pasted stat block that the service does not play; or nothing.
 * @param {Data} creature
 */
export function unreadNote(creature) {
  if (!Array.isArray(creature.data?.unread)) return null;
  const played = abilityNames(creature);
  const names = creature.data.unread.map((/** @type {string} */ name) =>
    played.includes(name) ? texts().inPart(name) : name,
  );
  return html("p.help.unread", texts().leftToYou(names.join(", ")));
}
