"""Short and long rests."""

from collections.abc import Sequence

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.effects import end_effects
from resolvers.jad.creature.injuries import injury_rules
from resolvers.jad.creature.recovery import end_rest, is_fresh
from resolvers.jad.creature.vitality import hit_points, max_hit_points, require_alive, restore_hit_points
from resolvers.jad.hardship.deprivation import ease_exhaustion
from resolvers.jad.hardship.hit_dice import Spending
from resolvers.jad.hardship.reserves import (
    dice_total,
    regain_hit_dice,
    regain_slots,
    regain_slots_in_field,
    share_of_dice,
)
from resolvers.jad.operation import operation
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind, Until
from schema.jad.hardship.rests import (
    LongRestRequest,
    RestGains,
    RestRequest,
    RestResult,
    RestRules,
    RestTempo,
    ShortRestRequest,
)
from schema.jad.terms import Status
from schema.jad.travel.party import Respite
from schema.refusals import Refusal

SHORT_REST_HOURS = 1
LONG_REST_HOURS = {RestTempo.NIGHT: 8, RestTempo.DAY: 24, RestTempo.WEEK: 7 * 24}
HOURS_OF_SLEEP = 6

_FIGHTER = {
    "id": "Bořek",
    "abilities": {"constitution": 14},
    "hitPoints": 9,
    "maxHitPoints": 36,
    "hitDice": [{"sides": 10, "total": 4, "spent": 1}],
}


@operation(
    example={"creature": _FIGHTER, "spendHitDice": 2, "seed": "drak"}, followed_by=["check", "long-rest"]
)
def short_rest(request: ShortRestRequest, context: RuleContext) -> RestResult:
    """Takes a short rest: spends hit dice, at once or one by one, and brings back pact slots."""
    creature, rules = request.creature, request.rules
    require_alive(creature)
    if creature.status is Status.DYING:
        raise Refusal("jad.dying-cannot-rest", creature, "status")
    if request.nothing_happened:
        raise Refusal("jad.short-rests-in-a-row", request, "nothing_happened")
    if request.rested_today and rules.one_short_rest_a_day:
        raise Refusal("jad.one-short-rest-a-day", request, "rested_today")
    require_open(request.respite, long=False)

    gains = RestGains(benefited=False)
    overnight = rules.tempo is not RestTempo.NIGHT
    if _takes_hold(request, LONG_REST_HOURS[RestTempo.NIGHT] if overnight else SHORT_REST_HOURS, context):
        use_up(request.respite, long=False)
        gains = rest_briefly(creature, context)
        gains.hit_dice_regained = regain_hit_dice(creature, request.source_of_life, context)
        spending = Spending(creature, gains, short_rest_limit(creature, rules), request.source_of_life)
        spending.spend(request.spend_hit_dice, request, context)
        context.choices.settle(lambda: spending.options(context))
    return RestResult(**vars(gains), creature=creature, respite=request.respite)


@operation(example={"creature": {**_FIGHTER, "exhaustion": 2}}, followed_by=["check"])
def long_rest(request: LongRestRequest, context: RuleContext) -> RestResult:
    """Takes a long rest: hit points, hit dice, spell slots, a level of exhaustion, and injuries."""
    creature, rules = request.creature, request.rules
    require_alive(creature)
    if is_down(creature):
        raise Refusal("jad.long-rest-needs-a-point", creature, "hit_points")
    if request.rested_today:
        raise Refusal("jad.one-long-rest-a-day", request, "rested_today")
    require_comfort(request, rules, request.in_field)
    require_open(request.respite, long=True)

    gains = RestGains(benefited=False)
    if _takes_hold(request, LONG_REST_HOURS[rules.tempo], context):
        use_up(request.respite, long=True)
        gains = rest_fully(creature, rules, context, request.in_field, request.slots, request.hospital)
    if gains.benefited:
        spending = Spending(creature, gains, dice_total(creature))
        spending.spend(request.spend_hit_dice, request, context)
        context.choices.settle(lambda: spending.options(context))
    return RestResult(**vars(gains), creature=creature, respite=request.respite)


