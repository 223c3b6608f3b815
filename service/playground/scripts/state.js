// Game state in an answer, and how it goes into the next request. Types decide: `X` goes in as `XInput`,
// or into a record that adds fields to `XInput`, as an attacker adds an action to a character.

import { fieldOf, innermost, isRecord, recordsIn, valueAt } from "./api/shapes.js";

// Fewer fields than this could match by accident.
const FEWEST_FIELDS_EXTENDED = 3;

const isWithin = (path, outer) => outer.every((step, place) => path[place] === step);
const isSamePath = (one, other) => one.length === other.length && isWithin(one, other);
const typeName = (shape) => innermost(shape).name ?? innermost(shape).kind;

/** Whether a record of a request can take a piece of state. */
export function holds(record, { shape: { input } }) {
  if (!input || record === input) return record === input;
  const isShared = ({ name, shape }) =>
    fieldOf(record, name) && typeName(fieldOf(record, name).shape) === typeName(shape);
  return input.fields.length >= FEWEST_FIELDS_EXTENDED && input.fields.every(isShared);
}

/** A value that came out, as it goes in: without the fields that only repeat their defaults. */
export function asInput(shape, value) {
  if (Array.isArray(value)) return value.map((item) => asInput(shape.item, item));
  if (!isRecord(value) || !shape.fields) return value;
  const telling = shape.fields.flatMap(({ name, shape, fallback, required, isNeverNull }) => {
    const inner = asInput(shape, value[name]);
    if (inner == null || inner === fallback) return [];
    const isBlank = (shape.item || (shape.fields && isNeverNull)) && Object.keys(inner).length === 0;
    return isBlank && !required ? [] : [[name, inner]];
  });
  return Object.fromEntries(telling);
}

/** A record of a request with its state replaced by a piece, and its other fields as they were. */
export function withState(record, older, piece) {
  const others = Object.entries(older ?? {}).filter(([name]) => !fieldOf(piece.shape, name));
  return { ...asInput(record, piece.value), ...Object.fromEntries(others) };
}

/** The request without what belongs to one throw of the dice. */
export function afresh({ seed, faces, facesOnly, choices, ...request }) {
  return request;
}

/** Leaves out the pieces that lie inside another. */
export const outermost = (pieces) =>
  pieces.filter((piece) => !pieces.some((other) => other !== piece && isWithin(piece.path, other.path)));

function recordFields(operation) {
  return operation.request.fields
    .map((field) => ({ ...field, record: innermost(field.shape) }))
    .filter(({ name, record }) => record.kind === "record" && name !== "choices");
}

const takes = (operation, piece) => recordFields(operation).some(({ record }) => holds(record, piece));

/** The operations of the game that can take any of the state of a round. */
export function takersOf(round) {
  const whole = outermost(round.pieces);
  const goesOn = (other) => other === round.operation && looseState(round).length > 0;
  return round.operation.game.operations.filter(
    (other) => goesOn(other) || whole.some((piece) => takes(other, piece)),
  );
}

/**
 * The records of a result that some operation of the game takes, as `{shape, value, path, origin}`.
 * `origin` is the same piece in the request, if it was there.
 */
export function returnedState(operation, request, result) {
  const sent = [...recordsIn(operation.request, request)].filter(({ path }) => path.length > 0);
  const isState = (piece) =>
    piece.path[0] !== "choices" && operation.game.operations.some((other) => takes(other, piece));
  return [...recordsIn(operation.result, result)].filter(isState).map((piece) => {
    const alike = sent.filter(({ shape }) => holds(shape, piece));
    const [name] = piece.path;
    // In a list that has grown or shrunk, a place no longer tells which record is which.
    const isInPlace = ({ path }) =>
      isSamePath(path, piece.path) && request[name].length === result[name].length;
    const hasItsId = ({ value }) => value.id != null && value.id === piece.value.id;
    const origin =
      alike.find((one) => isInPlace(one) && hasItsId(one)) ??
      alike.find(hasItsId) ??
      alike.find((one) => isInPlace(one) && one.value.id == null);
    return { ...piece, origin };
  });
}

/**
 * The fields of a result that are state but no one record: a list of records that was sent, or a plain value
 * such as a pool of points. Only state has the same bounds in a result as in a request, which tells it from
 * a figure that merely shares a name.
 */
export function looseState({ operation, request, answer }, taker = operation) {
  return operation.result.fields.filter(({ name, shape }) => {
    const wanted = fieldOf(taker.request, name)?.shape;
    if (wanted?.kind !== shape.kind || name === "choices" || answer.result[name] === null) return false;
    if (shape.item?.fields) return shape.item.input === wanted.item && request[name]?.length > 0;
    return wanted.maximum !== undefined && wanted.maximum === shape.maximum;
  });
}

/** A list of the pieces in place of an older one, whose last items stay if it would be too short. */
function listOf(pieces, { item, minimum = 0 }, older) {
  const renewed = pieces.map((piece, at) => withState(item, older?.[at] ?? older?.[0], piece));
  return [...renewed, ...(older ?? []).slice(pieces.length, minimum)];
}

/** Puts each piece in a field: of its own name, else a needed one, else one named for its type, else any. */
function place(pieces, next, fields, { onlyByName }) {
  const byName = (field, piece) => piece.path[0] === field.name;
  const byNeed = (field) => field.required || field.name in next;
  const anywhere = () => waiting.length === pieces.length;
  const byType = ({ name, record }) => anywhere() && record.name.toLowerCase().includes(name);
  let [waiting, free] = [pieces, fields];
  for (const suits of onlyByName ? [byName] : [byName, byNeed, byType, anywhere]) {
    for (const field of free) {
      const { name, record, shape } = field;
      const fitting = waiting.filter((piece) => holds(record, piece) && suits(field, piece));
      const placed = shape.item ? fitting : fitting.slice(0, 1);
      if (placed.length === 0) continue;
      next[name] = shape.item ? listOf(placed, shape, next[name]) : withState(record, next[name], placed[0]);
      waiting = waiting.filter((piece) => !placed.includes(piece));
      free = free.filter((other) => other !== field);
    }
  }
}

/** The request that follows an answer: the same one again, or `taker`'s example, with the new state in it. */
export function nextRequest(round, taker) {
  const { operation, request, answer, pieces } = round;
  const next = afresh(structuredClone(taker === operation ? request : taker.example));
  const whole = outermost(pieces);
  const returning = taker === operation ? whole.filter((piece) => piece.origin) : [];
  for (const piece of returning) {
    const { path, shape, value } = piece.origin;
    valueAt(next, path.slice(0, -1))[path.at(-1)] = withState(shape, value, piece);
  }
  const others = whole.filter((piece) => !returning.includes(piece));
  place(others, next, recordFields(taker), { onlyByName: returning.length > 0 });

  for (const { name } of looseState(round, taker)) {
    next[name] = asInput(fieldOf(taker.request, name).shape, answer.result[name]);
  }
  const { nextActorId } = answer.result;
  if (nextActorId && fieldOf(taker.request, "actorId")) next.actorId = nextActorId;
  return next;
}
