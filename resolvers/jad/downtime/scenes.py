"""The one way in which a scene of downtime is paid for, swayed and judged, whatever it is spent on."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll, settle_rolls
from resolvers.jad.creature.abilities import SOCIAL_SKILLS
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.downtime.durations import add_scenes
from resolvers.jad.downtime.stronghold_benefits import seats_with, spend_advantage, usable_seats
from schema.jad.checks.rolls import Outcome
from schema.jad.downtime.durations import MAX_SCENES
from schema.jad.downtime.scenes import (
    MAX_TROUBLES,
    Activity,
    Downtime,
    DowntimeTrouble,
    SceneAtHand,
    ScenePlayed,
    SceneTopic,
    WorkScene,
)
from schema.jad.downtime.stronghold_benefits import SeatBenefit
from schema.jad.terms import Ability, Circumstance
from schema.records import Term
from schema.refusals import Refusal, needed

T = TypeVar("T", bound=Term)

_RESEARCH = (Activity.ITEM_RESEARCH, Activity.SPELL_RESEARCH)
_STATES = (DowntimeTrouble.CHAOS, DowntimeTrouble.DISGRACE)
"""Troubles that one scene ends, however often they came about."""


def play_scene(
    scene: SceneAtHand,
    activity: Activity,
    context: RuleContext,
    ability: Ability | None = None,
    before_choices: Callable[[bool], object] | None = None,
) -> ScenePlayed:
    """`ability` is what the rule calls for, where the request names neither an ability nor a skill.

    `before_choices` is told how the roll stands, and throws the dice that would follow from that.
    """
    actor = d20.actor_of(scene)
    if scene.creature:
        require_alive(scene.creature)
    periods = [period for period in (scene.downtime, *scene.partners) if period]
    for period in periods:
        _pay(period, activity)
    if scene.downtime:
        context.step("jad.scene-paid", actor, activity=activity, left=_scenes_left(scene.downtime))
    roll_effects = [(RollEffect.ADVANTAGE, source) for source in _advantages(scene, activity, context)]
    roll_effects += [(RollEffect.DISADVANTAGE, source) for source in _disadvantages(scene)]

    check = None
    if scene.dc is None:
        success = scene.success is not False
        for effect, source in roll_effects:
            context.step(
                "jad.scene-helped" if effect is RollEffect.ADVANTAGE else "jad.scene-hindered",
                actor,
                source=source,
            )
        context.step("jad.scene-went-well" if success else "jad.scene-went-badly", actor)
    else:
        test = d20.check_test(scene, "scene", None if scene.skill else ability)
        test.roll_effects += roll_effects
        attempt = PendingRoll.make(test, context, scene.dc)
        if before_choices:
            before_choices(attempt.reaches(scene.dc))
        [check] = settle_rolls([attempt], context)
        success = check.success
    for period in periods:
        period.successes = add_scenes(period.successes, success)
        period.failures = add_scenes(period.failures, not success)
    return _played(scene, success, check)


def work(scene: WorkScene, activity: Activity, context: RuleContext) -> tuple[ScenePlayed, int]:
    """The scene, and how many scenes the activity gains by it."""
    if scene.credited_scenes is not None:
        usable_seats(scene.stronghold)
        if activity is Activity.SURVIVAL and scene.downtime:
            _survive(scene.downtime, scene.credited_scenes)
        context.step("jad.scenes-credited", d20.actor_of(scene), count=scene.credited_scenes)
        return _played(scene, True, None), scene.credited_scenes
    played = play_scene(scene, activity, context)
    if scene.only_successes and not played.success:
        context.step("jad.scene-not-counted", d20.actor_of(scene))
        return played, 0
    return played, 1


class Rise(NamedTuple):
    rating: int
    scenes_done: int
    scenes_left: int | None


def rise(
    rating: int, scenes: int, highest: int, scenes_for: Callable[[int], int | None], context: RuleContext
) -> Rise:
    """Spends scenes on ratings, one after another. Spare ones go toward the next."""
    while rating < highest:
        price = scenes_for(rating + 1)
        if price is None:
            return Rise(rating, min(scenes, MAX_SCENES), None)
        if scenes < price:
            context.step("jad.rating-ahead", rating=rating + 1, left=price - scenes)
            return Rise(rating, scenes, price - scenes)
        rating, scenes = rating + 1, scenes - price
        context.step("jad.rating-reached", rating=rating)
    return Rise(rating, 0, None)


def improve(owned: list[T], wanted: list[T], rating: int, actor: str | None, context: RuleContext) -> None:
    """Each point of rating has room for one trait or benefit."""
    for improvement in wanted:
        if len(owned) < rating:
            owned.append(improvement)
            context.step("jad.improvement-taken", actor, name=improvement)
        else:
            context.step("jad.improvement-waits", actor, name=improvement)


def require_room(scene: WorkScene, rated: object, rating: int, highest: int) -> None:
    if rating >= highest and scene.credited_scenes != 0:
        raise Refusal("jad.rating-limit", rated, "rating", limit=highest)


def add_trouble(downtime: Downtime | None, trouble: DowntimeTrouble) -> None:
    if downtime and not (trouble in _STATES and trouble in downtime.troubles):
        if len(downtime.troubles) == MAX_TROUBLES:
            raise Refusal("jad.list-full", downtime, "troubles", limit=MAX_TROUBLES)
        downtime.troubles.append(trouble)


def _played(scene: SceneAtHand, success: bool, check: Outcome | None) -> ScenePlayed:
    return ScenePlayed(
        success=success,
        check=check,
        creature=scene.creature,
        downtime=scene.downtime,
        partners=scene.partners,
        stronghold=scene.stronghold,
    )


def _scenes_left(period: Downtime) -> int:
    return period.scenes - period.scenes_used


def _pay(period: Downtime, activity: Activity) -> None:
    if not _scenes_left(period):
        raise Refusal("jad.no-scenes-left", period, "scenes_used")
    if activity is Activity.SURVIVAL:
        _survive(period, 1)
    elif _scenes_left(period) == period.survival_scenes:
        raise Refusal("jad.survival-first", period, "survival_scenes")
    period.scenes_used += 1


def _survive(period: Downtime, scenes: int) -> None:
    period.survival_scenes = max(period.survival_scenes - scenes, 0)


def _advantages(scene: SceneAtHand, activity: Activity, context: RuleContext) -> Iterator[Term]:
    if scene.partners:
        yield d20.Reason.HELP
    if scene.use_followers:
        if period := scene.downtime:
            if period.followers_used >= period.followers:
                raise Refusal("jad.followers-spent", period, "followers_used")
            period.followers_used += 1
        yield Activity.FOLLOWERS
    if scene.use_stronghold:
        yield spend_advantage(needed(scene.stronghold, scene, "stronghold"), activity, context)
    yield from _benefits(scene, activity, context)


def _benefits(scene: SceneAtHand, activity: Activity, context: RuleContext) -> list[SeatBenefit]:
    winter = activity is Activity.SURVIVAL or (scene.downtime is not None and scene.downtime.winter)
    bears_on_it = {
        SeatBenefit.GRANARY: winter and SceneTopic.FOOD in scene.topics,
        SeatBenefit.WORKSHOPS: _in_workshops(scene, activity, context),
        SeatBenefit.HOSPITAL: activity is Activity.RECOVERY,
        SeatBenefit.LIBRARY: _in_library(scene, activity, context),
        SeatBenefit.HALLS: SceneTopic.HOSTING in scene.topics and _social(scene),
        SeatBenefit.LUXURY: SceneTopic.PERSONAL_LIFE in scene.topics,
        SeatBenefit.BLESSING: True,
    }
    return [code for code, bears in bears_on_it.items() if bears and seats_with(scene.stronghold, code)]


def _in_workshops(scene: SceneAtHand, activity: Activity, context: RuleContext) -> bool:
    workshops = seats_with(scene.stronghold, SeatBenefit.WORKSHOPS)
    crafts = {craft.casefold() for seat in workshops for craft in seat.crafts}
    fitted = scene.tool is not None and scene.tool.casefold() in crafts
    if workshops and not fitted and (scene.tool or activity is Activity.CRAFTING):
        context.step("jad.workshops-unfitted")
    return fitted


def _in_library(scene: SceneAtHand, activity: Activity, context: RuleContext) -> bool:
    if activity not in _RESEARCH and SceneTopic.RESEARCH not in scene.topics:
        return False
    libraries = seats_with(scene.stronghold, SeatBenefit.LIBRARY)
    fitted = any(scene.skill in seat.subjects for seat in libraries)
    if libraries and not fitted:
        context.step("jad.library-unfitted")
    return fitted


def _social(scene: SceneAtHand) -> bool:
    return scene.skill in SOCIAL_SKILLS or Circumstance.SOCIAL in scene.circumstances


def _disadvantages(scene: SceneAtHand) -> Iterator[Term]:
    troubles = scene.downtime.troubles if scene.downtime else []
    if DowntimeTrouble.DISARRAY in troubles:
        troubles[:] = [trouble for trouble in troubles if trouble is not DowntimeTrouble.DISARRAY]
        yield DowntimeTrouble.DISARRAY
    if DowntimeTrouble.BAD_NAME in troubles and SceneTopic.REPUTATION in scene.topics:
        yield DowntimeTrouble.BAD_NAME
    if DowntimeTrouble.DISGRACE in troubles and _social(scene):
        yield DowntimeTrouble.DISGRACE
