// @ts-check
// Finds out which plans the rules accept. The page knows no rule, but the service stores nothing, so it can be asked.

import { Failure, post } from "../api/http.js";
import { fieldOf } from "../api/shapes.js";
import { plansFor, takersOf } from "./plans.js";

/** @import { Data, Operation, Round } from "../types.js" */
/** @import { Plan } from "./plans.js" */

const MOST_TRIED = 40;
// Well under the limit of a request's body.
const MOST_CHARACTERS = 150_000;
const MOST_LEFT_OUT = 3;

/**
 * Notes a refusal on a plan. If it blames an optional field that holds no carried state, or an item of
 * such a list, that is left out.
 * @param {Plan} plan
 * @param {Data} answer
 * @returns {boolean} Whether the plan has changed, and is worth another try.
 */
function adjust(plan, answer) {
  const error = answer.errors?.[0];
  plan.refusal = error?.detail ?? answer.title;
  const [, name, place] = error?.pointer?.split("/") ?? [];
  const isOptional = name in plan.request && !fieldOf(plan.operation.request, name)?.required;
  if (!isOptional || plan.carried.includes(name) || plan.leftOut.length >= MOST_LEFT_OUT) return false;
  plan.leftOut.push(name);
  const value = plan.request[name];
  if (place && Array.isArray(value) && value.length > 1) value.splice(Number(place), 1);
  else delete plan.request[name];
  return true;
}

/**
 * The plans for carrying a round's state into an operation, each with its `refusal` if it has one.
 * If the service cannot be asked, they are given untried.
 * @param {Round} round
 * @param {Operation} taker
 * @returns {Promise<Plan[]>}
 */
export async function triedPlans(round, taker) {
  const plans = plansFor(round, taker);
  const tried = structuredClone(plans.map(({ request }) => request));
  const room = Math.floor(MOST_CHARACTERS / JSON.stringify(tried[0]).length);
  let open = plans.slice(0, Math.min(MOST_TRIED, room));
  try {
    while (open.length > 0) {
      const requests = open.map(({ request }) => ({
        operation: taker.id,
        input: { ...request, explain: false },
      }));
      const { answers } = await post("/v1/batch", { requests });
      open = open.filter((plan, place) => adjust(plan, answers[place]));
    }
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
  }
  // Where leaving fields out did not help, the visitor is better off with all of them.
  return plans.map((plan, place) => (plan.refusal ? { ...plan, request: tried[place], leftOut: [] } : plan));
}

/**
 * The plans for the likeliest next operation: the first of those declared to follow that the rules accept,
 * or else the same operation again.
 * @param {Round} round
 * @returns {Promise<Plan[]>}
 */
export async function suggestedPlans(round) {
  const takers = takersOf(round);
  const ids = new Set([...round.operation.followedBy, round.operation.id]);
  const likely = [...ids].flatMap((id) => takers.filter((taker) => taker.id === id));
  const refused = [];
  for (const taker of likely.length > 0 ? likely : takers.slice(0, 1)) {
    const plans = await triedPlans(round, taker);
    if (plans.some(({ refusal }) => !refusal)) return plans;
    refused.push(plans);
  }
  return refused[0];
}
