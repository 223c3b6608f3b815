"""Plays one scene of downtime, whatever it is spent on: its payment, its advantages and its roll."""

from collections.abc import Callable, Iterator
from typing import TypedDict

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll, settle_rolls
from resolvers.jad.creature.abilities import SOCIAL_SKILLS
from resolvers.jad.creature.custom_effects import name_key
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.downtime.durations import add_scenes
from resolvers.jad.downtime.stronghold_benefits import seats_with, spend_advantage, validate_stronghold
from resolvers.jad.ignored_fields import note_ignored
from schema.jad.checks.rolls import Outcome
from schema.jad.creature import Creature
from schema.jad.downtime.scenes import (
    MAX_TROUBLES,
    Activity,
    Downtime,
    DowntimeTrouble,
    SceneOptions,
    SceneTopic,
    WorkScene,
)
from schema.jad.downtime.stronghold_benefits import SeatBenefit, Stronghold
from schema.jad.terms import Ability, Circumstance
from schema.records import Term
from schema.refusals import Refusal, needed

_RESEARCH = (Activity.ITEM_RESEARCH, Activity.SPELL_RESEARCH)
_UNCOUNTED_TROUBLES = (DowntimeTrouble.CHAOS, DowntimeTrouble.DISGRACE)
"""Troubles that one scene ends, however often they came about."""
_ROLL_BONUSES = (
    "modifier",
    "advantage",
    "disadvantage",
    "bonus_dice",
    "proficiency_die",
    "ability",
    "proficiency",
    "helped",
)
_ROLL_SUBJECTS = ("skill", "tool", "circumstances")
"""These also decide whether a stronghold or a trouble bears on a scene that is not rolled."""


class SceneFields(TypedDict):
    success: bool
    check: Outcome | None
    creature: Creature | None
    downtime: Downtime | None
    partners: list[Downtime]
    stronghold: Stronghold | None


def play_scene(
    scene: SceneOptions,
    activity: Activity,
    context: RuleContext,
    ability: Ability | None = None,
    before_choices: Callable[[bool], object] | None = None,
) -> SceneFields:
    """Pays for a scene, and rolls it or takes the game master's verdict on it.

    `ability` is what the rule calls for, where the request names neither an ability nor a skill.
    `before_choices` is told how the roll stands, and throws the dice that would follow from that.
    """
    actor = d20.actor_of(scene)
    if scene.creature:
        require_alive(scene.creature)
    periods = [period for period in (scene.downtime, *scene.partners) if period]
    for period in periods:
        _pay(period, activity)
    if own := scene.downtime:
        context.step("jad.scene-paid", actor, activity=activity, used=own.scenes_used, scenes=own.scenes)
    if not (scene.stronghold or (own and own.troubles)):
        note_ignored(scene, ["topics"], "jad.ignored-because-nothing-reads-topics", context, actor)
    roll_effects = [(RollEffect.ADVANTAGE, source) for source in _advantages(scene, activity, context)]
    roll_effects += [(RollEffect.DISADVANTAGE, source) for source in _disadvantages(scene)]

    check = None
    if scene.dc is None:
        success = scene.success is not False
        unused = _ROLL_BONUSES if roll_effects else _ROLL_BONUSES + _ROLL_SUBJECTS
        note_ignored(scene, unused, "jad.ignored-because-scene-not-rolled", context, actor)
        for effect, source in roll_effects:
            rule = "jad.scene-helped" if effect is RollEffect.ADVANTAGE else "jad.scene-hindered"
            context.step(rule, actor, source=source)
        context.step("jad.scene-went-well" if success else "jad.scene-went-badly", actor)
    else:
        test = d20.check_test(scene, "scene", None if scene.skill else ability)
        if scene.creature is None:
            subjects = () if scene.stronghold or roll_effects else _ROLL_SUBJECTS
            note_ignored(scene, ["ability", *subjects], "jad.ignored-because-no-creature", context, actor)
        test.roll_effects += roll_effects
        roll = PendingRoll.make(test, context, scene.dc)
        if before_choices:
            before_choices(not roll.fails)
        [check] = settle_rolls([roll], context)
        success = check.success
    for period in periods:
        period.successes = add_scenes(period.successes, success)
        period.failures = add_scenes(period.failures, not success)
    return _scene_fields(scene, success, check)


def play_or_credit(scene: WorkScene, activity: Activity, context: RuleContext) -> tuple[SceneFields, int]:
    """Plays a scene, or counts scenes earned elsewhere. Also returns how many the activity gains."""
    if scene.credited_scenes is not None:
        if scene.stronghold:
            validate_stronghold(scene.stronghold)
        if activity is Activity.SURVIVAL and scene.downtime:
            _reduce_survival(scene.downtime, scene.credited_scenes)
        actor, unused = d20.actor_of(scene), (*_ROLL_BONUSES, *_ROLL_SUBJECTS, "topics", "only_successes")
        note_ignored(scene, unused, "jad.ignored-because-scenes-credited", context, actor)
        if scene.credited_scenes:
            context.step("jad.scenes-credited", actor, count=scene.credited_scenes)
        return _scene_fields(scene, True, None), scene.credited_scenes
    played = play_scene(scene, activity, context)
    if scene.only_successes and not played["success"]:
        context.step("jad.scene-not-counted", d20.actor_of(scene))
        return played, 0
    return played, 1


