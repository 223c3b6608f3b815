// @ts-check
// How hard a fight is: the book's estimate beside the simulated chances. The first side is the party.

import { problemView } from "../../answer/view.js";
import { button, html, replace } from "../../dom.js";
import { language, number, say } from "../../words.js";
import { resolve, termChoices } from "../api.js";
import { Forecast } from "../forecast.js";
import { nameOf, sidesOf } from "../session.js";
import { problemOf } from "../tasks.js";
import { texts } from "../texts/index.js";

/** @import { Combatant, Data, Setup } from "../types.js" */

/**
 * One figure of each creature, copies included.
 * @param {Combatant[]} combatants
 * @param {(creature: Data) => number} figureOf
 */
const figuresOf = (combatants, figureOf) =>
  combatants.flatMap(({ creature, count }) => Array(Number(count ?? 1)).fill(figureOf(creature)));

/** @param {Setup} setup */
async function bookEstimate({ combatants }) {
  const party = combatants.filter(({ side }) => side === combatants[0].side);
  const foes = combatants.filter((one) => !party.includes(one));
  const unrated = foes.filter(({ creature }) => creature.challengeRating == null);
  if (unrated.length > 0) return html("p.about", texts().unrated(unrated.map(nameOf).join(", ")));

  const { result } = await resolve("encounter-difficulty", {
    levels: figuresOf(party, ({ level }) => level ?? 1),
    challengeRatings: figuresOf(foes, ({ challengeRating }) => challengeRating),
  });
  const grades = termChoices("EncounterDifficulty");
  const reached = grades.findIndex(([grade]) => grade === result.difficulty);
  const steps = grades.map(([, name], place) => html(place <= reached ? "i.reached" : "i", { title: name }));
  return [
    html("p.grade", html("strong", grades[reached][1]), html("span", { "aria-hidden": "true" }, steps)),
    html("p.help", texts().worth(party[0].side, number(result.experience))),
  ];
}

export class Difficulty {
  #forecast = new Forecast();
  #estimate = html("div.stack");
  #asked = "";
  element = html("aside.difficulty.stack");

  /** @param {Setup} setup */
  show(setup) {
    const sides = sidesOf(setup.combatants);
    const heading = html("h2", texts().howHard);
    if (sides.length < 2) {
      this.stop();
      replace(this.element, heading, html("p.about", texts().needsTwoSides));
      return;
    }
    replace(
      this.element,
      heading,
      html("section.book", html("h3", texts().byTheBook), this.#estimate),
      this.#forecast.element,
      html("p.help", texts().forecastHelp),
    );
    this.#showEstimate(setup);
    // The simulation plays everyone, so a change of who is `auto` need not start it anew.
    this.#forecast.show(
      { ...setup, combatants: setup.combatants.map((one) => ({ ...one, auto: true })) },
      sides,
    );
  }

  stop() {
    this.#forecast.stop();
  }

  /** @param {Setup} setup */
  async #showEstimate(setup) {
    const asked = (this.#asked = language + JSON.stringify(setup));
    const estimate = await bookEstimate(setup).catch((error) => [
      problemView(problemOf(error)),
      button("", say.tryAgain, () => this.show(setup)),
    ]);
    if (asked === this.#asked) replace(this.#estimate, estimate);
  }
}
