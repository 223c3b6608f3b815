"""Short and long rests."""

from collections.abc import Sequence
from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.effects import effects_of, end_effects
from resolvers.jad.creature.injuries import injury_rules
from resolvers.jad.creature.recovery import end_rest, end_scene, is_fresh
from resolvers.jad.creature.vitality import (
    is_dead,
    max_hit_points,
    require_alive,
    restore_hit_points,
    store_hit_points,
)
from resolvers.jad.hardship.exhaustion import ease_exhaustion
from resolvers.jad.hardship.hit_dice import HitDiceSpending
from resolvers.jad.hardship.stocks import (
    dice_total,
    regain_hit_dice,
    regain_slots,
    regain_slots_in_field,
    share_of_dice,
)
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind, Until
from schema.jad.hardship.rests import (
    AllowedRests,
    LongRestRequest,
    RestConditions,
    RestGains,
    RestingCreature,
    RestResult,
    RestRules,
    RestTempo,
    ShortRestRequest,
)
from schema.jad.terms import Status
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


@dataclass(frozen=True)
class Rest:
    """One rest, of a creature or of a party, with the optional rules and the place that bear on it."""

    long: bool
    conditions: RestConditions
    in_field: bool = False
    hospital: bool = False

    @property
    def rules(self) -> RestRules:
        return self.conditions.rules

    @property
    def hours_needed(self) -> int:
        if self.long:
            return LONG_REST_HOURS[self.rules.tempo]
        return SHORT_REST_HOURS if self.rules.tempo is RestTempo.NIGHT else LONG_REST_HOURS[RestTempo.NIGHT]

    @property
    def weakened(self) -> bool:
        """Tells whether the rule of a weaker long rest in the field applies."""
        return self.long and self.in_field and self.rules.weaker_in_field


@operation(
    example={"creature": _FIGHTER, "spendHitDice": 2, "seed": "drak"}, followed_by=["check", "long-rest"]
)
def short_rest(request: ShortRestRequest, context: RuleContext) -> RestResult:
    """Takes a short rest: spends hit dice, at once or one by one, and brings back pact slots."""
    rest = Rest(long=False, conditions=request)
    _require_able_to_rest(request.creature, rest)
    if request.nothing_happened:
        raise Refusal("jad.short-rests-in-a-row", request, "nothing_happened")
    return _rest_alone(request, rest, [], context)


@operation(example={"creature": {**_FIGHTER, "exhaustion": 2}}, followed_by=["check"])
def long_rest(request: LongRestRequest, context: RuleContext) -> RestResult:
    """Takes a long rest: hit points, hit dice, spell slots, a level of exhaustion, and injuries."""
    rest = Rest(long=True, conditions=request, in_field=request.in_field, hospital=request.hospital)
    _require_able_to_rest(request.creature, rest)
    if not rest.weakened:
        note_ignored(request, ["slots"], "jad.ignored-because-slots-not-chosen", context)
    return _rest_alone(request, rest, request.slots, context)


def _rest_alone(
    resting: RestingCreature, rest: Rest, slots: Sequence[int], context: RuleContext
) -> RestResult:
    """Takes one creature through a rest, from its start to its last hit die."""
    result = RestResult(benefited=False, creature=resting.creature, respite=resting.respite)
    if begin_rest(rest, resting.respite, context, resting.creature.id):
        take_rest(resting.creature, rest, slots, result, context)
        spend_hit_dice(resting.creature, rest, resting.spend_hit_dice, resting, result, context)
        context.choices.settle()
    return result


def _require_able_to_rest(creature: Creature, rest: Rest) -> None:
    require_alive(creature)
    if rule := rule_against_resting(creature, rest):
        raise Refusal(rule, creature, "hit_points" if rest.long else "status")


def rule_against_resting(creature: Creature, rest: Rest) -> str | None:
    """Names the rule that keeps a living creature from this rest, if one does."""
    if rest.long and (creature.status is not Status.CONSCIOUS or creature.hit_points == 0):
        return "jad.long-rest-needs-a-point"
    return "jad.dying-cannot-rest" if creature.status is Status.DYING else None


def begin_rest(
    rest: Rest, allowed: AllowedRests | None, context: RuleContext, actor: str | None = None
) -> bool:
    """Refuses a forbidden rest, and tells whether it goes well enough to count. If so, it is used up."""
    _require_permitted(rest, allowed)
    _note_ignored_fields(rest, context)
    conditions, needs = rest.conditions, rest.hours_needed
    hours = needs if conditions.hours is None else conditions.hours
    sleep = hours if conditions.sleep_hours is None else conditions.sleep_hours
    if conditions.interrupted:
        context.step("jad.rest-interrupted", actor)
    elif hours < needs:
        context.step("jad.rest-too-short", actor, hours=needs)
    elif needs > SHORT_REST_HOURS and (conditions.poor_sleep or sleep < HOURS_OF_SLEEP):
        context.step("jad.rest-without-sleep", actor, hours=HOURS_OF_SLEEP)
    else:
        if allowed and rest.long:
            allowed.long_rest = False
        elif allowed:
            allowed.short_rest = False
        return True
    return False


