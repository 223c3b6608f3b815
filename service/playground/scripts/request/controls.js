// The control for one plain value. It passes on what was typed: the service is the one validator.

import { html } from "../dom.js";
import { language, number, say } from "../words.js";

const WIDEST_RANGE_SHOWN = 1000;

function readNumber(text) {
  const plain = text.replaceAll(/\s/g, "").replace(/^[−–]/, "-").replace(",", ".");
  return /^[+-]?\d+(\.\d+)?$/.test(plain) ? Number(plain) : text;
}

function readJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const READERS = {
  string: (text) => text,
  integer: readNumber,
  number: readNumber,
  // "007" stays text, because as a seed it is not 7.
  mixed: (text) => (/^[1-9]\d{0,8}$/.test(text) ? Number(text) : text),
  any: readJson,
};

function hint({ shape, fallback }) {
  if (fallback !== undefined) return fallback;
  if (shape.format === "dice") return say.diceHint;
  const narrow = shape.maximum - shape.minimum <= WIDEST_RANGE_SHOWN;
  return narrow ? `${number(shape.minimum)} … ${number(shape.maximum)}` : null;
}

function textBox(field, value, set) {
  const { kind, minimum } = field.shape;
  return html("input", {
    type: "text",
    value: kind === "any" ? JSON.stringify(value) : value,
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

function checkBox(field, value, set) {
  return html("input", {
    type: "checkbox",
    checked: value ?? field.fallback,
    onchange: ({ target }) => set(target.checked === field.fallback ? undefined : target.checked),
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
    { lang: language, onchange: ({ target }) => set(options[target.selectedIndex]) },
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
  return textBox(field, value, set);
}
