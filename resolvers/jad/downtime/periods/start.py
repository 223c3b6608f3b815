"""A period of downtime: its scenes, the autumn before a winter, and living costs."""

from collections.abc import Iterator
from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll, settle_rolls
from resolvers.jad.downtime.apprentices.growth import expected_lifestyle
from resolvers.jad.downtime.money import GOLD, daily_copper, shift_lifestyle
from resolvers.jad.downtime.stronghold_benefits import validate_stronghold
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import Outcome
from schema.jad.downtime.durations import MAX_SCENES
from schema.jad.downtime.money import Coin, Lifestyle
from schema.jad.downtime.periods.start import (
    AutumnPlan,
    AutumnResult,
    DowntimeCharacter,
    DowntimePeriodRequest,
    DowntimePeriodResult,
    LedgerEntry,
    Livelihood,
    LivingExpense,
    PeriodKind,
    PeriodLength,
)
from schema.jad.downtime.scenes import Downtime
from schema.notation.grammar import parse
from schema.notation.syntax import Expression
from schema.refusals import Refusal, needed


@dataclass(frozen=True)
class LengthRow:
    code: PeriodLength | PeriodKind
    scenes: int
    dice: Expression


@dataclass(frozen=True)
class CalendarRow:
    days: int
    scenes: int


@dataclass(frozen=True)
class LivelihoodRow:
    code: Livelihood
    lifestyle: Lifestyle


_LENGTHS = {
    row.code: row
    for row in (
        LengthRow(PeriodLength.SHORT, 2, parse("1k3")),
        LengthRow(PeriodLength.MEDIUM, 3, parse("1k4 + 1")),
        LengthRow(PeriodLength.LONG, 5, parse("1k6 + 2")),
        LengthRow(PeriodKind.WINTER, 4, parse("1k3 + 2")),
    )
}
# The book stops at a quarter of a year. The last two rows go on as its table of enchanting does.
_CALENDAR = [CalendarRow(days, scenes) for scenes, days in enumerate((7, 30, 90, 180, 360), start=1)]
_EARNED = {
    Livelihood.WORK: Lifestyle.MODEST,
    Livelihood.ORGANIZATION: Lifestyle.COMFORTABLE,
    Livelihood.ART: Lifestyle.WEALTHY,
}

LENGTHS = Table("downtime-lengths", _LENGTHS.values())
CALENDAR = Table("downtime-calendar", _CALENDAR)
LIVELIHOODS = Table("livelihoods", [LivelihoodRow(*row) for row in _EARNED.items()])


@operation(
    example={
        "length": "MEDIUM",
        "rollLength": True,
        "days": 90,
        "characters": [{"id": "Jitka", "lifestyle": "COMFORTABLE", "freeLifestyle": "MODEST"}],
        "seed": "drak",
    },
    followed_by=["downtime-period"],
)
def downtime_period(request: DowntimePeriodRequest, context: RuleContext) -> DowntimePeriodResult:
    """Begins a period of downtime: deals out its scenes, refreshes what is used once in each, and bills."""
    scenes = _scenes(request, context)
    context.step("jad.period-scenes", kind=request.kind, scenes=scenes)
    autumn = _autumn(request, scenes, context)
    survival = {plan.actor_id: plan.survival_scenes for plan in autumn}
    ledger: list[LedgerEntry] = []
    for character in request.characters:
        _refresh(character, request.kind, scenes, survival.get(character.id, survival.get(None, 0)))
        ledger += _living_costs(character, request, context)
    return DowntimePeriodResult(
        scenes=scenes,
        characters=request.characters,
        autumn=autumn,
        ledger=ledger,
    )


def _scenes(request: DowntimePeriodRequest, context: RuleContext) -> int:
    row = _LENGTHS.get(request.length or request.kind)
    if request.roll_length and not (row or request.scenes):
        raise Refusal("jad.period-nothing-to-roll", request, "roll_length")
    if dice := request.scenes:
        if dice.lowest < 0 or dice.highest > MAX_SCENES:
            raise Refusal("jad.period-out-of-range", request, "scenes", limit=MAX_SCENES)
        return context.roll(dice, "scenes")
    if row:
        return context.roll(row.dice, "scenes") if request.roll_length else row.scenes
    by_calendar = max((row.scenes for row in _CALENDAR if (request.days or 0) >= row.days), default=0)
    if request.kind is PeriodKind.ONGOING_EVENTS:
        # However few its days, a turn of the story brings a scene.
        return max(by_calendar, 1)
    if request.days is None:
        raise Refusal("jad.period-needs-length", request, "scenes")
    return by_calendar


