"""Training, searching and recovery counted in days, as in 5E."""

from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import roll_with_choices
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.downtime.stronghold_benefits import seats_with
from resolvers.jad.ignored_fields import ROLL_OPTIONS, note_ignored
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import Outcome
from schema.jad.downtime.days import DayActivity, DowntimeDaysRequest, DowntimeDaysResult
from schema.jad.downtime.stronghold_benefits import SeatBenefit
from schema.jad.terms import Ability
from schema.refusals import Refusal, needed

RECOVERY_DC = 15
ADVANTAGE_HOURS = 24
_HEALING_PLACES = (SeatBenefit.HOSPITAL, SeatBenefit.SANCTUARY, SeatBenefit.SOURCE_OF_LIFE)


@dataclass(frozen=True)
class DaysRow:
    code: DayActivity
    days: int | None
    daily_gold: int


DAYS = Table(
    "downtime-days",
    [
        DaysRow(DayActivity.TRAINING, 250, 1),
        DaysRow(DayActivity.SEARCH, None, 1),
        DaysRow(DayActivity.RECOVERY, 3, 0),
    ],
)


@operation(example={"activity": "TRAINING", "days": 90, "daysDone": 100})
def downtime_days(request: DowntimeDaysRequest, context: RuleContext) -> DowntimeDaysResult:
    """Counts days and gold for training, a search or a recovery: 5E's way, in place of scenes."""
    row = DAYS[request.activity]
    left = needed(request.days_needed or row.days, request, "days_needed") - request.days_done
    if left <= 0:
        raise Refusal("jad.project-already-complete", request, "days_done")
    spent = left if request.days is None else min(request.days, left)
    left, cost = left - spent, spent * row.daily_gold
    actor, save = request.creature.id if request.creature else None, None
    paid = context.text("jad.and-costs", gold=cost) if cost else ""
    context.step("jad.days-spent", actor, activity=row.code, spent=spent, paid=paid)
    context.step("jad.days-left" if left else "jad.project-complete", actor, activity=row.code, left=left)
    if row.code is DayActivity.RECOVERY and not left:
        save = _recover(request, context)
    else:
        note_ignored(
            request, (*ROLL_OPTIONS, "stronghold"), "jad.ignored-because-no-recovery-save", context, actor
        )
    return DowntimeDaysResult(
        days_spent=spent,
        days_done=request.days_done + spent,
        days_left=left,
        complete=not left,
        cost=cost,
        save=save,
        advantage_hours=ADVANTAGE_HOURS if save and save.success else 0,
        creature=request.creature,
    )


def _recover(request: DowntimeDaysRequest, context: RuleContext) -> Outcome:
    """Rolls the Constitution save that ends a recovery."""
    test = d20.save_test(request.creature, Ability.CONSTITUTION, "recovery", request)
    test.roll_effects += [
        (RollEffect.ADVANTAGE, place) for place in _HEALING_PLACES if seats_with(request.stronghold, place)
    ]
    save = roll_with_choices(test, RECOVERY_DC, context)
    if save.success:
        context.step("jad.days-recovered", test.actor, hours=ADVANTAGE_HOURS)
    return save
