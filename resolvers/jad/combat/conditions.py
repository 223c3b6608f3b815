"""Changing a creature's conditions, and reading what follows from them."""

from resolvers.declarations import operation
from resolvers.jad.creature.actions import can_take
from resolvers.jad.creature.effects import (
    add_condition,
    add_effect,
    end_effects,
    loosen_grapples,
    remove_condition,
)
from resolvers.jad.creature.influences import afflictions
from resolvers.jad.creature.injuries import usable_hands
from resolvers.jad.creature.recovery import end_scene
from resolvers.jad.creature.sways import Sway
from resolvers.jad.creature.vitality import (
    add_exhaustion,
    hit_points,
    max_hit_points,
    remove_exhaustion,
    require_alive,
    speed,
)
from resolvers.play import Play
from schema.jad.combat.conditions import (
    ConditionEntry,
    ConditionRequest,
    ConditionResult,
    EffectFilter,
    Readiness,
    SwayedRolls,
)
from schema.jad.creature import Creature
from schema.jad.effects import Effect
from schema.jad.terms import ActionKind, Condition
from schema.scalars import distinct


@operation(
    example={"creature": {"id": "Bořek", "conditions": ["PRONE"]}, "add": ["GRAPPLED"], "exhaustionChange": 1}
)
def condition(request: ConditionRequest, play: Play) -> ConditionResult:
    """Adds or removes conditions, effects and exhaustion, and lists all that follows from them."""
    creature = request.creature
    distinct([one.id for one in (creature, *request.others)], request, "others")
    _change(request, play)
    loosen_grapples([creature, *request.others], play)
    codes = {row.code for row, _ in afflictions(creature)}
    swayed, able = _swayed_rolls(creature, play), readiness(creature)
    play.step("jad.speed", creature.id, speed=able.speed)
    return ConditionResult(
        **vars(able),
        conditions=[
            ConditionEntry(code=code, name=play.name(code), summary=play.summary(code))
            for code in Condition
            if code in codes
        ],
        max_hit_points=None if creature.max_hit_points is None else max_hit_points(creature),
        usable_hands=usable_hands(creature),
        advantages=swayed[Sway.ADVANTAGE],
        disadvantages=swayed[Sway.DISADVANTAGE],
        automatic_failures=swayed[Sway.FAILURE],
        automatic_criticals=swayed[Sway.CRITICAL],
        creature=creature,
        others=request.others,
    )


def readiness(creature: Creature) -> Readiness:
    return Readiness(
        speed=speed(creature),
        can_act=can_take(creature, ActionKind.ACTION),
        can_take_bonus_action=can_take(creature, ActionKind.BONUS_ACTION),
        can_react=can_take(creature, ActionKind.REACTION),
    )


def _change(request: ConditionRequest, play: Play) -> None:
    creature = request.creature
    if request.add or request.add_effects or request.exhaustion_change:
        require_alive(creature)
    if request.end_scene:
        end_scene(creature, play)
    for removed in request.remove:
        remove_condition(creature, removed, play)
    end_effects(creature, lambda effect: any(_matches(effect, one) for one in request.remove_effects), play)
    for added in request.add:
        add_condition(creature, added, play)
    for effect in request.add_effects:
        add_effect(creature, effect, play)
    if request.exhaustion_change > 0:
        add_exhaustion(creature, request.exhaustion_change, play)
    elif request.exhaustion_change:
        remove_exhaustion(creature, -request.exhaustion_change, play)
    if creature.hit_points and creature.max_hit_points:
        creature.hit_points = hit_points(creature)


def _matches(effect: Effect, wanted: EffectFilter) -> bool:
    return all(value in (None, getattr(effect, name)) for name, value in vars(wanted).items())


def _swayed_rolls(creature: Creature, play: Play) -> dict[Sway, list[SwayedRolls]]:
    found: dict[Sway, list[SwayedRolls]] = {sway: [] for sway in Sway}
    borne = (
        (row.code, influence, party if influence.only_with_other else None)
        for row, party in afflictions(creature)
        for influence in row.influences
        if (party or not influence.only_with_other)
        and (not influence.casts_with or creature.spellcasting_ability in influence.casts_with)
    )
    for code, influence, party in dict.fromkeys(borne):
        found[influence.sway].append(
            SwayedRolls(
                source=code.value,
                name=play.name(code),
                rolls=list(influence.rolls),
                against=influence.against,
                abilities=list(influence.abilities),
                skills=list(influence.skills),
                when=list(influence.when),
                unless=list(influence.unless),
                other_id=party,
            )
        )
    return found
