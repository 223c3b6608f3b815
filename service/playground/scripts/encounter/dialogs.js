// @ts-check
// Modal dialogs, and the one that edits any record of the API with the playground's form.

import { button, html, newId } from "../dom.js";
import { Editor } from "../request/editor.js";
import { glossary } from "./api.js";
import { catchFocus, successor } from "./controls.js";
import { attempt, problemOf } from "./tasks.js";
import { texts } from "./texts/index.js";

/** @import { Shape } from "../types.js" */
/** @import { Data } from "./types.js" */

const NO_SHELF = { menu: () => null };

/**
 * Shows a dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {unknown[]} content
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, ...content) {
  const [id, opener] = [newId(), document.activeElement];
  function onclose() {
    dialog.remove();
    if (!opener?.isConnected) catchFocus(successor(opener, document) ?? document.querySelector("h1"));
  }
  const close = button(".remove", "×", () => dialog.close(), { "aria-label": texts().close });
  const dialog = html(
    "dialog",
    { "aria-labelledby": id, onclose },
    html("header", html("h2", { id }, title), close),
    html("div.messages"),
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A form whose submission is a task.
 * @param {string} selector
 * @param {() => unknown} task
 * @param {unknown[]} content
 */
export function taskForm(selector, task, ...content) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    attempt(task);
  }
  return html(`form${selector}`, { onsubmit, novalidate: true }, content);
}

/**
 * Edits a record, as a form or as JSON. The dialog stays open for as long as `save` fails.
 * @param {object} options
 * @param {string} options.title
 * @param {Shape} options.shape
 * @param {Data} options.value
 * @param {string[]} [options.shown] The fields that are unfolded even while they are empty.
 * @param {string} [options.pointer] Where the record lies in the request that `save` sends.
 * @param {string} [options.verb] The label of the button that saves.
 * @param {(value: any) => unknown} options.save
 */
export function editRecord({ title, shape, value, shown = [], pointer = "", verb = texts().save, save }) {
  const example = Object.fromEntries(shown.map((name) => [name, null]));
  const editor = new Editor({ request: shape, example }, { request: value }, glossary, NO_SHELF, () => {});

  async function submit() {
    const edited = editor.read();
    if (!edited) return;
    try {
      await save(edited);
      dialog.close();
    } catch (error) {
      const faults = problemOf(error)
        .errors.filter((/** @type {Data} */ fault) => fault.pointer?.startsWith(`${pointer}/`))
        .map((/** @type {Data} */ fault) => ({ ...fault, pointer: fault.pointer.slice(pointer.length) }));
      const field = editor.blame(faults);
      if (!field) throw error;
      field.focus();
    }
  }

  const cancel = button("", texts().cancel, () => dialog.close());
  const actions = html("div.actions", html("button.roll", verb), cancel);
  const dialog = openDialog(
    title,
    taskForm(".request", submit, html("div", editor.switcher), editor.element, actions),
  );
}

/**
 * A record's shape with only some of its fields.
 * @param {Shape} shape
 * @param {(name: string) => boolean} isKept
 * @returns {Shape}
 */
export const narrowed = (shape, isKept) => ({
  ...shape,
  fields: shape.fields?.filter(({ name }) => isKept(name)),
});
