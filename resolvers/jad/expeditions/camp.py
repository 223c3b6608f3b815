"""What a party does between two events: closes the last with a morale roll, and rests."""

from enum import auto

from resolvers.engine.context import RuleContext
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.checks.pending_rolls import roll_with_choices
from resolvers.jad.creature.effects import remove_condition
from resolvers.jad.creature.recovery import end_scene
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.vitality import speed
from resolvers.jad.expeditions.course import require_between_events, require_ongoing, tallied
from resolvers.jad.expeditions.examples import UNDERWAY
from resolvers.jad.hardship.hit_dice import Spending
from resolvers.jad.hardship.reserves import dice_total
from resolvers.jad.hardship.rests import (
    is_down,
    require_comfort,
    require_open,
    rest_briefly,
    rest_fully,
    short_rest_limit,
    use_up,
)
from resolvers.jad.operation import operation
from resolvers.jad.travel.party import living, member, members
from schema.jad.creature import Creature
from schema.jad.expeditions.journey import (
    ExpeditionMoraleRequest,
    ExpeditionMoraleResult,
    ExpeditionRestRequest,
    ExpeditionRestResult,
    PartyRestGains,
    RestPlan,
)
from schema.jad.hardship.rests import RestGains
from schema.jad.terms import Condition, Status
from schema.records import Term
from schema.refusals import Refusal

MORALE_STEP = 2


class MoraleSway(Term):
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
        _get_up(traveler, context)
    test = check_by(member(expedition.party, request.actor_id, request, "actor_id"), request, "morale")
    if due.failed:
        test.roll_effects.append((RollEffect.DISADVANTAGE, MoraleSway.FAILED_EVENT))
    if not (request.actor_id in due.involved_ids if request.involved is None else request.involved):
        test.roll_effects.append((RollEffect.ADVANTAGE, MoraleSway.BYSTANDER))
    outcome = roll_with_choices(test, expedition.dc, context)

    change = MORALE_STEP if outcome.success else -MORALE_STEP
    expedition.morale, expedition.morale_due = tallied(expedition.morale + change), None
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
    require_open(expedition.respite, request.long_rest)
    if request.long_rest:
        require_comfort(request, request.rules, request.in_field)
    members(expedition.party, [plan.actor_id for plan in request.plans], request, "plans")
    plans: dict[str | None, RestPlan] = {plan.actor_id: plan for plan in request.plans}
    use_up(expedition.respite, request.long_rest)

    rested, spendings = [], {}
    for traveler in living(expedition.party):
        plan = plans.get(traveler.id)
        gains = _rest(traveler, plan, request, context)
        rested.append((traveler, gains))
        if gains.benefited:
            limit = dice_total(traveler) if request.long_rest else short_rest_limit(traveler, request.rules)
            spendings[traveler.id] = Spending(traveler, gains, limit)
            spendings[traveler.id].spend(plan.spend_hit_dice if plan else 0, plan, context)
    context.choices.settle(
        lambda: [one for spending in spendings.values() for one in spending.options(context)]
    )
    for traveler, _ in rested:
        _get_up(traveler, context)
    return ExpeditionRestResult(
        gains=[PartyRestGains(**vars(gains), actor_id=traveler.id) for traveler, gains in rested],
        expedition=expedition,
    )


def _get_up(traveler: Creature, context: RuleContext) -> None:
    """Whoever came to would otherwise lie prone all the way, and into the next fight."""
    if Condition.PRONE in traveler.conditions and traveler.status is Status.CONSCIOUS and speed(traveler):
        remove_condition(traveler, Condition.PRONE, context)


def _rest(
    traveler: Creature, plan: RestPlan | None, request: ExpeditionRestRequest, context: RuleContext
) -> RestGains:
    """One member who cannot rest does not keep the others from it."""
    if request.long_rest and is_down(traveler):
        context.step("jad.long-rest-needs-a-point", traveler.id)
    elif traveler.status is Status.DYING:
        context.step("jad.dying-cannot-rest", traveler.id)
    elif request.long_rest:
        return rest_fully(traveler, request.rules, context, request.in_field, plan.slots if plan else ())
    else:
        return rest_briefly(traveler, context)
    return RestGains(benefited=False)
