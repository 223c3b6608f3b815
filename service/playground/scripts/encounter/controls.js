// @ts-check
// The small controls of the table's views, and redrawing that keeps the visitor's place.

import { html, replace } from "../dom.js";

/** @import { Data } from "./types.js" */

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const labeled = (label, control) => html("label.labeled", html("span", label), control);

/**
 * @param {string} label
 * @param {boolean | undefined} checked
 * @param {(checked: boolean) => void} onChange
 * @param {Data} [attributes]
 */
export function checkBox(label, checked, onChange, attributes = {}) {
  const input = html("input", { type: "checkbox", checked, ...attributes });
  input.addEventListener("change", () => onChange(input.checked));
  return html("label.check", input, label);
}

/**
 * @param {[string, string][]} choices Pairs of a value and its name.
 * @param {string | undefined} current
 * @param {(value: string) => void} [onChange]
 * @returns {HTMLSelectElement}
 */
export function dropDown(choices, current, onChange) {
  const options = choices.map(([value, name]) =>
    html("option", { value, selected: value === current }, name),
  );
  const select = html("select", options);
  select.addEventListener("change", () => onChange?.(select.value));
  return select;
}

/**
 * @param {Data} [attributes]
 * @returns {HTMLInputElement}
 */
export const textBox = (attributes = {}) =>
  html("input", { type: "text", autocomplete: "off", spellcheck: "false", ...attributes });

/**
 * A folded part, which `redraw` leaves as open as it was.
 * @param {string} key
 * @param {string} title
 * @param {unknown[]} content
 */
export const fold = (key, title, ...content) =>
  html("details.more", html("summary", { "data-key": key }, title), content);

/**
 * @param {string} key
 * @param {ParentNode} within
 * @returns {HTMLElement | null}
 */
export const keyed = (key, within) => within.querySelector(`[data-key="${CSS.escape(key)}"]`);

/**
 * What has taken the place of an element that was redrawn: the one with the same `data-key`.
 * @param {Element | null} old
 * @param {ParentNode} within
 * @returns {HTMLElement | null}
 */
export const successor = (old, within) => keyed(old?.getAttribute("data-key") ?? "", within);

/**
 * Replaces an element's children. The focus, the open folds and how far a list is scrolled pass to the new ones
 * with the same `data-key`.
 * @param {Element} element
 * @param {unknown[]} children
 */
export function redraw(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const unfolded = [...element.querySelectorAll("details[open] > summary")];
  const scrolled = [...element.querySelectorAll("[data-key]")]
    .map((list) => ({ list, top: list.scrollTop }))
    .filter(({ top }) => top > 0);
  replace(element, children);
  for (const { list, top } of scrolled) successor(list, element)?.scrollTo({ top });
  for (const summary of unfolded) successor(summary, element)?.parentElement?.setAttribute("open", "");
  successor(focused, element)?.focus({ preventScroll: true });
}

/**
 * Gives the focus to an element if a redraw has left it with none.
 * @param {HTMLElement | null} element
 */
export function catchFocus(element) {
  if (document.activeElement === document.body) element?.focus();
}
