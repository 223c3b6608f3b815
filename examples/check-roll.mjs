// Checks that an answer's dice follow from its seed, trusting nothing in the service.
//   curl -s localhost:8000/v1/dice/roll -d '{"expression": "4k6"}' | node examples/check-roll.mjs

import { createHash } from "node:crypto";
import { json } from "node:stream/consumers";

function* wordsOf(seed) {
  for (let block = 0; ; block++) {
    const counter = Buffer.alloc(4);
    counter.writeUInt32BE(block);
    const digest = createHash("sha256").update(seed, "utf8").update(counter).digest();
    for (let offset = 0; offset < 32; offset += 4) yield digest.readUInt32BE(offset);
  }
}

function roll(words, sides) {
  // The highest words would favor the low faces, so they are skipped.
  const word = words.next().value;
  return word < 2 ** 32 - (2 ** 32 % sides) ? (word % sides) + 1 : roll(words, sides);
}

const { seed, rolls } = await json(process.stdin);
const words = wordsOf(seed);
for (const { sides, face, source } of rolls) {
  const due = source === "SEED" ? roll(words, sides) : null;
  const verdict = due === null ? "given by the caller" : due === face ? "ok" : `WRONG, the seed gives ${due}`;
  console.log(`k${sides}: ${face} ${verdict}`);
  if (due !== face) process.exitCode = 1;
}
