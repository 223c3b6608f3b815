// A place in the playground is the URL's fragment, which is never sent to a server: `#game/operation?request=…`.

import { parseRequest } from "./request/json.js";

export function linkTo(operation, request) {
  const query = request ? `?${new URLSearchParams({ request: JSON.stringify(request) })}` : "";
  return new URL(`#${operation.id}${query}`, location.href).href;
}

/** The operation's id, and the request to replay if there is one. `broken` if it cannot be read. */
export function currentPlace() {
  const [id, ...query] = location.hash.slice(1).split("?");
  const text = new URLSearchParams(query.join("?")).get("request");
  try {
    return { id, request: text === null ? null : parseRequest(text) };
  } catch {
    return { id, request: null, broken: true };
  }
}
