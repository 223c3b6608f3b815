// One call, spelled for other tools.

import { apiKey } from "../preferences.js";
import { formatJson } from "../request/json.js";
import { address } from "./http.js";
import { innermost } from "./shapes.js";

// Proxies refuse long request lines, but a fragment never reaches them.
const LONGEST_QUERY_STRING = 4000;

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

export function curl(operation, request) {
  const key = apiKey.get() ? ' -H "X-API-Key: $API_KEY"' : "";
  return `curl ${quoted(address(operation.path))}${key} \\
  -d ${quoted(formatJson(request, "  "))}`;
}

/** Selects the whole answer. State is selected by fragments, since one type may come back many times. */
export function graphqlQuery(operation) {
  const fragments = new Map();

  function selection(record, indent) {
    const parts = record.fields.map(({ name, shape }) => {
      const inner = innermost(shape);
      if (!inner.fields) return name;
      if (!inner.input) return `${name} ${selection(inner, `${indent}  `)}`;
      if (!fragments.has(inner.name)) fragments.set(inner.name, selection(inner, ""));
      return `${name} { ...${inner.name} }`;
    });
    const line = `{ ${parts.join(" ")} }`;
    return line.length < 70 ? line : `{\n${parts.map((part) => `${indent}  ${part}\n`).join("")}${indent}}`;
  }

  const [game, field] = operation.graphqlField.split(".");
  const call = `${field}(input: $input) ${selection(operation.answer, "    ")}`;
  return [
    `query ($input: ${operation.request.name}!) {\n  ${game} {\n    ${call}\n  }\n}`,
    ...[...fragments].map(([name, fields]) => `fragment ${name} on ${name} ${fields}`),
  ].join("\n\n");
}

export const graphqlVariables = (request) => formatJson({ input: request });

export function graphiqlLink(operation, request) {
  const given = String(
    new URLSearchParams({ query: graphqlQuery(operation), variables: graphqlVariables(request) }),
  );
  return address(`/graphql${given.length > LONGEST_QUERY_STRING ? "#" : "?"}${given}`);
}
