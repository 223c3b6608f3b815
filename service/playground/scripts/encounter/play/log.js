// @ts-check
// The log: a line for each event, and beside each request's lines the service's own explanation.

import { html } from "../../dom.js";
import { number, say } from "../../words.js";
import { term } from "../api.js";
import { texts } from "../texts/index.js";

/** @import { Data, LogEntry } from "../types.js" */
/** @import { Cast } from "./cast.js" */

/**
 * @param {boolean} isGood
 * @param {string} text
 */
const verdict = (isGood, text) => html(isGood ? "b.gained" : "b.missed", text);

/** @param {Data} event */
export const attackVerdict = ({ critical, success }) =>
  critical ? texts().critical : say.verdicts.hit[success ? "true" : "false"];

/** @param {Data} event */
const rollOf = ({ amount, against }) =>
  amount != null && html("span.figures", ` ${texts().against(amount, against)}`);

/** @param {boolean | undefined} success */
const outcomeOf = (success) =>
  success != null && [": ", verdict(success, say.verdicts.success[`${success}`].toLowerCase())];

/**
 * @param {Data} event
 * @param {Cast} cast
 */
function line(event, cast) {
  const { kind, actorId, targetId, name, amount, success } = event;
  /** @param {string} id */
  const who = (id) => html("span.named", cast.color(id), cast.name(id));
  const [actor, target] = [actorId && who(actorId), targetId && who(targetId)];
  const aimed = target && targetId !== actorId && [" → ", target];
  const kindName = term("EncounterEventKind", kind);

  switch (kind) {
    case "ROUND_STARTED":
      return html("h3", texts().round(amount));
    case "TURN_STARTED":
      return html("h4", cast.color(actorId), cast.name(actorId));
    case "ACTION":
      return html("p", actor, ": ", html("b", name), aimed);
    case "MANEUVER":
      return html("p", actor, ": ", html("b", name), aimed, outcomeOf(success));
    case "ATTACK":
      return html("p.result", verdict(success, attackVerdict(event)), rollOf(event), aimed);
    case "SAVE":
    case "CHECK":
    case "DEATH_SAVE":
      return html("p.result", actor, " · ", kindName, outcomeOf(success), rollOf(event));
    case "DAMAGE": {
      const type = event.damageType && html("span.figures", ` ${term("DamageType", event.damageType)}`);
      return html("p.result", target, " ", html("b.lost", amount ? number(-amount) : "0"), type);
    }
    case "HEALING":
    case "TEMPORARY_HIT_POINTS":
      return html(
        "p.result",
        target,
        " ",
        html("b.gained", `+${amount}`),
        html("span.figures", ` ${kindName.toLowerCase()}`),
      );
    case "EFFECT_GAINED":
      return html("p.result", target, " ", html("span.tag.effect", amount ? `${name} −${amount}` : name));
    case "EFFECT_ENDED":
      if (event.effectKind === "REACTION_SPENT") return null;
      return html("p.result", target, " · ", html("span.figures", texts().effectEnds(name)));
    case "STATUS":
      return html(
        "p.result",
        target,
        " ",
        html(event.status === "CONSCIOUS" ? "span.tag" : "span.tag.harm", term("Status", event.status)),
      );
    case "RESOURCE_SPENT":
    case "RESOURCE_REGAINED":
      return html("p.minor", actor, ` · ${name} ${kind === "RESOURCE_SPENT" ? "−" : "+"}${amount}`);
    case "FIGHT_ENDED":
      return html("h3", name ? texts().winner(name) : texts().draw);
    default: {
      const details = [name, amount].filter((part) => part != null).join(" ");
      return html("p.minor", actor || target, " · ", kindName, details && `: ${details}`, actor && aimed);
    }
  }
}

/**
 * An attack names its target only if the line before it has not.
 * @param {LogEntry | undefined} entry
 * @param {Cast} cast
 */
export function recentLines(entry, cast) {
  return (entry?.events ?? []).map((event, place, events) => {
    const before = events[place - (events[place - 1]?.kind === "RESOURCE_SPENT" ? 2 : 1)];
    const isAnnounced =
      event.kind === "ATTACK" && before?.kind === "ACTION" && before.targetId === event.targetId;
    return line(isAnnounced ? { ...event, targetId: null } : event, cast);
  });
}

/**
 * @param {LogEntry} entry
 * @param {Cast} cast
 */
export function logEntry(entry, cast) {
  const explanation = html(
    "details.why",
    html("summary", { title: say.steps, "aria-label": say.steps }, "?"),
  );
  // A long fight has thousands of steps, so they are drawn only when asked for.
  const drawSteps = () =>
    explanation.append(
      html(
        "ul",
        entry.steps.map((text) => html("li", text)),
      ),
    );
  explanation.addEventListener("toggle", drawSteps, { once: true });
  return html("li", entry.steps.length > 0 && explanation, recentLines(entry, cast));
}
