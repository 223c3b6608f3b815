"""What a party does between two events: closes the last with a morale roll, and rests."""

from enum import auto

from resolvers.engine.context import RuleContext
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.checks.pending_rolls import roll_with_choices
from resolvers.jad.creature.effects import remove_condition
from resolvers.jad.creature.recovery import end_scene
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.vitality import speed
from resolvers.jad.expeditions.examples import UNDERWAY
from resolvers.jad.expeditions.progress import clamp_tally, require_between_events, require_ongoing
from resolvers.jad.hardship.rests import Rest, begin_rest, rule_against_resting, spend_hit_dice, take_rest
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.movement.mobility import can_stand
from resolvers.jad.operation import operation
from resolvers.jad.travel.party import find_member, find_members, living
from schema.jad.creature import Creature
from schema.jad.expeditions.between_events import (
    ExpeditionMoraleRequest,
    ExpeditionMoraleResult,
    ExpeditionRestRequest,
    ExpeditionRestResult,
    PartyRestGains,
    RestPlan,
)
from schema.jad.terms import Condition, Status
from schema.records import Term
from schema.refusals import Refusal

MORALE_STEP = 2


class MoraleModifier(Term):
    """Why a morale roll has disadvantage or advantage."""

    FAILED_EVENT = auto()
    BYSTANDER = auto()


@operation(
    example={
        "expedition": {**UNDERWAY, "moraleDue": {"involvedIds": ["Bořek"]}},
        "actorId": "Radka",
        "skill": "PERFORMANCE",
        "seed": "drak",
    },
    followed_by=["expedition-event", "expedition-arrive"],
)
def expedition_morale(request: ExpeditionMoraleRequest, context: RuleContext) -> ExpeditionMoraleResult:
    """Closes an event with the roll for morale, which adds 2 to every roll on arrival or takes 2 off."""
    expedition, due = request.expedition, request.expedition.morale_due
    require_ongoing(expedition)
    if due is None:
        raise Refusal("jad.no-morale-due", expedition, "morale_due")
    for traveler in living(expedition.party):
        end_scene(traveler, context)
        _stand_up(traveler, context)
    test = check_by(find_member(expedition.party, request.actor_id, request, "actor_id"), request, "morale")
    if due.failed:
        test.roll_effects.append((RollEffect.DISADVANTAGE, MoraleModifier.FAILED_EVENT))
    if not (request.actor_id in due.involved_ids if request.involved is None else request.involved):
        test.roll_effects.append((RollEffect.ADVANTAGE, MoraleModifier.BYSTANDER))
    outcome = roll_with_choices(test, expedition.dc, context)

    change = MORALE_STEP if outcome.success else -MORALE_STEP
    expedition.morale, expedition.morale_due = clamp_tally(expedition.morale + change), None
    context.step("jad.expedition-morale", change=change, morale=expedition.morale)
    return ExpeditionMoraleResult(**outcome.outcome_fields(), morale_change=change, expedition=expedition)


@operation(
    example={
        "expedition": {**UNDERWAY, "respite": {"shortRest": True}},
        "plans": [{"actorId": "Bořek", "spendHitDice": 1}],
        "seed": "drak",
    },
    followed_by=["expedition-event", "expedition-arrive"],
)
def expedition_rest(request: ExpeditionRestRequest, context: RuleContext) -> ExpeditionRestResult:
    """Rests a whole expedition: briefly once between two events, or fully where it has earned that."""
    expedition = request.expedition
    require_between_events(expedition)
    rest = Rest(request.long_rest, request, request.in_field, request.hospital)
    _note_ignored_fields(request, rest, context)
    counts = begin_rest(rest, expedition.respite, context)
    find_members(expedition.party, [plan.actor_id for plan in request.plans], request, "plans")
    plans: dict[str | None, RestPlan] = {plan.actor_id: plan for plan in request.plans}
    party = living(expedition.party)
    gains = [PartyRestGains(benefited=False, actor_id=traveler.id) for traveler in party]
    for traveler, own_gains in zip(party, gains, strict=True):
        plan = plans.get(traveler.id)
        if rule := rule_against_resting(traveler, rest):
            # One member who cannot rest does not keep the others from it.
            context.step(rule, traveler.id)
        elif counts:
            take_rest(traveler, rest, plan.slots if plan else [], own_gains, context)
            spend_hit_dice(traveler, rest, plan.spend_hit_dice if plan else 0, plan, own_gains, context)
    context.choices.settle()
    for traveler in party:
        _stand_up(traveler, context)
    return ExpeditionRestResult(gains=gains, expedition=expedition)


def _stand_up(traveler: Creature, context: RuleContext) -> None:
    """Gets up a member who can move, and who would otherwise lie prone into the next fight."""
    if traveler.status is Status.CONSCIOUS and can_stand(traveler, speed(traveler)):
        remove_condition(traveler, Condition.PRONE, context)


def _note_ignored_fields(request: ExpeditionRestRequest, rest: Rest, context: RuleContext) -> None:
    if not rest.long:
        note_ignored(request, ["in_field", "hospital"], "jad.ignored-because-short-rest", context)
    if request.hours is None and request.sleep_hours is None and not request.poor_sleep:
        note_ignored(rest.rules, ["tempo"], "jad.ignored-because-no-hours", context, path="rules.")
    if rest.long or not request.rested_today:
        reason = "jad.ignored-because-no-second-short-rest"
        note_ignored(rest.rules, ["one_short_rest_a_day"], reason, context, path="rules.")
    for plan in [] if rest.weakened else request.plans:
        note_ignored(plan, ["slots"], "jad.ignored-because-slots-not-chosen", context, plan.actor_id)
