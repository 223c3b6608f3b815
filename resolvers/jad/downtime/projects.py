"""Training, searching, recovery, amends and any other work that is counted in scenes."""

from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks.d20 import actor_of
from resolvers.jad.creature.abilities import training
from resolvers.jad.creature.custom_effects import is_named
from resolvers.jad.creature.effect_steps import explain_ended
from resolvers.jad.creature.effects import effects_of, end_effects, own_condition
from resolvers.jad.creature.recovery import heal_injuries
from resolvers.jad.downtime.durations import add_scenes
from resolvers.jad.downtime.ratings import explain_improvement
from resolvers.jad.downtime.scenes import play_or_credit
from resolvers.jad.downtime.stronghold_benefits import reduced_scenes
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.creature import Creature, ToolTraining
from schema.jad.downtime.scenes import (
    Activity,
    Ailment,
    AilmentKind,
    DowntimeSceneRequest,
    DowntimeSceneResult,
    DowntimeTrouble,
    Project,
    SceneOptions,
)
from schema.jad.downtime.stronghold_benefits import Stronghold
from schema.jad.effects import Effect, EffectKind
from schema.jad.terms import Condition, Proficiency, Skill
from schema.refusals import Refusal, needed

MOST_TRAININGS = 30
_ACTIVITY_FOR_FIELD = {
    "new_tool": Activity.TRAINING,
    "ailment": Activity.RECOVERY,
    "trouble": Activity.AMENDS,
}


@dataclass(frozen=True)
class ActivityRow:
    code: Activity
    least_scenes: int | None = None
    most_scenes: int | None = None


_LEAST_AND_MOST_SCENES = {
    Activity.TRAINING: (1, 2),
    Activity.SEARCH: (1, 1),
    Activity.RECOVERY: (1, 1),
    Activity.CAROUSING: (1, 1),
    Activity.CRAFTING: (1, 1),
    Activity.APPRENTICE_SEARCH: (1, None),
    Activity.AMENDS: (1, 1),
}
ACTIVITIES = Table(
    "downtime-activities", [ActivityRow(code, *_LEAST_AND_MOST_SCENES.get(code, ())) for code in Activity]
)


@operation(
    example={
        "project": {"activity": "TRAINING", "scenesNeeded": 2},
        "downtime": {"scenes": 3},
        "modifier": 3,
        "dc": 15,
        "seed": "drak",
    },
    followed_by=["downtime-scene", "carousing"],
)
def downtime_scene(request: DowntimeSceneRequest, context: RuleContext) -> DowntimeSceneResult:
    """Plays one scene of downtime and counts it toward a project: training, a search, a cure, enchanting."""
    project = request.project
    _check_request(request)
    played, gained = play_or_credit(request, project.activity, context)
    project.scenes_done = add_scenes(project.scenes_done, gained)
    project.successes = add_scenes(project.successes, gained if played["success"] else 0)
    project.failures = add_scenes(project.failures, not played["success"])
    left = scenes_left(project, request.stronghold, context)
    project.complete = left == 0
    lasting_harm = (
        project.complete and request.trouble is DowntimeTrouble.MORTAL_DANGER and not played["success"]
    )
    actor = actor_of(request)
    if project.complete:
        context.step("jad.project-complete", actor, activity=project.activity)
        _apply_outcome(request, context)
        if lasting_harm:
            context.step("jad.rescue-failed", actor)
        elif project.activity is Activity.SEARCH and not played["success"]:
            context.step("jad.search-leads", actor)
        elif project.failures:
            context.step("jad.failures-have-a-price", actor, failures=project.failures)
    elif left:
        context.step("jad.project-ahead", actor, activity=project.activity, left=left)
        note_ignored(
            request, ["ailment", "trouble"], "jad.ignored-because-project-unfinished", context, actor
        )
        if request.new_tool:
            explain_improvement("jad.a-tool", request.new_tool, False, actor, context)
    return DowntimeSceneResult(**played, project=project, scenes_left=left, lasting_harm=lasting_harm)


def scenes_left(project: Project, stronghold: Stronghold | None, context: RuleContext) -> int | None:
    """Counts the scenes that a project still needs, or gives None if it has no set length."""
    row = ACTIVITIES[project.activity]
    scenes = project.scenes_needed or (row.most_scenes if row.most_scenes == row.least_scenes else None)
    if scenes is None:
        return None
    return max(reduced_scenes(scenes, stronghold, project.activity, context) - project.scenes_done, 0)


