// The request being written, as a form or as raw JSON.

import { recordsIn } from "../api/shapes.js";
import { html, replace, switcher } from "../dom.js";
import { say } from "../words.js";
import { clearFaults, showFaults } from "./faults.js";
import { requestForm } from "./form.js";
import { formatJson, parseRequest } from "./json.js";

export class Editor {
  #request;
  #text = null;
  #draw;
  element = html("div.editor");

  constructor(operation, request, glossary, shelf) {
    const ids = html("datalist", { id: "known-ids" });
    this.#draw = () => [requestForm(operation, this.#request, glossary, shelf), ids];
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
    this.switcher = switcher(say.request, views, false, (raw) => this.#show(raw));
    this.write(request);
  }

  /** A copy of the request; or null, with the reason shown, while the raw JSON cannot be read. */
  read() {
    clearFaults(this.element);
    try {
      if (this.#text) this.#request = parseRequest(this.#text.value);
      return structuredClone(this.#request);
    } catch (error) {
      this.#text.setAttribute("aria-invalid", "true");
      this.#text.after(html("p.fault", { role: "alert" }, `${say.notJson} ${error.message}`));
      return null;
    }
  }

  write(request) {
    this.#request = structuredClone(request);
    if (this.#text) this.#text.value = formatJson(request);
    else replace(this.element, this.#draw());
  }

  /** Returns what to focus, if any fault has a field on show. */
  blame(faults) {
    return showFaults(this.element, faults);
  }

  #show(raw) {
    const request = this.read();
    if (!request) return false;
    this.#text = raw
      ? html("textarea", { "aria-label": say.requestJson, spellcheck: "false", rows: 18 })
      : null;
    replace(this.element, this.#text);
    this.write(request);
  }
}
