"""Finding an apprentice, teaching them, and setting them tasks."""

from dataclasses import replace

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import roll_with_choices
from resolvers.jad.creature.abilities import proficiency_bonus, share_of
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.downtime.apprentices.growth import (
    ABILITY_POINTS,
    HIGHEST_RATING,
    follow,
    learn,
    row_of,
    standing,
)
from resolvers.jad.downtime.projects import require_new_training
from resolvers.jad.downtime.scenes import add_trouble, require_room, work
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import Degree, Roller
from schema.jad.creature import Abilities, Creature, SkillTraining, ToolTraining
from schema.jad.downtime.apprentices.training import (
    Apprentice,
    ApprenticeFindRequest,
    ApprenticeRequest,
    ApprenticeResult,
    ApprenticeStanding,
    ApprenticeTaskRequest,
    ApprenticeTaskResult,
    TaskScope,
)
from schema.jad.downtime.scenes import Activity, DowntimeTrouble
from schema.jad.terms import Ability, Proficiency
from schema.refusals import Refusal

WEAK_SCORE, STRONG_SCORE, HIGHEST_SCORE = 8, 12, 30
SUCCESSES_THAT_COUNT = 2


@operation(
    example={
        "project": {"activity": "APPRENTICE_SEARCH", "scenesDone": 1, "successes": 1},
        "recruit": {"id": "Vít"},
        "calling": "SPELLCASTER",
        "hitDie": 6,
        "weakAbility": "STRENGTH",
        "strongAbility": "INTELLIGENCE",
        "abilityIncreases": ["INTELLIGENCE", "INTELLIGENCE"],
    },
    followed_by=["apprentice"],
)
def apprentice_find(request: ApprenticeFindRequest, context: RuleContext) -> ApprenticeStanding:
    """Takes on an apprentice after a search, whose successful scenes make them more gifted."""
    search, recruit = request.project, request.recruit
    if search.activity is not Activity.APPRENTICE_SEARCH or not search.scenes_done:
        raise Refusal("jad.apprentice-not-sought", request, "project")
    if request.weak_ability is request.strong_ability:
        raise Refusal("jad.apprentice-same-ability", request, "strong_ability")
    points = ABILITY_POINTS * min(search.successes, SUCCESSES_THAT_COUNT)
    if len(request.ability_increases) > points:
        raise Refusal("jad.apprentice-too-gifted", request, "ability_increases", points=points)
    context.step("jad.apprentice-found", recruit.id, points=points)

    scores = {request.weak_ability.lower(): WEAK_SCORE, request.strong_ability.lower(): STRONG_SCORE}
    recruit.abilities = Abilities(**scores)
    for ability in request.racial_increases + request.ability_increases:
        _increase(recruit, ability, request)
    found = Apprentice(
        creature=recruit,
        calling=request.calling,
        hit_die=request.hit_die,
        seat_type=request.seat_type,
        lifestyle=request.lifestyle,
        mighty=request.mighty,
        hardy=request.hardy,
        ability_points=points - len(request.ability_increases),
    )
    follow(found, request.master)
    return standing(found)


@operation(
    example={
        "apprentice": {"creature": {"id": "Vít"}, "calling": "SPELLCASTER", "scenesDone": 1},
        "abilityIncreases": ["INTELLIGENCE", "WISDOM"],
        "newSkills": ["ARCANA"],
    },
    followed_by=["apprentice", "apprentice-task"],
)
def apprentice(request: ApprenticeRequest, context: RuleContext) -> ApprenticeResult:
    """Spends a scene on teaching an apprentice. Each rating brings two ability points and a proficiency."""
    pupil, before = request.apprentice, request.apprentice.rating
    require_room(request, pupil, before, HIGHEST_RATING)
    follow(pupil, request.creature)
    played, gained = work(request, Activity.APPRENTICE_TRAINING, context)
    left = learn(pupil, gained, context, request.scenes_needed)
    _improve(pupil, request, context)
    return ApprenticeResult(
        **vars(played), **vars(standing(pupil)), ratings_gained=pupil.rating - before, scenes_left=left
    )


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
    pupil, creature = request.apprentice, request.apprentice.creature
    follow(pupil, request.master)
    standing(pupil)
    if request.as_scene:
        if pupil.scene_used:
            raise Refusal("jad.apprentice-scene-used", pupil, "scene_used")
        pupil.scene_used = True

    test = _task_test(request, context)
    scopes = list(TaskScope)
    if scopes.index(request.scope) > scopes.index(row_of(pupil).task_scope):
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
        apprentice=pupil,
        downtime=request.downtime,
    )


def _task_test(request: ApprenticeTaskRequest, context: RuleContext) -> d20.D20Test:
    """A proficiency bonus counts once in a roll. Only an expert's own can beat the borrowed one."""
    pupil, creature = request.apprentice, request.apprentice.creature
    test = d20.check_test(
        Roller(creature=creature, tool=request.tool), "task", request.ability, request.skill
    )
    test.options = request
    lent = min(pupil.master_proficiency_bonus, pupil.rating)
    if lent >= share_of(proficiency_bonus(creature), test.proficiency):
        test.creature, test.payer = replace(creature, proficiency_bonus=lent), creature
        test.proficiency = Proficiency.PROFICIENT
        context.step("jad.apprentice-lent-bonus", creature.id, bonus=lent)
    return test


def _increase(creature: Creature, ability: Ability, request: object) -> int:
    score: int = getattr(creature.abilities, ability.lower()) + 1
    if score > HIGHEST_SCORE:
        raise Refusal("jad.apprentice-score-limit", request, "ability_increases", limit=HIGHEST_SCORE)
    setattr(creature.abilities, ability.lower(), score)
    return score


def _improve(pupil: Apprentice, request: ApprenticeRequest, context: RuleContext) -> None:
    creature = pupil.creature
    for ability in request.ability_increases:
        if pupil.ability_points:
            pupil.ability_points -= 1
            score = _increase(creature, ability, request)
            context.step("jad.apprentice-ability", creature.id, ability=ability, score=score)
        else:
            context.step("jad.improvement-waits", creature.id, name=ability)
    for skill in request.new_skills:
        require_new_training(creature, skill, None, request, "new_skills")
        if _take_proficiency(pupil, skill, context):
            creature.skills.append(SkillTraining(skill=skill))
    for tool in request.new_tools:
        require_new_training(creature, None, tool, request, "new_tools")
        if _take_proficiency(pupil, tool, context):
            creature.tools.append(ToolTraining(tool=tool))


def _take_proficiency(pupil: Apprentice, name: str, context: RuleContext) -> bool:
    if not pupil.open_proficiencies:
        context.step("jad.improvement-waits", pupil.creature.id, name=name)
        return False
    pupil.open_proficiencies -= 1
    context.step("jad.improvement-taken", pupil.creature.id, name=name)
    return True
