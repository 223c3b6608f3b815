// Starts the playground, and shows the page that the address names.

import { loadGames, loadGlossary } from "./api/catalog.js";
import { address, Failure } from "./api/http.js";
import { problemView } from "./answer/view.js";
import { button, html, replace } from "./dom.js";
import { currentPlace, linkTo } from "./links.js";
import { applyTheme, keyForm, masthead } from "./masthead.js";
import { Menu } from "./menu.js";
import { Shelf } from "./request/shelf.js";
import { withoutSeed } from "./state.js";
import { Table } from "./table.js";
import { welcome } from "./welcome.js";
import { language, say, speak } from "./words.js";
import { hadWork, savedWork, saveWork } from "./work.js";

const main = html("main");
const shelf = new Shelf();
let games, menu;
let latest = 0;
let scrolledTo = 0;

function showMenu(shown) {
  const opener = document.querySelector(".menu-button");
  // On a narrow screen the menu takes the page's place, and so needs a scroll position of its own.
  const swaps = opener.checkVisibility() && shown !== document.body.classList.contains("choosing");
  if (swaps && shown) scrolledTo = scrollY;
  document.body.classList.toggle("choosing", shown);
  opener.setAttribute("aria-expanded", shown);
  if (swaps) scrollTo(0, shown ? 0 : scrolledTo);
}

function drawFrame() {
  document.documentElement.lang = language;
  menu = new Menu(games ?? []);
  const onMenu = () => showMenu(!document.body.classList.contains("choosing"));
  function onLanguage(code) {
    speak(code);
    restart('.masthead [aria-pressed="true"]');
  }
  const otherPage = { href: address("/table"), name: say.table };
  const skip = button(".skip", say.skip, () => main.querySelector("h1")?.focus());
  replace(
    document.body,
    skip,
    masthead({ onMenu, onLanguage, onKey: () => restart(".key-button"), otherPage }),
    menu.element,
    main,
  );
}

/** Opens the work that was left in this entry of the history, or else the link's request or the example. */
function openOperation(operation, glossary, { request, broken }) {
  const saved = savedWork();
  const work = saved ?? { request: request ?? withoutSeed(operation.example) };
  const notice = !saved && (broken ? say.brokenLink : hadWork() && say.workLost);
  const table = new Table({ operation, work, notice, glossary, shelf, onWork: saveWork, onCarry });
  replace(main, table.element);
  if (saved?.played) table.send(saved.played, { quietly: true, isReplay: true });
  else if (!saved && request) table.send(request, { quietly: true });
}

async function show() {
  const turn = ++latest;
  const { id, ...link } = currentPlace();
  // The page on show belongs to the entry that was left, and must save nothing into this one.
  replace(main);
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
    openOperation(operation, glossary, link);
  } catch (failure) {
    if (!(failure instanceof Failure)) throw failure;
    const remedy =
      failure.problem.status === 401 ? keyForm(() => restart()) : button("", say.tryAgain, () => restart());
    replace(main, html("article.stopped", problemView(failure.problem), remedy));
  }
}

async function go() {
  await show();
  scrollTo(0, 0);
  main.querySelector("h1")?.focus({ preventScroll: true });
}

function onCarry({ operation, request, leftOut }) {
  history.pushState(null, "", linkTo(operation));
  saveWork({ request, carried: { leftOut } });
  go();
}

/** Draws everything anew, keeping what was typed and the dice as they fell. */
async function restart(focused) {
  drawFrame();
  await show();
  if (focused) document.querySelector(focused).focus();
}

addEventListener("popstate", go);
addEventListener("keydown", (event) => {
  if (event.key === "Escape") showMenu(false);
  if (event.key !== "/" || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  showMenu(true);
  menu.focus();
});
// Following a link to the page that is already open would replace its work with the example.
addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const isOpen = link?.href === location.href || link?.matches("[aria-current]");
  if (!isOpen || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  showMenu(false);
});

applyTheme();
restart();
