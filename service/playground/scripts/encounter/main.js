// @ts-check
// Starts the table: its frame, the toolbar, and the view of the set-up or of the fight.

import { problemView } from "../answer/view.js";
import { address, Failure } from "../api/http.js";
import { button, html, replace, switcher } from "../dom.js";
import { applyTheme, keyForm, masthead } from "../masthead.js";
import { remembered } from "../preferences.js";
import { language, say, speak } from "../words.js";
import { loadGame, resolve } from "./api.js";
import { catchFocus, checkBox, redraw } from "./controls.js";
import { Board } from "./play/board.js";
import { resolveWithRealDice } from "./real-dice.js";
import { Session } from "./session.js";
import { SetupView } from "./setup/view.js";
import { readFile, saveToFile, watchStore } from "./storage.js";
import { attempt, attemptNext, problemOf, toast } from "./tasks.js";
import { texts } from "./texts/index.js";

/** @import { Data } from "./types.js" */

const usesRealDice = remembered("localStorage", "real-dice");

const session = new Session(send, onChange);
const [toolbar, content, files] = [html("div.toolbar"), html("div.content"), html("div.files")];
const main = html("main", toolbar, content, files);
const board = new Board(session, () => showView("setup"));
const setupView = new SetupView(session);

/** @type {"setup" | "fight"} */
let view = session.fight ? "fight" : "setup";
let shownTable = session.table;

/**
 * @param {string} operation
 * @param {Data} request
 */
function send(operation, request) {
  return usesRealDice.get() ? resolveWithRealDice(operation, request) : resolve(operation, request);
}

/** Shows the half of the table that has changed. */
function onChange() {
  const { setup, fight } = session.table;
  /** @type {(one: unknown, other: unknown) => boolean} */
  const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);
  const hasFightChanged = differ(fight, shownTable.fight);
  const hasSetupChanged = differ(setup, shownTable.setup);
  shownTable = session.table;
  showView(!fight ? "setup" : hasFightChanged ? "fight" : hasSetupChanged ? "setup" : view);
}

/** @param {"setup" | "fight"} wanted */
function showView(wanted) {
  view = wanted;
  const [shown, hidden] = view === "fight" ? [board, setupView] : [setupView, board];
  if (!shown.element.isConnected) {
    replace(content, shown.element);
    scrollTo(0, 0);
  }
  hidden.leave();
  drawToolbar();
  shown.draw();
  catchFocus(content.querySelector("h1"));
}

/** @param {File} file */
async function openFile(file) {
  const table = await readFile(file);
  try {
    await session.open(table);
  } catch (error) {
    const problem = problemOf(error);
    const isAtFault = [409, 413, 422].includes(problem.status);
    throw isAtFault ? new Failure({ ...problem, title: texts().badFile(file.name) }) : error;
  }
}

function drawToolbar() {
  const views = [
    ["setup", texts().setup],
    ["fight", texts().fight],
  ];
  const tabs = switcher(texts().view, views, view, showView);
  views.forEach(([key], place) => (tabs.children[place].dataset.key = key));
  tabs.lastChild.disabled = !session.fight;

  const picker = html("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.addEventListener("change", () => {
    const [file] = picker.files;
    picker.value = "";
    attemptNext(() => openFile(file));
  });

  const undo = () => attempt(() => session.undo());
  const save = () => saveToFile({ ...session.table, setup: session.setup });
  redraw(
    toolbar,
    tabs,
    button(".undo", texts().undo, undo, { disabled: !session.canUndo, "data-key": "undo" }),
    checkBox(say.realDice, Boolean(usesRealDice.get()), (checked) => usesRealDice.set(checked && "yes")),
    !session.isStored && html("p.notice", { role: "alert" }, texts().notStored),
  );
  redraw(
    files,
    button(".quiet", texts().saveFile, save),
    button(".quiet", texts().openFile, () => picker.click(), { "data-key": "open" }),
    picker,
  );
}

/** Loads what the page needs. If only the stored fight fails, the toolbar still offers every way out. */
async function load() {
  let hasGame = false;
  try {
    await loadGame();
    hasGame = true;
    await session.refresh();
  } catch (error) {
    const problem = problemOf(error);
    const remedy = problem.status === 401 ? keyForm(restart) : button("", say.tryAgain, () => restart());
    if (hasGame) drawToolbar();
    replace(content, html("article.stopped", problemView(problem), remedy));
  }
}

/**
 * Draws everything anew, as after a change of language.
 * @param {string} [focused] A selector of what should then have the focus.
 */
function restart(focused) {
  document.documentElement.lang = language;
  document.title = `${say.table} · Sudička`;
  /** @param {string} code */
  function onLanguage(code) {
    speak(code);
    restart('.masthead [aria-pressed="true"]');
  }
  const playground = { href: address("/"), name: texts().playground };
  const onKey = () => restart(".key-button");
  replace(
    document.body,
    button(".skip", say.skip, () => content.querySelector("h1")?.focus()),
    masthead({ onMenu: null, onLanguage, onKey, home: playground.href, otherPage: playground }),
    main,
    html("footer", texts().footer, " ", html("a", { href: playground.href }, texts().toPlayground)),
    toast,
  );
  if (focused) /** @type {HTMLElement} */ (document.querySelector(focused)).focus();
  attemptNext(load);
}

watchStore((history) => attemptNext(() => session.refresh(history)));
applyTheme();
restart();
