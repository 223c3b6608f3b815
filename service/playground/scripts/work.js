// @ts-check
// What the visitor has made in each entry of the tab's history, so that it survives a reload, Back and Forward.
// The entry holds only a ticket to the tab's storage, because browsers limit how often it may be rewritten.

import { remembered } from "./preferences.js";

/** @import { Data } from "./types.js" */

/**
 * @typedef {object} Work
 * @property {Data} request As the form last held it.
 * @property {string | null} [text] The raw JSON, valid or not, while that is being edited.
 * @property {Data | null} [played] The request whose answer is on show, with its seed.
 * @property {{leftOut: string[]} | null} [carried] Set while state that was carried here waits to be sent.
 */

// Twice as many as browsers keep entries. The oldest is overwritten.
const MOST_KEPT = 100;

const stores = Array.from({ length: MOST_KEPT }, (_, place) => remembered("sessionStorage", `work.${place}`));
const lastPlace = remembered("sessionStorage", "work.last");

/** Whether work was saved for the current entry, even if the browser has since dropped it. */
export const hadWork = () => Boolean(history.state?.ticket);

/** @returns {Work | null} */
export function savedWork() {
  if (!hadWork()) return null;
  const saved = JSON.parse(stores[history.state.place].get() ?? "null");
  return saved?.ticket === history.state.ticket ? saved.work : null;
}

/** @param {Work} work */
export function saveWork(work) {
  if (!hadWork()) {
    const place = (Number(lastPlace.get()) + 1) % MOST_KEPT;
    lastPlace.set(String(place));
    history.replaceState({ place, ticket: Date.now() }, "");
  }
  const { place, ticket } = history.state;
  stores[place].set(JSON.stringify({ ticket, work }));
}
