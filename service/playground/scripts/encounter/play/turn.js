// @ts-check
// The panel of whoever must move or decide: their options as buttons, and then the targets of the one chosen.

import { button, html, switcher } from "../../dom.js";
import { gistOf, phrase } from "../actions.js";
import { glossary, term } from "../api.js";
import { checkBox, fold } from "../controls.js";
import { token, unreadNote } from "../portrait.js";
import { attempt } from "../tasks.js";
import { texts } from "../texts/index.js";
import { targetAttributes } from "./roster.js";
import { distanceField, situationFields } from "./situation.js";

/** @import { Data, Option } from "../types.js" */
/** @import { Aim } from "./aim.js" */
/** @import { Cast } from "./cast.js" */

/** Where the options of each kind of move go. Any other kind is among the `other` ones. */
const GROUPS = {
  own: ["USE", "CHOOSE", "RELEASE", "DECLARE", "STAND_UP", "FIRST_AID"],
  maneuvers: ["MANEUVER", "UNARMED_STRIKE"],
  readying: ["READY"],
  closing: ["END_TURN", "DECLINE", "AUTO"],
};

/** @param {Option} option */
function groupOf({ move }) {
  if (move.kind === "USE" && move.maneuver) return "maneuvers";
  return Object.entries(GROUPS).find(([, kinds]) => kinds.includes(move.kind))?.[0] ?? "other";
}

/**
 * The `data-key` of an option's button, which those that differ only in their slot share.
 * @param {Option} option
 */
export const keyWithoutSlot = ({ move }) => JSON.stringify({ ...move, slotLevel: undefined });

/**
 * @param {Option[]} options One, or those that differ only in their slot.
 * @param {Cast} cast
 */
function titleOf(options, cast) {
  const [{ name, move }] = options;
  if (move.declaration) return term("DeclaredAction", move.declaration.actions[0]);
  const actionName = (options.length > 1 || move.kind === "READY") && cast.action(move)?.name;
  return actionName || name;
}

/** @param {Data} declaration A plan for the round, whose action is its button's title. */
function restOfPlan({ bonusAction, moves }) {
  const bonus = bonusAction && `${glossary.field("bonusAction")}: ${term("DeclaredAction", bonusAction)}`;
  return phrase(moves && glossary.field("movement"), bonus);
}

/**
 * What the creature's own data says of an action: its dice, its cost and the slots that it can take.
 * @param {Option[]} options
 * @param {Cast} cast
 */
function captionOf(options, cast) {
  if (options[0].move.declaration) return restOfPlan(options[0].move.declaration);
  const slots = options.map(({ move }) => move.slotLevel);
  return phrase(
    gistOf(cast.action(options[0].move) ?? {}, options[0]),
    slots.length > 1 && texts().slotLevels(slots.join(", ")),
  );
}

/** @param {Data} left A status's `left`. */
function whatIsLeft({ actions, attacks, bonusAction, reaction, movement }) {
  /** @type {(name: string, isLeft: boolean) => HTMLElement} */
  const chip = (name, isLeft) => html("li", isLeft ? name : html("s", { title: texts().spent }, name));
  return html(
    "ul.left",
    { "aria-label": texts().leftOfTurn },
    chip(term("ActionCost", "ACTION") + (actions > 1 ? ` × ${actions}` : ""), actions > 0),
    attacks > 0 && chip(`${glossary.field("attacks")} × ${attacks}`, true),
    chip(term("ActionCost", "BONUS_ACTION"), bonusAction),
    chip(term("ActionCost", "REACTION"), reaction),
    chip(`${glossary.field("movement")} ${movement}`, movement > 0),
  );
}

/**
 * @param {Data} decision
 * @param {Cast} cast
 */
function question({ kind, otherId, rollerId, total, against }, cast) {
  const roller = rollerId ? `${cast.name(rollerId)}: ` : "";
  const details = phrase(
    total != null && roller + texts().against(total, against),
    otherId && otherId !== rollerId && cast.name(otherId),
  );
  return html("p.question", html("strong", term("DecisionKind", kind)), " ", html("span", details));
}

/**
 * @param {Cast} cast
 * @param {string} actorId
 */
export function turnHeading(cast, actorId) {
  const { decision } = cast.standing;
  const [combatant, name] = [cast.combatant(actorId), cast.name(actorId)];
  const isOwnTurn = !decision && cast.encounter.turnId === actorId;
  return html(
    "header",
    cast.color(actorId),
    token(combatant),
    html("h1", { tabindex: -1 }, isOwnTurn ? texts().turnOf(name) : texts().decisionOf(name)),
    decision ? question(decision, cast) : isOwnTurn && whatIsLeft(cast.status(actorId).left),
    cast.encounter.phase === "DECLARATIONS" && html("p.about", term("MoveKind", "DECLARE")),
    !decision && unreadNote(combatant.creature),
  );
}

