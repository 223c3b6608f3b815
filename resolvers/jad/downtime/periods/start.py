"""The start of a period of downtime: its scenes, and the autumn before a winter."""

from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks import d20
from resolvers.jad.checks.ignored_options import note_unused_in_check
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.downtime.periods.living_costs import free_lifestyle, living_costs
from resolvers.jad.downtime.stronghold_benefits import validate_stronghold
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import Outcome
from schema.jad.downtime.durations import MAX_SCENES
from schema.jad.downtime.periods.start import (
    AutumnPlan,
    AutumnResult,
    DowntimeCharacter,
    DowntimePeriodRequest,
    DowntimePeriodResult,
    LedgerEntry,
    Livelihood,
    PeriodKind,
    PeriodLength,
)
from schema.jad.downtime.scenes import Downtime
from schema.notation.grammar import parse
from schema.notation.syntax import Expression
from schema.refusals import Refusal

_WORK_PER_HOLDING = 100


@dataclass(frozen=True)
class LengthRow:
    code: PeriodLength | PeriodKind
    scenes: int
    dice: Expression


@dataclass(frozen=True)
class CalendarRow:
    days: int
    scenes: int


LENGTHS = Table(
    "downtime-lengths",
    [
        LengthRow(PeriodLength.SHORT, 2, parse("1k3")),
        LengthRow(PeriodLength.MEDIUM, 3, parse("1k4 + 1")),
        LengthRow(PeriodLength.LONG, 5, parse("1k6 + 2")),
        LengthRow(PeriodKind.WINTER, 4, parse("1k3 + 2")),
    ],
)
# The book stops at a quarter of a year. The last two rows go on as its table of enchanting does.
_CALENDAR = [CalendarRow(days, scenes) for scenes, days in enumerate((7, 30, 90, 180, 360), start=1)]

CALENDAR = Table("downtime-calendar", _CALENDAR)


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
        context.budget.spend(_WORK_PER_HOLDING * (len(character.strongholds) + len(character.apprentices)))
        _begin_period(character, request.kind, scenes, survival.get(character.id, survival.get(None, 0)))
        if request.days:
            ledger += living_costs(character, request.days, free_lifestyle(character, request), context)
    _note_unused_fields(request, bool(ledger), context)
    return DowntimePeriodResult(
        scenes=scenes,
        characters=request.characters,
        autumn=autumn,
        ledger=ledger,
    )


def _scenes(request: DowntimePeriodRequest, context: RuleContext) -> int:
    """Gives the period's scenes, from the first of `scenes`, `length` and `days` that the request has."""
    row = LENGTHS.get(request.length or request.kind)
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


def _note_unused_fields(request: DowntimePeriodRequest, billed: bool, context: RuleContext) -> None:
    if request.scenes:
        note_ignored(request, ["length", "roll_length"], "jad.ignored-because-scenes-given", context)
    if not billed and (request.scenes or request.length or request.kind is PeriodKind.WINTER):
        note_ignored(request, ["days"], "jad.ignored-because-nobody-billed", context)
    livelihoods = (one.livelihood for one in request.characters if not one.free_lifestyle)
    if not (billed and Livelihood.PRESTIGIOUS in livelihoods):
        note_ignored(request, ["local_wealth"], "jad.ignored-because-no-prestigious-work", context)


def _autumn(request: DowntimePeriodRequest, scenes: int, context: RuleContext) -> list[AutumnResult]:
    """Rolls the preparations for a winter."""
    if request.autumn and request.kind is not PeriodKind.WINTER:
        raise Refusal("jad.autumn-without-winter", request, "autumn")
    known = {None, *(character.id for character in request.characters)}
    for plan in request.autumn:
        if plan.actor_id not in known:
            raise Refusal("request.unknown-id", plan, "actor_id", id=plan.actor_id)
    rolls: dict[str | None, PendingRoll] = {}
    for plan in request.autumn:
        if roller := plan.preparation:
            test = d20.check_test(roller, "preparation")
            test.actor = test.actor or plan.actor_id
            note_unused_in_check(roller, test, context, "preparation.")
            rolls[plan.actor_id] = PendingRoll.make(test, context, roller.dc)
    # Someone who prepares several winters tells their rolls apart by whose winter each is for.
    context.choices.settle(
        lambda: [
            option
            for whose, roll in rolls.items()
            for option in roll.options(roll.fails, context, None if whose == roll.test.actor else whose)
        ]
    )
    checks = {whose: roll.judge(context) for whose, roll in rolls.items()}
    return [_autumn_result(plan, checks.get(plan.actor_id), scenes, context) for plan in request.autumn]


def _autumn_result(
    plan: AutumnPlan, check: Outcome | None, scenes: int, context: RuleContext
) -> AutumnResult:
    """Counts the scenes lost to survival. The book says "most" after a failure, so it is a bare majority."""
    survival = scenes // 2 + 1 if check and not check.success else 0
    if plan.survival_scenes is not None:
        survival = plan.survival_scenes
    survival = min(survival, scenes)
    context.step("jad.winter-survival", plan.actor_id, survival=survival, scenes=scenes)
    creature = plan.preparation.creature if plan.preparation else None
    return AutumnResult(actor_id=plan.actor_id, check=check, creature=creature, survival_scenes=survival)


def _begin_period(character: DowntimeCharacter, kind: PeriodKind, scenes: int, survival: int) -> None:
    """Gives a character the new period, and renews what they may use once in each."""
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
