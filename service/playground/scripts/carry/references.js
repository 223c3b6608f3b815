// @ts-check
// Keeps a request's references true when its state is replaced. A text or a card that a request has both inside
// its state and outside it, such as a `targetId` or a card to play, refers to that place in the state.

import { isCard } from "../answer/cards.js";
import { fieldOf, valueAt } from "../api/shapes.js";

/** @import { Data, Operation, Path, Shape } from "../types.js" */
/** @typedef {{value: string, path: Path, isCard: boolean, isReference: boolean}} Mention */

/**
 * Every text and card in a value. Those inside state, and a record's own `id`, are no references.
 * @param {Shape} shape
 * @param {any} value
 * @param {Path} [path]
 * @returns {Generator<Mention>}
 */
function* mentionsIn(shape, value, path = [], isInState = false) {
  if (value == null) return;
  if (shape.item) {
    for (const [place, item] of [...value].entries())
      yield* mentionsIn(shape.item, item, [...path, place], isInState);
  } else if (shape.fields) {
    for (const { name, shape: inner } of shape.fields)
      yield* mentionsIn(inner, value[name], [...path, name], isInState || shape.isState);
  } else if (shape.kind === "string" || isCard(shape)) {
    yield { value, path, isCard: isCard(shape), isReference: !isInState && path.at(-1) !== "id" };
  }
}

/**
 * What each reference should become: whatever now lies in the place that it referred to, or `undefined` if that
 * is empty. Names stay as they are while all of them are still there; cards move between piles, so they never do.
 * @param {Mention[]} before
 * @param {Mention[]} after
 * @param {Data} request
 * @returns {Map<string, string | undefined>}
 */
function replacements(before, after, request) {
  const known = new Set(after.filter((one) => !one.isReference).map(({ value }) => value));
  const referred = new Set(after.filter((one) => one.isReference).map(({ value }) => value));
  const places = before.filter(({ value, isReference }) => !isReference && referred.has(value));
  const isCastTheSame = places.every(({ value, isCard }) => isCard || known.has(value));
  const found = new Map();
  for (const { value, path, isCard } of places) {
    if (isCard || !isCastTheSame) found.set(value, found.get(value) ?? valueAt(request, path));
  }
  // A bystander who has the newcomer's name takes the name that became free.
  for (const [older, newer] of [...found]) if (newer && !found.has(newer)) found.set(newer, older);
  return found;
}

/**
 * Rewrites references in place. A list loses the items that would refer to nothing.
 * @param {Data} request
 * @param {Mention[]} mentions
 * @param {Map<string, string | undefined>} renamed
 */
function rewrite(request, mentions, renamed) {
  /** @type {Map<string, Path>} */
  const orphans = new Map();
  for (const { value, path, isReference } of mentions) {
    if (!isReference || !renamed.has(value)) continue;
    const item = path.slice(0, path.findLastIndex((step) => typeof step === "number") + 1);
    if (renamed.get(value)) valueAt(request, path.slice(0, -1))[String(path.at(-1))] = renamed.get(value);
    else if (item.length > 0) orphans.set(item.join("/"), item);
  }
  for (const item of [...orphans.values()].reverse())
    valueAt(request, item.slice(0, -1)).splice(item.at(-1), 1);
}

/**
 * Points the references of `request`, which is `base` with other state in it, at that state.
 * @param {Operation} operation
 * @param {Data} base
 * @param {Data} request It is changed in place.
 * @param {string | null} [nextActorId] Who is on turn. They trade parts with the request's actor.
 */
export function redirectReferences({ request: shape }, base, request, nextActorId) {
  const mentions = () => [...mentionsIn(shape, request)];
  rewrite(request, mentions(), replacements([...mentionsIn(shape, base)], mentions(), request));
  if (!nextActorId || !fieldOf(shape, "actorId")) return;
  const { actorId = nextActorId } = request;
  rewrite(request, mentions(), new Map().set(actorId, nextActorId).set(nextActorId, actorId));
  request.actorId = nextActorId;
}
