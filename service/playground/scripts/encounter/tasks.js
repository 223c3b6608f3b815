// @ts-check
// Runs one task at a time, and tells the visitor when one fails.

import { problemView } from "../answer/view.js";
import { Failure } from "../api/http.js";
import { button, html, replace } from "../dom.js";
import { texts } from "./texts/index.js";

/** The page's own place for a message. While a dialog is open, messages go into that. */
export const toast = html("div.messages.toast");

/** @type {Promise<void> | null} */
let running = null;

const messageBox = () => [...document.querySelectorAll("dialog[open] .messages")].at(-1) ?? toast;

/** @param {Node} message */
export function showMessage(message) {
  const box = messageBox();
  const close = button(".remove", "×", () => replace(box), { "aria-label": texts().close });
  replace(box, message, close).scrollIntoView({ block: "nearest" });
}

/** @param {string} text */
export const showNotice = (text) => showMessage(html("p.notice", { role: "status" }, text));

/**
 * The problem of a failed request. Any other error is a bug, and is thrown on.
 * @param {unknown} error
 * @returns {any}
 */
export function problemOf(error) {
  if (error instanceof Failure) return error.problem;
  throw error;
}

/** @param {() => unknown} task */
async function run(task) {
  replace(messageBox());
  document.body.setAttribute("aria-busy", "true");
  try {
    await task();
  } catch (error) {
    showMessage(problemView(problemOf(error)));
  } finally {
    document.body.removeAttribute("aria-busy");
  }
}

/**
 * Runs a task, unless another is under way: a click meant for the table as it was must not act on a new one.
 * @param {() => unknown} task
 */
export function attempt(task) {
  running ??= run(task).finally(() => (running = null));
}

/**
 * Runs a task as soon as no other is under way.
 * @param {() => unknown} task
 */
export async function attemptNext(task) {
  while (running) await running;
  attempt(task);
}
