"""A single check."""

from dataclasses import dataclass

from resolvers.declarations import Table, operation
from resolvers.jad.checks import d20
from resolvers.play import Play
from schema.jad.checks.checks import CheckRequest, CheckResult, Difficulty
from schema.jad.terms import Proficiency
from schema.refusals import Refusal, needed

DCS = dict(zip(Difficulty, (5, 10, 15, 20, 25, 30), strict=True))


@dataclass(frozen=True)
class DifficultyRow:
    code: Difficulty
    dc: int


DIFFICULTIES = Table("difficulties", [DifficultyRow(*row) for row in DCS.items()])


@operation(example={"modifier": 5, "dc": 15, "advantage": True, "seed": "drak"})
def check(request: CheckRequest, play: Play) -> CheckResult:
    """Rolls a check on an ability, a skill or a tool against a DC, with four degrees of success."""
    dc = _dc(request)
    test = d20.check_test(request)
    if request.needs_proficiency:
        needed(request.creature, request, "creature")
        if test.proficiency not in (Proficiency.PROFICIENT, Proficiency.EXPERT):
            raise Refusal("jad.needs-proficiency", request, "needs_proficiency")
    if dc is not None:
        return CheckResult(**vars(d20.against(test, dc, play)))
    rolled = d20.roll(test, play)
    if rolled.total is not None:
        play.step("jad.total", test.actor, natural=rolled.natural, bonus=rolled.bonus, total=rolled.total)
    return CheckResult(**vars(rolled), dc=None, success=None, degree=None)


def _dc(request: CheckRequest) -> int | None:
    if request.difficulty is None:
        return request.dc
    if request.dc not in (None, DCS[request.difficulty]):
        raise Refusal("jad.two-dcs", request, "dc", difficulty=request.difficulty, dc=DCS[request.difficulty])
    return DCS[request.difficulty]
