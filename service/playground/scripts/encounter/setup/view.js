// @ts-check
// The view in which a fight is set up: the sides with their combatants, the optional rules, and how hard it is.

import { die } from "../../answer/dice.js";
import { button, html } from "../../dom.js";
import { say } from "../../words.js";
import { checkSetup, glossary, recordShape } from "../api.js";
import { checkBox, dropDown, labeled, redraw } from "../controls.js";
import { editRecord } from "../dialogs.js";
import { abilityNames, figures, shield, sideColor, token, unreadNote } from "../portrait.js";
import { nameOf, sidesOf } from "../session.js";
import { attempt } from "../tasks.js";
import { texts } from "../texts/index.js";
import { Difficulty } from "./difficulty.js";
import { addCombatant, copyOf, editCombatant } from "./newcomer.js";

/** @import { Session } from "../session.js" */
/** @import { Combatant, Data } from "../types.js" */

const RULES_SHOWN = [
  "initiative",
  "criticalRule",
  "attackResolution",
  "averageDamage",
  "maneuverContests",
  "variants",
];

export class SetupView {
  #session;
  #difficulty = new Difficulty();
  #banner = html("header.tray.banner");
  #lineup = html("div.lineup");
  element = html("div.setup", this.#banner, this.#lineup, this.#difficulty.element);

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  leave() {
    this.#difficulty.stop();
  }

  draw() {
    const session = this.#session;
    const sides = sidesOf(session.setup.combatants);
    const start = button(
      ".roll.start",
      session.fight ? texts().startAnew : texts().start,
      () => attempt(() => session.start()),
      {
        disabled: sides.length < 2,
      },
    );
    const dice = [8, 20, 6].map((faces, place) => die({ sides: faces, face: faces, source: null }, place));
    redraw(
      this.#banner,
      html("div.handful", { "aria-hidden": "true" }, dice),
      html(
        "div",
        html("h1", { tabindex: -1 }, texts().motto),
        html("p", sides.length < 2 ? texts().needsTwoSides : texts().introduction),
      ),
      start,
    );
    redraw(
      this.#lineup,
      sides.map((side) => this.#side(side, sides)),
      sides.length < 2 &&
        html(
          "section.side",
          this.#adder(
            texts().addSide,
            texts().newSides.find((name) => name !== sides[0]),
          ),
        ),
      this.#rules(sides),
    );
    this.#difficulty.show(session.setup);
  }

  /**
   * @param {string} side
   * @param {string[]} sides
   */
  #side(side, sides) {
    const cards = this.#session.setup.combatants.map(
      (one, place) => one.side === side && this.#card(one, place),
    );
    return html(
      "section.side",
      sideColor(side, sides),
      html("h2", side),
      html("ul", cards),
      this.#adder(texts().addCombatant, side),
    );
  }

  /**
   * @param {string} label
   * @param {string} [side]
   */
  #adder(label, side) {
    const { combatants } = this.#session.setup;
    const add = (/** @type {Combatant} */ newcomer) => this.#saveChecked([...combatants, newcomer]);
    const open = () => addCombatant(sidesOf(combatants), `/combatants/${combatants.length}`, add, side);
    return button(".add", label, open, { "data-key": `add-${side}` });
  }

  /**
   * @param {Combatant} combatant
   * @param {number} place
   */
  #card(combatant, place) {
    const { combatants } = this.#session.setup;
    const { creature, count, auto } = combatant;
    const name = nameOf(combatant);
    const save = (/** @type {Combatant} */ edited) => this.#saveChecked(combatants.with(place, edited));
    const edit = () => attempt(() => editCombatant(combatant, `/combatants/${place}`, save));
    const copy = () => this.#save(combatants.toSpliced(place + 1, 0, copyOf(combatant, combatants)));
    const remove = () => this.#save(withoutCombatant(combatants, combatant));
    const setAuto = (/** @type {boolean} */ checked) =>
      this.#save(combatants.with(place, { ...combatant, auto: checked }));
    /** @type {(label: string, onclick: () => void) => HTMLElement} */
    const tool = (label, onclick) =>
      button(".quiet", label, onclick, {
        "aria-label": `${label}: ${name}`,
        "data-key": `${label}-${place}`,
      });
    return html(
      "li.recruit",
      token(combatant),
      html("div.who", html("strong", name, count > 1 && ` × ${count}`), html("small", figures(creature))),
      shield(creature.armorClass),
      html("p.help", abilityNames(creature).join(" · ")),
      unreadNote(creature),
      html(
        "div.row",
        checkBox(texts().servicePlays, auto, setAuto, { "data-key": `auto-${place}` }),
        html("span", tool(texts().edit, edit), tool(texts().copy, copy), tool(say.remove, remove)),
      ),
    );
  }

  /** @param {string[]} sides */
  #rules(sides) {
    const session = this.#session;
    const { setup } = session;
    async function edit() {
      const save = async (/** @type {Data} */ rules) => {
        if (setup.combatants.length > 0) await checkSetup({ ...setup, rules });
        session.changeSetup({ ...setup, rules });
      };
      const [shape, value] = [await recordShape("EncounterRules"), setup.rules ?? {}];
      editRecord({ title: texts().optionalRules, shape, value, shown: RULES_SHOWN, pointer: "/rules", save });
    }
    /** @type {[string, string][]} */
    const ambushers = sides.map((side) => [side, side]);
    const ambush = dropDown([["", texts().nobody], ...ambushers], setup.ambush?.side, (side) =>
      session.changeSetup({ ...setup, ambush: side ? { side } : undefined }),
    );
    ambush.dataset.key = "ambush";
    const inPlay = Object.keys(setup.rules ?? {}).map((name) => glossary.field(name));
    return html(
      "section.rules",
      html(
        "div.row",
        labeled(texts().ambush, ambush),
        button("", texts().optionalRules, () => attempt(edit), { "data-key": "rules" }),
        session.table.setup && button(".quiet", texts().backToSample, () => session.changeSetup(null)),
      ),
      inPlay.length > 0 && html("p.help", texts().rulesSet(inPlay.join(", "))),
    );
  }

  /** @param {Combatant[]} combatants */
  #save(combatants) {
    const { rules, ambush } = this.#session.setup;
    const hasAmbushers = sidesOf(combatants).includes(ambush?.side);
    this.#session.changeSetup({ combatants, rules, ambush: hasAmbushers ? ambush : undefined });
  }

  /** @param {Combatant[]} combatants */
  async #saveChecked(combatants) {
    await checkSetup({ combatants });
    this.#save(combatants);
  }
}

/**
 * The others, with nobody left riding the one who goes.
 * @param {Combatant[]} combatants
 * @param {Combatant} leaver
 */
function withoutCombatant(combatants, leaver) {
  const id = leaver.creature.id ?? leaver.creature.name;
  return combatants
    .filter((one) => one !== leaver)
    .map((one) => (one.mountId === id ? { ...one, mountId: undefined } : one));
}
