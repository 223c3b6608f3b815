"""Setting an apprentice a task."""

from dataclasses import replace

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.checks.pending_rolls import roll_with_choices
from resolvers.jad.creature.abilities import proficiency_bonus, share_of
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.downtime.apprentices.growth import apply_rating, rating_row, update_master_bonus
from resolvers.jad.downtime.scenes import add_trouble
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import Degree
from schema.jad.downtime.apprentices.tasks import ApprenticeTaskRequest, ApprenticeTaskResult
from schema.jad.downtime.scenes import DowntimeTrouble
from schema.jad.terms import Proficiency
from schema.refusals import Refusal


@operation(
    example={
        "apprentice": {"creature": {"id": "Vít", "abilities": {"intelligence": 14}}, "rating": 3},
        "master": {"id": "Jitka", "level": 9},
        "skill": "INVESTIGATION",
        "scope": "OUTLINED",
        "dc": 15,
        "seed": "drak",
    },
    followed_by=["apprentice-neglect", "apprentice"],
)
def apprentice_task(request: ApprenticeTaskRequest, context: RuleContext) -> ApprenticeTaskResult:
    """Has an apprentice roll for a task, with the master's proficiency bonus up to their own rating."""
    trainee, creature = request.apprentice, request.apprentice.creature
    update_master_bonus(trainee, request.master)
    apply_rating(trainee)
    if request.as_scene:
        if trainee.scene_used:
            raise Refusal("jad.apprentice-scene-used", trainee, "scene_used")
        trainee.scene_used = True

    test = _task_test(request, context)
    if request.scope.ordinal > rating_row(trainee).task_scope.ordinal:
        test.roll_effects.append((RollEffect.DISADVANTAGE, request.scope))
    check = roll_with_choices(test, request.dc, context)

    in_trouble = check.degree is Degree.DESPERATE_FAILURE
    if in_trouble:
        context.step("jad.apprentice-in-trouble", creature.id)
        add_trouble(request.downtime, DowntimeTrouble.FAILED_TASK)
    return ApprenticeTaskResult(
        success=check.success,
        check=check,
        in_trouble=in_trouble,
        credited_scenes=int(request.as_scene and check.success),
        apprentice=trainee,
        downtime=request.downtime,
    )


def _task_test(request: ApprenticeTaskRequest, context: RuleContext) -> d20.D20Test:
    """Builds the roll. The master's proficiency bonus replaces the apprentice's unless that is higher."""
    trainee, creature = request.apprentice, request.apprentice.creature
    test = check_by(creature, request, "task")
    lent = min(trainee.master_proficiency_bonus, trainee.rating)
    if lent >= share_of(proficiency_bonus(creature), test.proficiency):
        test.creature, test.payer = replace(creature, proficiency_bonus=lent), creature
        test.proficiency = Proficiency.PROFICIENT
        context.step("jad.apprentice-lent-bonus", creature.id, bonus=lent)
    return test
