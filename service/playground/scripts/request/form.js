// A form for any request. It edits the request in place, and marks each part with its JSON Pointer.

import { blank, fits, innermost, isPlain, isRecord, newItem } from "../api/shapes.js";
import { button, html, newId, prose } from "../dom.js";
import { withState } from "../state.js";
import { language, say } from "../words.js";
import { control } from "./controls.js";
import { Slot } from "./slot.js";

const MOST_RECORDS_UNFOLDED = 2;
const MOST_ITEMS_UNFOLDED = 8;
const FIELDS_OF_A_BLANK_RECORD = 6;
// An unknown field, or a value of the wrong type, is shown as JSON so that it can be mended.
const ANYTHING = { kind: "any" };
// Real dice are typed in one line, not item by item.
const FACES = { kind: "faces" };
const DICE_FIELDS = ["faces", "seed"];

const isEmpty = (value) => value == null || (typeof value === "object" && Object.keys(value).length === 0);
/** Even an empty record says something, as `area: {}` makes an action an area. */
const isSet = (value) => !isEmpty(value) || isRecord(value);
/** The client's own JSON, which no rule reads. */
const isOpaque = (shape) => shape.kind === "any" && shape !== ANYTHING;
const isWide = (shape, value) =>
  !isPlain(shape) && !isEmpty(value) && (!isPlain(innermost(shape)) || value.length > 1);
/** Help often opens with the book's Czech term, which in Czech is the label right above it. */
const withoutLabel = ({ help, label }) =>
  help.startsWith(`${label}.`) ? help.slice(label.length + 1) : help;
const helpOf = (own, text = own.help, attributes = {}) =>
  prose("p.help", text, { lang: own.translations?.[language] ? language : "en", ...attributes });
const cross = (name, remove) => button(".remove", "×", remove, { "aria-label": `${say.remove}: ${name}` });

/**
 * A part whose structure follows its value. `draw(put, touched)` draws it, and `put(value, pointer)` stores a
 * new value, draws the part again and puts the focus at the pointer.
 */
function redrawing(slot, draw) {
  function put(value, pointer = slot.pointer) {
    slot.set(value);
    element.replaceWith((element = draw(put, true)));
    const part = element.querySelector(`[data-pointer="${pointer}"]`) ?? element;
    if (part.matches("details")) part.open = true;
    const controls = [
      ...part.querySelectorAll("input, textarea, select:not(.shelf)"),
      ...part.querySelectorAll("summary, button"),
    ];
    controls.find((one) => one.checkVisibility()).focus();
    element.dispatchEvent(new Event("input", { bubbles: true }));
  }
  let element = draw(put, false);
  return element;
}

function group(own, slot, content) {
  const help = helpOf(own);
  const [selector, parts] = isWide(own.shape, slot.value)
    ? [".wide", [help, content]]
    : ["", [content, help]];
  const legend = html("legend", { title: own.name }, own.label);
  return html(`fieldset.field${selector}`, { "data-pointer": slot.pointer }, legend, parts);
}

