// A typed client that asks for small answers, and counts what it sends and receives.

import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

export type Schemas = components["schemas"];
export type Status = Pick<Schemas["JadCombatantStatus"], "id" | "hitPoints" | "maxHitPoints"> &
  Partial<Schemas["JadCombatantStatus"]>;

/** How a fight stands. A compact answer leaves defaults out, so its parts have the types of input. */
export type Fight = Pick<Schemas["JadEncounterResult"], "nextActorId" | "decision"> & {
  encounter: Schemas["JadEncounterInput"];
  options: Schemas["JadMoveOptionInput"][];
  events: Schemas["JadEncounterEventInput"][];
  statuses: Status[];
};

/** The bytes of one call's two bodies as they travel, without the headers. */
export type Call = { sent: number; received: number };

export function connect(baseUrl: string) {
  const calls: Call[] = [];
  const api = createClient<paths>({
    baseUrl,
    headers: { Prefer: "compact", "Accept-Encoding": "gzip" },
    async fetch(request) {
      const sent = (await request.clone().arrayBuffer()).byteLength;
      const response = await fetch(request);
      // fetch unpacks the body, but this header still gives its compressed length.
      calls.push({ sent, received: Number(response.headers.get("Content-Length") ?? NaN) });
      return response;
    },
  });
  return { api, calls };
}

/** The result of an answer. A refusal is thrown with the service's own explanation. */
export function resultOf<Result>({ data, error }: { data?: { result: Result }; error?: Schemas["Problem"] }): Result {
  if (!data) throw new Error(error?.detail);
  return data.result;
}
