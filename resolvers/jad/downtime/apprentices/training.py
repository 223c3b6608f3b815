"""Finding an apprentice and teaching them."""

from resolvers.engine.context import RuleContext
from resolvers.jad.downtime.apprentices.growth import (
    ABILITY_POINTS,
    HIGHEST_RATING,
    add_training_scenes,
    apply_rating,
    update_master_bonus,
)
from resolvers.jad.downtime.projects import require_new_training
from resolvers.jad.downtime.ratings import explain_improvement, require_higher_rating
from resolvers.jad.downtime.scenes import play_or_credit
from resolvers.jad.operation import operation
from schema.jad.creature import Abilities, Creature, SkillTraining, ToolTraining
from schema.jad.downtime.apprentices.training import (
    Apprentice,
    ApprenticeFindRequest,
    ApprenticeRequest,
    ApprenticeResult,
    ApprenticeStanding,
)
from schema.jad.downtime.scenes import Activity
from schema.jad.terms import Ability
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
    gifted = context.text("jad.with-ability-points", points=points) if points else ""
    context.step("jad.apprentice-found", recruit.id, gifted=gifted)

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
    update_master_bonus(found, request.master)
    return ApprenticeStanding(**apply_rating(found))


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
    trainee, before = request.apprentice, request.apprentice.rating
    require_higher_rating(request, trainee, HIGHEST_RATING)
    update_master_bonus(trainee, request.creature)
    played, gained = play_or_credit(request, Activity.APPRENTICE_TRAINING, context)
    left = add_training_scenes(trainee, gained, context, request.scenes_needed)
    _improve(trainee, request, context)
    return ApprenticeResult(
        **played, **apply_rating(trainee), ratings_gained=trainee.rating - before, scenes_left=left
    )


def _increase(creature: Creature, ability: Ability, request: object) -> int:
    """Raises an ability score by one, and returns it."""
    score: int = getattr(creature.abilities, ability.lower()) + 1
    if score > HIGHEST_SCORE:
        raise Refusal("jad.apprentice-score-limit", request, "ability_increases", limit=HIGHEST_SCORE)
    setattr(creature.abilities, ability.lower(), score)
    return score


def _improve(trainee: Apprentice, request: ApprenticeRequest, context: RuleContext) -> None:
    """Spends earned ability points and proficiencies as the request asks, while they last."""
    creature = trainee.creature
    for ability in request.ability_increases:
        if trainee.ability_points:
            trainee.ability_points -= 1
            score = _increase(creature, ability, request)
            context.step("jad.apprentice-ability", creature.id, ability=ability, score=score)
        else:
            explain_improvement("jad.an-ability-point", ability, False, creature.id, context)
    for skill in request.new_skills:
        require_new_training(creature, skill, None, request, "new_skills")
        if _take_proficiency(trainee, "jad.a-skill", skill, context):
            creature.skills.append(SkillTraining(skill=skill))
    for tool in request.new_tools:
        require_new_training(creature, None, tool, request, "new_tools")
        if _take_proficiency(trainee, "jad.a-tool", tool, context):
            creature.tools.append(ToolTraining(tool=tool))


def _take_proficiency(trainee: Apprentice, kind: str, name: str, context: RuleContext) -> bool:
    """Uses up an earned proficiency, and tells whether there was one."""
    earned = trainee.open_proficiencies > 0
    trainee.open_proficiencies -= earned
    explain_improvement(kind, name, earned, trainee.creature.id, context)
    return earned
