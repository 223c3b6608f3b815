// A form for any request. It edits the request in place, and marks each part with its JSON Pointer.

import { innermost, isPlain, isRecord } from "../api/shapes.js";
import { button, html, newId, prose } from "../dom.js";
import { withState } from "../state.js";
import { say } from "../words.js";
import { control } from "./controls.js";

const MOST_RECORDS_UNFOLDED = 2;
const MOST_ITEMS_UNFOLDED = 8;
const FIELDS_OF_A_BLANK_RECORD = 6;
const ANYTHING = { kind: "any" };

const isEmpty = (value) => value == null || (typeof value === "object" && Object.keys(value).length === 0);
const escaped = (step) => String(step).replaceAll("~", "~0").replaceAll("/", "~1");

const cross = (name, remove) => button(".remove", "×", remove, { "aria-label": `${say.remove}: ${name}` });

const isWide = (shape, value) =>
  !isPlain(shape) && !isEmpty(value) && (!isPlain(innermost(shape)) || value.length > 1);

function fits(shape, value) {
  if (value == null) return true;
  if (shape.kind === "list") return Array.isArray(value);
  if (shape.kind === "record") return isRecord(value);
  return shape.kind === "boolean" ? typeof value === "boolean" : typeof value !== "object";
}

/** The least that a new value of this shape should hold. */
function blank(shape) {
  if (shape.kind === "record") {
    const required = shape.fields.filter((field) => field.required);
    return Object.fromEntries(required.map((field) => [field.name, blank(field.shape)]));
  }
  if (shape.kind === "list") return [];
  if (shape.kind === "boolean") return false;
  return shape.values?.[0] ?? null;
}

/** Where a value lives: a field of a record, or a place in a list. */
class Slot {
  constructor(owner, key, ownerPointer) {
    Object.assign(this, {
      owner,
      key,
      isTop: ownerPointer === "",
      pointer: `${ownerPointer}/${escaped(key)}`,
    });
  }

  get value() {
    return this.owner[this.key];
  }

  set = (value) => {
    if (value !== undefined) this.owner[this.key] = value;
    else if (Array.isArray(this.owner)) this.owner[this.key] = null;
    else delete this.owner[this.key];
  };
}

