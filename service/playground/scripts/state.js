// Game state in an answer, and how it goes into the next request. Types decide: `X` goes in as `XInput`.

import { fieldOf, innermost, isRecord, recordsIn, valueAt } from "./api/shapes.js";

const isWithin = (path, outer) => outer.every((step, place) => path[place] === step);
const isSamePath = (one, other) => one.length === other.length && isWithin(one, other);

/** A value that came out, as it goes in: without the fields that only repeat their defaults. */
export function asInput(shape, value) {
  if (Array.isArray(value)) return value.map((item) => asInput(shape.item, item));
  if (!isRecord(value) || !shape.fields) return value;
  const telling = shape.fields.filter(({ name, fallback }) => value[name] != null && value[name] !== fallback);
  return Object.fromEntries(telling.map(({ name, shape }) => [name, asInput(shape, value[name])]));
}

/** The request without what belongs to one throw of the dice. */
export function afresh({ seed, faces, facesOnly, choices, ...request }) {
  return request;
}

/** Leaves out the pieces that lie inside another. */
export const outermost = (pieces) =>
  pieces.filter((piece) => !pieces.some((other) => other !== piece && isWithin(piece.path, other.path)));

/**
 * The records of a result that some operation of the game takes, as `{shape, value, path, origin}`.
 * `origin` is the path of the same piece in the request, if it was there.
 */
export function returnedState(operation, request, result) {
  const taken = new Set(operation.game.operations.flatMap((other) => stateFields(other).map(({ type }) => type)));
  const pieces = [...recordsIn(operation.result, result)].filter(({ shape }) => taken.has(shape.input));
  const sent = [...recordsIn(operation.request, request)];
  return pieces.map((piece) => {
    const alike = sent.filter(({ shape }) => shape === piece.shape.input);
    const origin =
      alike.find(({ value }) => value.id != null && value.id === piece.value.id) ??
      alike.find(({ path, value }) => isSamePath(path, piece.path) && value.id == null);
    return { ...piece, origin: origin?.path };
  });
}

function stateFields(operation) {
  return operation.request.fields
    .map((field) => ({ ...field, type: innermost(field.shape) }))
    .filter(({ name, type }) => type.kind === "record" && name !== "choices");
}

/** The operations of the game that have a field for any of these pieces. */
export function takersOf(operation, pieces) {
  const types = new Set(outermost(pieces).map(({ shape }) => shape.input));
  return operation.game.operations.filter((other) => stateFields(other).some(({ type }) => types.has(type)));
}

/**
 * Plain values that go in and come back under one name, such as a pool of points. Only state has its
 * bounds in the result too, which tells it from a figure that is merely echoed.
 */
export function returnedCounters(operation, taker = operation) {
  return operation.result.fields.filter(({ name, shape }) => {
    const input = fieldOf(taker.request, name)?.shape;
    return shape.kind === "integer" && shape.maximum !== undefined && shape.maximum === input?.maximum;
  });
}

/** The request that follows an answer: the same one again, or `taker`'s example, with the new state in it. */
export function nextRequest({ operation, request, answer, pieces }, taker) {
  const next = afresh(structuredClone(taker === operation ? request : taker.example));
  let waiting = outermost(pieces);
  if (taker === operation) {
    for (const { shape, value, origin } of waiting.filter((piece) => piece.origin)) {
      valueAt(next, origin.slice(0, -1))[origin.at(-1)] = asInput(shape.input, value);
    }
    waiting = waiting.filter((piece) => !piece.origin);
  }

  // A field takes the state of its own name first. What is left goes to the fields that the example fills.
  const filled = new Set(taker === operation ? pieces.map(({ origin }) => origin?.[0]) : []);
  const byName = (field, piece) => piece.path[0] === field.name;
  const byType = (field) => taker !== operation && (field.required || field.name in next);
  const anywhere = () => filled.size === 0;
  for (const suits of [byName, byType, anywhere]) {
    for (const field of stateFields(taker).filter(({ name }) => !filled.has(name))) {
      const fitting = waiting.filter((piece) => piece.shape.input === field.type && suits(field, piece));
      const placed = field.shape.item ? fitting : fitting.slice(0, 1);
      if (placed.length === 0) continue;
      const values = placed.map(({ value }) => asInput(field.type, value));
      next[field.name] = field.shape.item ? values : values[0];
      filled.add(field.name);
      waiting = waiting.filter((piece) => !placed.includes(piece));
    }
  }

  for (const { name } of returnedCounters(operation, taker)) next[name] = answer.result[name];
  return next;
}
