// The list of operations by game, with a search in both languages.

import { html, replace } from "./dom.js";
import { linkTo } from "./links.js";
import { byTitle, language, say } from "./words.js";

const folded = (text) =>
  text
    .normalize("NFD")
    .replaceAll(/\p{Mark}/gu, "")
    .toLowerCase();

function matches(operation, query) {
  const names = folded(
    [operation.id, ...Object.values(operation.titles), ...Object.values(operation.game.titles)].join(" "),
  );
  return folded(query)
    .split(/\s+/)
    .every((word) => names.includes(word));
}

export class Menu {
  #games;
  #current = null;
  #list = html("div.games");
  #search = html("input", {
    type: "search",
    placeholder: say.search,
    "aria-label": say.search,
    "aria-keyshortcuts": "/",
    autocomplete: "off",
  });

  constructor(games) {
    this.#games = games;
    this.#search.addEventListener("input", () => this.#draw());
    this.element = html(
      "nav.menu",
      { id: "menu", "aria-label": say.operations, onkeydown: (event) => this.#onKey(event) },
      this.#search,
      this.#list,
    );
  }

  mark(operation) {
    this.#current = operation;
    this.#search.value = "";
    this.#draw();
    const link = this.#list.querySelector("[aria-current]");
    const isOutOfSight = link && link.getBoundingClientRect().bottom > innerHeight;
    if (isOutOfSight) this.element.scrollTop = link.offsetTop - innerHeight / 2;
  }

  focus() {
    this.#search.focus();
  }

  #draw() {
    const query = this.#search.value.trim();
    const link = (operation) =>
      html(
        "li",
        html(
          "a",
          { href: linkTo(operation), "aria-current": operation === this.#current && "page" },
          operation.titles[language],
        ),
      );
    const groups = this.#games.flatMap((game) => {
      const found = byTitle(game.operations.filter((operation) => matches(operation, query)));
      const summary = html("summary", game.titles[language], html("span.count", found.length));
      const open = query !== "" || game === this.#current?.game;
      return found.length > 0 ? [html("details", { open }, summary, html("ul", found.map(link)))] : [];
    });
    replace(this.#list, groups.length > 0 ? groups : html("p.help", { role: "status" }, say.nothingFound));
  }

  /** The arrows walk from the search box through what is on show, and Enter in it opens the first match. */
  #onKey(event) {
    const links = [...this.#list.querySelectorAll("details[open] a")];
    const stops = [this.#search, ...this.#list.querySelectorAll("summary, details[open] a")];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (move) stops[stops.indexOf(event.target) + move]?.focus();
    else if (event.key === "Enter" && event.target === this.#search) links[0]?.click();
    else return;
    event.preventDefault();
  }
}