/** `shelf` offers returned state wherever a record of its type is wanted. */
export function requestForm(operation, request, glossary, shelf) {
  /** Draws a part that redraws itself when its structure changes, and keeps the focus inside it. */
  function redrawing(draw) {
    const redraw = (focus) => {
      element.replaceWith((element = draw(redraw, true)));
      (focus?.(element) ?? element.querySelector("input, select, summary, button")).focus();
      element.dispatchEvent(new Event("input", { bubbles: true }));
    };
    let element = draw(redraw, false);
    return element;
  }

  /** The common fields are those that are required, filled in, or `usual`. The wide ones and the seed come last. */
  function fields(record, value, pointer, usual = {}) {
    const known = new Set(record.fields.map((field) => field.name));
    const strangers = Object.keys(value).filter((name) => !known.has(name));
    const all = [...strangers.map((name) => ({ name, shape: ANYTHING, help: "" })), ...record.fields];
    const isCommon = ({ name, required }) => required || name in usual || !isEmpty(value[name]);
    let common = all.filter(isCommon);
    if (common.length === 0) common = all.slice(0, FIELDS_OF_A_BLANK_RECORD);
    const rest = all.filter((field) => !common.includes(field));
    const rank = ({ name, shape }) => (name === "seed" ? 2 : Number(isWide(shape, value[name])));
    const grid = (some) =>
      html(
        "div.fields",
        some
          .toSorted((one, other) => rank(one) - rank(other))
          .map((one) => field(one, new Slot(value, one.name, pointer))),
      );
    return [
      grid(common),
      rest.length > 0 && html("details.more", html("summary", say.more(rest.length)), grid(rest)),
    ];
  }

  function field(declared, slot) {
    const own = fits(declared.shape, slot.value) ? declared : { ...declared, shape: ANYTHING };
    const label = glossary.field(own.name);
    if (isPlain(own.shape)) return plainField(own, slot, label);
    return redrawing((redraw, changed) => {
      if (own.shape.kind === "list") return listField(own, slot, label, redraw, changed);
      const remove = () => (slot.set(undefined), redraw());
      if (slot.value != null)
        return card(own, slot, label, {
          redraw,
          remove: !own.required && remove,
          open: slot.isTop || changed,
        });
      const add = button(".add", say.add, () => (slot.set(blank(own.shape)), redraw()));
      return group(
        own,
        slot,
        label,
        html("div.row", add, shelfMenu(own.shape, slot.value, slot.set, redraw)),
      );
    });
  }

  function plainField(own, slot, label) {
    const [id, helpId] = [newId(), newId()];
    const input = control(own, slot.value, slot.set, glossary);
    input.id = id;
    input.setAttribute("aria-describedby", helpId);
    if (own.required) input.setAttribute("aria-required", "true");
    return html(
      input.type === "checkbox" ? "div.field.tick" : "div.field",
      { "data-pointer": slot.pointer },
      html("label", { for: id, title: own.name }, label),
      input,
      prose("p.help", own.help, { id: helpId }),
    );
  }

  function group(own, slot, label, content) {
    const wide = isWide(own.shape, slot.value);
    const help = prose("p.help", own.help);
    return html(
      wide ? "fieldset.field.wide" : "fieldset.field",
      { "data-pointer": slot.pointer },
      html("legend", { title: own.name }, label),
      wide ? [help, content] : [content, help],
    );
  }

  function card(own, slot, label, { title = label, redraw, remove, open }) {
    const gist = html("span.gist", glossary.value(own.shape, slot.value));
    return html(
      "details.card.wide",
      {
        open,
        "data-pointer": slot.pointer,
        oninput: () => (gist.textContent = glossary.value(own.shape, slot.value)),
      },
      html("summary", { title: own.name }, html("strong", title), gist),
      remove && cross(label, remove),
      html(
        "div.card-head",
        own.help !== "" && prose("p.help", own.help),
        shelfMenu(own.shape, slot.value, slot.set, redraw),
      ),
      fields(own.shape, slot.value, slot.pointer),
    );
  }

  function listField(own, slot, label, redraw, changed) {
    const items = slot.value ?? [];
    const { item: shape, maximum = Infinity } = own.shape;
    const newest = (element) =>
      element.querySelector(`[data-pointer="${slot.pointer}/${items.length - 1}"] :is(input, select)`);
    const append = (value) => slot.set((items.push(value), items));

    const rows = items.map((value, place) => {
      const entry = {
        name: own.name,
        shape: fits(shape, value) ? shape : ANYTHING,
        required: true,
        help: "",
      };
      const inner = new Slot(items, place, slot.pointer);
      const name = `${label} ${place + 1}`;
      const remove = () => (items.splice(place, 1), redraw());
      if (entry.shape.kind === "list")
        return redrawing((...drawing) => listField(entry, inner, name, ...drawing));
      if (!isRecord(value) || !entry.shape.fields) return chip(entry, inner, name, remove);
      const open = items.length <= MOST_RECORDS_UNFOLDED && slot.isTop;
      return redrawing((again, changed) =>
        card(entry, inner, name, { title: `${place + 1}.`, redraw: again, remove, open: open || changed }),
      );
    });

    const unfoldNewest = (element) => {
      newest(element)?.closest(".card")?.setAttribute("open", "");
      return newest(element);
    };
    const add = button(".add", say.add, () => (append(blank(shape)), redraw(unfoldNewest)));
    const tools = items.length < maximum && [add, shelfMenu(shape, null, append, redraw)];
    const row = html("div.row", rows, tools);
    const summary = html("summary", say.items(items.length));
    return group(
      own,
      slot,
      label,
      items.length > MOST_ITEMS_UNFOLDED ? html("details.more", { open: changed }, summary, row) : row,
    );
  }

  function chip(entry, slot, name, remove) {
    const input = control(entry, slot.value, slot.set, glossary);
    input.setAttribute("aria-label", name);
    return html("div.item", { "data-pointer": slot.pointer }, input, cross(name, remove));
  }

  function shelfMenu(record, older, set, redraw) {
    return shelf.menu(record, glossary, (piece) => (set(withState(record, older, piece)), redraw()));
  }

  return html("div.form", fields(operation.request, request, "", operation.example));
}
