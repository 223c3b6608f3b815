// Stands in for the people at the table. An app would show `options` as buttons instead.

import type { Fight, Schemas } from "./client.js";

type Move = Schemas["JadMoveInput"];
type Preference = { actionId: string; targetSide?: string; fromRound?: number; untilRound?: number };
export type Player = { preferences: Preference[]; restOfTurn: "AUTO" | "END_TURN" };

/** What a player sends in one call: the first preference that is on offer, and then the rest of the turn. */
export function movesOf(player: Player, fight: Fight): Move[] {
  const [pick] = player.preferences.flatMap((preference) => offered(preference, fight));
  if (!pick) return [{ kind: "AUTO" }];
  return fight.decision ? [pick] : [pick, { kind: player.restOfTurn }];
}

/** The options that fit a preference, each aimed at the most wounded of the side that it names. */
function offered({ actionId, targetSide, fromRound = 1, untilRound = Infinity }: Preference, fight: Fight): Move[] {
  const round = fight.encounter.round ?? 1;
  if (round < fromRound || round > untilRound) return [];
  const wanted = fight.statuses
    .filter((_, index) => fight.encounter.combatants?.[index].side === targetSide)
    .sort((one, other) => one.hitPoints - other.hitPoints)
    .map(({ id }) => id);
  return fight.options.flatMap(({ move, targetIds, minTargets, maxTargets }) => {
    const targets = wanted.filter((id) => targetIds?.includes(id)).slice(0, maxTargets ?? 0);
    const fits = move.kind === "USE" && move.actionId === actionId && targets.length >= (minTargets ?? 0);
    return fits ? [{ ...move, targetIds: targets }] : [];
  });
}
