// @ts-check
// The row that carries an answer's state on: into which operation, and who goes where.

import { button, html, replace } from "../dom.js";
import { pieceName } from "../state.js";
import { byTopic, language, say } from "../words.js";
import { takersOf } from "./plans.js";
import { suggestedPlans, triedPlans } from "./trial.js";

/** @import { Glossary, Operation, Round } from "../types.js" */
/** @import { Plan } from "./plans.js" */

/**
 * Such as "Target: goblin · Attacker: Radka".
 * @param {Plan} plan
 * @param {Glossary} glossary
 */
function planLabel({ parts }, glossary) {
  const phrases = parts.map(({ field, pieces }) => {
    const names = pieces.map((piece) => pieceName(piece, glossary)).join(", ");
    return field && glossary.field(field) !== names ? `${glossary.field(field)}: ${names}` : names;
  });
  return phrases.join(" · ");
}

/**
 * The takers by topic, after those that usually follow.
 * @param {Operation[]} takers
 * @param {Operation} giver
 */
function takerOptions(takers, giver) {
  /** @param {Operation} taker */
  const option = (taker) => html("option", { value: taker.id }, taker.titles[language]);
  const usual = giver.followedBy.flatMap((id) => takers.filter((taker) => taker.id === id));
  const rest = takers.filter((taker) => !usual.includes(taker));
  /** @type {[string, Operation[]][]} */
  const groups = [[say.usuallyNext, usual], ...byTopic(rest, giver)];
  return groups
    .filter(([, some]) => some.length > 0)
    .map(([label, some]) => html("optgroup", { label: label || say.operations }, some.map(option)));
}

/**
 * Nothing, if no operation takes the round's state.
 * @param {Round} round
 * @param {Glossary} glossary
 * @param {(plan: Plan) => void} onCarry
 * @returns {HTMLElement | null}
 */
export function carryView(round, glossary, onCarry) {
  const takers = takersOf(round);
  if (takers.length === 0) return null;

  /** @type {Promise<Plan[]>} */
  let latest;
  const operationMenu = html(
    "select.next-operation",
    { "aria-label": say.nextOperation, onchange: onOperation },
    takerOptions(takers, round.operation),
  );
  const castMenu = html("select.cast", {
    "aria-label": say.whoGoesWhere,
    hidden: true,
    onchange: showRefusal,
  });
  const warning = html("p.help", { role: "status" });
  const view = html("div.row.carry", button("", say.carry, carry), operationMenu, castMenu, warning);

  /** @param {Promise<Plan[]>} pending */
  async function offer(pending) {
    latest = pending;
    view.setAttribute("aria-busy", "true");
    const plans = await pending;
    if (pending !== latest) return;
    operationMenu.value = plans[0].operation.id;
    replace(
      castMenu,
      plans.map((plan) => html("option", planLabel(plan, glossary))),
    );
    castMenu.selectedIndex = Math.max(
      0,
      plans.findIndex(({ refusal }) => !refusal),
    );
    castMenu.hidden = plans.length === 1;
    await showRefusal();
    view.removeAttribute("aria-busy");
  }

  const chosen = async () => (await latest)[castMenu.selectedIndex];

  function onOperation() {
    offer(triedPlans(round, takers.filter(({ id }) => id === operationMenu.value)[0]));
  }

  async function showRefusal() {
    const { refusal } = await chosen();
    warning.textContent = refusal ? say.wouldBeRefused(refusal) : "";
  }

  async function carry() {
    const plan = await chosen();
    if (view.isConnected && !view.closest("[inert]")) onCarry(plan);
  }

  offer(suggestedPlans(round));
  return view;
}
