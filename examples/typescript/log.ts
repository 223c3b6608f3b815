// Puts an answer's events and statuses into words.

import type { Fight, Schemas, Status } from "./client.js";

type Event = Schemas["JadEncounterEventInput"];

const words = (term?: string | null) => term?.toLowerCase().replaceAll("_", " ") ?? "";

function nameOf(id: string | null | undefined, { encounter }: Fight): string {
  return encounter.combatants?.find(({ creature }) => creature.id === id)?.creature.name ?? id ?? "";
}

function eventLine(event: Event, fight: Fight): string {
  const { kind, name, amount, against, success } = event;
  const [actor, target] = [nameOf(event.actorId, fight), nameOf(event.targetId, fight)];
  const roll = `(${amount} against ${against})`;
  switch (kind) {
    case "INITIATIVE":
      return `${actor} has initiative ${amount}`;
    case "JOINED":
      return `${actor} joins the fight`;
    case "ROUND_STARTED":
      return `\nRound ${amount}`;
    case "TURN_STARTED":
      return `${actor}'s turn`;
    case "TURN_SKIPPED":
      return `  ${actor} cannot act`;
    case "ACTION":
      return `  ${actor} uses ${name}`;
    case "ATTACK":
      return `    ${actor} ${success ? "hits" : "misses"} ${target}${event.critical ? " critically" : ""} ${roll}`;
    case "SAVE":
    case "CHECK":
    case "DEATH_SAVE":
      return `    ${actor} ${success ? "passes" : "fails"} a ${words(kind)} ${roll}`;
    case "DAMAGE":
      return `    ${target} takes ${amount} ${words(event.damageType)} damage`;
    case "HEALING":
      return `    ${target} regains ${amount} hit points`;
    case "EFFECT_GAINED":
      return `    ${target} gains ${name}`;
    case "EFFECT_ENDED":
      return `    ${target} loses ${name}`;
    case "STATUS":
      return `    ${target || actor} is ${words(event.status)}`;
    case "FIGHT_ENDED":
      return "\nThe fight is over";
    default:
      return `    ${actor || target}: ${words(kind)}${name ? ` (${name})` : ""}`;
  }
}

function statusLine({ id, hitPoints, maxHitPoints, status, effects = [] }: Status, fight: Fight): string {
  const notes = [words(status), ...effects.map(({ name }) => name)].filter(Boolean);
  return [`  ${nameOf(id, fight)}: ${hitPoints}/${maxHitPoints}`, ...notes].join(", ");
}

/** Prints what has happened, and the question that the fight has paused for. */
export function printEvents(fight: Fight): void {
  for (const event of fight.events) console.log(eventLine(event, fight));
  if (fight.decision) {
    const options = fight.options.map(({ name }) => name).join(" / ");
    console.log(`  ${nameOf(fight.decision.actorId, fight)} is asked (${words(fight.decision.kind)}): ${options}`);
  }
}

export function printStatuses(fight: Fight): void {
  for (const status of fight.statuses) console.log(statusLine(status, fight));
}
