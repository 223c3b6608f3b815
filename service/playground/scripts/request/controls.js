// The control for one plain value. It passes on what was typed: the service is the one validator.

import { html } from "../dom.js";
import { readFaces, readNumber, writeNumber } from "../numbers.js";
import { language, number, say } from "../words.js";
import { formatJson } from "./json.js";

const WIDEST_RANGE_SHOWN = 1000;
const MOST_JSON_ROWS = 8;
const LONGEST_LINE = 1000;
const ROWS_OF_A_TEXT = 10;

const READERS = {
  string: (text) => text,
  integer: (text) => readNumber(text, language, { integer: true }),
  number: (text) => readNumber(text, language),
  // "007" stays text, because as a seed it is not 7.
  mixed: (text) => (/^[1-9]\d{0,8}$/.test(text) ? Number(text) : text),
  faces: readFaces,
};

const written = (value) =>
  Array.isArray(value) ? value.join(" ") : typeof value === "number" ? writeNumber(value, language) : value;

function hint({ name, shape, fallback }) {
  if (fallback !== undefined) return written(fallback);
  if (shape.kind === "faces") return say.facesHint;
  if (name === "seed") return say.seedHint;
  if (shape.format === "dice") return say.diceHint;
  const narrow = shape.maximum - shape.minimum <= WIDEST_RANGE_SHOWN;
  return narrow ? `${number(shape.minimum)} … ${number(shape.maximum)}` : null;
}

function textBox(field, value, set) {
  const { kind, minimum } = field.shape;
  return html("input", {
    type: "text",
    value: written(value),
    placeholder: hint(field),
    // A phone's number pad has no minus.
    inputmode: kind === "integer" && minimum >= 0 ? "numeric" : null,
    list: /Ids?$/.test(field.name) ? "known-ids" : null,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: ({ target }) => set(target.value === "" ? undefined : READERS[kind](target.value)),
  });
}

/** For a text of many lines, such as a stat block. A one-line box would drop its line breaks. */
function linesBox(value, set) {
  const oninput = ({ target }) => set(target.value || undefined);
  return html("textarea.lines", { rows: ROWS_OF_A_TEXT, spellcheck: "false", oninput }, value);
}

/** For a field that takes any JSON. Text that opens as a list or an object must be one; other text is a string. */
function jsonBox(value, set) {
  function oninput({ target }) {
    target.setCustomValidity("");
    try {
      set(target.value.trim() === "" ? undefined : JSON.parse(target.value));
    } catch (error) {
      set(target.value);
      if (/^\s*[[{]/.test(target.value)) target.setCustomValidity(error.message);
    }
  }
  const text = value === undefined ? "" : formatJson(value);
  const rows = Math.min(MOST_JSON_ROWS, text.split("\n").length);
  return html("textarea", { rows, placeholder: "JSON", spellcheck: "false", oninput }, text);
}

function checkBox(field, value, set) {
  return html("input", {
    type: "checkbox",
    checked: value ?? field.fallback,
    oninput: ({ target }) => set(target.checked === field.fallback ? undefined : target.checked),
  });
}

function menu(field, value, set, glossary) {
  const label = (option) => glossary.value(field.shape, option);
  const options = [...(field.shape.values ?? [true, false])];
  if (value != null && !options.includes(value)) options.push(value);
  if (!field.required || value == null) options.unshift(undefined);
  const unset = field.fallback === undefined ? "—" : say.byDefault(label(field.fallback));
  return html(
    "select",
    { lang: language, oninput: ({ target }) => set(options[target.selectedIndex]) },
    options.map((option) =>
      html(
        "option",
        { value: String(option ?? ""), selected: option === value },
        option == null ? unset : label(option),
      ),
    ),
  );
}

export function control(field, slot, glossary) {
  const [value, set] = [slot.value, (next) => slot.set(next)];
  const { kind } = field.shape;
  if (kind === "boolean" && (field.required || field.fallback !== undefined))
    return checkBox(field, value, set);
  if (kind === "boolean" || kind === "term") return menu(field, value, set, glossary);
  if (field.shape.maxLength > LONGEST_LINE) return linesBox(value, set);
  return kind === "any" ? jsonBox(value, set) : textBox(field, value, set);
}
