// Shows a problem's faults at the fields that they point to.

import { html, newId } from "../dom.js";
import { say } from "../words.js";

const controlOf = (part) => part.querySelector(":scope > :is(input, select, textarea)");

/** The part of the form at a pointer, or else the nearest part around it. */
function partAt(form, pointer) {
  if (!pointer) return null;
  return (
    form.querySelector(`[data-pointer="${CSS.escape(pointer)}"]`) ??
    partAt(form, pointer.replace(/\/?[^/]*$/, ""))
  );
}

export function clearFaults(form) {
  for (const note of form.querySelectorAll(".fault")) note.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-errormessage");
  }
}

function unfold(part) {
  for (let fold = part.closest("details"); fold; fold = fold.parentElement.closest("details"))
    fold.open = true;
}

/** Says above a box of raw JSON why it cannot be read, and brings that into view. Returns null. */
export function showUnreadable(box, reason) {
  const note = html("p.fault.unreadable", { role: "alert" }, `${say.notJson} ${reason}`);
  box.setAttribute("aria-invalid", "true");
  box.before(note);
  unfold(box);
  note.scrollIntoView({ block: "nearest" });
  return null;
}

export function clearUnreadable(box) {
  if (!box.previousElementSibling?.matches(".unreadable")) return;
  box.previousElementSibling.remove();
  box.removeAttribute("aria-invalid");
}

/** Unfolds whatever hides a fault. Returns what to focus for the first one that has a place. */
export function showFaults(form, faults) {
  const targets = faults.flatMap(({ pointer, detail }) => {
    const part = partAt(form, pointer);
    if (!part) return [];
    const note = html("p.fault", { id: newId(), tabindex: -1 }, detail);
    const input = controlOf(part);
    if (part.matches(".item")) part.append(note);
    else (input ?? part.firstElementChild).after(note);
    input?.setAttribute("aria-invalid", "true");
    input?.setAttribute("aria-errormessage", note.id);
    unfold(part);
    return [input ?? note];
  });
  return targets[0];
}
