// The page's language: its own texts, and a game's words from that game's glossary.

import { savedLanguage } from "./preferences.js";
import cs from "./texts/cs.js";
import en from "./texts/en.js";

const TEXTS = { cs, en };
export const LANGUAGES = Object.keys(TEXTS);

const preferred = [savedLanguage.get(), ...navigator.languages.map((tag) => tag.slice(0, 2))];
export let language = preferred.find((code) => LANGUAGES.includes(code)) ?? "en";
export let say = TEXTS[language];

export function speak(code) {
  language = code;
  say = TEXTS[code];
  savedLanguage.set(code);
}

const alphabetically = (one, other) => one.localeCompare(other, language);
const topicOf = (operation) => operation.topics[language] ?? "";

/** Pairs of a topic and its operations, both in alphabetical order, but with the topic of `leader` first. */
export function byTopic(operations, leader) {
  const sorted = operations.toSorted((one, other) =>
    alphabetically(one.titles[language], other.titles[language]),
  );
  const leads = (topic) => Number(topic === (leader && topicOf(leader)));
  return [...Map.groupBy(sorted, topicOf)].sort(
    ([one], [other]) => leads(other) - leads(one) || alphabetically(one, other),
  );
}

export const number = (value) =>
  value.toLocaleString(language, { maximumFractionDigits: 4 }).replace("-", "−");

/** Never rounds the possible to 0 % or the uncertain to 100 %. */
export function percent(probability) {
  const format = (value) => value.toLocaleString(language, { style: "percent", maximumFractionDigits: 1 });
  if (probability > 0 && probability < 0.001) return `< ${format(0.001)}`;
  if (probability > 0.999 && probability < 1 - 1e-9) return `> ${format(0.999)}`;
  return format(probability);
}

const MOST_ITEMS_TOLD = 2;

export class Glossary {
  #entries;

  constructor(entries) {
    this.#entries = new Map(
      entries.map((entry) => [`${entry.type ?? entry.kind}.${entry.identifier}`, entry]),
    );
  }

  field(name) {
    return this.#entries.get(`FIELD.${name}`)?.[language] ?? name;
  }

  purpose(purpose) {
    return this.#entries.get(`PURPOSE.${purpose}`)?.[language] ?? purpose;
  }

  /** Steps into a record, such as `["target", "hitPoints"]`. Places in a list count from 1. */
  path(steps) {
    return steps.map((step) => (/^\d+$/.test(step) ? Number(step) + 1 : this.field(step))).join(" › ");
  }

  /** Any value in one line. A record goes by its name or id, or else by what its fields hold. */
  value(shape, value) {
    if (value == null) return "—";
    if (typeof value === "boolean") return value ? say.yes : say.no;
    if (typeof value === "number") return number(value);
    if (typeof value === "string") return this.#entries.get(`${shape?.name}.${value}`)?.[language] ?? value;
    if (Array.isArray(value)) {
      const items = value.map((item) => this.value(shape?.item, item));
      return items.join(items.some((item) => item.includes(" · ")) ? "; " : ", ");
    }
    if (!shape?.fields) return JSON.stringify(value);
    return String(value.name ?? value.id ?? this.#contents(shape, value));
  }

  #contents(shape, record) {
    const isTelling = ({ name, shape, fallback }) =>
      record[name] != null && record[name] !== false && (shape.kind === "term" || record[name] !== fallback);
    const telling = shape.fields.filter(isTelling);
    // A record with nothing but defaults, such as a leg of one plain hex, is told by its first figure.
    const told =
      telling.length > 0 ? telling : shape.fields.slice(0, 1).filter(({ name }) => record[name] > 0);
    const hasTwin = (own, { item }) =>
      shape.fields.some((one) => one.name !== own && one.shape.item === item);
    const phrases = told.map(({ name, shape }) => {
      const text = this.value(shape, record[name]);
      if (record[name] === true) return this.field(name);
      // Piles of cards look alike, so a list beside another of its type is named, and a long one only counted.
      if (Array.isArray(record[name]) && record[name].length > 0 && hasTwin(name, shape))
        return `${this.field(name)}: ${record[name].length > MOST_ITEMS_TOLD ? record[name].length : text}`;
      // Without its name, a list of exceptions would read as the very opposite.
      if (shape.item?.kind === "term" && text) return `${this.field(name)}: ${text}`;
      if (name === "sides") return say.die(record[name]);
      return typeof record[name] === "number" ? `${this.field(name)} ${text}` : text;
    });
    return phrases.filter(Boolean).join(" · ");
  }
}