/** `shelf` offers returned state wherever a record of its type is wanted, and `onState(pointer)` follows a pick. */
export function requestForm(operation, request, glossary, shelf, onState) {
  const shelfMenu = (record, older, put, { pointer }) =>
    shelf.menu(operation.game, record, glossary, (piece) => {
      put(withState(record, older, piece));
      onState(pointer);
    });

  /** The common fields are those that are required, filled in or in the example. The rest are folded. */
  function fields(record, value, pointer, example = {}) {
    const unknown = Object.keys(value).filter((name) => !record.fields.some((one) => one.name === name));
    const all = [...unknown.map((name) => ({ name, shape: ANYTHING, help: "" })), ...record.fields];
    const isForDice = (name) => pointer === "" && operation.throwsDice && DICE_FIELDS.includes(name);
    const used = all.filter(
      ({ name, required }) => required || name in example || isForDice(name) || isSet(value[name]),
    );
    const common = used.length > 0 ? used : all.slice(0, FIELDS_OF_A_BLANK_RECORD);
    const rest = all.filter((one) => !common.includes(one));

    const rank = ({ name, shape }) =>
      isForDice(name) ? 2 + DICE_FIELDS.indexOf(name) : Number(isWide(shape, value[name]) || isOpaque(shape));
    const drawn = (one) =>
      field(
        { ...one, label: glossary.field(one.name), help: one.translations?.[language] ?? one.help },
        new Slot(value, one.name, pointer),
      );
    const grid = (some) =>
      html("div.fields", some.toSorted((one, other) => rank(one) - rank(other)).map(drawn));
    return [
      grid(common),
      rest.length > 0 && html("details.more", html("summary", say.more(rest.length)), grid(rest)),
    ];
  }

  function field(own, slot) {
    if (!fits(own.shape, slot.value)) return plainField({ ...own, shape: ANYTHING }, slot);
    if (slot.pointer === "/faces") return plainField({ ...own, shape: FACES, label: say.realDice }, slot);
    if (isPlain(own.shape)) return plainField(own, slot);
    return redrawing(slot, (put, touched) => {
      if (own.shape.kind === "list") return list(own, slot, put, touched);
      const remove = !own.required && (() => put(undefined));
      if (slot.value != null) return card(own, slot, put, { remove, open: slot.isTop || touched });
      const add = button(".add", say.add, () => put(blank(own.shape)));
      return group(own, slot, html("div.row", add, shelfMenu(own.shape, null, put, slot)));
    });
  }

  function plainField(own, slot) {
    const [id, helpId] = [newId(), newId()];
    const input = control(own, slot, glossary);
    input.id = id;
    input.setAttribute("aria-describedby", helpId);
    if (own.required) input.setAttribute("aria-required", "true");
    return html(
      input.type === "checkbox" ? "div.field.tick" : "div.field",
      { "data-pointer": slot.pointer },
      html("label", { for: id, title: own.name }, own.label),
      input,
      helpOf(own, withoutLabel(own), { id: helpId }),
    );
  }

  function card(own, slot, put, { title = own.label, remove, open }) {
    const gist = html("span.gist", glossary.value(own.shape, slot.value));
    const oninput = () => (gist.textContent = glossary.value(own.shape, slot.value));
    const help = own.help !== "" && helpOf(own);
    return html(
      "details.card.wide",
      { open, oninput, "data-pointer": slot.pointer },
      html("summary", { title: own.name }, html("strong", title), gist),
      remove && cross(own.label, remove),
      html("div.card-head", help, shelfMenu(own.shape, slot.value, put, slot)),
      fields(own.shape, slot.value, slot.pointer),
    );
  }

  function list(own, slot, put, touched) {
    const items = slot.value ?? [];
    const { item: shape, maximum = Infinity } = own.shape;
    const append = (value) => put([...items, value], `${slot.pointer}/${items.length}`);
    const open = slot.isTop && items.length <= MOST_RECORDS_UNFOLDED;

    const rows = items.map((value, place) => {
      const entry = { name: own.name, label: `${own.label} ${place + 1}`, shape, required: true, help: "" };
      const inner = new Slot(items, place, slot.pointer);
      const remove = () => put(items.length > 1 || own.required ? items.toSpliced(place, 1) : undefined);
      if (isPlain(shape) && fits(shape, value)) return chip(entry, inner, remove);
      if (value == null || !shape.fields || !fits(shape, value))
        return chip({ ...entry, shape: ANYTHING }, inner, remove);
      const title = `${place + 1}.`;
      return redrawing(inner, (put, touched) =>
        card(entry, inner, put, { title, remove, open: open || touched }),
      );
    });

    const add = button(".add", say.add, () => append(newItem(shape)));
    const row = html("div.row", rows, items.length < maximum && [add, shelfMenu(shape, null, append, slot)]);
    if (items.length <= MOST_ITEMS_UNFOLDED) return group(own, slot, row);
    return group(
      own,
      slot,
      html("details.more", { open: touched }, html("summary", say.items(items.length)), row),
    );
  }

  function chip(entry, slot, remove) {
    const input = control(entry, slot, glossary);
    input.setAttribute("aria-label", entry.label);
    return html("div.item", { "data-pointer": slot.pointer }, input, cross(entry.label, remove));
  }

  return html("div.form", fields(operation.request, request, "", operation.example));
}
