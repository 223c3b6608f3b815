"""Storming a fortification."""

from enum import auto

from resolvers.engine.context import RuleContext
from resolvers.jad.battles.groups import BROKEN, formation_of, state_of, take_action
from resolvers.jad.battles.shots import Mark, Shot
from resolvers.jad.battles.volleys import armor_class_of, mass_test
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.damage.dying import PLAIN_HIT
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.operation import operation
from schema.jad.battles.battles import (
    BattleAssaultRequest,
    BattleAssaultResult,
    Fortification,
)
from schema.jad.battles.group_attacks import GroupStrike
from schema.jad.battles.groups import CombatGroup
from schema.jad.checks.rolls import Roller
from schema.jad.terms import Skill
from schema.records import Term
from schema.refusals import Refusal, needed


class AssaultObstacle(Term):
    HIGH_WALLS = auto()


@operation(
    example={
        "group": {
            "creature": {"armorClass": 14, "maxHitPoints": 11},
            "members": 200,
            "army": {"large": True},
        },
        "fortification": {
            "attack": {"modifier": 5, "damage": [{"amount": "4k10", "type": "PIERCING"}]},
            "strikesOnApproach": True,
            "towers": True,
        },
        "dc": 15,
        "seed": "drak",
    },
    followed_by=["group-attack", "group-reform"],
)
def battle_assault(request: BattleAssaultRequest, context: RuleContext) -> BattleAssaultResult:
    """Has a group or an army storm a fortification, which may strike as it comes and as it falls back."""
    group, walls = request.group, request.fortification
    if walls.needs_equipment and not request.equipped:
        raise Refusal("jad.assault-needs-equipment", request, "equipped")
    take_action(group, request.scene)
    strikes, check = [], None
    if walls.strikes_on_approach and not request.at_the_walls:
        strikes.append(_strike(walls, group, context))
    if formation_of(group) is not BROKEN:
        # It is a maneuver, so the members help each other as they do in any.
        test = d20.check_test(Roller(creature=group.creature, helped=True), "assault", skill=Skill.ATHLETICS)
        test.options = request
        if walls.high_walls:
            test.roll_effects.append((RollEffect.DISADVANTAGE, AssaultObstacle.HIGH_WALLS))
        check = d20.against(test, request.dc, context)
        if walls.towers and not check.success:
            strikes.append(_strike(walls, group, context))
    success = check is not None and check.success
    return BattleAssaultResult(**vars(state_of(group)), success=success, check=check, strikes=strikes)


def _strike(walls: Fortification, group: CombatGroup, context: RuleContext) -> GroupStrike:
    attack = needed(walls.attack, walls, "attack")
    context.step("jad.fortification-strikes")
    attempt = PendingRoll.make(mass_test(attack, None, group.creature), context)
    mark = Mark(group, armor_class_of(group.creature, None, group), attempt.test.always_critical)
    shot = Shot(attack, attempt, mark)
    shot.follow_the_roll(context)
    return shot.land(context, PLAIN_HIT)[0]
