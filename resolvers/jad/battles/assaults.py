"""Storming a fortification."""

from enum import auto

from resolvers.engine.context import RuleContext
from resolvers.jad.battles.formations import BROKEN, formation_of, group_fields, take_group_action
from resolvers.jad.battles.mass_attacks import aim_mass_attack, note_unused_options
from resolvers.jad.battles.strikes import Defender, PendingStrike
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import roll_and_offer
from resolvers.jad.combat.attacks.aiming import armor_class_against
from resolvers.jad.combat.attacks.attack_roll import roll_attack
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.battles.battles import BattleAssaultRequest, BattleAssaultResult, Fortification
from schema.jad.battles.group_attacks import GroupStrike
from schema.jad.battles.groups import CombatGroup
from schema.jad.checks.rolls import Outcome, Roller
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
    take_group_action(group, request.scene, context)
    _note_unused_options(request, context)
    strikes, check = [], None
    if walls.strikes_on_approach and not request.at_the_walls:
        strikes += _roll_strike(walls, group, context).land(None, context)
    if formation_of(group) is not BROKEN:
        check, from_towers = _storm(request, context)
        strikes += from_towers
    success = check is not None and check.success
    return BattleAssaultResult(**group_fields(group), success=success, check=check, strikes=strikes)


def _storm(request: BattleAssaultRequest, context: RuleContext) -> tuple[Outcome, list[GroupStrike]]:
    """Rolls the check, and the towers' attack if it fails."""
    group, walls = request.group, request.fortification
    # It is a maneuver, so the members help each other as they do in any.
    test = d20.check_test(Roller(creature=group.creature, helped=True), "assault", skill=Skill.ATHLETICS)
    test.options = request
    if walls.high_walls:
        test.roll_effects.append((RollEffect.DISADVANTAGE, AssaultObstacle.HIGH_WALLS))
    roll = roll_and_offer(test, request.dc, context)
    check = roll.judge(context)
    strike = context.tentative(
        lambda: _roll_strike(walls, group, context) if walls.towers and roll.fails else None
    )
    context.choices.settle()
    if roll.rerolled or roll.rolled.total != check.total:
        check = roll.judge(context)
    if check.success:
        strike.discard()
    return check, strike.value.land(None, context) if strike.value and not check.success else []


def _roll_strike(walls: Fortification, group: CombatGroup, context: RuleContext) -> PendingStrike:
    """Rolls the fortification's attack on the group, with its damage."""
    context.step("jad.fortification-strikes")
    attack, test = aim_mass_attack(needed(walls.attack, walls, "attack"), None, group.creature, context)
    rolls = roll_attack(test, armor_class_against(attack.aim, group.creature, context), attack, context)
    assert rolls.attack is not None
    strike = PendingStrike(attack, rolls.attack, [Defender(group.creature, rolls, group)])
    strike.judge(context)
    return strike


def _note_unused_options(request: BattleAssaultRequest, context: RuleContext) -> None:
    walls = request.fortification
    if not walls.needs_equipment:
        note_ignored(request, ["equipped"], "jad.ignored-because-no-equipment-needed", context)
    if not walls.strikes_on_approach:
        note_ignored(request, ["at_the_walls"], "jad.ignored-because-approach-is-safe", context)
    if not (walls.strikes_on_approach or walls.towers):
        note_ignored(
            walls, ["attack"], "jad.ignored-because-walls-do-not-strike", context, path="fortification."
        )
    elif walls.attack:
        note_unused_options(walls.attack, None, context, "fortification.attack.")
