"""Plays a fight many times by the encounter's own rules, and counts how it went."""

from collections import Counter
from math import sqrt
from typing import Any

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.encounters.ending import tend_dying
from resolvers.jad.encounters.examples import FIGHT
from resolvers.jad.encounters.fight.action_index import ActionIndex
from resolvers.jad.encounters.fight.fight import id_of
from resolvers.jad.encounters.fight.pauses import copy_encounter
from resolvers.jad.encounters.fight.roster import add_combatants, require_consistent
from resolvers.jad.encounters.runner import Runner
from schema.jad.encounters.encounter import Encounter, EncounterRules
from schema.jad.encounters.simulation import (
    CombatantTally,
    EncounterSimulateRequest,
    EncounterSimulateResult,
    ResourceTally,
    RoundTally,
    SideTally,
    SlotTally,
)
from schema.refusals import Refusal, TooCostly

_Z_95 = 1.96
_WORK_PER_FIGHT = 150
_PASSES_PER_FIGHT = 15
_WORK_KEPT_FOR_THE_ANSWER = 100_000

Tally = Counter[tuple[Any, ...]]
"""What has been counted, in one fight or in all. Each key says what it counts, and then whose it is."""


@operation(example={"combatants": FIGHT, "fights": 1, "seed": "drak"})
def encounter_simulate(request: EncounterSimulateRequest, context: RuleContext) -> EncounterSimulateResult:
    """Plays a fight to its end many times by the built-in tactics, and counts the wins, falls and deaths."""
    start, tally, indexes = _starting_state(request, context), Tally(), dict[int, ActionIndex]()
    if request.fights == 1:
        context.dice_source.branch_off(f"/{request.first_fight}")
        return _result(start, _play_one(start, context, indexes), 1)
    for name in ("faces", "faces_only", "odds"):
        if getattr(request, name):
            raise Refusal("jad.only-in-one-fight", request, name)
    budget, played = context.budget, 0
    try:
        with budget.keeping_back(_WORK_KEPT_FOR_THE_ANSWER):
            while played < request.fights:
                before = budget.work_units
                own_context = context.unrecorded(f"/{request.first_fight + played}")
                tally.update(_play_one(start, own_context, indexes))
                played += 1
                if played == 1:
                    budget.expect_work((before - budget.work_units) * (request.fights - 1))
    except TooCostly:
        if not played:
            raise
    context.step("jad.fights-simulated", fights=played)
    return _result(start, tally, played)


def _starting_state(request: EncounterSimulateRequest, context: RuleContext) -> Encounter:
    if bool(request.combatants) == bool(request.encounter) or (
        request.encounter and (request.rules or request.ambush)
    ):
        raise Refusal(
            "jad.combatants-or-encounter", request, "encounter" if request.encounter else "combatants"
        )
    state = request.encounter or Encounter(rules=request.rules or EncounterRules(), ambush=request.ambush)
    add_combatants(state, request.combatants, request, "combatants", context)
    require_consistent(state)
    return state


def _play_one(start: Encounter, context: RuleContext, indexes: dict[int, ActionIndex]) -> Tally:
    """Plays a copy of the fight to its end, and lets the dying make their saves."""
    runner, counts = Runner(copy_encounter(start), context, logged=False), _tally_of(context)
    runner.decline_decision()
    fight = runner.fight
    fight.action_indexes = indexes
    context.budget.spend(_WORK_PER_FIGHT)
    fight.pay_for_copy(_PASSES_PER_FIGHT)
    runner.play_to_the_end()
    counts["turns",] = fight.turns_played
    counts["wins", winner := fight.winner()] = 1
    counts["rounds", min(fight.state.round, fight.rules.max_rounds)] = 1
    context.step("jad.fight-won" if winner else "jad.fight-drawn", side=winner)
    tend_dying(fight)
    for id in fight.dropped_ids:
        counts["drops", id] = 1
    for creature in fight.creatures:
        counts["deaths", creature.id] = is_dead(creature)
    return counts


def _tally_of(context: RuleContext) -> Tally:
    """A tally that counts damage and spending as the rules report them, except in a pause's replay."""
    counts, dice = Tally(), context.dice_source

    def damage(target: str, step: dict[str, Any]) -> None:
        if dice.replay is None:
            counts["dealt", step["source_id"]] += step["amount"]
            counts["taken", target] += step["amount"]

    def slot(caster: str, step: dict[str, Any]) -> None:
        counts["slot", caster, step["level"]] += dice.replay is None

    def resource(owner: str, step: dict[str, Any]) -> None:
        counts["resource", owner, step["id"]] += step["uses"] * (dice.replay is None)

    context.observers |= {"damage": damage, "loss": damage, "jad.resource-used": resource}
    context.observers |= {"jad.slot-spent": slot, "jad.spell-points-spent": slot}
    return counts


def _result(start: Encounter, counts: Tally, fights: int) -> EncounterSimulateResult:
    wins = {one.side: counts["wins", one.side] for one in start.combatants}
    return EncounterSimulateResult(
        fights=fights,
        turns=counts["turns",],
        sides=[SideTally(side=side, wins=won, chance=won / fights) for side, won in wins.items()],
        draws=counts["wins", None],
        margin=max((_margin(won, fights) for won in wins.values()), default=0.0),
        rounds=[
            RoundTally(rounds=key[1], fights=counts[key])
            for key in sorted(key for key in counts if key[0] == "rounds")
        ],
        combatants=[
            CombatantTally(
                id=(id := id_of(one)),
                name=one.creature.name,
                side=one.side,
                drops=counts["drops", id],
                deaths=int(counts["deaths", id]),
                damage_dealt=float(counts["dealt", id]),
                damage_taken=float(counts["taken", id]),
                resources=[
                    ResourceTally(id=own.id, spent=counts["resource", id, own.id])
                    for own in one.creature.resources
                ],
                slots=[
                    SlotTally(level=level, spent=spent)
                    for level in range(1, 10)
                    if (spent := counts["slot", id, level])
                ],
            )
            for one in start.combatants
        ],
    )


def _margin(wins: int, fights: int) -> float:
    """The way to the farther end of Wilson's interval, which is not 0 even if all fights went one way."""
    share, widening = wins / fights, _Z_95**2 / fights
    center = (share + widening / 2) / (1 + widening)
    half = _Z_95 * sqrt(share * (1 - share) / fights + widening / (4 * fights)) / (1 + widening)
    return round(abs(center - share) + half, 4)
