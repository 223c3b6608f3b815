// What an answer changed in the state that was sent.

import { fieldOf, isRecord } from "../api/shapes.js";
import { html } from "../dom.js";
import { looseState, outermost, pieceName } from "../state.js";
import { number, say } from "../words.js";
import { depict, isCard } from "./cards.js";

const MOST_ITEMS_NAMED = 10;

/** A value with every default spelled out, so that what was sent compares with what came back. */
function complete(shape, value, fallback) {
  const given = value ?? fallback ?? null;
  if (shape.item) return (given ?? []).map((item) => complete(shape.item, item));
  if (shape.kind === "term") return given?.toUpperCase() ?? null;
  if (shape.kind === "mixed")
    return given === null
      ? null
      : String(given)
          .replaceAll(" ", "")
          .replaceAll(/d(?=\d)/gi, "k");
  if (!shape.fields || !isRecord(given)) return given;
  const filled = ({ name, shape, fallback, defaultFrom, isNeverNull }) =>
    complete(shape, given[name], fallback ?? given[defaultFrom] ?? (shape.fields && isNeverNull ? {} : null));
  return Object.fromEntries(shape.fields.map((field) => [field.name, filled(field)]));
}

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function without(items, others) {
  const left = others.map((other) => JSON.stringify(other));
  return items.filter((item) => {
    const place = left.indexOf(JSON.stringify(item));
    return place < 0 || !left.splice(place, 1);
  });
}

/** The field that tells an item of a list from the others: its id or name, a leading term, or a required figure. */
function keyOf({ fields = [] }, item) {
  if (fields.length < 2) return null;
  const own = ["id", "name"].map((name) => fields.find((one) => one.name === name && item[name] != null));
  const leading =
    ["term", "string"].includes(fields[0].shape.kind) && item[fields[0].name] != null && fields[0];
  return own.find(Boolean) || leading || fields.findLast(({ required }) => required);
}

/** Records with one key are one thing changed, not one lost and one gained. */
function* listChanges(shape, before, after, trail) {
  const [lost, gained] = [without(before, after), without(after, before)];
  if (lost.length + gained.length === 0) return yield { trail, reordered: true };
  for (const item of [...gained]) {
    // A record around a state, such as a combatant around its creature, goes by that state's id.
    const inner = !item?.id && shape.fields?.find((field) => field.shape.isState && item[field.name]?.id);
    const subject = (one) => (inner ? one[inner.name] : one);
    const key = keyOf(inner ? inner.shape : shape, subject(item));
    const canPair = key && (key.name === "id" || before.length === after.length);
    const older =
      canPair && lost.find((other) => isSame(subject(other)?.[key.name], subject(item)[key.name]));
    if (!older) continue;
    lost.splice(lost.indexOf(older), 1);
    gained.splice(gained.indexOf(item), 1);
    yield* differences(shape, older, item, [...trail, { key, item: subject(item) }]);
  }
  if (lost.length + gained.length > 0)
    yield { trail, shape, lost, gained, counts: [before.length, after.length] };
}

/** `most` is the maximum of a figure that has one beside it, as `hitPoints` has `maxHitPoints`. */
function* differences(shape, before, after, trail, most) {
  if (isSame(before, after)) return;
  if (shape.item) yield* listChanges(shape.item, before, after, trail);
  else if (shape.fields && before !== null && after !== null) {
    const isMember = shape.isState && after.id != null && trail.length > 0;
    const own = isMember ? [...trail, { key: fieldOf(shape, "id"), item: after }] : trail;
    for (const { name, shape: inner, defaultFrom } of shape.fields)
      yield* differences(inner, before[name], after[name], [...own, name], after[defaultFrom]);
  } else yield { trail, shape, before, after, most };
}

