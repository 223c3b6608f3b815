// Builds elements. Strings only ever become text nodes, so no name or link can bring markup in.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return replace(element, children);
}

/** Replaces an element's children. Nested arrays are flattened; `null` and `false` are left out. */
export function replace(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** `html("a.brand", {href: "#"}, "text")`. The attributes may be left out. */
export function html(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  return fill(document.createElement(tag), { class: classes.join(" ") || null, ...attributes }, rest);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(selector, label, onclick, attributes = {}) {
  return html(`button${selector}`, { type: "button", onclick, ...attributes }, label);
}

/** A description from the API, with its `code` spans. It is in English unless `attributes` give a `lang`. */
export function prose(selector, text, attributes = {}) {
  const parts = text.split("`").map((part, place) => (place % 2 ? html("code", part) : part));
  return html(selector, { lang: "en", ...attributes }, parts);
}

/** A row of buttons of which one is pressed. `options` are pairs of a value and its label. */
export function switcher(name, options, current, onSwitch) {
  const group = html("div.switcher", { role: "group", "aria-label": name });
  const press = (value) =>
    options.forEach(([own], place) => group.children[place].setAttribute("aria-pressed", own === value));
  const choose = (value) => onSwitch(value) !== false && press(value);
  replace(
    group,
    options.map(([value, label]) => button("", label, () => choose(value))),
  );
  press(current);
  return group;
}

let lastId = 0;
export const newId = () => `id-${++lastId}`;