def is_down(creature: Creature) -> bool:
    return creature.status is not Status.CONSCIOUS or creature.hit_points == 0


def require_comfort(request: object, rules: RestRules, in_field: bool) -> None:
    if in_field and rules.needs_comfort:
        raise Refusal("jad.long-rest-needs-comfort", request, "in_field")


def require_open(respite: Respite | None, long: bool) -> None:
    if respite and long and not respite.long_rest:
        raise Refusal("jad.long-rest-not-earned", respite, "long_rest")
    if respite and not long and not respite.short_rest:
        raise Refusal("jad.short-rest-not-open", respite, "short_rest")


def use_up(respite: Respite | None, long: bool) -> None:
    if respite and long:
        respite.long_rest = False
    elif respite:
        respite.short_rest = False


def _takes_hold(request: RestRequest, hours_needed: int, context: RuleContext) -> bool:
    actor, hours = request.creature.id, hours_needed if request.hours is None else request.hours
    sleep = hours if request.sleep_hours is None else request.sleep_hours
    if request.interrupted:
        context.step("jad.rest-interrupted", actor)
    elif hours < hours_needed:
        context.step("jad.rest-too-short", actor, hours=hours_needed)
    elif hours_needed > SHORT_REST_HOURS and (request.poor_sleep or sleep < HOURS_OF_SLEEP):
        context.step("jad.rest-without-sleep", actor, hours=HOURS_OF_SLEEP)
    else:
        return True
    return False


def rest_briefly(creature: Creature, context: RuleContext) -> RestGains:
    """All of a short rest but its hit dice."""
    context.step("jad.short-rest", creature.id)
    return RestGains(
        benefited=True,
        slots_regained=regain_slots(creature, context, only_pact=True),
        injuries_healed=end_rest(creature, long=False, began_fresh=False, context=context),
    )


def short_rest_limit(creature: Creature, rules: RestRules) -> int:
    halved = rules.half_hit_dice or any(row.halves_short_rest_dice for row in injury_rules(creature))
    return share_of_dice(creature, 2) if halved else dice_total(creature)


def rest_fully(
    creature: Creature,
    rules: RestRules,
    context: RuleContext,
    in_field: bool = False,
    slots: Sequence[int] = (),
    hospital: bool = False,
) -> RestGains:
    """All of a long rest but the spending of hit dice."""
    context.step("jad.long-rest", creature.id)
    if creature.temporary_hit_points:
        creature.temporary_hit_points = 0
        context.step("jad.temporary-points-fade", creature.id)
    if any(effect.kind is EffectKind.FRUITLESS_REST for effect in creature.effects):
        context.step("jad.rest-fruitless", creature.id)
        over = (Until.SCENE_END, Until.SHORT_REST, Until.LONG_REST)
        end_effects(creature, lambda one: one.kind is EffectKind.FRUITLESS_REST or one.until in over, context)
        return RestGains(benefited=False)

    # An injury that this rest heals has still spoiled it.
    in_pain = any(row.spoils_long_rest for row in injury_rules(creature))
    weaker = in_field and rules.weaker_in_field
    if creature.max_hit_points is not None:
        creature.hit_points = hit_points(creature)
    gains = RestGains(benefited=True, injuries_healed=end_rest(creature, True, is_fresh(creature), context))
    gains.exhaustion_removed = ease_exhaustion(creature, context)
    if in_pain or weaker or rules.only_hit_dice:
        context.step("jad.rest-without-points", creature.id)
    elif creature.max_hit_points is not None or creature.hit_points is not None:
        gains.hit_points_regained = restore_hit_points(creature, max_hit_points(creature), context)
    divisor = 4 if in_pain else 1 if rules.only_hit_dice or hospital else 2
    gains.hit_dice_regained = regain_hit_dice(creature, share_of_dice(creature, divisor), context)
    gains.slots_regained = regain_slots(creature, context, only_pact=weaker)
    if weaker:
        gains.slots_regained += regain_slots_in_field(creature, slots, context)
    return gains
