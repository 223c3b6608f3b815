// Requests as text.

import { isRecord } from "../api/shapes.js";
import { say } from "../words.js";

const WIDTH = 72;

/** Throws unless the text is a JSON object. */
export function parseRequest(text) {
  // A seed may be an integer too long for JavaScript. Its digits, as text, roll the same dice.
  const keepDigits = (name, value, context) =>
    name === "seed" && Number.isInteger(value) && !Number.isSafeInteger(value) && context
      ? context.source
      : value;
  const request = JSON.parse(text, keepDigits);
  if (!isRecord(request)) throw new SyntaxError(say.notAnObject);
  return request;
}

/** Indented JSON in which whatever fits a line stays on one. */
export function formatJson(value, indent = "", name = "") {
  if (typeof value !== "object" || value === null) return name + JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const parts = Object.entries(value).map(([key, item]) =>
    formatJson(item, `${indent}  `, open === "{" ? `${JSON.stringify(key)}: ` : ""),
  );
  const line = name + open + parts.join(", ") + close;
  if (indent.length + line.length <= WIDTH && !line.includes("\n")) return line;
  return `${name}${open}\n${indent}  ${parts.join(`,\n${indent}  `)}\n${indent}${close}`;
}
