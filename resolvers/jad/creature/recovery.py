"""What the end of a scene or of a rest does to effects and injuries."""

from collections.abc import Callable

from resolvers.engine.context import RuleContext
from resolvers.jad.creature.effects import end_effects
from resolvers.jad.creature.injuries import COMBAT, HARSH, INJURY_RULES
from resolvers.jad.creature.limited_uses import recover_with_rest
from resolvers.jad.creature.vitality import add_exhaustion, hit_points, is_dead, max_hit_points
from schema.jad.creature import Creature
from schema.jad.effects import Until
from schema.jad.injuries import MAX_INJURIES, Injury, InjuryKind
from schema.refusals import Refusal

COMBAT_KINDS = frozenset(row.code for row in COMBAT)
SCENE_KINDS = frozenset(row.code for row in HARSH)

HEALING_FOR_LINGERING = 10

_OUTLAST_A_SCENE = (None, Until.SHORT_REST, Until.LONG_REST, Until.LEVEL)


def add_injury(creature: Creature, injury: Injury, context: RuleContext) -> None:
    if len(creature.injuries) >= MAX_INJURIES:
        raise Refusal("jad.list-full", creature, "injuries", limit=MAX_INJURIES)
    creature.injuries.append(injury)
    context.step("jad.injured", creature.id, injury=injury.kind, summary=context.summary(injury.kind))
    if (levels := INJURY_RULES[injury.kind].lowest_exhaustion) and not is_dead(creature):
        add_exhaustion(creature, levels, context)


def heal_injuries(
    creature: Creature, which: Callable[[Injury], bool], context: RuleContext
) -> list[InjuryKind]:
    """Removes the injuries that `which` picks, and returns their kinds."""
    healed = [injury.kind for injury in creature.injuries if which(injury)]
    if healed:
        creature.injuries = [injury for injury in creature.injuries if not which(injury)]
        context.step("jad.injuries-heal", creature.id, injuries=healed)
        if not creature.injuries:
            end_effects(creature, lambda effect: effect.from_injury, context)
    return healed


def treat(creature: Creature, combat: bool, lingering: bool, context: RuleContext) -> list[InjuryKind]:
    """Marks injuries as treated, which lets a rest heal them. Returns those that it reached."""
    reached = [
        injury
        for injury in creature.injuries
        if not injury.treated and (combat if injury.kind in COMBAT_KINDS else lingering)
    ]
    for injury in reached:
        injury.treated = True
    if reached:
        context.step("jad.injuries-treated", creature.id, injuries=[injury.kind for injury in reached])
    return [injury.kind for injury in reached]


def treat_with_magic(creature: Creature, restored: int, context: RuleContext) -> list[InjuryKind]:
    return treat(creature, combat=True, lingering=restored >= HEALING_FOR_LINGERING, context=context)


def is_fresh(creature: Creature) -> bool:
    """Whether it begins a long rest in full strength. Exhaustion from a treated injury does not count."""
    held = max(
        (INJURY_RULES[one.kind].lowest_exhaustion for one in creature.injuries if one.treated), default=0
    )
    return (
        (creature.max_hit_points is None or hit_points(creature) == max_hit_points(creature))
        and not any(dice.spent for dice in creature.hit_dice)
        and creature.exhaustion <= held
    )


def end_scene(creature: Creature, context: RuleContext) -> list[InjuryKind]:
    """Ends the scene's effects, and turns harsh injuries into lingering ones. Returns those that went."""
    end_effects(creature, lambda effect: effect.until not in _OUTLAST_A_SCENE, context)
    lasting = [
        Injury(kind=injury.becomes, source_id=injury.source_id, treated=injury.treated)
        for injury in creature.injuries
        if injury.becomes and injury.kind in SCENE_KINDS
    ]
    passed = heal_injuries(creature, lambda injury: injury.kind in SCENE_KINDS, context)
    for injury in lasting:
        add_injury(creature, injury, context)
    return passed


def end_rest(creature: Creature, long: bool, began_fresh: bool, context: RuleContext) -> list[InjuryKind]:
    """Ends the effects that last until this rest, and returns the injuries healed. Call `end_scene` first."""

    def heals(injury: Injury) -> bool:
        if injury.kind in COMBAT_KINDS:
            return long or injury.treated
        return long and began_fresh and injury.treated

    over = (Until.SHORT_REST, Until.LONG_REST) if long else (Until.SHORT_REST,)
    end_effects(creature, lambda effect: effect.until in over, context)
    recover_with_rest(creature, long, context)
    return heal_injuries(creature, heals, context)
