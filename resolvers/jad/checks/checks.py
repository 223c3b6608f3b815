"""A check by one creature or by a group, rolled or passive."""

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks import d20
from resolvers.jad.checks.ignored_options import note_unused_in_check
from resolvers.jad.checks.pending_rolls import PendingRoll, group_degree, roll_with_choices, settle_rolls
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.checks.checks import (
    CheckRequest,
    CheckResult,
    Difficulty,
    GroupCheckRequest,
    GroupCheckResult,
    MemberOutcome,
    PassiveCheckRequest,
    PassiveCheckResult,
    Task,
)
from schema.jad.checks.rolls import Roller
from schema.jad.terms import Ability, Proficiency, Skill
from schema.refusals import Refusal, needed

DCS = dict(zip(Difficulty, (5, 10, 15, 20, 25, 30), strict=True))
DIFFICULTIES = Table.from_columns("difficulties", code=DCS, dc=DCS.values())


@operation(example={"modifier": 5, "dc": 15, "advantage": True, "seed": "drak"})
def check(request: CheckRequest, context: RuleContext) -> CheckResult:
    """Rolls a check on an ability, a skill or a tool against a DC, with four degrees of success."""
    dc, creature = _dc(request), request.creature
    test = d20.check_test(request)
    test.opponent = request.target
    note_unused_in_check(request, test, context)
    if request.needs_proficiency:
        needed(creature, request, "creature")
        if test.proficiency not in (Proficiency.PROFICIENT, Proficiency.EXPERT):
            raise Refusal("jad.needs-proficiency", request, "needs_proficiency")
    if dc is not None:
        outcome = roll_with_choices(test, dc, context)
        return CheckResult(**outcome.outcome_fields(), creature=creature)
    made = PendingRoll.make(test, context)
    context.choices.settle(lambda: made.options(failed=True, context=context))
    made.explain(context)
    return CheckResult(
        **made.rolled.roll_fields(),
        dc=None,
        success=None,
        degree=None,
        creature=creature,
    )


@operation(
    example={
        "members": [
            {"id": "Adelaide", "modifier": 6},
            {"id": "Bořek", "disadvantage": True},
            {"id": "Cyril"},
        ],
        "dc": 13,
        "seed": "drak",
    }
)
def group_check(request: GroupCheckRequest, context: RuleContext) -> GroupCheckResult:
    """Everyone rolls, and the group succeeds if at least half of it does."""
    dc = needed(_dc(request), request, "dc")
    distinct(map(d20.actor_of, request.members), request, "members")
    tests = [_member_test(member, request.ability, request.skill) for member in request.members]
    for member, test in zip(request.members, tests, strict=True):
        note_unused_in_check(member, test, context)
    if not any(member.creature for member in request.members):
        note_ignored(request, ["ability", "skill"], "jad.ignored-because-no-creature", context)
    outcomes = settle_rolls([PendingRoll.make(test, context, dc) for test in tests], context)
    successes, half, degree = (
        sum(one.success for one in outcomes),
        (len(tests) + 1) // 2,
        group_degree(outcomes),
    )
    context.step("jad.group-check", successes=successes, size=len(tests), needed=half, degree=degree)
    return GroupCheckResult(
        success=successes >= half,
        degree=degree,
        successes=successes,
        needed=half,
        members=[
            MemberOutcome(**outcome.outcome_fields(), id=test.actor, creature=test.creature)
            for test, outcome in zip(tests, outcomes, strict=True)
        ],
    )


@operation(
    example={
        "creature": {"abilities": {"wisdom": 14}, "skills": [{"skill": "PERCEPTION"}]},
        "skill": "PERCEPTION",
        "advantage": True,
    }
)
def passive_check(request: PassiveCheckRequest, context: RuleContext) -> PassiveCheckResult:
    """Works out a passive value: 10 and the bonuses, with 5 more or less for advantage or disadvantage.

    It is also the DC of a social roll against the creature.
    """
    dc, creature, test = _dc(request), request.creature, d20.check_test(request)
    note_unused_in_check(request, test, context)
    note_ignored(request, ["proficiency_die"], "jad.ignored-because-passive", context)
    if creature is None:
        note_ignored(request, ["social_defense"], "jad.ignored-because-no-creature", context)
    saves_well = request.social_defense and creature and test.ability in creature.saves
    if saves_well and not request.proficiency and test.proficiency is not Proficiency.EXPERT:
        test.proficiency = Proficiency.PROFICIENT
    value = d20.unrolled(test, context)
    success = None if dc is None else value.total is not None and value.total >= dc
    return PassiveCheckResult(
        total=value.total, bonus=value.bonus, mode=value.mode, success=success, creature=creature
    )


def _member_test(roller: Roller, ability: Ability | None, skill: Skill | None) -> d20.D20Test:
    """Whoever names a tool or a skill of their own is not held to the common one."""
    if roller.skill or roller.tool:
        return d20.check_test(roller, "check", None if roller.skill else ability)
    return d20.check_test(roller, "check", ability, skill)


def _dc(task: Task) -> int | None:
    if task.difficulty is None:
        return task.dc
    if task.dc not in (None, DCS[task.difficulty]):
        raise Refusal("jad.two-dcs", task, "dc", difficulty=task.difficulty, dc=DCS[task.difficulty])
    return DCS[task.difficulty]
