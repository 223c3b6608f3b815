// @ts-check
// What the service cannot see for lack of a map, and the table may tell it with a move.

import { button, html } from "../../dom.js";
import { readNumber } from "../../numbers.js";
import { language } from "../../words.js";
import { glossary, recordShape, termChoices } from "../api.js";
import { checkBox, dropDown, fold, labeled, textBox } from "../controls.js";
import { editRecord } from "../dialogs.js";
import { attempt } from "../tasks.js";
import { texts } from "../texts/index.js";

/** @import { Data } from "../types.js" */
/** @import { Aim } from "./aim.js" */

const ROLL_FLAGS = ["advantage", "disadvantage"];
const MOVE_FLAGS = ["threatened", "targetUnseen", "attackerUnseen", "knockOut"];

/** @param {Aim} aim */
export function distanceField({ situation }) {
  const input = textBox({ inputmode: "numeric", value: situation.distance, "data-key": "distance" });
  input.addEventListener("input", () => {
    situation.distance = input.value.trim()
      ? readNumber(input.value, language, { integer: true })
      : undefined;
  });
  return labeled(texts().distance, input);
}

/**
 * The usual fields, folded away, and a button that opens all the fields of the move.
 * @param {Aim} aim
 * @param {(move: Data) => Promise<void>} play
 */
export function situationFields(aim, play) {
  const { situation } = aim;
  /** @param {string} name */
  const rollFlag = (name) =>
    checkBox(glossary.field(name), situation.roll?.[name], (checked) => {
      situation.roll = { ...situation.roll, [name]: checked };
    });
  /** @param {string} name */
  const moveFlag = (name) =>
    checkBox(glossary.field(name), situation[name], (checked) => (situation[name] = checked));
  const cover = dropDown(termChoices("Cover"), situation.cover, (value) => (situation.cover = value));

  async function editMove() {
    const [shape, title] = [await recordShape("Move"), aim.option.name];
    const targetIds = aim.isComplete ? aim.targetIds : aim.candidates.slice(0, aim.least);
    editRecord({
      title,
      shape,
      value: { ...aim.move, targetIds },
      pointer: "/moves/0",
      verb: texts().confirm,
      save: play,
    });
  }

  return fold(
    "situation",
    texts().situation,
    html(
      "div.stack",
      !aim.isWalk && [
        html("div.checks", ROLL_FLAGS.map(rollFlag), MOVE_FLAGS.map(moveFlag)),
        html("div.row", labeled(glossary.field("cover"), cover), distanceField(aim)),
      ],
      html(
        "div",
        button(".add", texts().wholeMove, () => attempt(editMove)),
      ),
    ),
  );
}