def _autumn(request: DowntimePeriodRequest, scenes: int, context: RuleContext) -> list[AutumnResult]:
    if request.autumn and request.kind is not PeriodKind.WINTER:
        raise Refusal("jad.autumn-without-winter", request, "autumn")
    known = {None, *(character.id for character in request.characters)}
    for plan in request.autumn:
        if plan.actor_id not in known:
            raise Refusal("request.unknown-id", plan, "actor_id", id=plan.actor_id)
    attempts = []
    for plan in request.autumn:
        if roller := plan.preparation:
            test = d20.check_test(roller, "preparation")
            test.actor = test.actor or plan.actor_id
            attempts.append(PendingRoll.make(test, context, roller.dc))
    checks = iter(settle_rolls(attempts, context))
    return [
        _prepared(plan, next(checks) if plan.preparation else None, scenes, context)
        for plan in request.autumn
    ]


def _prepared(plan: AutumnPlan, check: Outcome | None, scenes: int, context: RuleContext) -> AutumnResult:
    """The book says only that most of the winter is free or lost, so this takes the least that it allows."""
    survival = scenes // 2 + 1 if check and not check.success else 0
    if plan.survival_scenes is not None:
        survival = plan.survival_scenes
    survival = min(survival, scenes)
    context.step("jad.winter-survival", plan.actor_id, survival=survival, scenes=scenes)
    creature = plan.preparation.creature if plan.preparation else None
    return AutumnResult(actor_id=plan.actor_id, check=check, creature=creature, survival_scenes=survival)


def _refresh(character: DowntimeCharacter, kind: PeriodKind, scenes: int, survival: int) -> None:
    last = character.downtime or Downtime(scenes=0)
    followers = last.followers if character.followers is None else character.followers
    character.downtime = Downtime(
        scenes=scenes,
        winter=kind is PeriodKind.WINTER,
        survival_scenes=survival,
        followers=followers,
        troubles=last.troubles,
    )
    for network in character.networks:
        network.action_used = False
    for stronghold in character.strongholds:
        validate_stronghold(stronghold)
        for seat in stronghold.seats:
            seat.advantages_used = seat.scenes_this_period = 0
    for apprentice in character.apprentices:
        apprentice.scene_used, apprentice.scene_forfeited = apprentice.scene_forfeited, False


def _living_costs(
    character: DowntimeCharacter, request: DowntimePeriodRequest, context: RuleContext
) -> Iterator[LedgerEntry]:
    if not (days := request.days):
        return

    def payment(copper: int, reason: LivingExpense, style: Lifestyle, kept: str | None) -> LedgerEntry:
        gold = copper * days / GOLD
        context.step("jad.living-cost", character.id, reason=reason, lifestyle=style, days=days, gold=gold)
        return LedgerEntry(
            actor_id=character.id,
            amount=0 - gold,
            currency=Coin.GOLD,
            reason=reason,
            lifestyle=style,
            counterpart_id=kept,
        )

    if own := character.lifestyle:
        copper = daily_copper(own, character.daily_gold)
        if free := _free_lifestyle(character, request):
            context.step("jad.free-lifestyle", character.id, lifestyle=free)
            copper = max(copper - daily_copper(free), 0)
        yield payment(copper, LivingExpense.LIFESTYLE, own, None)
    for apprentice in character.apprentices:
        if keep := apprentice.lifestyle or (own and expected_lifestyle(apprentice, own)):
            yield payment(daily_copper(keep), LivingExpense.APPRENTICE, keep, apprentice.creature.id)


def _free_lifestyle(character: DowntimeCharacter, request: DowntimePeriodRequest) -> Lifestyle | None:
    if character.free_lifestyle or not character.livelihood:
        return character.free_lifestyle
    if character.livelihood is Livelihood.PRESTIGIOUS:
        richest = needed(request.local_wealth, request, "local_wealth")
        return shift_lifestyle(richest.lifestyle, 0 if richest.shared else -1)
    return _EARNED[character.livelihood]
