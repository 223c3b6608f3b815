// @ts-check
// The table's calls to the service.

import { get, post } from "../api/http.js";
import { Shapes } from "../api/shapes.js";
import { Glossary, language } from "../words.js";

/** @import { Shape } from "../types.js" */
/** @import { Data, Setup } from "./types.js" */

/** The game's words in both languages. It is empty until `loadGame` has finished. */
export let glossary = new Glossary([]);
/** @type {Data[]} */
let entries = [];
/** @type {Data} */
let sample;
/** @type {Shapes | undefined} */
let shapes;

export async function loadGame() {
  if (sample) return;
  [entries, sample] = await Promise.all([get("/v1/jad/glossary"), get("/playground/sample-fight.json")]);
  glossary = new Glossary(entries);
}

/**
 * Resolves one of the game's operations, and gives the whole answer.
 * @param {string} operation
 * @param {Data} request
 * @returns {Promise<Data>}
 */
export const resolve = (operation, request) => post(`/v1/jad/${operation}`, request, { Prefer: "compact" });

/**
 * The name of a term's value, such as `term("Condition", "PRONE")`.
 * @param {string} type
 * @param {string} value
 * @returns {string}
 */
export const term = (type, value) => glossary.value({ name: `Jad${type}` }, value);

/**
 * All the values of a term, each with its name.
 * @param {string} type
 * @returns {[string, string][]}
 */
export const termChoices = (type) =>
  entries.filter((entry) => entry.type === `Jad${type}`).map((entry) => [entry.identifier, entry[language]]);

/**
 * The sample fight in the page's language. In its file, each name is an object with a text for each language.
 * @returns {Setup}
 */
export const sampleSetup = () => JSON.parse(JSON.stringify(sample, (_, value) => value?.[language] ?? value));

/**
 * The shape of a record as requests take it. The OpenAPI document is large, so the first form fetches it.
 * @param {string} name
 * @returns {Promise<Shape>}
 */
export async function recordShape(name) {
  if (!shapes) {
    const [openapi, czechHelp] = await Promise.all([get("/openapi.json"), get("/playground/help.cs.json")]);
    shapes = new Shapes(openapi.components.schemas, czechHelp);
  }
  return shapes.of({ $ref: `Jad${name}Input` });
}

/**
 * Throws the service's refusal if a fight could not begin with this set-up.
 * @param {Setup} setup
 */
export const checkSetup = (setup) => resolve("encounter-start", { ...setup, explain: false });
