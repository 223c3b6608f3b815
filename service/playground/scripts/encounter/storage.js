// @ts-check
// Keeps the table in the browser, and in files.

import { Failure } from "../api/http.js";
import { isRecord } from "../api/shapes.js";
import { html } from "../dom.js";
import { remembered } from "../preferences.js";
import { texts } from "./texts/index.js";

/** @import { Data, Table } from "./types.js" */

const FORMAT = "sudicka-table-1";
const MOST_FILE_BYTES = 20_000_000;

const store = remembered("localStorage", "table");

/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {any} value */
const isFlat = (value) => isRecord(value) && Object.values(value).every((one) => one !== Object(one));
/** @type {(list: unknown, test: (item: any) => boolean) => boolean} */
const isListOf = (list, test) => Array.isArray(list) && list.every(test);

/** @param {Data} roll */
const isRoll = (roll) =>
  isFlat(roll) && Number.isInteger(roll.face) && roll.face >= 1 && roll.face <= roll.sides;

/** @param {Data | null} entry */
const isLogEntry = (entry) =>
  isListOf(entry?.events, (event) => isFlat(event) && isText(event.kind)) &&
  isListOf(entry?.rolls, isRoll) &&
  isListOf(entry?.steps, isText);

/**
 * Checks the parts that are the page's own. The service checks the combatants and the encounter.
 * @param {Data} table
 */
const isTable = ({ setup, fight }) =>
  (setup === null || isListOf(setup?.combatants, (one) => isRecord(one?.creature))) &&
  (fight === null || (isRecord(fight?.encounter) && isFlat(fight.names) && isListOf(fight.log, isLogEntry)));

/**
 * The tables of a history share most of their logs, so each entry is written once and referred to by its place.
 * @param {Table[]} history
 */
function pack(history) {
  const entries = [...new Set(history.flatMap(({ fight }) => fight?.log ?? []))];
  const places = new Map(entries.map((entry, place) => [entry, place]));
  const tables = history.map(({ setup, fight }) => ({
    setup,
    fight: fight && { ...fight, log: fight.log.map((entry) => places.get(entry)) },
  }));
  return JSON.stringify({ format: FORMAT, tables, entries });
}

/**
 * @param {string} text
 * @returns {Table[] | null} Null if the text is not what `pack` writes.
 */
function unpack(text) {
  try {
    const { format, tables, entries } = JSON.parse(text);
    const history = tables.map((/** @type {Data} */ { setup, fight }) => ({
      setup,
      fight: fight && { ...fight, log: fight.log.map((/** @type {number} */ place) => entries[place]) },
    }));
    return format === FORMAT && history.length > 0 && history.every(isTable) ? history : null;
  } catch {
    return null;
  }
}

/** The table as it was left, after those that Undo goes back to. */
export const storedHistory = () => unpack(store.get() ?? "");

/**
 * Stores a history, or only its last table if there is no room for more.
 * @param {Table[]} history
 * @returns {boolean} Whether the browser took it.
 */
export const storeHistory = (history) => store.set(pack(history)) || store.set(pack(history.slice(-1)));

/**
 * Reports each history that another tab stores.
 * @param {(history: Table[]) => void} listener
 */
export function watchStore(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    const history = key === store.key && unpack(newValue ?? "");
    if (history) listener(history);
  });
}

/** @param {Table} table */
export function saveToFile(table) {
  const href = URL.createObjectURL(new Blob([pack([table])], { type: "application/json" }));
  html("a", { href, download: texts().fileName }).click();
  URL.revokeObjectURL(href);
}

/**
 * @param {File} file
 * @returns {Promise<Table>}
 */
export async function readFile(file) {
  const text = file.size > MOST_FILE_BYTES ? "" : await file.text().catch(() => "");
  const table = unpack(text)?.at(-1);
  if (!table)
    throw new Failure({ title: texts().badFile(file.name), errors: [{ detail: texts().notATable }] });
  return table;
}
