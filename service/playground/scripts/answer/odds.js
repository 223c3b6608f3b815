// The odds of an answer. They are asked for in a request of their own, so the roll never waits for them.

import { post } from "../api/http.js";
import { isPlain, recordsIn, shapeAt, valueAt } from "../api/shapes.js";
import { html, replace } from "../dom.js";
import { asInput, isWithin, outermost } from "../state.js";
import { number, percent, say } from "../words.js";
import { bars, histogram } from "./charts.js";
import { handfuls } from "./tray.js";

const MOST_ASKED = 10;
const MOST_REQUESTS = 3;
const PART_OF_A_ROLL = /\b(face|natural|bonus)$/;
const MOST_ITEMS_OFFERED = 6;
const FEW_DICE = 8;
const FEW_THROWS = 2;
const LONGEST_LIGHT_RESULT = 10_000;

/** Odds take the service seconds for many dice in several throws, and for a result as large as a whole fight. */
const isHeavy = ({ rolls, result }) =>
  (rolls.length > FEW_DICE && handfuls(rolls).length > FEW_THROWS) ||
  JSON.stringify(result).length > LONGEST_LIGHT_RESULT;

/** The dotted path of each plain value in a result. Of texts, only ids are worth asking about. */
function* plainPaths(shape, value) {
  for (const { shape: record, path } of recordsIn(shape, value)) {
    if (path[0] === "choices" || path.some((step) => step >= MOST_ITEMS_OFFERED)) continue;
    const plain = record.fields.filter(
      ({ name, shape }) => isPlain(shape) && shape.kind !== "any" && (shape.kind !== "string" || name.endsWith("Id")),
    );
    yield* plain.map(({ name }) => [...path, name].join("."));
  }
}

/** What to ask first: the result's own fields, then the success of each roll inside it, then the rest. */
function depth(field) {
  const steps = field.split(".");
  return steps.length > 1 && steps.at(-1) === "success" ? 1.5 : steps.length;
}

/** What to ask last: 0 is the outcome, 1 a part of a roll or changed state, 2 state that the dice left alone. */
function stillness(field, pieces) {
  const path = field.split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  const piece = pieces.find((one) => isWithin(path, one.path));
  if (!piece) return Number(PART_OF_A_ROLL.test(field));
  const within = (value) => valueAt(asInput(piece.shape.input, value), path.slice(piece.path.length));
  return within(piece.value) === within(piece.origin?.value) ? 2 : 1;
}

const isNumeric = ({ outcomes }) =>
  outcomes.some(({ value }) => Number.isInteger(value)) &&
  outcomes.every(({ value }) => value === null || Number.isInteger(value));

function chart(odds, { operation, answer }, glossary) {
  const path = odds.field.split(".");
  const rolled = valueAt(answer.result, path) ?? null;
  const missing = odds.outcomes.find(({ value }) => value === null);
  const nameOf = (value) => glossary.value(shapeAt(operation.result, path), value);
  const notes = [
    odds.mean !== null && say.mean(number(Math.round(odds.mean * 100) / 100)),
    isNumeric(odds) && missing && say.noValue(percent(missing.probability)),
    odds.refused > 0 && say.refusedShare(percent(odds.refused)),
    odds.exact ? say.exact : say.sampled(number(odds.samples), percent(odds.margin)),
  ];
  return [
    isNumeric(odds)
      ? histogram(
          odds.outcomes.filter((outcome) => outcome !== missing),
          rolled,
        )
      : bars(odds.outcomes, rolled, nameOf),
    html("p.help", notes.filter(Boolean).join(" · ")),
  ];
}

/** Of the fields that the dice can change: the first verdict, and what the roll leads to or else the roll. */
function mostTelling(all) {
  const varying = all.filter(({ outcomes }) => outcomes.length > 1);
  const verdict = varying.find(({ outcomes }) => outcomes.some(({ value }) => value === true));
  const numeric = varying.filter(isNumeric);
  // A figure deep in the result, such as one die of a sum, is a part of those above it.
  const shallowest = Math.min(...numeric.map(({ field }) => depth(field)));
  const figures = numeric
    .filter(({ field }) => depth(field) === shallowest)
    .toSorted((one, other) => other.outcomes.length - one.outcomes.length);
  const figure =
    figures.find(
      ({ field, outcomes }) => outcomes.length > 2 && !/\b(face|natural|bonus|total)$/.test(field),
    ) ??
    figures.find(({ field }) => field.endsWith("total")) ??
    figures.find(({ field }) => !field.endsWith("face"));
  return [verdict ?? varying.find((odds) => !isNumeric(odds)), figure].filter(Boolean);
}

/** Nothing, if the result has no plain value to ask about. */
export function oddsView(round, glossary) {
  const { operation, request, answer } = round;
  const paths = [
    ...new Set([...answer.odds.map(({ field }) => field), ...plainPaths(operation.result, answer.result)]),
  ];
  if (paths.length === 0 || (answer.rolls.length === 0 && answer.odds.length === 0)) return null;

  const known = new Map(answer.odds.map((odds) => [odds.field, odds]));
  async function ask(fields) {
    const unknown = fields.filter((field) => !known.has(field));
    if (unknown.length > 0) {
      const { odds } = await post(operation.path, { ...request, odds: unknown, explain: false });
      for (const one of odds) known.set(one.field, one);
    }
    return fields.map((field) => known.get(field));
  }
  const excuse = ({ problem }) => html("p.help.excuse", `${say.noOdds} ${problem.detail ?? problem.title}`);

  function panel(first) {
    const verdict = paths.every((field) => known.has(field)) ? say.certain : say.pickFieldHelp;
    const body = html("div", first ? chart(first, round, glossary) : html("p.help", verdict));
    async function onchange({ target }) {
      const field = target.value;
      const drawn = await ask([field]).then(([odds]) => chart(odds, round, glossary), excuse);
      if (target.value === field) replace(body, drawn);
    }
    const option = (field) =>
      html("option", { value: field, selected: field === first?.field }, glossary.path(field.split(".")));
    return html(
      "div.chart",
      html(
        "select",
        { "aria-label": say.oddsOf, onchange },
        !first && html("option", { disabled: true, selected: true }, say.pickField),
        paths.map(option),
      ),
      body,
    );
  }

  const view = html("div.odds", { "aria-busy": "true" }, html("p.help", say.counting));
  async function firstTelling() {
    const whole = outermost(round.pieces);
    const ranks = new Map(paths.map((field) => [field, stillness(field, whole)]));
    const waiting = paths.toSorted(
      (one, other) => ranks.get(one) - ranks.get(other) || depth(one) - depth(other),
    );
    let found = [];
    // Sampled odds, as of a shuffle, cost the service too much to go on searching.
    const isCheap = () => [...known.values()].every(({ exact }) => exact);
    for (let asked = 0; asked < MOST_REQUESTS && found.length === 0 && isCheap(); asked++)
      found = mostTelling(await ask(waiting.splice(0, MOST_ASKED)));
    return found;
  }
  const chosen = answer.odds.length > 0 || isHeavy(answer) ? Promise.resolve(answer.odds) : firstTelling();
  const panels = (all) => (all.length > 0 ? all.map(panel) : panel(null));
  chosen.then(panels, excuse).then((content) => replace(view, content).removeAttribute("aria-busy"));
  return view;
}
