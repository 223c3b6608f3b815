// The request being written, as a form or as raw JSON.

import { recordsIn } from "../api/shapes.js";
import { dropStandIns } from "../carry/slots.js";
import { html, replace, switcher } from "../dom.js";
import { say } from "../words.js";
import { clearFaults, clearUnreadable, showFaults, showUnreadable } from "./faults.js";
import { requestForm } from "./form.js";
import { formatJson, parseRequest } from "./json.js";

export class Editor {
  #request;
  #text = null;
  #draw;
  #onEdit;
  element = html("div.editor");

  /** `onEdit(pointer)` follows every change. The pointer is empty when the change may be anywhere. */
  constructor(operation, { request, text = null }, glossary, shelf, onEdit) {
    this.#onEdit = onEdit;
    const ids = html("datalist", { id: "known-ids" });
    const onState = (pointer) => {
      const isAround = (path) => `${pointer}/`.startsWith(["", ...path, ""].join("/"));
      if (!dropStandIns(operation, this.#request, isAround)) return;
      this.write(this.#request);
      this.element.querySelector(`[data-pointer="${pointer}"] > summary`)?.focus();
    };
    this.#draw = () => [requestForm(operation, this.#request, glossary, shelf, onState), ids];
    this.element.addEventListener("input", ({ target }) => {
      clearUnreadable(target);
      onEdit(target.closest("[data-pointer]")?.dataset.pointer ?? "");
    });
    this.element.addEventListener("focusin", () => {
      const known = new Set([...recordsIn(operation.request, this.#request)].map(({ value }) => value.id));
      replace(
        ids,
        [...known].map((id) => typeof id === "string" && html("option", { value: id })),
      );
    });
    const views = [
      [false, say.form],
      [true, "JSON"],
    ];
    this.switcher = switcher(say.request, views, text !== null, (raw) => this.#show(raw));
    this.#request = structuredClone(request);
    this.#render(text);
  }

  /** The request as it stands, and the raw JSON, valid or not, if that is being edited. */
  get draft() {
    return { request: this.#request, text: this.#text?.value ?? null };
  }

  /** A copy of the request; or null, with the reason shown, while any raw JSON in it cannot be read. */
  read() {
    clearFaults(this.element);
    const broken = this.element.querySelector("textarea:invalid");
    if (broken) return showUnreadable(broken, broken.validationMessage);
    try {
      if (this.#text) this.#request = parseRequest(this.#text.value);
      return structuredClone(this.#request);
    } catch (error) {
      return showUnreadable(this.#text, error.message);
    }
  }

  write(request) {
    this.#request = structuredClone(request);
    this.#render(this.#text && formatJson(request));
    this.#onEdit("");
  }

  /** Returns what to focus, if any fault has a field on show. */
  blame(faults) {
    clearFaults(this.element);
    return showFaults(this.element, faults);
  }

  #render(text) {
    this.#text =
      text === null
        ? null
        : html("textarea", { "aria-label": say.requestJson, spellcheck: "false", rows: 18 }, text);
    replace(this.element, this.#text ?? this.#draw());
  }

  #show(raw) {
    const request = this.read();
    if (!request) return false;
    this.#render(raw ? formatJson(request) : null);
    this.#onEdit("");
  }
}
