// A die, drawn as its solid.

import { svg } from "../dom.js";
import { say } from "../words.js";

// On a square of 100: the outline, the edges seen from above, and the height of the number's middle.
const SOLIDS = {
  4: ["M50 6 97 88H3z", "", 63],
  6: ["M22 9h56q13 0 13 13v56q0 13-13 13H22Q9 91 9 78V22Q9 9 22 9z", "", 50],
  8: ["M50 3 91 27v46L50 97 9 73V27z", "M50 3 91 73H9z", 51],
  10: ["M50 3 95 44v16L50 97 5 60V44z", "M50 3 78 60 50 76 22 60zM5 60h17m56 0h17M50 76v21", 50],
  12: [
    "M50 3 78 12 95 36v29L78 88 50 97 22 88 5 65V36l17-24z",
    "M50 19 80 41 68 76H32L20 41zM50 3v16m45 17-15 5m-2 47L68 76M22 88l10-12M5 36l15 5",
    52,
  ],
  20: [
    "M50 2 92 26v48L50 98 8 74V26z",
    "M50 19 81 71H19zM50 2v17M8 26l42-7 42 7-11 45 11 3M81 71 50 98 19 71 8 74m11-3L8 26",
    55,
  ],
};
const DISC = ["M50 5a45 45 0 1 0 .01 0z", "M50 13a37 37 0 1 0 .01 0z", 50];
// Places on a grid of three by three, read by rows.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const pip = (place) =>
  svg("circle", { cx: 29 + 21 * (place % 3), cy: 29 + 21 * Math.floor(place / 3), r: 7.5 });

/** `place` delays its fall, so that dice land one after another. Among real dice, one from the seed stands out. */
export function die({ sides, face, kept = true, source }, place, isAmongReal = false) {
  const isSeeded = isAmongReal && source === "SEED";
  const [outline, edges, middle] = SOLIDS[sides === 100 ? 10 : sides] ?? DISC;
  const name = [
    `${say.die(sides)}: ${face}`,
    !kept && say.dropped,
    source === "GIVEN" && say.given,
    isSeeded && say.seeded,
  ]
    .filter(Boolean)
    .join(", ");
  const numeral = { x: 50, y: middle, "font-size": face > 99 ? 22 : sides === 20 && face > 9 ? 27 : 32 };
  const drawing = svg(
    "svg",
    {
      class: `die sides-${sides}${kept ? "" : " dropped"}${isSeeded ? " seeded" : ""}`,
      viewBox: "0 0 100 100",
      role: "img",
    },
    svg("title", {}, name),
    svg("path", { class: "body", d: outline }),
    edges && svg("path", { class: "edges", d: edges }),
    sides === 6 ? PIPS[face - 1].map(pip) : svg("text", numeral, face),
  );
  drawing.style.setProperty("--place", place);
  return drawing;
}
