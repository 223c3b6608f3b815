// @ts-check
// Making a combatant: from a pasted stat block, from the sample, as a copy, or in the form.

import { Failure } from "../../api/http.js";
import { button, html, newId, replace } from "../../dom.js";
import { readNumber } from "../../numbers.js";
import { language, say } from "../../words.js";
import { actionList } from "../actions.js";
import { glossary, recordShape, resolve, sampleSetup } from "../api.js";
import { checkBox, labeled, textBox } from "../controls.js";
import { editRecord, openDialog, taskForm } from "../dialogs.js";
import { figures, shield, traitNames } from "../portrait.js";
import { nameOf } from "../session.js";
import { attempt } from "../tasks.js";
import { texts } from "../texts/index.js";

/** @import { Shape } from "../../types.js" */
/** @import { Combatant, Data } from "../types.js" */
/** @typedef {(combatant: Combatant) => Promise<void>} Save */

// The names of what was not read travel in the creature's `data`, which holds 2 KiB.
const MOST_UNREAD_KEPT = 15;
const LONGEST_UNREAD_NAME = 40;
// The preview shows these fields in its heading or as abilities, or they say nothing to a reader.
const NOT_LISTED = [
  "id",
  "name",
  "challengeRating",
  "armorClass",
  "hitPoints",
  "maxHitPoints",
  "actions",
  "effects",
  "variants",
];

/**
 * A copy under the first free name, and without the id that the original keeps.
 * @param {Combatant} combatant
 * @param {Combatant[]} others
 * @returns {Combatant}
 */
export function copyOf(combatant, others) {
  const [stem, taken] = [nameOf(combatant).replace(/ \d+$/, ""), others.map(nameOf)];
  let copy = 2;
  while (taken.includes(`${stem} ${copy}`)) copy += 1;
  return {
    ...combatant,
    mountId: undefined,
    creature: { ...combatant.creature, id: undefined, name: `${stem} ${copy}` },
  };
}

/**
 * @param {Combatant} combatant
 * @param {string} pointer Where it lies in the request that `save` sends.
 * @param {Save} save
 */
export async function editCombatant(combatant, pointer, save) {
  const shape = await recordShape("NewCombatant");
  editRecord({ title: nameOf(combatant), shape, value: combatant, shown: ["count", "auto"], pointer, save });
}

/**
 * Reads a stat block as the book prints it, or a monster in the JSON of the 5e SRD API.
 * @param {string} text
 * @returns {Promise<Data>}
 */
async function readStatBlock(text) {
  if (!text.trim().startsWith("{")) return (await resolve("stat-block", { text })).result;
  let monster;
  try {
    monster = JSON.parse(text.trim());
  } catch (error) {
    throw new Failure({ title: say.notJson, errors: [{ detail: /** @type {Error} */ (error).message }] });
  }
  return (await resolve("stat-block", { monster })).result;
}

/**
 * What a stat block has given, and what of it was not read.
 * @param {Data} result Of `stat-block`.
 * @param {Shape} shape Of a creature.
 */
function readingOf({ creature, unread }, shape) {
  /** @type {(name: string, text: string) => HTMLElement} */
  const entry = (name, text) => html("div", html("dt", name), " ", html("dd", text));
  const read = (shape.fields ?? [])
    .filter(({ name }) => name in creature && !NOT_LISTED.includes(name))
    .map((field) =>
      entry(`${glossary.field(field.name)}:`, glossary.value(field.shape, creature[field.name])),
    );
  const left = unread.map((/** @type {Data} */ { name, text }) => entry(name, text));
  return [
    html("h3", texts().wasRead),
    abilities(creature),
    html("dl.all-read", read),
    left.length > 0
      ? [html("h3", texts().wasNotRead), html("dl.not-read", left)]
      : html("p.about", texts().allRead),
  ];
}

