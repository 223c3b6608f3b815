// @ts-check
// The chances of a fight, as charts that sharpen while the service plays it over and over.

import { histogram } from "../answer/charts.js";
import { problemView } from "../answer/view.js";
import { button, html, replace } from "../dom.js";
import { number, percent } from "../words.js";
import { resolve } from "./api.js";
import { sideColor } from "./portrait.js";
import { problemOf } from "./tasks.js";
import { texts } from "./texts/index.js";

/** @import { Data } from "./types.js" */

const FIRST_FIGHTS = 40;
const MORE_FIGHTS = 1000;
const FIGHTS_PER_REQUEST = 40;
const Z_95 = 1.96;

/**
 * Wilson's 95% interval, which unlike the usual one is not empty when every fight ends alike.
 * @param {number} count
 * @param {number} fights
 */
function interval(count, fights) {
  const weight = fights + Z_95 ** 2;
  const middle = (count + Z_95 ** 2 / 2) / weight;
  const reach = (Z_95 * Math.sqrt((count * (fights - count)) / fights + Z_95 ** 2 / 4)) / weight;
  return [Math.max(0, middle - reach), Math.min(1, middle + reach)];
}

/** @type {<T>(items: T[], amountOf: (item: T) => number) => number} */
const sum = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);

/**
 * Adds up the results of one run's requests.
 * @param {Data[]} results
 */
function addUp(results) {
  const rounds = Map.groupBy(
    results.flatMap((result) => result.rounds),
    (tally) => tally.rounds,
  );
  return {
    fights: sum(results, (result) => result.fights),
    draws: sum(results, (result) => result.draws),
    sides: /** @type {Data[]} */ (results[0].sides).map(({ side }, place) => ({
      side,
      wins: sum(results, (result) => result.sides[place].wins),
    })),
    combatants: /** @type {Data[]} */ (results[0].combatants).map(({ id, name, side }, place) => ({
      name: name ?? id,
      side,
      drops: sum(results, (result) => result.combatants[place].drops),
      deaths: sum(results, (result) => result.combatants[place].deaths),
    })),
    rounds: [...rounds]
      .map(([value, tallies]) => ({ value, fights: sum(tallies, (tally) => tally.fights) }))
      .sort((one, other) => one.value - other.value),
  };
}

/**
 * A bar, with a whisker for the range in which the true chance lies.
 * @param {{name: string, count: number, worst?: number, color?: Data}} row `worst` is the darker part of `count`.
 * @param {number} fights
 */
function chanceRow({ name, count, worst = 0, color = {} }, fights) {
  const [low, high] = interval(count, fights);
  const shares = { "--share": count / fights, "--worst": worst / fights, "--low": low, "--high": high };
  const range = `${percent(low)} … ${percent(high)}`;
  return html(
    "div",
    color,
    html("dt", name),
    html("dd", html("span.chance", { ...shares, title: range }), html("b", percent(count / fights))),
    worst > 0 && html("dd.help", texts().dies(percent(worst / fights))),
  );
}

/**
 * @param {ReturnType<typeof addUp>} total
 * @param {string[]} sides The first is the party.
 */
function charts({ fights, draws, sides: tallies, combatants, rounds }, sides) {
  /** @type {(name: string, title: string, chart: unknown) => HTMLElement} */
  const section = (name, title, chart) => html(`section.${name}`, html("h3", title), chart);
  const wins = tallies.map(({ side, wins }) => ({ name: side, count: wins, color: sideColor(side, sides) }));
  const outcomes = draws > 0 ? [...wins, { name: texts().draw, count: draws }] : wins;
  const falls = combatants
    .filter(({ side }) => side === sides[0])
    .map(({ name, side, drops, deaths }) => ({
      name,
      count: drops,
      worst: deaths,
      color: sideColor(side, sides),
    }));
  const lengths = rounds.map(({ value, fights: some }) => ({ value, probability: some / fights }));
  return [
    section(
      "wins",
      texts().chanceToWin,
      html(
        "dl.chances",
        outcomes.map((row) => chanceRow(row, fights)),
      ),
    ),
    section(
      "falls",
      texts().chanceToFall,
      html(
        "dl.chances",
        falls.map((row) => chanceRow(row, fights)),
      ),
    ),
    section("rounds", texts().rounds, histogram(lengths)),
  ];
}

export class Forecast {
  /** @type {Data} */
  #request = {};
  #asked = "";
  /** @type {string[]} */
  #sides = [];
  /** @type {Data[]} */
  #results = [];
  /** @type {object | null} Stands for the run under way, so that an older one knows that it has been replaced. */
  #run = null;
  #charts = html("div.stack");
  #progress = html("progress");
  #count = html("span.count");
  #button = button("", "", () => (this.#run ? this.stop() : this.#playMore(MORE_FIGHTS)));
  #problem = html("div");
  element = html(
    "div.stack.forecast",
    this.#charts,
    html("div.run", this.#count, this.#button, this.#progress),
    this.#problem,
  );

  /**
   * Shows the chances of a fight. What has been played is kept for as long as the fight stays the same.
   * @param {Data} request Its `combatants` and rules, or its `encounter`.
   * @param {string[]} sides
   */
  show(request, sides) {
    if (JSON.stringify(request) !== this.#asked) {
      [this.#asked, this.#sides, this.#results, this.#run] = [JSON.stringify(request), sides, [], null];
      this.#request = { ...request, seed: String(Math.random()), explain: false };
    }
    if (this.#results.length === 0 && !this.#run) this.#playMore(FIRST_FIGHTS);
    this.#draw();
  }

  stop() {
    this.#run = null;
    this.#draw();
  }

  get #played() {
    return sum(this.#results, (result) => result.fights);
  }

  /** @param {number} count */
  async #playMore(count) {
    const [run, goal] = [(this.#run = {}), this.#played + count];
    this.#progress.max = goal;
    replace(this.#problem);
    try {
      while (this.#played < goal) {
        this.#draw();
        const fights = Math.min(FIGHTS_PER_REQUEST, goal - this.#played);
        const { result } = await resolve("encounter-simulate", {
          ...this.#request,
          fights,
          firstFight: this.#played,
        });
        if (this.#run !== run) return;
        this.#results.push(result);
      }
    } catch (error) {
      const problem = problemOf(error);
      if (this.#run !== run) return;
      replace(this.#problem, problemView(problem));
    }
    this.stop();
  }

  #draw() {
    const played = this.#played;
    replace(this.#charts, played > 0 && charts(addUp(this.#results), this.#sides));
    Object.assign(this.#progress, { value: played, hidden: !this.#run, ariaLabel: texts().simulation });
    this.#count.textContent = played > 0 ? texts().fightsPlayed(number(played)) : texts().simulation;
    this.#button.textContent = this.#run ? texts().stop : texts().playMore(number(MORE_FIGHTS));
  }
}
