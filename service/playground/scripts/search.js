// @ts-check
// Finds operations by what is typed, in either language.

/** @import { Operation } from "./types.js" */

const SHORTEST_STEM = 3;

/**
 * Lower case without diacritics, and with `k20` spelled as `d20`.
 * @param {string} text
 */
const folded = (text) =>
  text
    .normalize("NFD")
    .replaceAll(/\p{Mark}/gu, "")
    .toLowerCase()
    .replaceAll(/\b\d*[kd](\d+)\b/g, "d$1");

/**
 * A word without its English or Czech ending, so that "save" finds "saving" and "kostka" finds "kostkami".
 * @param {string} word
 */
function stem(word) {
  const short = word.replace(/(ing|ed|es|s|[aeiouy]+)$/, "");
  return short.length >= SHORTEST_STEM ? short : word;
}

/**
 * @param {(string | null)[]} texts
 * @param {string[]} words
 */
function containsAll(texts, words) {
  const text = folded(texts.join(" "));
  const own = text.split(/[^a-z0-9]+/);
  return words.every((word) => text.includes(word) || own.some((one) => one.startsWith(stem(word))));
}

/** @param {Operation} operation */
const namesOf = ({ id, path, titles }) => [id, id.split("/")[1], path, ...Object.values(titles)];

/** @param {Operation} operation */
const headingsOf = ({ topics, game }) => [...Object.values(topics), ...Object.values(game.titles)];

/**
 * 3 if the query is one of the operation's names, 2 if it begins one, 1 if its names have all the words, else 0.
 * @param {Operation} operation
 * @param {string[]} words
 */
function closeness(operation, words) {
  const [names, query] = [namesOf(operation).map(folded), words.join(" ")];
  if (names.includes(query)) return 3;
  return names.some((name) => name.startsWith(query)) ? 2 : Number(containsAll(names, words));
}

/**
 * The operations that match a query, the closest first. Descriptions are searched only when no name matches.
 * @param {Operation[]} operations
 * @param {string} query Words, or a route as it is copied from a call.
 */
export function search(operations, query) {
  const words = folded(query.trim().replace(/^.*(?=\/v1\/)/, "")).split(/\s+/);
  /** @param {(operation: Operation) => string[]} more */
  const matching = (more) =>
    operations.filter((one) => containsAll([...namesOf(one), ...headingsOf(one), ...more(one)], words));
  const byName = matching(() => []);
  const found = byName.length > 0 ? byName : matching(({ descriptions }) => Object.values(descriptions));
  return found.sort((one, other) => closeness(other, words) - closeness(one, words));
}
