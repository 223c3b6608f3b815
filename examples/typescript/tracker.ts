// A combat tracker for Jeskyně a draci that knows no rule of the game. It plays fight.json to its end.
//   npm start -- [http://localhost:8000] [seed]

import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { connect, type Fight, resultOf, type Schemas } from "./client.js";
import { printEvents, printStatuses } from "./log.js";
import { movesOf, type Player } from "./players.js";

type Content = {
  combatants: Schemas["JadNewCombatantInput"][];
  latecomer: { round: number; combatant: Schemas["JadNewCombatantInput"] };
  players: Record<string, Player>;
};

const [baseUrl = "http://localhost:8000", seed = randomUUID()] = process.argv.slice(2);
const { combatants, latecomer, players }: Content = JSON.parse(readFileSync("fight.json", "utf8"));
const { api, calls } = connect(baseUrl);
const answers: Fight[] = [];

// Each call needs a seed of its own, or all would start with the same die. The log needs no steps.
const envelope = () => ({ seed: `${seed}/${calls.length}`, explain: false });

function shown(answer: Fight): Fight {
  answers.push(answer);
  printEvents(answer);
  return answer;
}

let fight = shown(resultOf(await api.POST("/v1/jad/encounter-start", { body: { combatants, ...envelope() } })));
let joined = false;

// The service remembers nothing, so each answer's encounter goes into the next request.
while (fight.nextActorId) {
  const { encounter } = fight;
  if (!joined && !fight.decision && (encounter.round ?? 1) >= latecomer.round) {
    joined = true;
    const body = { encounter, join: [latecomer.combatant], ...envelope() };
    fight = shown(resultOf(await api.POST("/v1/jad/encounter-change", { body })));
  } else {
    const player = players[fight.nextActorId];
    const body = { encounter, moves: player ? movesOf(player, fight) : [{ kind: "AUTO" as const }], ...envelope() };
    fight = shown(resultOf(await api.POST("/v1/jad/encounter-act", { body })));
  }
}
printStatuses(fight);

const body = { encounter: fight.encounter, ...envelope() };
const { winner, experience } = resultOf(await api.POST("/v1/jad/encounter-end", { body }));
console.log(winner ? `Winner: ${winner}, with ${experience} experience` : "A draw");
printTraffic();

/** Prints the calls for each turn, and the bytes of a call for each combatant that it carried. */
function printTraffic(): void {
  const turns = answers.flatMap(({ events }) => events).filter(({ kind }) => kind === "TURN_STARTED");
  const playerTurns = turns.filter(({ actorId }) => actorId && actorId in players);
  const callsFor = ({ length }: unknown[]) => (calls.length / length).toFixed(2);
  console.log(`\n${calls.length} calls in ${turns.length} turns, of which ${playerTurns.length} were players'`);
  console.log(`Calls a turn: ${callsFor(turns)}, or ${callsFor(playerTurns)} for each player's turn`);

  // The last call closes the fight, with the combatants of the answer before it.
  const present = [...answers, fight].map(({ statuses }) => statuses.length);
  const sent = calls.map((call, index) => call.sent / present[index]);
  const received = calls.map((call, index) => call.received / present[index]);
  const both = sent.map((bytes, index) => bytes + received[index]);
  console.log("Bytes of body in a call, for each combatant:");
  for (const [label, sizes] of Object.entries({ "sent as plain JSON": sent, "received with gzip": received, both })) {
    const mean = sizes.reduce((sum, bytes) => sum + bytes) / sizes.length;
    console.log(`  ${label}: ${Math.round(mean)} on average, ${Math.round(Math.max(...sizes))} at most`);
  }
}
