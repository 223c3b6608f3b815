// A result, laid out by its shape: figures as tiles, like records as tables, a table's entry as a card.

import { fieldOf, isPlain } from "../api/shapes.js";
import { html } from "../dom.js";
import { say } from "../words.js";
import { depict } from "./cards.js";
import { histogram } from "./charts.js";

const MOST_ROWS = 100;
const MOST_COLUMNS = 8;
const MOST_ENTRIES_UNFOLDED = 8;
const LONGEST_TILE = 24;
const CODES = ["code", "source"];

const isBlank = (value) => value == null || value === "" || value.length === 0;
const isLine = (shape) => isPlain(shape) || (shape.kind === "list" && isPlain(shape.item));
const isWho = ({ name }) => Number(name === "id" || name === "actorId");
const whoFirst = (fields) => fields.toSorted((one, other) => isWho(other) - isWho(one));

function tile({ name, shape }, value, glossary) {
  const text = glossary.value(shape, value);
  const kind =
    typeof value === "number"
      ? "figure"
      : text.length > LONGEST_TILE
        ? "long"
        : value === true
          ? "yes"
          : "word";
  return html(
    `div.tile.${kind}`,
    { "data-field": name },
    html("dt", { title: name }, glossary.field(name)),
    html("dd", depict(shape, value, glossary)),
  );
}

/** What is false is said in one quiet line, so that it does not drown what happened. */
function denials(fields, glossary) {
  const each = ({ name }) => html("span", { "data-field": name }, `${glossary.field(name)}: ${say.no}`);
  return fields.length > 0 && html("p.denials", fields.map(each));
}

function table(columns, rows, glossary) {
  const cell = (row, { name, shape }) => html("td", depict(shape, row[name], glossary));
  return html(
    "div.scroller",
    { tabindex: 0 },
    html(
      "table",
      html(
        "thead",
        html(
          "tr",
          columns.map(({ name }) => html("th", { scope: "col" }, glossary.field(name))),
        ),
      ),
      html(
        "tbody",
        rows.map((row) =>
          html(
            "tr",
            columns.map((column) => cell(row, column)),
          ),
        ),
      ),
    ),
  );
}

function list(shape, items, glossary) {
  if (!shape.fields) return html("p", items.map((item) => glossary.value(shape, item)).join("; "));
  if (fieldOf(shape, "probability") && fieldOf(shape, "value")) return histogram(items);
  const shown = items.slice(0, MOST_ROWS);
  // A code says nothing that the name beside it does not.
  const fields = shape.fields.filter(({ name }) => !(CODES.includes(name) && fieldOf(shape, "name")));
  const columns = whoFirst(fields).filter(({ name }) =>
    shown.some((item) => !isBlank(item[name]) && (item[name] !== false || name in say.verdicts)),
  );
  const isFlat =
    columns.length <= MOST_COLUMNS &&
    columns.every((column) => isLine(column.shape)) &&
    !fieldOf(shape, "summary");
  return [
    isFlat
      ? table(columns, shown, glossary)
      : shown.map((item) => html("div.entry", record(shape, item, glossary))),
    items.length > shown.length && html("p", say.andMore(items.length - shown.length)),
  ];
}

function record(shape, value, glossary, { hidden = [], isTop = false } = {}) {
  const isEntry = typeof value.name === "string" && CODES.some((name) => name in value);
  const told = isEntry ? [...hidden, ...CODES, "name", "summary"] : hidden;
  const fields = whoFirst(shape.fields).filter(({ name }) => !isBlank(value[name]) && !told.includes(name));
  // The first truth value is the verdict, such as a success or a hit, and counts even when false.
  const verdict = shape.fields.find(({ name }) => typeof value[name] === "boolean");
  const denied = fields.filter((field) => value[field.name] === false && field !== verdict);
  const lines = fields.filter((field) => isLine(field.shape) && !denied.includes(field));

  const nested = fields
    .filter((field) => !isLine(field.shape))
    .map(({ name, shape: inner }) => {
      const content = inner.item
        ? list(inner.item, value[name], glossary)
        : html("div.entry", record(inner, value[name], glossary));
      const { isState } = inner.item ?? inner;
      const isLong = value[name].length > MOST_ENTRIES_UNFOLDED && !fieldOf(inner.item, "probability");
      const open = isTop && !isLong && (!isState || !inner.item);
      return html(
        "details.part",
        { open, "data-field": name },
        html("summary", glossary.field(name), isLong && ` (${value[name].length})`),
        content,
      );
    });

  return [
    isEntry && html("p.entry-name", html("strong", value.name), " ", value.summary),
    lines.length > 0 &&
      html(
        "dl.tiles",
        lines.map((field) => tile(field, value[field.name], glossary)),
      ),
    denials(denied, glossary),
    nested,
  ];
}

/** `hidden` names the fields that other parts of the answer show. */
export function outcome(shape, result, glossary, hidden) {
  return html("div.outcome", record(shape, result, glossary, { hidden, isTop: true }));
}
