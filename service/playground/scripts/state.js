// Game state in an answer: the records that the API marks as such. `X` goes back in as `XInput`, or into a
// record that adds fields to `XInput`, as an attacker adds an action to a character.

import { fieldOf, innermost, isRecord, recordsIn, valueAt } from "./api/shapes.js";

// Fewer fields than this could match by accident.
const FEWEST_FIELDS_EXTENDED = 3;

export const isWithin = (path, outer) => outer.every((step, place) => path[place] === step);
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
  if (shape.item && Array.isArray(value)) return value.map((item) => asInput(shape.item, item));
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

/** An example as the form opens with it: its seed would make every roll the same. */
export function withoutSeed({ seed, ...request }) {
  return request;
}

/** Leaves out the pieces that lie inside another. */
export const outermost = (pieces) =>
  pieces.filter((piece) => !pieces.some((other) => other !== piece && isWithin(piece.path, other.path)));

/** Whether a piece differs from what was sent, or is new. */
export function isChanged({ shape: { input }, value, origin }) {
  return JSON.stringify(asInput(input, value)) !== JSON.stringify(asInput(input, origin?.value));
}

/** What the visitor calls a piece: its name, its owner's, or else the field that it came in. */
export function pieceName({ value, path, id }, glossary) {
  return (
    value.name ?? value.id ?? id ?? Object.values(value).find((inner) => inner?.id)?.id ?? glossary.path(path)
  );
}

/** The id of the record at a path, or of the nearest one around it. */
function nearestId(whole, path) {
  return valueAt(whole, path)?.id ?? (path.length > 0 ? nearestId(whole, path.slice(0, -1)) : undefined);
}

/**
 * The records of state in a result, as `{shape, value, path, id, origin}`.
 * `origin` is the same piece in the request, if it was there.
 */
export function returnedState(operation, request, result) {
  const sent = [...recordsIn(operation.request, request)].filter(({ path }) => path.length > 0);
  const pieces = [...recordsIn(operation.result, result)].filter(({ shape }) => shape.isState && shape.input);
  return pieces.map((piece) => {
    const alike = sent.filter(({ shape }) => holds(shape, piece));
    const [name] = piece.path;
    const id = nearestId(result, piece.path);
    // In a list that has grown or shrunk, a place no longer tells which record is which.
    const isInPlace = ({ path }) =>
      isSamePath(path, piece.path) && request[name].length === result[name].length;
    const hasItsId = ({ path }) => id != null && nearestId(request, path) === id;
    const origin =
      alike.find((one) => isInPlace(one) && hasItsId(one)) ??
      alike.find(hasItsId) ??
      alike.find((one) => isInPlace(one) && one.value.id == null);
    return { ...piece, id: id ?? (origin && nearestId(request, origin.path)), origin };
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
