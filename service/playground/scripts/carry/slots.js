// @ts-check
// The places in a request that take state, and how state is written into them.

import { blank, fieldOf, innermost, recordsIn } from "../api/shapes.js";
import { asInput, withState } from "../state.js";

/** @import { Data, Field, Operation, Path, Piece, Shape } from "../types.js" */

/**
 * @typedef {object} StateSlot
 * @property {Shape} record What it takes.
 * @property {Field} [field] The request's field. Without one, the request itself adds fields to a state.
 * @property {Field} [inner] The field inside that one, as an area's target has a `creature` beside its cover.
 * @property {boolean} isNeeded Whether it is required, or filled in the request that state is carried into.
 */

/**
 * The slots of a request that starts out as `base`, the likeliest first.
 * @param {Operation} operation
 * @param {Data} base
 * @returns {StateSlot[]}
 */
export function slotsOf({ request }, base) {
  /** @type {StateSlot[]} */
  const slots = [{ record: request, isNeeded: false }];
  for (const field of request.fields ?? []) {
    /** @type {Shape} */
    const record = innermost(field.shape);
    if (!record.fields || field.name === "choices") continue;
    const isNeeded = field.required || field.name in base;
    slots.push({ record, field, isNeeded });
    for (const inner of record.fields.filter(({ shape }) => shape.isState)) {
      const isFilled = [base[field.name]].flat().some((one) => one?.[inner.name]);
      slots.push({ record: inner.shape, field, inner, isNeeded: isFilled && !record.isState });
    }
  }
  /** @param {StateSlot} slot */
  const rank = ({ isNeeded, inner }) => (isNeeded ? 0 : inner ? 2 : 1);
  return slots.sort((one, other) => rank(one) - rank(other));
}

/**
 * A record with a piece in one of its fields. If the record names its subject, it now names the piece.
 * @param {Shape} shape
 * @param {Data | undefined} older
 * @param {Field} field
 * @param {Piece} piece
 * @returns {Data}
 */
function withField(shape, older, field, piece) {
  const record = older ?? blank(shape);
  const isRenamed = piece.id && fieldOf(shape, "id") && ("id" in record || !piece.value.id);
  const value = field.shape.isState
    ? asInput(field.shape, piece.value)
    : withState(field.shape, record[field.name], piece);
  return { ...record, ...(isRenamed && { id: piece.id }), [field.name]: value };
}

/**
 * A request with pieces in one of its slots. Only a list takes more than one.
 * @param {Operation} operation
 * @param {Data} request
 * @param {StateSlot} slot
 * @param {Piece[]} pieces
 * @returns {Data}
 */
export function withPieces(operation, request, { record, field, inner }, pieces) {
  if (!field) return withState(record, request, pieces[0]);
  const { name, shape } = field;
  if (!shape.item && !inner) return withField(operation.request, request, field, pieces[0]);
  /** @type {(older: Data | undefined, piece: Piece) => Data} */
  const renewed = (older, piece) =>
    inner ? withField(innermost(shape), older, inner, piece) : withState(record, older, piece);
  if (!shape.item) return { ...request, [name]: renewed(request[name], pieces[0]) };

  // Each piece takes the place of an older item, and the rest stay only if the list would be too short.
  /** @param {Data} item */
  const isAlike = (item) => Number(Boolean(inner && item[inner.name]));
  const older = [...(request[name] ?? [])].sort((one, other) => isAlike(other) - isAlike(one));
  const items = pieces.map((piece, place) => renewed(structuredClone(older[place] ?? older[0]), piece));
  return { ...request, [name]: [...items, ...older.slice(pieces.length, shape.minimum ?? 0)] };
}

/** @param {Path} path */
const withoutPlaces = (path) => path.filter((step) => typeof step === "string").join("/");

/**
 * Deletes the example's figures that stood in for state, such as a `level`, wherever that state is now given.
 * @param {Operation} operation
 * @param {Data} request
 * @param {(path: Path) => boolean} [isAffected] Narrows it to some of the request's records.
 * @returns {boolean} Whether there were any.
 */
export function dropStandIns(operation, request, isAffected = () => true) {
  const examples = [...recordsIn(operation.request, operation.example)];
  let isDropped = false;
  for (const { shape, value, path } of recordsIn(operation.request, request)) {
    /** @type {Field[]} */
    const fields = isAffected(path) ? shape.fields : [];
    const given = fields.filter(({ name, shape }) => shape.isState && value[name]);
    const lacking = examples.filter(
      (one) => withoutPlaces(one.path) === withoutPlaces(path) && given.some(({ name }) => !one.value[name]),
    );
    for (const { name } of fields.filter((field) => field.insteadOfState && field.name in value)) {
      if (lacking.some((one) => one.value[name] === value[name])) isDropped = delete value[name];
    }
  }
  return isDropped;
}
