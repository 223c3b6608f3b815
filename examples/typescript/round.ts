// Plays one combat round of Jeskyně a draci.
//   npm start -- [http://localhost:8000] [seed]

import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];
type Fighter = {
  side: string;
  creature: Schemas["JadCreatureInput"];
  strike: Omit<Schemas["JadAttackRequest"], "target">;
};

const [baseUrl = "http://localhost:8000", seed = randomUUID()] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl });

function answered<Answer>({ data, error }: { data?: Answer; error?: Schemas["Problem"] }): Answer {
  if (!data) throw new Error(error?.detail);
  return data;
}

// A goblin's figures are whole, as in a stat block. Radka's bonuses follow from her abilities and level.
const goblin = (id: string): Fighter => ({
  side: "goblins",
  creature: { id, abilities: { dexterity: 14 }, armorClass: 13, hitPoints: 7, maxHitPoints: 7 },
  strike: { modifier: 4, damage: [{ amount: "1k6 + 2", type: "PIERCING" }] },
});
const fighters: Fighter[] = [
  {
    side: "heroes",
    creature: {
      id: "Radka",
      level: 3,
      abilities: { strength: 16 },
      armorClass: 16,
      hitPoints: 28,
      maxHitPoints: 28,
    },
    strike: { weapon: {}, damage: [{ amount: "1k8", type: "SLASHING" }] },
  },
  goblin("Grik"),
  goblin("Snag"),
];
const canFight = ({ creature }: Fighter) => creature.hitPoints !== 0;

const combatants = fighters.map(({ creature }) => ({ creature }));
const { order } = answered(await api.POST("/v1/jad/initiative", { body: { combatants, seed } })).result;
console.log(`Order: ${order.join(", ")}`);

for (const id of order) {
  const actor = fighters.find(({ creature }) => creature.id === id)!;
  const foe = fighters.find((other) => other.side !== actor.side && canFight(other));
  if (!foe || !canFight(actor)) continue;

  // Each roll needs a seed of its own, or all would start with the same die.
  const body = { ...actor.strike, attacker: actor.creature, target: foe.creature, seed: `${seed}/${id}` };
  const { result, steps } = answered(await api.POST("/v1/jad/attack", { body }));
  console.log(`${id} attacks ${foe.creature.id}: ${result.hit ? `${result.damageDealt} damage` : "a miss"}`);
  for (const step of steps) console.log(`  ${step.text}`);

  // The service remembers nothing, so the creatures that come back go into the next request.
  foe.creature = result.target;
  actor.creature = result.attacker ?? actor.creature;
}

for (const { creature } of fighters) {
  console.log(`${creature.id}: ${creature.hitPoints}/${creature.maxHitPoints}`);
}