def _require_permitted(rest: Rest, allowed: AllowedRests | None) -> None:
    """Refuses a rest that the optional rules or the journey do not allow."""
    if rest.conditions.rested_today and (rest.long or rest.rules.one_short_rest_a_day):
        rule = "jad.one-long-rest-a-day" if rest.long else "jad.one-short-rest-a-day"
        raise Refusal(rule, rest.conditions, "rested_today")
    if rest.long and rest.in_field and rest.rules.needs_comfort:
        raise Refusal("jad.long-rest-needs-comfort", rest.conditions, "in_field")
    if allowed and rest.long and not allowed.long_rest:
        raise Refusal("jad.long-rest-not-earned", allowed, "long_rest")
    if allowed and not rest.long and not allowed.short_rest:
        raise Refusal("jad.short-rest-not-open", allowed, "short_rest")


def _note_ignored_fields(rest: Rest, context: RuleContext) -> None:
    if rest.hours_needed == SHORT_REST_HOURS:
        note_ignored(rest.conditions, ["sleep_hours", "poor_sleep"], "jad.ignored-because-no-sleep", context)
    # A rest that the optional rules forbid has been refused.
    unused = ["rested_today", "in_field"] if rest.long and not rest.weakened else ["rested_today"]
    note_ignored(rest.conditions, unused, "jad.ignored-because-no-optional-rule", context)


def take_rest(
    creature: Creature, rest: Rest, slots: Sequence[int], gains: RestGains, context: RuleContext
) -> None:
    """Gives a creature all of a rest but the spending of hit dice, and writes that into `gains`."""
    if not rest.long:
        _take_short_rest(creature, rest, gains, context)
        return
    context.step("jad.long-rest", creature.id)
    if creature.temporary_hit_points:
        creature.temporary_hit_points = 0
        context.step("jad.temporary-points-fade", creature.id)
    gains.injuries_healed = end_scene(creature, context)
    if is_dead(creature):  # of the exhaustion that a lingering injury has brought
        return
    if effects_of(creature, EffectKind.FRUITLESS_REST):
        context.step("jad.rest-fruitless", creature.id)
        over = (Until.SHORT_REST, Until.LONG_REST)
        end_effects(creature, lambda one: one.kind is EffectKind.FRUITLESS_REST or one.until in over, context)
    else:
        _take_long_rest(creature, rest, slots, gains, context)


def _take_short_rest(creature: Creature, rest: Rest, gains: RestGains, context: RuleContext) -> None:
    context.step("jad.short-rest", creature.id)
    gains.slots_regained = regain_slots(creature, context, only_pact=True)
    gains.injuries_healed = end_scene(creature, context)
    gains.injuries_healed += end_rest(creature, long=False, began_fresh=False, context=context)
    gains.benefited = not is_dead(creature)
    gains.hit_dice_regained = regain_hit_dice(creature, rest.conditions.source_of_life, context)


def _take_long_rest(
    creature: Creature, rest: Rest, slots: Sequence[int], gains: RestGains, context: RuleContext
) -> None:
    # An injury that this rest heals has still spoiled it.
    in_pain = any(row.spoils_long_rest for row in injury_rules(creature))
    store_hit_points(creature)
    gains.benefited = True
    gains.injuries_healed += end_rest(creature, long=True, began_fresh=is_fresh(creature), context=context)
    gains.exhaustion_removed = ease_exhaustion(creature, context)
    if in_pain or rest.weakened or rest.rules.only_hit_dice:
        context.step("jad.rest-without-points", creature.id)
    elif creature.max_hit_points is not None or creature.hit_points is not None:
        gains.hit_points_regained = restore_hit_points(creature, max_hit_points(creature), context)
    divisor = 4 if in_pain else 1 if rest.rules.only_hit_dice or rest.hospital else 2
    gains.hit_dice_regained = regain_hit_dice(creature, share_of_dice(creature, divisor), context)
    gains.slots_regained = regain_slots(creature, context, only_pact=rest.weakened)
    if rest.weakened:
        gains.slots_regained += regain_slots_in_field(creature, slots, context)


def spend_hit_dice(
    creature: Creature, rest: Rest, count: int, record: object, gains: RestGains, context: RuleContext
) -> None:
    """Ends a rest with the hit dice that the record announced, and offers more. The caller settles."""
    if not gains.benefited:
        return
    halved = rest.rules.half_hit_dice or any(row.halves_short_rest_dice for row in injury_rules(creature))
    limit = share_of_dice(creature, 2) if halved and not rest.long else dice_total(creature)
    spending = HitDiceSpending(creature, gains, limit, bonus=rest.conditions.source_of_life)
    spending.spend(count, record, context)
    context.choices.offer(lambda: spending.options(context))
