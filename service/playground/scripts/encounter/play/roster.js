// @ts-check
// A combatant's card in the order of turns: hit points, effects and resources at a glance.

import { button, html } from "../../dom.js";
import { number } from "../../words.js";
import { glossary, term } from "../api.js";
import { shield, token } from "../portrait.js";
import { texts } from "../texts/index.js";

/** @import { Combatant, Data } from "../types.js" */
/** @import { Aim } from "./aim.js" */
/** @import { Cast } from "./cast.js" */

const MOST_PIPS = 6;
const SLOT_LEVELS = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];

/**
 * The state of a button that picks a target.
 * @param {Aim} aim
 * @param {string} id
 */
export const targetAttributes = (aim, id) => ({
  disabled: !aim.canPick(id),
  "aria-pressed": aim.takesOneTarget ? null : String(aim.timesPicked(id) > 0),
});

/**
 * @param {string} name
 * @param {Data} stock
 * @param {string} [title]
 */
function stockOf(name, { total, spent = 0 }, title) {
  const count = `${total - spent}/${total}`;
  const pips = () =>
    Array.from({ length: total }, (_, place) => html(place < total - spent ? "i.full" : "i"));
  const left = total > MOST_PIPS ? count : html("span.pips", { role: "img", "aria-label": count }, pips());
  return html("span.stock", { title }, name, " ", left);
}

/** @param {Data} creature */
const stocks = ({ resources = [], spellSlots = [], spellPoints }) => [
  ...resources.map((/** @type {Data} */ one) => stockOf(one.name ?? one.id, one)),
  ...spellSlots.map((/** @type {Data} */ one) =>
    stockOf(SLOT_LEVELS[one.level - 1], one, glossary.field("spellSlots")),
  ),
  ...(spellPoints ? [stockOf(glossary.field("spellPoints"), spellPoints)] : []),
];

/**
 * @param {Combatant} combatant
 * @param {Data} status
 * @param {Cast} cast
 */
function tags({ creature, casting, mountId }, { status, conditions = [], effects = [] }, cast) {
  /** @type {(kind: string, text: unknown) => HTMLElement | null} */
  const tag = (kind, text) => (text ? html(`span.tag.${kind}`, text) : null);
  /** @param {string} name */
  const counted = (name) => creature[name] && `${glossary.field(name)} ${creature[name]}`;
  if (status === "DEAD") return [tag("harm", term("Status", status))];

  const {
    deathSaveSuccesses = 0,
    deathSaveFailures = 0,
    concentrating,
    concentratingOn,
    injuries = [],
  } = creature;
  const saves = status === "DYING" ? ` ✓${deathSaveSuccesses} ✗${deathSaveFailures}` : "";
  const conditionNames = conditions.map((/** @type {string} */ code) => term("Condition", code));
  return [
    tag("harm", status && term("Status", status) + saves),
    // One who is down has half a dozen conditions, which would hide what matters.
    !status && conditionNames.map((/** @type {string} */ name) => tag("harm", name)),
    tag("harm", counted("exhaustion")),
    injuries.map((/** @type {Data} */ { kind }) => tag("harm", term("InjuryKind", kind))),
    effects.map((/** @type {Data} */ { name, lasting }, /** @type {number} */ place) => {
      const loss = creature.effects[place].weakening?.maxHitPointLoss;
      if (loss) return tag("harm", `${name} ${number(-loss)}`);
      return !conditionNames.includes(name) && tag(lasting ? "trait" : "effect", name);
    }),
    tag("effect", concentrating && texts().concentrating(concentratingOn)),
    tag("effect", casting && glossary.field("casting")),
    tag("trait", mountId && texts().riding(cast.name(mountId))),
    tag("trait", counted("inspiration")),
  ];
}

/**
 * The damage and the healing of the last request, to catch the eye.
 * @param {Cast} cast
 * @param {string} id
 */
function latestChanges({ latestEvents }, id) {
  /** @param {string} wanted */
  const sum = (wanted) =>
    latestEvents
      .filter(({ kind, targetId }) => kind === wanted && targetId === id)
      .reduce((total, { amount }) => total + amount, 0);
  const [lost, gained] = [sum("DAMAGE"), sum("HEALING")];
  return [lost > 0 && html("span.lost", number(-lost)), gained > 0 && html("span.gained", `+${gained}`)];
}

/**
 * @param {Cast} cast
 * @param {string} id
 * @param {Aim | null} aim While there is one, the card picks a target.
 * @param {((id: string) => void) | null} onClick
 */
export function rosterCard(cast, id, aim, onClick) {
  const [combatant, status] = [cast.combatant(id), cast.status(id)];
  const { hitPoints, maxHitPoints } = status;
  const { temporaryHitPoints } = combatant.creature;
  const isDown = status.standing === false;
  const points = html(
    "span.points",
    { title: glossary.field("hitPoints") },
    html("b", hitPoints),
    `/${maxHitPoints}`,
    temporaryHitPoints > 0 &&
      html("span.gained", { title: glossary.field("temporaryHitPoints") }, ` +${temporaryHitPoints}`),
  );
  const content = [
    token(combatant),
    html(
      "span.who",
      html("strong", cast.name(id)),
      combatant.auto && html("small", texts().auto),
      latestChanges(cast, id),
    ),
    shield(status.armorClass),
    html("span.health", html("span.meter", { "--share": hitPoints / maxHitPoints }), points),
    html("span.tags", tags(combatant, status, cast), !isDown && stocks(combatant.creature)),
  ];
  const selector = `.fighter${isDown ? ".down" : ""}${aim?.canPick(id) ? ".candidate" : ""}`;
  return button(selector, content, () => onClick?.(id), {
    ...cast.color(id),
    "data-key": `card-${id}`,
    "aria-current": cast.standing.nextActorId !== null && cast.encounter.turnId === id && "true",
    title: combatant.initiative != null && `${glossary.field("initiative")} ${combatant.initiative}`,
    ...(aim ? targetAttributes(aim, id) : { disabled: !onClick, "aria-haspopup": "dialog" }),
  });
}
