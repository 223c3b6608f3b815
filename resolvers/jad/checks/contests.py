"""Checks against each other, in which a tie changes nothing."""

from resolvers.declarations import operation
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt
from resolvers.jad.creature.inspiration import Decisions, Option
from resolvers.play import Play
from schema.jad.checks.contests import Contestant, ContestRequest, ContestResult, Standing
from schema.jad.checks.rolls import D20Roll, Mode
from schema.jad.choices import RollChoiceKind
from schema.refusals import needed
from schema.scalars import distinct


@operation(
    example={
        "participants": [{"id": "Adelaide", "modifier": 6}, {"id": "priest", "modifier": 2, "passive": True}],
        "seed": "drak",
    }
)
def contest(request: ContestRequest, play: Play) -> ContestResult:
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
        enter(side, test, side.passive, play, only_total=not may_reroll)
        for side, test in zip(sides, tests, strict=True)
    ]

    passive = {id_of(side) for side in sides if side.passive}

    def rank(entry: Attempt) -> tuple[int, bool]:
        """A passive value is a DC, so a roll that equals it comes first."""
        return -entry.score, entry.rolled.total is None or entry.test.actor in passive

    def leader() -> Attempt | None:
        first, second, *_ = sorted(entries, key=rank)
        return first if rank(first) < rank(second) else None

    def options() -> list[Option]:
        ahead = leader()
        return [option for entry in entries for option in entry.options(entry is not ahead, play)]

    decisions = Decisions(request.choices, play)
    decisions.settle(options)
    standings = {entry.test.actor: standing(entry, play) for entry in entries}
    winner = leader()
    play.step("jad.contest-won" if winner else "jad.contest-tied", winner.test.actor if winner else None)
    return ContestResult(
        winner=winner.test.actor if winner else None,
        standings=[standings[entry.test.actor] for entry in sorted(entries, key=rank)],
        choices=decisions.still_open(),
    )


def id_of(side: Contestant) -> str:
    return needed(d20.actor_of(side), side, "id")


def enter(
    side: Contestant, test: d20.Test, passive: bool, play: Play, *, only_total: bool = False
) -> Attempt:
    if side.total is not None:
        play.step("jad.roll-stands", test.actor, total=side.total)
        return Attempt(test, D20Roll(natural=None, bonus=0, total=side.total, mode=Mode.NORMAL))
    return Attempt(test, d20.unrolled(test, play) if passive else d20.roll(test, play, only_total=only_total))


def standing(entry: Attempt, play: Play) -> Standing:
    entry.explain(play)
    return Standing(**vars(entry.rolled), id=entry.test.actor or "", creature=entry.test.creature)