def _check_request(request: DowntimeSceneRequest) -> None:
    """Refuses a finished project, and a tool, an ailment or a trouble that does not fit its activity."""
    project = request.project
    if project.complete:
        raise Refusal("jad.project-already-complete", project, "complete")
    if project.activity is Activity.TRAINING:
        needed(project.scenes_needed, project, "scenes_needed")
    for field, activity in _ACTIVITY_FOR_FIELD.items():
        if getattr(request, field) and project.activity is not activity:
            raise Refusal("jad.wrong-activity", request, field, activity=activity)
    if request.trouble and not _has_trouble(request, request.trouble):
        raise Refusal("jad.no-such-trouble", request, "trouble", trouble=request.trouble)
    if request.trouble is DowntimeTrouble.CHAOS:
        needed(request.stronghold, request, "stronghold")
    if request.new_tool and request.creature:
        require_new_training(request.creature, None, request.new_tool, request, "new_tool")


def _apply_outcome(request: DowntimeSceneRequest, context: RuleContext) -> None:
    """Gives what a finished project was for: a proficiency, a cure or the end of a trouble."""
    if request.new_tool:
        creature = needed(request.creature, request, "creature")
        creature.tools.append(ToolTraining(tool=request.new_tool))
        explain_improvement("jad.a-tool", request.new_tool, True, creature.id, context)
    if request.ailment:
        _cure(needed(request.creature, request, "creature"), request.ailment, context)
    if request.trouble:
        _end_trouble(request, request.trouble, context)


def require_new_training(
    creature: Creature, skill: Skill | None, tool: str | None, record: object, field: str
) -> None:
    """Refuses a skill or a tool that the creature already knows, or has no room for."""
    known = training(creature, None, skill, tool) in (Proficiency.PROFICIENT, Proficiency.EXPERT)
    if known or len(creature.skills if skill else creature.tools) >= MOST_TRAININGS:
        raise Refusal("jad.nothing-new-to-learn", record, field, name=skill or tool, limit=MOST_TRAININGS)


def _cure(creature: Creature, ailment: Ailment, context: RuleContext) -> None:
    """Removes one disease, poisoning or injury."""
    if ailment.kind is AilmentKind.INJURY:
        injury = next((one for one in creature.injuries if ailment.injury in (None, one.kind)), None)
        cured = bool(heal_injuries(creature, lambda one: one is injury, context))
    elif (
        ailment.kind is AilmentKind.POISON and not ailment.name and Condition.POISONED in creature.conditions
    ):
        creature.conditions.remove(Condition.POISONED)
        explain_ended(creature, [Condition.POISONED], context)
        cured = True
    else:
        effect = next((one for one in creature.effects if _is_ailment(one, ailment)), None)
        cured = bool(end_effects(creature, lambda one: one is effect, context))
    if not cured:
        raise Refusal("jad.no-such-ailment", ailment, "kind", kind=ailment.kind)


def _is_ailment(effect: Effect, ailment: Ailment) -> bool:
    if ailment.name and not is_named(effect, ailment.name):
        return False
    if ailment.kind is AilmentKind.DISEASE:
        return effect.kind is EffectKind.DISEASE
    return own_condition(effect) is Condition.POISONED


def _has_trouble(request: SceneOptions, trouble: DowntimeTrouble) -> bool:
    """Looks for a trouble on the period, for chaos also on the stronghold and disgrace on the creature."""
    if request.downtime and trouble in request.downtime.troubles:
        return True
    if trouble is DowntimeTrouble.CHAOS and request.stronghold:
        return request.stronghold.in_chaos
    if trouble is DowntimeTrouble.DISGRACE and request.creature:
        return bool(effects_of(request.creature, EffectKind.DISGRACE))
    return False


def _end_trouble(request: SceneOptions, trouble: DowntimeTrouble, context: RuleContext) -> None:
    if request.downtime and trouble in request.downtime.troubles:
        request.downtime.troubles.remove(trouble)
    if trouble is DowntimeTrouble.CHAOS and request.stronghold:
        request.stronghold.in_chaos = False
    if trouble is DowntimeTrouble.DISGRACE and request.creature:
        end_effects(request.creature, lambda effect: effect.kind is EffectKind.DISGRACE, context)
    context.step("jad.trouble-put-right", trouble=trouble)
