// One round, from top to bottom. A round is `{operation, request, answer, pieces}`, its request with the seed used.

import { carryView } from "../carry/view.js";
import { html } from "../dom.js";
import { say } from "../words.js";
import { changesView, stateChanges } from "./changes.js";
import { choicesView } from "./choices.js";
import { exportView } from "./export.js";
import { oddsView } from "./odds.js";
import { outcome } from "./outcome.js";
import { seededDice, tray } from "./tray.js";

const section = (name, title, content) => content && html(`section.${name}`, html("h2", title), content);

function steps({ steps }) {
  return (
    steps.length > 0 &&
    html(
      "ol",
      steps.map(({ rule, text }) => html("li", { title: rule }, text)),
    )
  );
}

/** `send` resolves another request; `carry` opens an operation with the returned state. */
export function answerView(round, glossary, { send, carry }) {
  const { operation, answer } = round;
  const changed = stateChanges(round);
  const onTable = tray(round, glossary);
  const shownElsewhere = [
    "choices",
    ...(onTable?.shown ?? []),
    ...changed.filter(({ path }) => path.length <= 2).map(({ path }) => path[0]),
  ];
  const state = [...changesView(changed, glossary), carryView(round, glossary, carry)].filter(Boolean);
  return [
    onTable?.element,
    seededDice(answer.rolls, glossary),
    answer.unusedFaces.length > 0 && html("p.notice", say.unusedFaces(answer.unusedFaces.join(", "))),
    outcome(operation.result, answer.result, glossary, shownElsewhere),
    section("deciding", say.choices, choicesView(round, glossary, send)),
    section("steps", say.steps, steps(answer)),
    section("state", changed.length > 0 ? say.changed : say.newState, state.length > 0 && state),
    section("chances", say.odds, oddsView(round, glossary)),
    section("export", say.takeAway, exportView(round)),
  ];
}

export function problemView({ title, status, code, errors }) {
  return html(
    "div.problem",
    { role: "alert" },
    html("h2", title),
    html(
      "ul",
      errors.map(({ pointer, detail }) => html("li", pointer && html("code", pointer), " ", detail)),
    ),
    status === 401 && html("p", say.keyNeeded),
    html("p.help", [status, code].filter(Boolean).join(" · ")),
  );
}
