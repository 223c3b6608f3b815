// @ts-check
// The tray, with the dice of the last request.

import { die } from "../../answer/dice.js";
import { handfuls } from "../../answer/tray.js";
import { html } from "../../dom.js";
import { say } from "../../words.js";
import { glossary } from "../api.js";
import { texts } from "../texts/index.js";
import { attackVerdict } from "./log.js";

/** @import { LogEntry, Roll } from "../types.js" */
/** @import { Cast } from "./cast.js" */

const MOST_DRAWN = 24;
const MOST_DRAWN_LARGE = 7;

/**
 * A lone attack gets its verdict stamped beside the dice.
 * @param {LogEntry | undefined} entry
 * @param {Cast} cast
 */
export function diceTray({ rolls, events } = { rolls: [], events: [], steps: [] }, cast) {
  const drawn = rolls.slice(-MOST_DRAWN);
  /** @param {Roll[]} handful */
  function figure(handful) {
    const [{ actorId, purpose }] = handful;
    // The service's dice for those whom it plays come back as given ones, so the source is not told.
    const dice = handful.map((roll) =>
      die({ ...roll, source: null }, Math.min(drawn.indexOf(roll), MOST_DRAWN_LARGE)),
    );
    const caption = html(
      "figcaption",
      actorId && html("b", cast.name(actorId)),
      " ",
      glossary.purpose(purpose),
    );
    return html("figure", html("div.handful", dice), caption);
  }
  const attacks = events.filter(({ kind }) => kind === "ATTACK");
  return html(
    drawn.length > MOST_DRAWN_LARGE ? "div.tray.crowded" : "div.tray",
    { role: "group", "aria-label": say.tray },
    rolls.length === 0 && html("p", texts().noDice),
    rolls.length > drawn.length && html("p", texts().earlierDice(rolls.length - drawn.length)),
    handfuls(drawn).map(figure),
    attacks.length === 1 &&
      html(attacks[0].success ? "p.verdict.won" : "p.verdict", attackVerdict(attacks[0])),
  );
}
