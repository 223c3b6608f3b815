"""The operations that run a fight."""

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from resolvers.jad.encounters.changes import change_setup
from resolvers.jad.encounters.ending import close_fight, experience_by_side, tend_dying
from resolvers.jad.encounters.examples import FIGHT, UNDER_WAY
from resolvers.jad.encounters.fight.fight import id_of
from resolvers.jad.encounters.fight.roster import add_combatants, remove_combatant, require_consistent
from resolvers.jad.encounters.fight.size import require_room_for_combatants, require_room_for_effects
from resolvers.jad.encounters.initiative import place_latecomers
from resolvers.jad.encounters.runner import Runner
from resolvers.jad.encounters.statuses import status_of
from schema.engine.scalars import distinct
from schema.jad.encounters.encounter import Encounter
from schema.jad.encounters.events import EncounterEvent, EncounterEventKind
from schema.jad.encounters.operations import (
    EncounterActRequest,
    EncounterChangeRequest,
    EncounterEndRequest,
    EncounterEndResult,
    EncounterResult,
    EncounterStartRequest,
    SideExperience,
)

_PASSES_PER_STATUS = 30


@operation(example={"combatants": FIGHT, "seed": "drak"}, followed_by=["encounter-act"])
def encounter_start(request: EncounterStartRequest, context: RuleContext) -> EncounterResult:
    """Begins a fight: surprise, initiative, and play up to the first move that is a client's."""
    state = Encounter(rules=request.rules, ambush=request.ambush)
    add_combatants(state, request.combatants, request, "combatants", context)
    require_room_for_combatants(state, request, "combatants", context.budget)
    require_consistent(state)
    runner = Runner(state, context)
    runner.act([])
    return _result(runner, was_over=False)


@operation(
    example={
        "encounter": UNDER_WAY,
        "moves": [{"kind": "USE", "actionId": "sword", "targetIds": ["goblin"]}, {"kind": "END_TURN"}],
        "seed": "drak",
    },
    followed_by=["encounter-act", "encounter-end"],
)
def encounter_act(request: EncounterActRequest, context: RuleContext) -> EncounterResult:
    """Plays moves in a fight, and after them all that needs no decision, up to the next one."""
    runner, was_over = _runner_for(request.encounter, context)
    runner.act(request.moves)
    return _result(runner, was_over)


@operation(
    example={
        "encounter": UNDER_WAY,
        "changes": [{"id": "goblin", "damage": [{"amount": "1k6", "type": "FIRE"}], "add": ["PRONE"]}],
        "seed": "drak",
    },
    followed_by=["encounter-act"],
)
def encounter_change(request: EncounterChangeRequest, context: RuleContext) -> EncounterResult:
    """Changes a fight on the game master's word: who is in it, their state, and their places in the order."""
    runner, was_over = _runner_for(request.encounter, context)
    runner.decline_decision()
    fight = runner.fight
    distinct(request.leave_ids, request, "leave_ids")
    for id in request.leave_ids:
        remove_combatant(fight, fight.combatant(id, request, "leave_ids"))
    if request.join:
        newcomers = add_combatants(fight.state, request.join, request, "join", context)
        fight.index_combatants()
        for one in newcomers:
            context.step("jad.joins-fight", id_of(one), side=one.side)
            fight.log.add(EncounterEvent(kind=EncounterEventKind.JOINED, actor_id=id_of(one)))
        with fight.decisions.declining():
            place_latecomers(fight, newcomers)
        require_consistent(fight.state)
    changes = change_setup(fight, request.changes)
    if request.join or any(change.creature for change in request.changes):
        field = "join" if request.join else "changes"
        require_room_for_combatants(fight.state, request, field, context.budget)
    runner.change(changes)
    return _result(runner, was_over)


@operation(example={"encounter": UNDER_WAY}, followed_by=["death-save", "short-rest", "long-rest"])
def encounter_end(request: EncounterEndRequest, context: RuleContext) -> EncounterEndResult:
    """Closes a fight: ends what lasts for it, and gives the creatures back with the experience earned."""
    runner, _ = _runner_for(request.encounter, context)
    runner.decline_decision()
    fight = runner.fight
    winner, earned = fight.winner(), experience_by_side(fight)
    if request.tend_dying:
        tend_dying(fight)
    close_fight(fight)
    require_room_for_effects(fight.state, context.budget)
    context.step("jad.fight-closed")
    if winner:
        context.step("jad.experience-earned", side=winner, experience=earned[winner])
    return EncounterEndResult(
        creatures=fight.creatures,
        winner=winner,
        experience=earned[winner] if winner else 0,
        sides=[SideExperience(side=side, experience=experience) for side, experience in earned.items()],
    )


def _runner_for(state: Encounter, context: RuleContext) -> tuple[Runner, bool]:
    """A runner on a stored state, and whether that fight was over already."""
    require_consistent(state)
    runner = Runner(state, context)
    return runner, runner.fight.is_over() and not state.pause


def _result(runner: Runner, was_over: bool) -> EncounterResult:
    fight, state = runner.fight, runner.fight.state
    require_room_for_effects(state, fight.context.budget)
    fight.pay_for_pass(_PASSES_PER_STATUS)
    over = runner.waiting_for is None
    winner = fight.winner() if over else None
    if over and not was_over:
        fight.context.step("jad.fight-won" if winner else "jad.fight-drawn", side=winner)
        fight.log.add(EncounterEvent(kind=EncounterEventKind.FIGHT_ENDED, name=winner))
    return EncounterResult(
        encounter=state,
        statuses=[status_of(fight, one) for one in fight.combatants],
        next_actor_id=id_of(runner.waiting_for) if runner.waiting_for else None,
        decision=state.pause.decision if state.pause else None,
        options=runner.options(),
        events=fight.log.events,
        moves_played=runner.moves_played,
        winner=winner,
    )
