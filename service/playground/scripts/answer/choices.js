// Choices after the roll. Each repeats the request with the same seed, so the dice stay as they fell.

import { fieldOf } from "../api/shapes.js";
import { button, html } from "../dom.js";
import { asInput } from "../state.js";
import { number, say } from "../words.js";

/** Nothing, if no choice is open or made. */
export function choicesView({ operation, request, answer }, glossary, send) {
  const listShape = fieldOf(operation.request, "choices")?.shape;
  const [open, made] = [answer.result.choices ?? [], request.choices ?? []];
  if (!listShape || open.length + made.length === 0) return null;

  const spelled = (name, value) => glossary.value(fieldOf(listShape.item, name).shape, value);
  const headline = ({ kind, actorId }) => [actorId, spelled("kind", kind)].filter(Boolean).join(": ");

  function offer(choice) {
    const { kind, actorId, price, ...details } = asInput(listShape.item, choice);
    const label = [
      html("strong", headline({ kind, actorId })),
      Object.entries(details).map(([name, value]) =>
        html("span", `${glossary.field(name)}: ${spelled(name, value)}`),
      ),
      price > 0 && html("span.price", say.price(number(price))),
    ];
    return button(".choice", label, () =>
      send({ ...request, choices: [...made, asInput(listShape.item, choice)] }),
    );
  }

  const takeBack = () => send({ ...request, choices: made.slice(0, -1) });
  return [
    open.length > 0 && html("div.choices", open.map(offer)),
    made.length > 0 &&
      html("p.row", say.chosen(made.map(headline).join(", ")), button(".quiet", say.takeBack, takeBack)),
  ];
}
