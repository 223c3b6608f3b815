// Compares two blows on one troll, strikes it again, and watches two rolls that have no seed.
//   npm start -- [http://localhost:8000]

import { setTimeout } from "node:timers/promises";
import { ApolloClient, gql, HttpLink, type TypedDocumentNode } from "@apollo/client";
import { filter, firstValueFrom } from "rxjs";
import { cache } from "./cache.js";

type Creature = { id: string; hitPoints: number; maxHitPoints: number };
type Blow = { result: { target: Creature } };

const BLOWS: TypedDocumentNode<{ jad: { light: Blow; heavy: Blow } }, { target: Creature }> = gql`
  query Blows($target: JadCreatureInput!) {
    jad {
      light: damage(input: { target: $target, damage: [{ amount: 5, type: FIRE }] }) { ...Blow }
      heavy: damage(input: { target: $target, damage: [{ amount: 20, type: FIRE }] }) { ...Blow }
    }
  }
  fragment Blow on JadDamageAnswer { result { target { id hitPoints maxHitPoints } } }
`;
const ROLLS = [
  gql`{ jad { check(input: { dc: 10 }) { seed } } }`,
  gql`{ jad { savingThrow(input: { ability: WISDOM, dc: 10 }) { seed } } }`,
];

const [baseUrl = "http://localhost:8000"] = process.argv.slice(2);
let requests = 0;
const link = new HttpLink({
  uri: `${baseUrl}/graphql`,
  fetch: (uri, options) => {
    requests += 1;
    return fetch(uri, options);
  },
});
const client = new ApolloClient({ link, cache });

/** Prints what each blow would leave of the target, and returns the target after the light one. */
async function strike(target: Creature): Promise<Creature> {
  const { data } = await client.query({ query: BLOWS, variables: { target } });
  if (!data) throw new Error("The service gave no answer.");
  const [light, heavy] = [data.jad.light.result.target, data.jad.heavy.result.target];
  console.log(`From ${target.hitPoints}: ${light.hitPoints} after 5 damage, ${heavy.hitPoints} after 20`);
  return light;
}

// What comes back goes in again as it is, with Apollo's __typename.
await strike(await strike({ id: "troll", hitPoints: 30, maxHitPoints: 84 }));

requests = 0;
const watched = ROLLS.map((query) => client.watchQuery({ query }));
const subscriptions = watched.map((roll) => roll.subscribe(() => undefined));
await Promise.all(watched.map((roll) => firstValueFrom(roll.pipe(filter(({ loading }) => !loading)))));
// Rolls that pushed each other out of the cache would be fetched again in this time.
await setTimeout(300);
for (const subscription of subscriptions) subscription.unsubscribe();
console.log(`Two watched rolls took ${requests} requests`);
