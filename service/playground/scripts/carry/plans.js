// @ts-check
// The ways in which the state of an answer can go into the next request.

import { fieldOf, valueAt } from "../api/shapes.js";
import { afresh, asInput, holds, isChanged, isWithin, looseState, outermost, withState } from "../state.js";
import { redirectReferences } from "./references.js";
import { dropStandIns, slotsOf, withPieces } from "./slots.js";

/** @import { Data, Operation, Piece, Round } from "../types.js" */
/** @import { StateSlot } from "./slots.js" */
/** @typedef {{slot: StateSlot, pieces: Piece[]}} Placement */

/**
 * @typedef {object} Plan
 * @property {Operation} operation
 * @property {Data} request
 * @property {{field?: string, pieces: Piece[]}[]} parts Who goes into which field of the request.
 * @property {string[]} carried The request's fields that hold returned state.
 * @property {string[]} leftOut Other fields, once for each time that the rules refused one or an item of it.
 * @property {string} [refusal] Why the rules refuse it all the same.
 */

/** @type {(slot: StateSlot, piece: Piece) => boolean} */
const sharesName = (slot, piece) => slot.field?.name === piece.path[0];

/**
 * Adds to `placements` as many pieces as have a likely slot: one of their own name, else a needed one.
 * @param {Placement[]} placements
 * @param {Piece[]} pieces
 * @param {StateSlot[]} slots
 */
function placeRest(placements, pieces, slots) {
  /** @param {Piece} piece */
  const hasOwnSlot = (piece) => slots.some((slot) => sharesName(slot, piece) && holds(slot.record, piece));
  /** @param {Piece} piece */
  const isWaiting = ({ path }) =>
    !placements.some(({ pieces }) =>
      pieces.some((one) => isWithin(path, one.path) || isWithin(one.path, path)),
    );
  /** @type {((slot: StateSlot, piece: Piece) => boolean)[]} */
  const preferences = [
    (slot, piece) =>
      sharesName(slot, piece) && (slot.isNeeded || slot === slots.find(({ record }) => holds(record, piece))),
    (slot, piece) => slot.isNeeded && !hasOwnSlot(piece),
    (slot) => slot.isNeeded,
    (_, piece) => placements.length === 0 && !hasOwnSlot(piece),
    () => placements.length === 0,
    (slot, piece) => sharesName(slot, piece),
  ];
  for (const suits of preferences) {
    for (const slot of slots) {
      if (placements.some((taken) => taken.slot.field === slot.field)) continue;
      const fitting = pieces.filter((one) => isWaiting(one) && holds(slot.record, one) && suits(slot, one));
      if (fitting.length === 0) continue;
      // What the answer changed is likelier to be the subject of the next step than what it left alone.
      placements.push({
        slot,
        pieces: slot.field?.shape.item ? fitting : [fitting.find(isChanged) ?? fitting[0]],
      });
    }
  }
  return placements;
}

/**
 * The request that state is carried into: the same one with its state renewed, or another operation's example.
 * @param {Round} round
 * @param {Operation} taker
 * @returns {{before: Data, base: Data, returning: Piece[]}} `before` is `base` with its older state.
 */
function startingPoint({ operation, request, pieces }, taker) {
  const before = afresh(/** @type {any} */ (taker === operation ? request : taker.example));
  const base = structuredClone(before);
  const returning = [];
  for (const piece of taker === operation ? outermost(pieces) : []) {
    if (!piece.origin) continue;
    const { path, shape, value } = piece.origin;
    valueAt(base, path.slice(0, -1))[path.at(-1)] = withState(shape, value, piece);
    returning.push(piece);
  }
  return { before, base, returning };
}

/**
 * Every way to carry a round's state into an operation, the likeliest first.
 * @param {Round} round
 * @param {Operation} taker
 * @returns {Plan[]}
 */
export function plansFor(round, taker) {
  const { operation, answer, pieces } = round;
  const { before, base, returning } = startingPoint(round, taker);
  const slots = slotsOf(taker, base);
  const loose = looseState(round, taker).map((/** @type {{name: string}} */ { name }) => name);

  /** @type {(placements: Placement[], staying?: Piece[]) => Plan} */
  function plan(placements, staying = []) {
    let request = structuredClone(base);
    for (const { slot, pieces } of placements) request = withPieces(taker, request, slot, pieces);
    for (const name of loose)
      request[name] = asInput(fieldOf(taker.request, name).shape, answer.result[name]);
    if (taker !== operation) dropStandIns(taker, request);
    redirectReferences(taker, before, request, answer.result.nextActorId);
    const parts = [
      ...[...Map.groupBy(staying, ({ origin }) => String(origin?.path[0]))].map(([field, pieces]) => ({
        field,
        pieces,
      })),
      ...placements.map(({ slot, pieces }) => ({ field: slot.field?.name, pieces })),
    ];
    const carried = [...loose, ...parts.flatMap(({ field }) => field ?? Object.keys(request))];
    return { operation: taker, request, parts, carried, leftOut: [] };
  }

  /** @type {Piece[]} */
  const whole = outermost(pieces);
  // A part of a state, such as one member of a party, goes on by itself only where no whole one fits.
  const fitsWhole = whole.some((piece) => slots.some(({ record }) => holds(record, piece)));
  const candidates = (fitsWhole ? whole : pieces).filter(({ path }) => !loose.includes(path[0]));
  const fresh = candidates.filter((piece) => !returning.includes(piece));
  const open = slots.filter(({ field }) => !loose.includes(field?.name));
  const named = open.filter((slot) => fresh.some((piece) => sharesName(slot, piece)));
  const usual = plan(placeRest([], fresh, returning.length + loose.length > 0 ? named : open), returning);

  const others = open.flatMap((slot) => {
    const fitting = candidates.filter((piece) => holds(slot.record, piece));
    const casts = slot.field?.shape.item ? [fitting] : fitting.map((piece) => [piece]);
    // A lone piece is offered for a lesser slot only through the form.
    const isOffered = fitting.length > (slot.isNeeded ? 0 : 1);
    return isOffered ? casts.map((pieces) => plan(placeRest([{ slot, pieces }], candidates, open))) : [];
  });
  const byRequest = Map.groupBy([usual, ...others], ({ request }) =>
    JSON.stringify(Object.entries(request).sort()),
  );
  return [...byRequest.values()].map(([first]) => first);
}

/**
 * The operations of the game that can take any of a round's state.
 * @param {Round} round
 */
export function takersOf(round) {
  /** @param {Operation} other */
  const takes = (other) =>
    slotsOf(other, {}).some(({ record }) => round.pieces.some((piece) => holds(record, piece))) ||
    (other === round.operation && looseState(round).length > 0);
  return round.operation.game.operations.filter(takes);
}
