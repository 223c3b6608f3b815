"""Checks against each other, in which a tie changes nothing."""

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.ignored_options import CHECK_OPTIONS, note_unused_in_check
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.checks.contests import Contestant, ContestRequest, ContestResult, Standing
from schema.jad.checks.rolls import D20Roll, Mode
from schema.jad.choices import RollChoiceKind
from schema.refusals import needed

CONTESTANT_OPTIONS = (*CHECK_OPTIONS, "passive")


@operation(
    example={
        "participants": [{"id": "Adelaide", "modifier": 6}, {"id": "priest", "modifier": 2, "passive": True}],
        "seed": "drak",
    }
)
def contest(request: ContestRequest, context: RuleContext) -> ContestResult:
    """Compares the checks of two or more sides, each rolled or passive. A tie has no winner.

    A passive value is a DC, which an equal roll meets.
    """
    sides = request.participants
    distinct(map(id_of, sides), request, "participants")
    tests = [d20.check_test(side, "contest") for side in sides]
    if len(tests) == 2:
        tests[0].opponent, tests[1].opponent = tests[1].creature, tests[0].creature
    may_reroll = any(choice.kind is RollChoiceKind.REROLL for choice in request.choices)
    entries = [
        contest_entry(side, test, side.passive, context, only_total=not may_reroll)
        for side, test in zip(sides, tests, strict=True)
    ]

    passive = {id_of(side) for side in sides if side.passive}

    def rank(entry: PendingRoll) -> tuple[int, bool]:
        """A passive value is a DC, so a roll that equals it comes first."""
        return -entry.score, entry.rolled.total is None or entry.test.actor in passive

    def leader() -> PendingRoll | None:
        first, second, *_ = sorted(entries, key=rank)
        return first if rank(first) < rank(second) else None

    def options() -> list[Option]:
        ahead = leader()
        return [option for entry in entries for option in entry.options(entry is not ahead, context)]

    context.choices.settle(options)
    standings = {entry.test.actor: standing(entry, context) for entry in entries}
    winner = leader()
    context.step("jad.contest-won" if winner else "jad.contest-tied", winner.test.actor if winner else None)
    return ContestResult(
        winner=winner.test.actor if winner else None,
        standings=[standings[entry.test.actor] for entry in sorted(entries, key=rank)],
    )


def id_of(side: Contestant) -> str:
    return needed(d20.actor_of(side), side, "id")


def contest_entry(
    side: Contestant, test: d20.D20Test, passive: bool, context: RuleContext, *, only_total: bool = False
) -> PendingRoll:
    """One side's result: the total that it brings, its passive value, or a roll."""
    if side.total is not None:
        note_ignored(side, CONTESTANT_OPTIONS, "jad.ignored-because-total-is-given", context, test.actor)
        context.step("jad.roll-stands", test.actor, total=side.total)
        return PendingRoll(test, D20Roll(natural=None, bonus=0, total=side.total, mode=Mode.NORMAL))
    note_unused_in_check(side, test, context)
    if passive:
        note_ignored(side, ["proficiency_die"], "jad.ignored-because-passive", context, test.actor)
    return PendingRoll(
        test, d20.unrolled(test, context) if passive else d20.roll(test, context, only_total=only_total)
    )


def standing(entry: PendingRoll, context: RuleContext) -> Standing:
    """Explains one side's final roll, and returns it for the result."""
    entry.explain(context)
    return Standing(**entry.rolled.roll_fields(), id=entry.test.actor or "", creature=entry.test.creature)
