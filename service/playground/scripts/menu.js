// The list of operations by game, with a search in both languages.

import { html, replace } from "./dom.js";
import { linkTo } from "./links.js";
import { search } from "./search.js";
import { byTopic, language, say } from "./words.js";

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
      html("div.search", this.#search),
      this.#list,
    );
  }

  mark(operation) {
    this.#current = operation;
    this.#search.value = "";
    this.#draw();
    const link = this.#list.querySelector("[aria-current]");
    const { top, bottom } = link?.getBoundingClientRect() ?? {};
    if (top < this.#search.getBoundingClientRect().bottom || bottom > innerHeight)
      this.element.scrollTop = link.offsetTop - innerHeight / 2;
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
    // What is searched for is listed with the closest first, and all else by topic.
    const operations = this.#games.flatMap((game) => game.operations);
    const found = query ? search(operations, query) : operations;
    const topic = ([title, some]) => [title && html("p.topic", title), html("ul", some.map(link))];
    const groups = [...Map.groupBy(found, ({ game }) => game)].map(([game, some]) =>
      html(
        "details",
        { open: query !== "" || game === this.#current?.game },
        html("summary", game.titles[language], html("span.count", some.length)),
        (query ? [["", some]] : byTopic(some)).map(topic),
      ),
    );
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