/** @param {Data} creature */
const abilities = (creature) => [
  actionList(creature),
  html(
    "div.tags",
    traitNames(creature).map((name) => html("span.tag.effect", name)),
  ),
];

/**
 * @param {Data} creature
 * @param {unknown} details
 */
function preview(creature, details) {
  const who = html("div.who", html("strong", creature.name), html("small", figures(creature)));
  return html("div.stack.preview", html("div.row.spread", who, shield(creature.armorClass)), details);
}

/**
 * The creature without its id, so that it can be added twice, and with a note of what was not read.
 * @param {Data} creature
 * @param {Data[]} unread
 */
function forTheTable(creature, unread) {
  const names = [...new Set(unread.map(({ name }) => [...name].slice(0, LONGEST_UNREAD_NAME).join("")))];
  const data = names.length > 0 ? { unread: names.slice(0, MOST_UNREAD_KEPT) } : undefined;
  return { ...creature, id: undefined, data };
}

/**
 * Opens the dialog that adds a combatant. It stays open for as long as `add` fails.
 * @param {string[]} sides Those that there are. The first is the party.
 * @param {string} pointer Where the newcomer lies in the request that `add` sends.
 * @param {Save} add
 * @param {string} [side]
 */
export function addCombatant(sides, pointer, add, side = sides.at(-1)) {
  const listId = newId();
  const text = html("textarea", {
    rows: 6,
    wrap: "off",
    autofocus: true,
    spellcheck: "false",
    placeholder: texts().statBlockHint,
  });
  const [sideBox, countBox] = [
    textBox({ value: side, list: listId }),
    textBox({ value: 1, inputmode: "numeric" }),
  ];
  const chosen = html("div");
  let auto = sides.length > 0 && side !== sides[0];

  /** @param {Data} creature */
  const combatantOf = (creature) => ({
    creature,
    side:
      sides.find((known) => known.toLowerCase() === sideBox.value.trim().toLowerCase()) ??
      sideBox.value.trim(),
    count: readNumber(countBox.value, language, { integer: true }),
    auto,
  });

  /** @type {Save} */
  async function addAndClose(combatant) {
    await add(combatant);
    dialog.close();
  }

  /** @type {(creature: Data, details: unknown) => void} */
  function offer(creature, details) {
    const submit = html("button.roll", texts().addToFight);
    const form = taskForm(
      ".stack",
      () => addAndClose(combatantOf(creature)),
      preview(creature, details),
      html(
        "div.row.joining",
        labeled(glossary.field("side"), sideBox),
        labeled(glossary.field("count"), countBox),
        checkBox(texts().servicePlays, auto, (checked) => (auto = checked)),
        submit,
      ),
    );
    replace(chosen, form);
    submit.focus({ preventScroll: true });
    form.scrollIntoView({ block: "start" });
  }

  async function read() {
    replace(chosen);
    const result = await readStatBlock(text.value);
    offer(forTheTable(result.creature, result.unread), readingOf(result, await recordShape("Creature")));
  }

  const blank = { name: texts().newcomer, armorClass: 10, maxHitPoints: 10 };
  const fromSample = sampleSetup().combatants.map(({ creature }) =>
    button(".chip", creature.name, () => offer(creature, abilities(creature))),
  );
  const dialog = openDialog(
    texts().addTitle,
    html(
      "div.stack",
      taskForm(
        ".stack",
        read,
        labeled(texts().statBlock, text),
        html(
          "div.row",
          html("button", texts().read),
          button(".quiet", texts().tryExample, () => (text.value = texts().exampleBlock)),
        ),
      ),
      html("h3", texts().orTake),
      html(
        "div.row",
        fromSample,
        button(".chip.add", texts().blank, () =>
          attempt(() => editCombatant(combatantOf(blank), pointer, addAndClose)),
        ),
      ),
      chosen,
      html(
        "datalist",
        { id: listId },
        sides.map((value) => html("option", { value })),
      ),
    ),
  );
}
