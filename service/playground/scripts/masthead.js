// The bar at the top: the way home, the API's own descriptions, and the visitor's settings.

import { address } from "./api/http.js";
import { button, html, svg, switcher } from "./dom.js";
import { apiKey, savedTheme } from "./preferences.js";
import { language, LANGUAGES, say } from "./words.js";

const ICONS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  key: "M11 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0zm0 0h10v4m-4-4v3",
};

function iconButton(name, label, onclick, attributes = {}) {
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
  return button(`.icon.${name}-button`, icon, onclick, { "aria-label": label, title: label, ...attributes });
}

export function applyTheme() {
  document.documentElement.style.colorScheme = savedTheme.get() ?? "";
}

function switchTheme() {
  const isDark = savedTheme.get()
    ? savedTheme.get() === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  savedTheme.set(isDark ? "light" : "dark");
  applyTheme();
}

export function keyForm(onKey) {
  const input = html("input", { type: "password", autocomplete: "off", value: apiKey.get() });
  function onsubmit(event) {
    event.preventDefault();
    apiKey.set(input.value.trim());
    onKey();
  }
  return html(
    "form.key",
    { onsubmit },
    html("label", say.key, input),
    html("p.help", say.keyHelp),
    html("button.roll", say.useKey),
  );
}

/** A page without a menu gives no `onMenu`, and any page but the first gives the address of `home`. */
export function masthead({ onMenu, onLanguage, onKey, otherPage, home = "#" }) {
  const keyPanel = html("div.popover", { id: "key", popover: true }, keyForm(onKey));
  return html(
    "header.masthead",
    onMenu &&
      iconButton("menu", say.operations, onMenu, { "aria-controls": "menu", "aria-expanded": "false" }),
    html(
      "a.brand",
      { href: home },
      html("img", { src: address("/playground/emblem.svg"), alt: "" }),
      "Sudička",
    ),
    html("span.tagline", say.tagline),
    html("a.reference.other-page", { href: otherPage.href }, otherPage.name),
    html("a.reference", { href: address("/openapi.json") }, "OpenAPI"),
    html("a.reference", { href: address("/graphql") }, "GraphiQL"),
    switcher(
      say.language,
      LANGUAGES.map((code) => [code, code.toUpperCase()]),
      language,
      onLanguage,
    ),
    iconButton("theme", say.theme, switchTheme),
    iconButton("key", say.key, () => {}, { popovertarget: "key" }),
    keyPanel,
  );
}
