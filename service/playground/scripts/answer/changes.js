// What an answer changed in the state that was sent.

import { fieldOf, isRecord } from "../api/shapes.js";
import { html } from "../dom.js";
import { outermost, looseState } from "../state.js";
import { number, say } from "../words.js";
import { depict, isCard } from "./cards.js";

const MOST_ITEMS_NAMED = 10;

/** A value with every default spelled out, so that what was sent compares with what came back. */
function complete(shape, value, fallback) {
  const given = value ?? fallback ?? null;
  if (shape.item) return (given ?? []).map((item) => complete(shape.item, item));
  if (shape.kind === "term") return given?.toUpperCase() ?? null;
  if (shape.kind === "mixed") return given === null ? null : String(given).replaceAll(" ", "");
  if (!shape.fields || !isRecord(given)) return given;
  return Object.fromEntries(
    shape.fields.map((field) => [field.name, complete(field.shape, given[field.name], field.fallback)]),
  );
}

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function without(items, others) {
  const left = others.map((other) => JSON.stringify(other));
  return items.filter((item) => {
    const place = left.indexOf(JSON.stringify(item));
    return place < 0 || !left.splice(place, 1);
  });
}

/** Records with one id, or else one first field, are one thing changed, not one lost and one gained. */
function* listChanges(shape, before, after, trail) {
  const [lost, gained] = [without(before, after), without(after, before)];
  if (lost.length + gained.length === 0) return yield { trail, reordered: true };
  const key = shape.fields?.length > 1 && (fieldOf(shape, "id") ?? shape.fields[0]);
  for (const item of key && before.length === after.length ? [...gained] : []) {
    const older = lost.find((other) => isSame(other[key.name], item[key.name]));
    if (!older) continue;
    lost.splice(lost.indexOf(older), 1);
    gained.splice(gained.indexOf(item), 1);
    yield* differences(shape, older, item, [...trail, { shape: key.shape, item: item[key.name] }]);
  }
  if (lost.length + gained.length > 0)
    yield { trail, shape, lost, gained, counts: [before.length, after.length] };
}

/** `most` is the maximum of a figure that has one beside it, as `hitPoints` has `maxHitPoints`. */
function* differences(shape, before, after, trail, most) {
  if (isSame(before, after)) return;
  if (shape.item) yield* listChanges(shape.item, before, after, trail);
  else if (shape.fields && after !== null) {
    const older = before ?? complete(shape, {});
    for (const { name, shape: inner } of shape.fields) {
      const maximum = after[`max${name[0].toUpperCase()}${name.slice(1)}`];
      yield* differences(inner, older[name], after[name], [...trail, name], maximum);
    }
  } else yield { trail, shape, before, after, most };
}

/** For each piece of state that was sent: `{path, id, changes}`. A change's `trail` leads to it from the piece. */
export function stateChanges(round) {
  const { operation, request, answer, pieces } = round;
  const returning = outermost(pieces.filter((piece) => piece.origin));
  const ofPieces = returning.map(({ shape: { input }, value, path, origin }) => ({
    path,
    id: value.id ?? (path.length > 1 ? Object.values(value).find((inner) => inner?.id)?.id : null),
    changes: [...differences(input, complete(input, origin.value), complete(input, value), [])],
  }));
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
  return html("span.gauge", { "--before": share(before ?? after), "--after": share(after) });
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
    html("del", before === null ? say.notGiven : glossary.value(shape, before)),
    " → ",
    html("ins", glossary.value(shape, after)),
    by !== false && html("span.by", by > 0 ? `+${number(by)}` : number(by)),
  ];
}

export function changesView(changed, glossary) {
  const step = (part) =>
    typeof part === "string" ? glossary.field(part) : glossary.value(part.shape, part.item);
  const row = (change) =>
    html("div", html("dt", change.trail.map(step).join(" › ")), html("dd", shift(change, glossary)));
  const name = ({ path, id }) => id ?? glossary.path(path);
  const card = (piece) =>
    html("div.changes", piece.path.length > 0 && html("h3", name(piece)), html("dl", piece.changes.map(row)));
  const unchanged = changed.filter(({ changes }) => changes.length === 0);
  return [
    ...changed.filter((piece) => !unchanged.includes(piece)).map(card),
    unchanged.length > 0 && html("p.help", say.unchanged(unchanged.map(name).join(", "))),
  ];
}
