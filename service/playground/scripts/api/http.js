// Talks to the service. Addresses are relative to the page, so it works under any path prefix.

import { apiKey } from "../preferences.js";
import { language, say } from "../words.js";

export const address = (path) => new URL(`.${path}`, location.href).href;

/** The service's own problem, or one made up in its shape when no answer of its own came. */
export class Failure extends Error {
  constructor(problem) {
    super(problem.title);
    this.problem = { errors: [], ...problem };
  }
}

/** A header takes only single bytes, and the service reads a key as UTF-8. */
const asBytes = (text) => String.fromCharCode(...new TextEncoder().encode(text));

async function exchange(path, { headers, ...options }) {
  let response, body;
  try {
    const key = apiKey.get() && { "X-API-Key": asBytes(apiKey.get()) };
    response = await fetch(address(path), {
      ...options,
      headers: { "Accept-Language": language, ...key, ...headers },
    });
    body = await response.json();
  } catch {
    const errors = [{ detail: say.nothingLost }];
    throw new Failure({ title: say.unreachable, status: response?.status, errors });
  }
  if (response.status === 401 && apiKey.get())
    throw new Failure({ ...body, status: 401, title: say.wrongKey });
  if (!response.ok) throw new Failure({ title: say.unreachable, status: response.status, ...body });
  return body;
}

export const get = (path) => exchange(path, {});

export const post = (path, request, headers = {}) =>
  exchange(path, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(request),
  });
