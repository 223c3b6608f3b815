// @ts-check
// The panels of a fight that is over, and of one that has been closed.

import { button, html } from "../../dom.js";
import { number } from "../../words.js";
import { sideColor } from "../portrait.js";
import { attempt } from "../tasks.js";
import { texts } from "../texts/index.js";

/** @import { Session } from "../session.js" */
/** @import { Ending } from "../types.js" */
/** @import { Cast } from "./cast.js" */

/** @param {string | null} winner */
const heading = (winner) =>
  html("h1.outcome", { tabindex: -1 }, winner ? texts().winner(winner) : texts().draw);

/**
 * @param {Session} session
 * @param {Cast} cast
 */
export const overPanel = (session, { standing }) => [
  heading(standing.winner),
  html("p.about", texts().overHelp),
  html(
    "div.row",
    button(".roll", texts().countExperience, () => attempt(() => session.end())),
  ),
];

/**
 * @param {Session} session
 * @param {Ending} ending
 * @param {Cast} cast
 * @param {() => void} onSetup
 */
export function endingPanel(session, { winner, sides, creatures }, cast, onSetup) {
  const survivors = cast.encounter.combatants
    .map(({ side, auto }, place) => ({ creature: creatures[place], side, auto }))
    .filter(({ creature, side }) => creature.status !== "DEAD" && (winner === null || side === winner));
  const carryOn = () => session.changeSetup({ combatants: survivors, rules: session.setup.rules });
  const earned = sides
    .filter(({ side, experience }) => experience > 0 || side === winner)
    .map(({ side, experience }) =>
      html(
        "div",
        sideColor(side, cast.sides),
        html("dt", texts().experienceOf(side)),
        html("dd", number(experience)),
      ),
    );
  return [
    heading(winner),
    earned.length > 0 ? html("dl.experience", earned) : html("p.about", texts().noExperience),
    html(
      "div.row",
      survivors.length > 0 && button(".roll", texts().carryOn, carryOn),
      button("", texts().backToSetup, onSetup),
    ),
  ];
}
