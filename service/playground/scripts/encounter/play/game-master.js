// @ts-check
// The dialog in which the game master changes one combatant.

import { button, html } from "../../dom.js";
import { say } from "../../words.js";
import { actionList, phrase } from "../actions.js";
import { glossary, recordShape, term, termChoices } from "../api.js";
import { checkBox, dropDown, fold, labeled, textBox } from "../controls.js";
import { editRecord, narrowed, openDialog, taskForm } from "../dialogs.js";
import { figures, traitNames, unreadNote } from "../portrait.js";
import { copyOf } from "../setup/newcomer.js";
import { attempt } from "../tasks.js";
import { texts } from "../texts/index.js";

/** @import { Session } from "../session.js" */
/** @import { Data } from "../types.js" */
/** @import { Cast } from "./cast.js" */
/** @typedef {(change: Data) => Promise<void>} Apply */

/**
 * @param {string} title
 * @param {unknown[]} content
 */
const section = (title, ...content) => html("section.stack", html("h3", title), content);

/** @param {Apply} apply */
function hitPointsForm(apply) {
  const amount = textBox({ autofocus: true, placeholder: texts().amountHint });
  const type = dropDown(termChoices("DamageType"), undefined);
  /** @param {string} field */
  const benefit = (field) =>
    button("", glossary.field(field), () => attempt(() => apply({ [field]: amount.value })));
  return taskForm(
    ".stack",
    () => apply({ damage: [{ amount: amount.value, type: type.value }] }),
    html("div.row", labeled(texts().amount, amount), labeled(texts().damageType, type)),
    html(
      "div.row",
      html("button.roll", texts().dealDamage),
      benefit("healing"),
      benefit("temporaryHitPoints"),
    ),
  );
}

/**
 * The conditions and effects that it has, each with a way to end it, and a menu that adds a condition.
 * @param {Data} creature
 * @param {Data} status
 * @param {Apply} apply
 */
function effectsForm({ conditions = [], effects = [] }, status, apply) {
  /** @type {(name: string, change: Data) => HTMLElement} */
  const remover = (name, change) =>
    button(".chip", `${name} ×`, () => attempt(() => apply(change)), {
      "aria-label": `${say.remove}: ${name}`,
    });
  const removers = [
    ...conditions.map((/** @type {string} */ code) => remover(term("Condition", code), { remove: [code] })),
    ...effects.map((/** @type {Data} */ { kind, condition, sourceId, name }, /** @type {number} */ place) =>
      remover(status.effects[place].name, { removeEffects: [{ kind, condition, sourceId, name }] }),
    ),
  ];
  const condition = dropDown(termChoices("Condition"), undefined);
  const add = () => apply({ add: [condition.value] });
  return [
    removers.length > 0 && html("div.row", removers),
    taskForm(".row", add, labeled(texts().condition, condition), html("button", texts().addCondition)),
  ];
}

/**
 * @param {Cast} cast
 * @param {string} id
 * @param {Apply} apply
 */
function playForm(cast, id, apply) {
  const { auto, standingAnswers = [] } = cast.combatant(id);
  /** @type {[string, string][]} */
  const places = cast.order.map((other, place) => [String(place), `${place + 1}. ${cast.name(other)}`]);
  const place = dropDown(places, String(cast.order.indexOf(id)));
  const move = () => apply({ place: Number(place.value) });
  const answered = standingAnswers.map((/** @type {Data} */ { decision }) => term("DecisionKind", decision));
  const askAgain = () => attempt(() => apply({ standingAnswers: [] }));
  return [
    checkBox(texts().servicePlays, auto, (checked) => attempt(() => apply({ auto: checked }))),
    taskForm(".row", move, labeled(texts().placeInOrder, place), html("button", texts().movePlace)),
    answered.length > 0 && html("div", button("", texts().askAgain(answered.join(", ")), askAgain)),
  ];
}

/**
 * @param {Session} session
 * @param {Cast} cast
 * @param {string} id
 */
export function openGameMaster(session, cast, id) {
  const [combatant, name] = [cast.combatant(id), cast.name(id)];
  const { creature, side, auto } = combatant;

  /** @param {Data} request */
  async function send(request) {
    await session.change(request);
    dialog.close();
  }
  /** @type {Apply} */
  const apply = (change) => send({ changes: [{ ...change, id }] });

  async function editCreature() {
    const shape = narrowed(await recordShape("Creature"), (field) => field !== "id");
    const value = Object.fromEntries(Object.entries(creature).filter(([field]) => field !== "id"));
    const save = (/** @type {Data} */ edited) => apply({ creature: edited });
    editRecord({ title: name, shape, value, pointer: "/changes/0/creature", save });
  }

  async function editChange() {
    const shape = narrowed(
      await recordShape("CombatantChange"),
      (field) => !["id", "creature"].includes(field),
    );
    const shown = ["addEffects", "exhaustionChange", "side", "focus"];
    editRecord({ title: name, shape, value: {}, shown, pointer: "/changes/0", save: apply });
  }

  const copy = () => send({ join: [copyOf({ creature, side, auto }, cast.encounter.combatants)] });
  const actions = actionList(creature);
  const dialog = openDialog(
    name,
    html(
      "div.stack.game-master",
      html("p.about", phrase(side, figures(creature), ...traitNames(creature))),
      actions && fold("actions", glossary.field("actions"), actions),
      unreadNote(creature),
      cast.standing.decision && html("p.notice", texts().declinesDecision),
      section(glossary.field("hitPoints"), hitPointsForm(apply)),
      section(texts().effects, effectsForm(creature, cast.status(id), apply)),
      section(texts().playing, playForm(cast, id, apply)),
      html(
        "div.row.others",
        button("", texts().editCreature, () => attempt(editCreature)),
        button("", texts().otherChange, () => attempt(editChange)),
        button("", texts().copy, () => attempt(copy)),
        button("", texts().takeOut, () => attempt(() => send({ leaveIds: [id] }))),
      ),
    ),
  );
}
