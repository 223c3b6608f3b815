// @ts-check
// Puts what a creature's own data says of an action into words. It works nothing out.

import { html } from "../dom.js";
import { language, number, say } from "../words.js";
import { glossary, term } from "./api.js";
import { texts } from "./texts/index.js";

/** @import { Data } from "./types.js" */

const TARGET_FLAGS = ["notHeld", "holdable", "notSelf"];

/** @param {unknown[]} parts */
export const phrase = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {string | number} dice */
const inLanguage = (dice) => String(dice).replaceAll(/[kd](\d+)/g, (_, sides) => say.die(sides));

/**
 * @param {Data[] | undefined} parts
 * @param {number} [bonus] It goes with the first part.
 */
function damageOf(parts, bonus) {
  const added = bonus ? ` ${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)}` : "";
  return parts
    ?.map(({ amount, type }, place) => `${inLanguage(amount)}${place ? "" : added} ${term("DamageType", type)}`)
    .join(" + ");
}

/** @param {Data} effect */
const effectName = ({ name, condition, kind }) =>
  name ?? (condition ? term("Condition", condition) : term("EffectKind", kind));

/**
 * What an action rolls and brings about, and its cost unless that is the usual one.
 * @param {Data} action
 * @param {Data} [option] The service's option for it, which has its bonuses and DC worked out.
 */
export function gistOf(action, option = {}) {
  const { attack, count, save, healing, temporaryHitPoints, effects, spell, cost } = action;
  const [damage, wounded] = [action.damage, action.woundedDamage].map((parts) => damageOf(parts, option.damageBonus));
  const bonus = option.attackBonus ?? attack?.bonus;
  const perLevel = spell?.damagePerLevel ?? spell?.healingPerLevel;
  return phrase(
    action.area && texts().area,
    bonus != null && texts().toHit((bonus < 0 ? "" : "+") + number(bonus)),
    damage && (count > 1 ? `${count} × ${damage}` : damage),
    wounded && texts().wounded(wounded),
    save && texts().saveAgainst(term("Ability", save.ability), option.saveDc ?? save.dc),
    damageOf(save?.damage),
    action.drain && glossary.field("drain"),
    healing && `${glossary.field("healing")} ${inLanguage(healing)}`,
    temporaryHitPoints && `${glossary.field("temporaryHitPoints")} ${inLanguage(temporaryHitPoints)}`,
    perLevel && texts().perLevel(inLanguage(perLevel)),
    ...(effects ?? []).map(effectName).filter((/** @type {string} */ name) => name !== action.name),
    spell?.concentration && glossary.field("concentration"),
    cost && cost !== "ACTION" && term("ActionCost", cost),
  );
}

/** @param {Data} requires */
function targetOf(requires) {
  const { held, conditions, upToSize } = requires;
  const states = (conditions ?? []).map((/** @type {string} */ code) => term("Condition", code));
  if (held) states.unshift(glossary.field("held"));
  const demands = [
    new Intl.ListFormat(language, { type: "disjunction" }).format(states),
    ...TARGET_FLAGS.filter((flag) => requires[flag]).map((flag) => glossary.field(flag)),
    upToSize && `${glossary.field("upToSize")} ${term("Size", upToSize)}`,
  ].filter(Boolean);
  return demands.length > 0 && texts().targetMustBe(demands.join(", ").toLowerCase());
}

/**
 * @param {Data} part Of a multiattack.
 * @param {Data[]} actions
 */
function attacksOf({ count, actionIds }, actions) {
  const names = actions.filter(({ id }) => actionIds?.includes(id)).map(({ name }) => name);
  return `${count ?? 1} × ${names.join(" / ") || glossary.field("attack")}`;
}

/**
 * All of a creature's actions, each with what sets it off and whom it can take; or nothing.
 * @param {Data} creature
 */
export function actionList({ actions }) {
  /** @param {Data} action */
  function entry(action) {
    const { name, trigger, multiattack, requires } = action;
    const text = phrase(
      trigger && term("Trigger", trigger),
      multiattack?.map((/** @type {Data} */ part) => attacksOf(part, actions)).join(" + "),
      gistOf(action),
      requires && targetOf(requires),
    );
    return html("div", html("dt", name), " ", html("dd", text));
  }
  return actions?.length > 0 && html("dl.action-list", actions.map(entry));
}
