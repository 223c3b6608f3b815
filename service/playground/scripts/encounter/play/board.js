// @ts-check
// The view of a fight: who is in it, what may be done now, the dice and the log.

import { button, html, replace } from "../../dom.js";
import { catchFocus, keyed, redraw } from "../controls.js";
import { openDialog } from "../dialogs.js";
import { Forecast } from "../forecast.js";
import { addCombatant } from "../setup/newcomer.js";
import { sidesOf } from "../session.js";
import { attempt } from "../tasks.js";
import { texts } from "../texts/index.js";
import { Aim } from "./aim.js";
import { Cast } from "./cast.js";
import { diceTray } from "./dice.js";
import { endingPanel, overPanel } from "./ending.js";
import { openGameMaster } from "./game-master.js";
import { logEntry, recentLines } from "./log.js";
import { rosterCard } from "./roster.js";
import { aimPanel, keyWithoutSlot, turnHeading, turnPanel } from "./turn.js";

/** @import { Session } from "../session.js" */
/** @import { Data, Option } from "../types.js" */

// A longer order of turns scrolls by itself, so that it does not push the rest of the page away.
const MOST_CARDS_UNSCROLLED = 12;

export class Board {
  #session;
  #onSetup;
  /** @type {Aim | null} The move whose targets are being picked. */
  #aim = null;
  /** Whether the answer to a decision should stand for all later ones of its kind. */
  #always = false;
  #roster = html("section.roster");
  #panel = html("section.turn");
  #dice = html("section.latest");
  #log = html("section.log");
  #tools = html("div.tools");
  #announcer = html("div.announcer", { role: "status" });
  element = html(
    "div.board",
    this.#roster,
    html("div.middle", this.#panel, this.#dice),
    this.#log,
    this.#tools,
    this.#announcer,
  );

  /**
   * @param {Session} session
   * @param {() => void} onSetup Shows the set-up.
   */
  constructor(session, onSetup) {
    this.#session = session;
    this.#onSetup = onSetup;
    this.element.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => {
      if (key === "Escape") this.#cancelAim();
    });
  }

  leave() {
    this.#aim = null;
  }

  draw() {
    const { fight, standing } = this.#session;
    if (!fight || !standing) {
      attempt(() => this.#session.refresh());
      return;
    }
    [this.#aim, this.#always] = [null, false];
    const cast = new Cast(fight, standing);
    this.#drawChoices(cast);
    this.#scrollToTurn();
    replace(this.#dice, diceTray(fight.log.at(-1), cast));
    redraw(this.#tools, !fight.ended && this.#toolButtons(cast));

    const entries = html(
      "ol",
      { tabindex: 0, "aria-label": texts().log },
      fight.log.map((entry) => logEntry(entry, cast)),
    );
    replace(this.#log, html("h2", texts().log), entries);
    entries.scrollTop = entries.scrollHeight;
    replace(
      this.#announcer,
      recentLines(fight.log.at(-1), cast),
      html("p", this.#panel.querySelector("h1")?.textContent),
    );
  }

  /**
   * Draws the parts that change while targets are picked.
   * @param {Cast} cast
   */
  #drawChoices(cast) {
    const [aim, session] = [this.#aim, this.#session];
    /** @param {string} id */
    const onCard = (id) =>
      aim ? this.#pick(aim, id, cast) : attempt(() => openGameMaster(session, cast, id));
    redraw(
      this.#roster,
      html("h2", texts().round(cast.encounter.round ?? 1)),
      html(
        cast.order.length > MOST_CARDS_UNSCROLLED ? "ol.crowded" : "ol",
        { "data-key": "order" },
        cast.order.map((id) => html("li", rosterCard(cast, id, aim, session.ending ? null : onCard))),
      ),
    );
    this.#panel.classList.toggle("deciding", Boolean(cast.standing.decision) && !session.ending);
    redraw(this.#panel, this.#panelContent(cast));
    catchFocus(this.#panel.querySelector("[data-first]") ?? this.#panel.querySelector("h1"));
  }

  #scrollToTurn() {
    const [list, card] = [this.#roster.lastChild, this.#roster.querySelector("[aria-current]")];
    if (card) list.scrollTop = card.offsetTop - list.clientHeight / 3;
  }

  /** @param {Cast} cast */
  #panelContent(cast) {
    const [aim, session, actorId] = [this.#aim, this.#session, cast.standing.nextActorId];
    if (session.ending) return endingPanel(session, session.ending, cast, this.#onSetup);
    if (actorId === null) return overPanel(session, cast);
    const choices = aim
      ? aimPanel(aim, cast, {
          onPick: (id) => this.#pick(aim, id, cast),
          onChange: () => this.#drawChoices(cast),
          onCancel: () => this.#cancelAim(),
          play: (move) => this.#play(move),
        })
      : turnPanel(cast, actorId, {
          always: this.#always,
          onAlways: (checked) => (this.#always = checked),
          onChoose: (options) => this.#choose(options, cast),
        });
    return [turnHeading(cast, actorId), choices];
  }

  /** @param {Cast} cast */
  #toolButtons({ encounter, standing }) {
    const session = this.#session;
    const join = () =>
      addCombatant(sidesOf(encounter.combatants), "/join/0", (newcomer) =>
        session.change({ join: [newcomer] }),
      );
    function showChances() {
      const forecast = new Forecast();
      forecast.show({ encounter }, sidesOf(encounter.combatants));
      openDialog(texts().chancesFromHere, forecast.element).addEventListener("close", () => forecast.stop());
    }
    return [
      html("p.help", texts().cardHelp),
      html(
        "div.row",
        button(".add", texts().latecomer, join, { "data-key": "join" }),
        standing.nextActorId !== null && [
          button(".quiet", texts().chancesFromHere, showChances),
          button(".quiet", texts().endFight, () => attempt(() => session.end())),
        ],
      ),
    ];
  }

  /**
   * Plays an option at once, unless there is something to pick first.
   * @param {Option[]} options One, or those that differ only in their slot.
   * @param {Cast} cast
   */
  #choose(options, cast) {
    const aim = new Aim(options);
    if (!aim.needsInput) return attempt(() => this.#play(aim.move));
    this.#aim = aim;
    this.#drawChoices(cast);
  }

  /**
   * @param {Aim} aim
   * @param {string} id
   * @param {Cast} cast
   */
  #pick(aim, id, cast) {
    if (aim.takesOneTarget) return attempt(() => this.#play({ ...aim.move, targetIds: [id] }));
    aim.pick(id);
    this.#drawChoices(cast);
  }

  #cancelAim() {
    const [{ fight, standing }, aim] = [this.#session, this.#aim];
    if (!fight || !standing || !aim) return;
    this.#aim = null;
    this.#drawChoices(new Cast(fight, standing));
    const option = keyed(keyWithoutSlot(aim.option), this.#panel);
    option?.closest("details")?.setAttribute("open", "");
    option?.focus();
  }

  /** @param {Data} move */
  #play(move) {
    return this.#session.act(this.#always ? { ...move, always: true } : move);
  }
}
