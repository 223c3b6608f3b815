// The page of one operation: the request on one side, what came of it on the other.

import { Failure, post } from "./api/http.js";
import { idleTray } from "./answer/tray.js";
import { answerView, problemView } from "./answer/view.js";
import { button, html, prose, replace } from "./dom.js";
import { linkTo } from "./links.js";
import { Editor } from "./request/editor.js";
import { afresh, nextRequest, returnedState } from "./state.js";
import { language, say } from "./words.js";

export class Table {
  #operation;
  #glossary;
  #shelf;
  #onCarry;
  #editor;
  #answer = html("section.answer", { tabindex: -1, "aria-label": say.answer });
  #latest = 0;
  /** The request whose answer is on show, with its seed. */
  played = null;

  /** `onCarry(operation, request)` opens the next operation. */
  constructor({ operation, request, notice, glossary, shelf, onCarry }) {
    this.#operation = operation;
    this.#glossary = glossary;
    this.#shelf = shelf;
    this.#onCarry = onCarry;
    this.#editor = new Editor(operation, request, glossary, shelf);
    replace(this.#answer, idleTray(html("p", say.waiting)));
    this.element = html("article.table", this.#heading(notice), this.#form(), this.#answer);
  }

  get request() {
    return this.#editor.read();
  }

  #heading(notice) {
    const { game, titles, description, path } = this.#operation;
    return html(
      "header",
      html("p.kicker", game.titles[language], html("code", `POST ${path}`)),
      html("h1", { tabindex: -1 }, titles[language]),
      description.split("\n\n").map((paragraph) => prose("p.about", paragraph)),
      notice && html("p.notice", { role: "status" }, notice),
    );
  }

  #form() {
    const withRequest = (action) => (event) => {
      event.preventDefault();
      const request = this.request;
      if (request) action(request);
    };
    const roll = withRequest((request) => this.send(request));
    const rollAnew = withRequest((request) => this.#rewriteAndSend(afresh(request)));
    const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && roll(event);
    const throwsDice = "seed" in this.#operation.example || "faces" in this.#operation.example;
    const reset = button(".quiet", say.reset, () => this.#editor.write(this.#operation.example));
    return html(
      "form.request",
      { novalidate: true, "aria-label": say.request, onsubmit: roll, onkeydown },
      html("div.row.spread", this.#editor.switcher, reset),
      this.#editor.element,
      html(
        "div.actions",
        html("button.roll", { type: "submit" }, throwsDice ? say.roll : say.resolve),
        throwsDice && button("", say.rollAnew, rollAnew),
      ),
    );
  }

  #rewriteAndSend(request) {
    this.#editor.write(request);
    return this.send(request);
  }

  /** `quietly` leaves the focus and the scroll where they are. */
  async send(request, { quietly = false } = {}) {
    const turn = ++this.#latest;
    this.#answer.setAttribute("aria-busy", "true");
    const reply = await post(this.#operation.path, request).catch((failure) => failure);
    if (turn !== this.#latest || !this.element.isConnected) return;
    this.#answer.removeAttribute("aria-busy");
    const blamed = reply instanceof Failure ? this.#refuse(reply.problem) : this.#show(request, reply);
    if (quietly) return;
    if (blamed) return blamed.focus();
    this.#answer.focus({ preventScroll: true });
    const { top } = this.#answer.getBoundingClientRect();
    const hiddenAbove = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
    if (top < hiddenAbove || top > innerHeight / 2) this.#answer.scrollIntoView();
  }

  #refuse(problem) {
    this.played = null;
    replace(this.#answer, problemView(problem));
    return this.#editor.blame(problem.errors);
  }

  #show(sent, answer) {
    const operation = this.#operation;
    const request = answer.seed === null ? sent : { ...sent, seed: answer.seed };
    const round = { operation, request, answer, pieces: returnedState(operation, request, answer.result) };
    this.played = request;
    this.#shelf.keep(round.pieces);
    history.replaceState(null, "", linkTo(operation, request));
    const send = (next) => this.#rewriteAndSend(next);
    const carry = (taker) => this.#onCarry(taker, nextRequest(round, taker));
    replace(this.#answer, answerView(round, this.#glossary, { send, carry }));
  }
}
