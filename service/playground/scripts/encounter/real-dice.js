// @ts-check
// Plays a request with dice thrown at a real table, asking for each one as the service needs it.

import { die } from "../answer/dice.js";
import { button, html, replace } from "../dom.js";
import { readFaces } from "../numbers.js";
import { say } from "../words.js";
import { glossary, resolve } from "./api.js";
import { checkBox, labeled, textBox } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { nameOf } from "./session.js";
import { problemOf, showNotice } from "./tasks.js";
import { texts } from "./texts/index.js";

/** @import { Combatant, Data, Roll } from "./types.js" */
/** @typedef {(number | string)[]} Faces */

const MOST_DICE_SHOWN = 12;

let throwsForAuto = true;

/** The dialog that asks for the faces. It opens at the first question. */
class FacePrompt {
  /** @type {HTMLDialogElement | undefined} */
  #dialog;
  /** @type {(reply: Faces | "rest" | "cancel") => void} */
  #reply = () => {};
  #isCanceled = false;
  #question = html("div");
  #input = textBox({ autofocus: true, placeholder: say.facesHint });

  /**
   * @param {string} thrower
   * @param {Roll} needed
   * @param {Roll[]} thrown The dice so far.
   * @param {string} fault Why the last faces were refused.
   * @returns {Promise<Faces | "rest" | "cancel">}
   */
  async ask(thrower, { sides, purpose }, thrown, fault) {
    if (this.#isCanceled) return "cancel";
    const dice = [...thrown.slice(-MOST_DICE_SHOWN).map((roll) => die(roll, 0)), blankDie(sides)];
    const wanted = [thrower, glossary.purpose(purpose), say.die(sides)].filter(Boolean).join(" · ");
    replace(
      this.#question,
      html("div.tray.crowded", html("div.handful", dice)),
      html("p.wanted", { role: "status" }, wanted),
      fault !== "" && html("p.fault", { role: "alert" }, fault),
    );
    this.#dialog ??= this.#open();
    if (!fault) this.#input.value = "";
    this.#input.focus();
    this.#input.select();
    return new Promise((reply) => (this.#reply = reply));
  }

  close() {
    this.#dialog?.close();
  }

  #open() {
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#reply(readFaces(this.#input.value));
    };
    const rest = button("", texts().throwTheRest, () => this.#reply("rest"));
    const form = html(
      "form.stack.faces",
      { onsubmit },
      this.#question,
      labeled(texts().faces, this.#input),
      html("div.row", html("button.roll", texts().useFaces), rest),
      checkBox(texts().throwsForAuto, throwsForAuto, (checked) => (throwsForAuto = checked)),
    );
    const dialog = openDialog(say.realDice, form);
    dialog.addEventListener("close", () => {
      this.#isCanceled = true;
      this.#reply("cancel");
    });
    return dialog;
  }
}

/** @param {number} sides */
function blankDie(sides) {
  const drawing = die({ sides, face: 1, source: null }, 0);
  drawing.classList.add("blank");
  return html("span", { "aria-hidden": "true" }, drawing);
}

/**
 * What the next die is for, and whose it is. The service plays the request to its end with dice of its own,
 * because a refusal has only an id, which at the start of a fight the page has yet to learn.
 * @param {string} operation
 * @param {Data} request
 */
async function lookAhead(operation, request) {
  const { result, rolls } = await resolve(operation, { ...request, explain: false });
  /** @type {(roll: Roll) => Combatant | undefined} */
  const thrower = ({ actorId }) =>
    result.encounter.combatants.find((/** @type {Combatant} */ one) => one.creature.id === actorId);
  const given = rolls.findIndex((/** @type {Data} */ roll) => roll.source === "SEED");
  const nextByHand = rolls.findIndex(
    (/** @type {Roll} */ roll, /** @type {number} */ place) => place >= given && !thrower(roll)?.auto,
  );
  return {
    thrower: thrower(rolls[given]),
    thrown: rolls.slice(0, given),
    facesOfAuto: rolls
      .slice(given, nextByHand < 0 ? undefined : nextByHand)
      .map((/** @type {Roll} */ roll) => roll.face),
  };
}

/**
 * @param {string} operation
 * @param {Data} request
 * @returns {Promise<Data | null>} The answer, or null if the visitor gives the request up.
 */
export async function resolveWithRealDice(operation, request) {
  const prompt = new FacePrompt();
  let [faces, typed, fault, facesOnly] = [/** @type {Faces} */ ([]), /** @type {Faces} */ ([]), "", true];
  try {
    for (;;) {
      let problem;
      try {
        const answer = await resolve(operation, { ...request, faces: [...faces, ...typed], facesOnly });
        prompt.close();
        if (answer.unusedFaces.length > 0) showNotice(say.unusedFaces(answer.unusedFaces.join(", ")));
        return answer;
      } catch (error) {
        problem = problemOf(error);
        if (!problem.neededDie && !problem.errors[0]?.pointer?.startsWith("/faces/")) throw error;
      }
      if (!problem.neededDie) {
        [typed, fault] = [[], problem.errors[0].detail];
        continue;
      }
      faces = [...faces, ...typed];
      const { thrower, thrown, facesOfAuto } = await lookAhead(operation, { ...request, faces });
      const reply =
        throwsForAuto && thrower?.auto
          ? facesOfAuto
          : await prompt.ask(thrower ? nameOf(thrower) : "", problem.neededDie, thrown, fault);
      if (reply === "cancel") return null;
      [typed, fault, facesOnly] = reply === "rest" ? [[], "", false] : [reply, "", true];
    }
  } finally {
    prompt.close();
  }
}