def add_trouble(downtime: Downtime | None, trouble: DowntimeTrouble) -> None:
    """Notes a trouble on the character's period, if the request has one."""
    if downtime and not (trouble in _UNCOUNTED_TROUBLES and trouble in downtime.troubles):
        if len(downtime.troubles) == MAX_TROUBLES:
            raise Refusal("jad.list-full", downtime, "troubles", limit=MAX_TROUBLES)
        downtime.troubles.append(trouble)


def _scene_fields(scene: SceneOptions, success: bool, check: Outcome | None) -> SceneFields:
    return SceneFields(
        success=success,
        check=check,
        creature=scene.creature,
        downtime=scene.downtime,
        partners=scene.partners,
        stronghold=scene.stronghold,
    )


def _pay(period: Downtime, activity: Activity) -> None:
    """Takes one scene from a period, and refuses to touch those that survival needs."""
    if not (left := period.scenes - period.scenes_used):
        raise Refusal("jad.no-scenes-left", period, "scenes_used")
    if activity is Activity.SURVIVAL:
        _reduce_survival(period, 1)
    elif left == period.survival_scenes:
        raise Refusal("jad.survival-first", period, "survival_scenes")
    period.scenes_used += 1


def _reduce_survival(period: Downtime, scenes: int) -> None:
    period.survival_scenes = max(period.survival_scenes - scenes, 0)


def _advantages(scene: SceneOptions, activity: Activity, context: RuleContext) -> Iterator[Term]:
    """Yields what gives the scene advantage, and spends the followers or the stronghold if asked to."""
    if scene.partners:
        yield d20.RollCause.HELP
    if scene.use_followers:
        if period := scene.downtime:
            if period.followers_used >= period.followers:
                raise Refusal("jad.followers-spent", period, "followers_used")
            period.followers_used += 1
        yield Activity.FOLLOWERS
    if scene.use_stronghold:
        yield spend_advantage(needed(scene.stronghold, scene, "stronghold"), activity, context)
    yield from _benefits(scene, activity, context)


def _benefits(scene: SceneOptions, activity: Activity, context: RuleContext) -> list[SeatBenefit]:
    """Lists the stronghold's benefits that bear on the scene."""
    winter = activity is Activity.SURVIVAL or (scene.downtime is not None and scene.downtime.winter)
    relevant = {
        SeatBenefit.GRANARY: winter and SceneTopic.FOOD in scene.topics,
        SeatBenefit.WORKSHOPS: _in_workshops(scene, activity, context),
        SeatBenefit.HOSPITAL: activity is Activity.RECOVERY,
        SeatBenefit.LIBRARY: _in_library(scene, activity, context),
        SeatBenefit.HALLS: SceneTopic.HOSTING in scene.topics and _is_social(scene),
        SeatBenefit.LUXURY: SceneTopic.PERSONAL_LIFE in scene.topics,
        SeatBenefit.BLESSING: True,
    }
    return [code for code, applies in relevant.items() if applies and seats_with(scene.stronghold, code)]


def _in_workshops(scene: SceneOptions, activity: Activity, context: RuleContext) -> bool:
    """Tells whether the stronghold has workshops for the scene's tool. Unfitting ones get a step."""
    workshops = seats_with(scene.stronghold, SeatBenefit.WORKSHOPS)
    crafts = {name_key(craft) for seat in workshops for craft in seat.crafts}
    fitted = scene.tool is not None and name_key(scene.tool) in crafts
    if workshops and not fitted and (scene.tool or activity is Activity.CRAFTING):
        context.step("jad.workshops-unfitted")
    return fitted


def _in_library(scene: SceneOptions, activity: Activity, context: RuleContext) -> bool:
    """Tells whether the stronghold has a library on the scene's subject. An unfitting one gets a step."""
    if activity not in _RESEARCH and SceneTopic.RESEARCH not in scene.topics:
        return False
    libraries = seats_with(scene.stronghold, SeatBenefit.LIBRARY)
    fitted = any(scene.skill in seat.subjects for seat in libraries)
    if libraries and not fitted:
        context.step("jad.library-unfitted")
    return fitted


def _is_social(scene: SceneOptions) -> bool:
    return scene.skill in SOCIAL_SKILLS or Circumstance.SOCIAL in scene.circumstances


def _disadvantages(scene: SceneOptions) -> Iterator[Term]:
    """Yields the troubles that give the scene disadvantage. Disarray ends by doing so."""
    troubles = scene.downtime.troubles if scene.downtime else []
    if DowntimeTrouble.DISARRAY in troubles:
        troubles[:] = [trouble for trouble in troubles if trouble is not DowntimeTrouble.DISARRAY]
        yield DowntimeTrouble.DISARRAY
    if DowntimeTrouble.BAD_NAME in troubles and SceneTopic.REPUTATION in scene.topics:
        yield DowntimeTrouble.BAD_NAME
    if DowntimeTrouble.DISGRACE in troubles and _is_social(scene):
        yield DowntimeTrouble.DISGRACE