/** For each piece of state that was sent: `{path, piece, changes}`. A change's `trail` leads to it from the piece. */
export function stateChanges(round) {
  const { operation, request, answer, pieces } = round;
  const returning = outermost(pieces.filter((piece) => piece.origin));
  const ofPieces = returning.map((piece) => {
    const {
      shape: { input },
      value,
      path,
      origin,
    } = piece;
    return {
      path,
      piece,
      changes: [...differences(input, complete(input, origin.value), complete(input, value), [])],
    };
  });
  const loose = looseState(round).filter(({ name }) => !returning.some(({ path }) => path[0] === name));
  const ofLoose = loose.flatMap(({ name }) => {
    const { shape, fallback } = fieldOf(operation.request, name);
    const before = complete(shape, request[name], fallback);
    if (before === null && !answer.result[name]) return [];
    return [...differences(shape, before, complete(shape, answer.result[name]), [name])];
  });
  return ofLoose.length > 0 ? [...ofPieces, { path: [], changes: ofLoose }] : ofPieces;
}

function gauge(before, after, most) {
  const share = (value) => Math.min(1, value / most);
  return html("span.gauge", { "--before": share(before), "--after": share(after) });
}

function shift({ shape, before, after, most, lost, gained, counts, reordered }, glossary) {
  if (reordered) return say.reordered;
  if (counts && lost.length + gained.length > MOST_ITEMS_NAMED)
    return shift({ before: counts[0], after: counts[1] }, glossary);
  if (counts) {
    const tokens = (tag, sign, items) =>
      (isCard(shape) && items.length > 0 ? [items] : items).map((item) =>
        html(`${tag}.token`, sign, depict(shape, item, glossary)),
      );
    return [tokens("del", "− ", lost), tokens("ins", "+ ", gained)];
  }
  const by = typeof before === "number" && typeof after === "number" && after - before;
  return [
    most > 0 && gauge(before, after, most),
    html("del", glossary.value(shape, before)),
    " → ",
    html("ins", glossary.value(shape, after)),
    by !== false && html("span.by", by > 0 ? `+${number(by)}` : number(by)),
  ];
}

/** The changed field and the one around it, such as "Hit dice (d10): spent". */
function trailLabel(trail, glossary) {
  const step = (part, place) => {
    if (part.key)
      return ` (${glossary.value({ fields: [part.key] }, { [part.key.name]: part.item[part.key.name] })})`;
    const label = glossary.field(part);
    return place === 0 ? label : `: ${label.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase())}`;
  };
  const fieldPlaces = [...trail.keys()].filter((place) => !trail[place].key);
  return trail
    .slice(fieldPlaces.at(-2) ?? 0)
    .map(step)
    .join("");
}

/** A piece's changes by whose they are: a member with an id, such as one of a party, has its own. */
function byOwner(name, changes) {
  const owned = changes.map((change) => {
    const place = change.trail.findLastIndex((part) => part.key?.name === "id");
    const member = change.trail[place]?.item;
    return { ...change, owner: member?.name ?? member?.id ?? name, trail: change.trail.slice(place + 1) };
  });
  return [...Map.groupBy(owned, ({ owner }) => owner)];
}

export function changesView(changed, glossary) {
  const label = ({ trail }) => trailLabel(trail, glossary);
  const row = (change) => html("div", html("dt", label(change)), html("dd", shift(change, glossary)));
  // What a field was while it was left out is not known, so it is not shown as a change.
  const isFilledIn = ({ before }) => before === null;
  const filledIn = (change) => `${label(change)} ${glossary.value(change.shape, change.after)}`.trim();
  function card([owner, changes]) {
    const [filled, moved] = [changes.filter(isFilledIn), changes.filter((one) => !isFilledIn(one))];
    return html(
      "div.changes",
      owner && html("h3", owner),
      moved.length > 0 && html("dl", moved.map(row)),
      filled.length > 0 && html("p.filled", say.nowSet(filled.map(filledIn).join("; "))),
    );
  }
  const name = ({ piece }) => piece && pieceName(piece, glossary);
  const unchanged = changed.filter(({ changes }) => changes.length === 0);
  return [
    ...changed.flatMap((one) => byOwner(name(one), one.changes)).map(card),
    unchanged.length > 0 && html("p.help", say.unchanged(unchanged.map(name).join(", "))),
  ];
}
