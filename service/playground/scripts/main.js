// Starts the playground, and shows the page that the address names.

import { loadGames, loadGlossary } from "./api/catalog.js";
import { Failure } from "./api/http.js";
import { problemView } from "./answer/view.js";
import { button, html, replace } from "./dom.js";
import { currentPlace, linkTo } from "./links.js";
import { applyTheme, keyForm, masthead } from "./masthead.js";
import { Menu } from "./menu.js";
import { Shelf } from "./request/shelf.js";
import { Table } from "./table.js";
import { welcome } from "./welcome.js";
import { language, say, speak } from "./words.js";

const main = html("main");
const shelf = new Shelf();
let games, menu, table;
let latest = 0;

function showMenu(shown) {
  document.body.classList.toggle("choosing", shown);
  document.querySelector(".menu-button").setAttribute("aria-expanded", shown);
}

function drawFrame() {
  document.documentElement.lang = language;
  menu = new Menu(games ?? []);
  const onMenu = () => showMenu(!document.body.classList.contains("choosing"));
  function onLanguage(code) {
    speak(code);
    restart('.masthead [aria-pressed="true"]');
  }
  const skip = button(".skip", say.skip, () => main.querySelector("h1")?.focus());
  replace(
    document.body,
    skip,
    masthead({ onMenu, onLanguage, onKey: () => restart(".key-button") }),
    menu.element,
    main,
  );
}

async function show({ id, request, broken, replay = request, notice = broken && say.brokenLink }) {
  const turn = ++latest;
  table = null;
  try {
    if (!games) {
      games = await loadGames();
      drawFrame();
    }
    const operation = games.flatMap((game) => game.operations).find((operation) => operation.id === id);
    const glossary = operation && (await loadGlossary(operation.game));
    if (turn !== latest) return;
    menu.mark(operation);
    showMenu(false);
    document.title = operation ? `${operation.titles[language]} · Sudička` : "Sudička";
    if (!operation) return replace(main, welcome(games, id && say.noSuchOperation(id)));
    table = new Table({ operation, request: request ?? operation.example, notice, glossary, shelf, onCarry });
    replace(main, table.element);
    if (replay) table.send(replay, { quietly: true });
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
    const remedy =
      failure.problem.status === 401 ? keyForm(() => restart()) : button("", say.tryAgain, () => restart());
    replace(main, html("article.stopped", problemView(failure.problem), remedy));
  }
}

async function go(place) {
  await show(place);
  scrollTo(0, 0);
  main.querySelector("h1")?.focus({ preventScroll: true });
}

function onCarry(operation, request) {
  history.pushState(null, "", linkTo(operation));
  go({ id: operation.id, request, replay: null, notice: say.carried });
}

/** Draws everything anew, keeping what was typed and the dice as they fell. */
async function restart(focused) {
  const kept = table && { request: table.request, replay: table.played };
  drawFrame();
  await show({ ...currentPlace(), ...kept });
  if (focused) document.querySelector(focused).focus();
}

addEventListener("hashchange", () => go(currentPlace()));
addEventListener("keydown", (event) => {
  if (event.key === "Escape") showMenu(false);
  if (event.key !== "/" || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  showMenu(true);
  menu.focus();
});
// A link to the page that is already open changes no address, but should still close the menu.
addEventListener("click", ({ target }) => target.closest("a")?.href === location.href && showMenu(false));

applyTheme();
restart();
