// The page of one operation: the request on one side, what came of it on the other.

import { Failure, post } from "./api/http.js";
import { idleTray } from "./answer/tray.js";
import { answerView, problemView } from "./answer/view.js";
import { button, html, prose, replace } from "./dom.js";
import { linkTo } from "./links.js";
import { Editor } from "./request/editor.js";
import { afresh, returnedState, withoutSeed } from "./state.js";
import { language, say } from "./words.js";

const REFUSED_BY_THE_RULES = 409;
const INVALID_INPUT = 422;

const overlap = (one, other) => `${one}/`.startsWith(`${other}/`) || `${other}/`.startsWith(`${one}/`);

export class Table {
  #operation;
  #glossary;
  #shelf;
  #onWork;
  #onCarry;
  #editor;
  #answer = html("section.answer", { tabindex: -1, "aria-label": say.answer });
  #latest = 0;
  #notice = html("p.notice", { role: "status" });
  #rollAnew;
  #problem = null;
  #played;
  #carried;

  /** `onWork(work)` saves what the visitor has made, and `onCarry(plan)` opens the next operation. */
  constructor({ operation, work, notice, glossary, shelf, onWork, onCarry }) {
    this.#operation = operation;
    this.#glossary = glossary;
    this.#shelf = shelf;
    this.#onWork = onWork;
    this.#onCarry = onCarry;
    this.#played = work.played;
    this.#carried = work.carried;
    this.#editor = new Editor(operation, work, glossary, shelf, (pointer) => this.#onEdit(pointer));
    const leftOut = [...new Set(work.carried?.leftOut)].map((name) => glossary.field(name)).join(", ");
    replace(this.#notice, work.carried ? [say.carried, leftOut && ` ${say.leftOut(leftOut)}`] : notice);
    this.#clearAnswer();
    this.element = html("article.table", this.#heading(), this.#form(), this.#answer);
    this.#offerNewDice();
  }

  #heading() {
    const { game, titles, descriptions, path } = this.#operation;
    return html(
      "header",
      html("p.kicker", game.titles[language], html("code", `POST ${path}`)),
      html("h1", { tabindex: -1 }, titles[language]),
      descriptions[language]
        .split("\n\n")
        .map((paragraph) => prose("p.about", paragraph, { lang: language })),
      this.#notice,
    );
  }

  #save() {
    this.#onWork({ ...this.#editor.draft, played: this.#played, carried: this.#carried });
  }

  /** A request that does not fix its dice gets new ones from every roll, and needs no second button. */
  #offerNewDice() {
    const { request } = this.#editor.draft;
    this.#rollAnew.hidden = Object.keys(afresh(request)).length === Object.keys(request).length;
  }

  #clearAnswer() {
    this.#problem = null;
    replace(this.#answer, idleTray(html("p", say.waiting)));
  }

  #dismissNotice() {
    this.#carried = null;
    replace(this.#notice);
  }

  /** Withdraws the faults at the edited place. A refusal may be mended anywhere, so any edit withdraws it. */
  #onEdit(edited) {
    this.#save();
    this.#offerNewDice();
    const { status, errors } = this.#problem ?? {};
    if (status !== REFUSED_BY_THE_RULES && status !== INVALID_INPUT) return;
    const left = errors.filter(({ pointer }) => status === INVALID_INPUT && !overlap(pointer ?? "", edited));
    if (left.length === errors.length) return;
    this.#refuse({ ...this.#problem, errors: left });
    if (left.length === 0) this.#clearAnswer();
  }

  #form() {
    const withRequest = (action) => (event) => {
      event.preventDefault();
      const request = this.#editor.read();
      if (request) action(request);
    };
    const roll = withRequest((request) => this.send(request));
    const rollAnew = withRequest((request) => {
      this.#editor.write(afresh(request));
      this.send(afresh(request));
    });
    this.#rollAnew = button("", say.rollAnew, rollAnew);
    const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && roll(event);
    const { example, throwsDice } = this.#operation;
    const reset = button(".quiet", say.reset, () => {
      this.#dismissNotice();
      this.#editor.write(withoutSeed(example));
    });
    return html(
      "form.request",
      { novalidate: true, "aria-label": say.request, onsubmit: roll, onkeydown },
      html("div.row.spread", this.#editor.switcher, reset),
      this.#editor.element,
      html(
        "div.actions",
        html("button.roll", { type: "submit" }, throwsDice ? say.roll : say.resolve),
        this.#rollAnew,
      ),
    );
  }

  /** `quietly` leaves the focus and the scroll where they are. A replay shows an earlier answer again. */
  async send(request, { quietly = false, isReplay = false } = {}) {
    const turn = ++this.#latest;
    this.#answer.setAttribute("aria-busy", "true");
    // The old answer's buttons would act on state that is about to be outdated.
    this.#answer.inert = true;
    const reply = await post(this.#operation.path, request).catch((failure) => failure);
    if (turn !== this.#latest || !this.element.isConnected) return;
    this.#answer.removeAttribute("aria-busy");
    this.#answer.inert = false;
    const failed = reply instanceof Failure;
    if (failed && !isReplay) this.#played = null;
    const blamed = failed ? this.#refuse(reply.problem) : this.#show(request, reply, isReplay);
    this.#save();
    if (quietly) return;
    if (blamed) return blamed.focus();
    this.#answer.focus({ preventScroll: true });
    const { top } = this.#answer.getBoundingClientRect();
    const hiddenAbove = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
    if (top < hiddenAbove || top > innerHeight / 2) this.#answer.scrollIntoView();
  }

  #refuse(problem) {
    this.#problem = problem;
    replace(this.#answer, problemView(problem));
    return this.#editor.blame(problem.errors);
  }

  #show(sent, answer, isReplay) {
    const operation = this.#operation;
    const request = answer.seed === null ? sent : { ...sent, seed: answer.seed };
    const round = { operation, request, answer, pieces: returnedState(operation, request, answer.result) };
    this.#problem = null;
    this.#played = request;
    this.#dismissNotice();
    if (!isReplay) this.#shelf.keep(round);
    history.replaceState(history.state, "", linkTo(operation, request));
    const send = (next) => this.send(next);
    replace(this.#answer, answerView(round, this.#glossary, { send, carry: this.#onCarry }));
  }
}