/**
 * @param {Cast} cast
 * @param {string} actorId
 * @param {object} handlers
 * @param {boolean} handlers.always
 * @param {(checked: boolean) => void} handlers.onAlways
 * @param {(options: Option[]) => void} handlers.onChoose
 */
export function turnPanel(cast, actorId, { always, onAlways, onChoose }) {
  const { options, decision } = cast.standing;
  const { actions, attacks } = cast.status(actorId).left;
  const hasActionLeft = actions + attacks > 0 && !cast.encounter.halted;
  // A decision has few options, and none of them should be folded away.
  const grouped = Map.groupBy(options, (option) =>
    decision && groupOf(option) !== "closing" ? "own" : groupOf(option),
  );

  /** @param {string} group */
  function buttons(group) {
    return [...Map.groupBy(grouped.get(group) ?? [], keyWithoutSlot)].map(([key, alike], place) => {
      const caption = group === "own" && captionOf(alike, cast);
      const label = [html("span", titleOf(alike, cast)), caption ? html("small", caption) : null];
      const isMain = group === "closing" && place === 0 && !decision && !hasActionLeft;
      return button(isMain ? ".option.roll" : ".option", label, () => onChoose(alike), { "data-key": key });
    });
  }

  /** @param {"maneuvers" | "readying" | "other"} group */
  const folded = (group) =>
    grouped.has(group) && fold(group, texts().groups[group], html("div.options.small", buttons(group)));

  return [
    cast.encounter.halted && html("p.about", texts().halted),
    grouped.has("own") && html("div.options.own", cast.color(actorId), buttons("own")),
    !decision && html("div.folds", folded("maneuvers"), folded("other"), folded("readying")),
    html("div.row.closing", buttons("closing")),
    decision && checkBox(texts().always, always, onAlways),
  ];
}

/**
 * @param {Aim} aim
 * @param {Cast} cast
 * @param {object} handlers
 * @param {(id: string) => void} handlers.onPick
 * @param {() => void} handlers.onChange Follows a change of the slot, or the pick of a whole side.
 * @param {() => void} handlers.onCancel
 * @param {(move: Data) => Promise<void>} handlers.play
 */
export function aimPanel(aim, cast, { onPick, onChange, onCancel, play }) {
  /** @param {Option} option */
  function onSlot(option) {
    aim.switchTo(option);
    onChange();
  }
  const levels = aim.options.map((option) => [option, String(option.move.slotLevel)]);
  const slots = switcher(texts().slot, levels, aim.option, onSlot);
  [...slots.children].forEach((slot, place) => (slot.dataset.key = `slot-${place}`));

  /** @type {(id: string, place: number) => HTMLElement} */
  function target(id, place) {
    const { hitPoints, maxHitPoints } = cast.status(id);
    const times = aim.timesPicked(id) > 1 ? ` × ${aim.timesPicked(id)}` : "";
    const label = [html("span", cast.name(id), times), html("small", `${hitPoints}/${maxHitPoints}`)];
    const attributes = {
      ...targetAttributes(aim, id),
      "data-key": `target-${id}`,
      "data-first": place === 0,
    };
    return button(".option.target", label, () => onPick(id), { ...cast.color(id), ...attributes });
  }

  /** @param {[string, string[]]} side Its name, and the ids of its candidates. */
  function wholeSide([side, ids]) {
    function pick() {
      aim.pickAll(ids);
      onChange();
    }
    const attributes = { "aria-pressed": String(aim.hasAll(ids)), "data-key": `side-${side}` };
    return aim.canPickAll(ids) && button(".chip", texts().wholeSide(side), pick, attributes);
  }
  const sides = Map.groupBy(aim.candidates, (id) => cast.combatant(id).side);
  const caption = groupOf(aim.option) === "own" && gistOf(cast.action(aim.option.move) ?? {}, aim.option);

  const confirm = button(".roll", texts().confirm, () => attempt(() => play(aim.move)), {
    disabled: !aim.isComplete,
    "data-first": aim.isComplete,
  });
  return html(
    "div.stack.aim",
    html("h2", aim.option.move.kind === "READY" ? aim.option.name : titleOf(aim.options, cast)),
    caption ? html("p.help", caption) : null,
    levels.length > 1 && html("div.row", html("span", texts().slot), slots),
    aim.isWalk && distanceField(aim),
    aim.most > 0 && [
      html(
        "div.row",
        html("p.about", aim.isWalk ? texts().whoseReach : texts().pickTargets(aim.least, aim.most)),
        !aim.isWalk && [...sides].map(wholeSide),
      ),
      html("div.options.small.targets", { "data-key": "targets" }, aim.candidates.map(target)),
    ],
    !cast.standing.decision && situationFields(aim, play),
    html("div.row", !aim.takesOneTarget && confirm, button("", texts().cancel, onCancel)),
  );
}
