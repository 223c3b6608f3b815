"""Forming a group, dealing damage to it, and bringing it together again."""

from dataclasses import fields
from functools import cache

from resolvers.engine.context import RuleContext
from resolvers.jad.battles.formations import (
    attack_count,
    damage_factor,
    damage_group,
    first_formation,
    formation_of,
    formation_rule,
    group_fields,
    group_hit_points,
    group_max_hit_points,
    members_left,
    pool_temporary_points,
)
from resolvers.jad.battles.mass_attacks import multiplied
from resolvers.jad.checks import d20
from resolvers.jad.checks.ignored_options import note_unused_in_check, note_unused_in_save
from resolvers.jad.checks.pending_rolls import roll_with_choices
from resolvers.jad.checks.saves import Save, make_save
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import (
    DamageRollMode,
    RolledDamage,
    damage_roll_mode,
    halved,
    roll_damage,
    with_properties,
)
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.downtime.stronghold_benefits import seats_with
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.jad.battles.groups import (
    CombatGroup,
    GroupDamageRequest,
    GroupDamageResult,
    GroupFormRequest,
    GroupFormResult,
    GroupReformRequest,
    GroupReformResult,
    GroupSave,
    GroupShare,
)
from schema.jad.checks.rolls import RollOptions
from schema.jad.checks.saves import Saver
from schema.jad.damage import SaveEffect
from schema.jad.downtime.stronghold_benefits import SeatBenefit
from schema.jad.terms import Ability, Circumstance, Cover, DamageProperty
from schema.jad.variants import OptionalRules
from schema.refusals import Refusal

REFORM_DC = 15
_GOBLINS = {"creature": {"id": "skřeti", "armorClass": 13, "maxHitPoints": 7}, "members": 8}


@operation(example={"group": _GOBLINS, "rechargeFrom": 6}, followed_by=["group-attack"])
def group_form(request: GroupFormRequest, context: RuleContext) -> GroupFormResult:
    """Makes one group of many creatures, and gives its hit points, attacks, area attacks and recharge."""
    group, recharge = request.group, request.recharge_from
    row = formation_rule(group)
    pool_temporary_points(group)
    context.step("jad.group-formed", group.creature.id, formation=row.code, points=group_hit_points(group))
    return GroupFormResult(
        **group_fields(group),
        attacks=attack_count(group),
        attacks_per_target=row.attacks_per_target or attack_count(group),
        damage_factor=damage_factor(group) * group.attacks_per_member,
        area_factor=row.area_factor,
        area_damage_factor=damage_factor(group),
        # Twice as many faces of the k6: 5–6 for a 6.
        recharge_from=recharge and max(7 - 2 * (7 - recharge), 1),
    )


@operation(
    example={
        "group": _GOBLINS,
        "damage": [{"amount": "3k6", "type": "FIRE"}],
        "area": "HALF",
        "save": {"ability": "DEXTERITY", "dc": 13},
        "seed": "drak",
    },
    followed_by=["group-attack", "group-reform"],
)
def group_damage(request: GroupDamageRequest, context: RuleContext) -> GroupDamageResult:
    """Deals damage to a group, times the members that it catches. The group may shrink or break up."""
    group, actor = request.group, request.actor_id
    formation_rule(group)  # refuses a group that is dead or has broken up
    caught = _members_hit(request)
    # Someone whom the group protects shares only its critical hits.
    character = request.character if request.critical else None
    if not request.critical:
        note_ignored(request, ["critical_rule", "character"], "jad.ignored-because-not-critical", context)
    if character is None:
        note_ignored(request, ["knock_out"], "jad.ignored-because-only-group-is-hit", context)
    pending_save = _roll_save(group, request.save, request.spell, context) if request.save else None
    rules = OptionalRules(critical_rule=request.critical_rule, average_damage=request.average_damage)

    @cache  # all who are hit alike take the same roll
    def rolled(mode: DamageRollMode) -> list[RolledDamage]:
        parts = roll_damage(request.damage, context, actor, mode)
        return with_properties(parts, [DamageProperty.MAGICAL] * request.spell)

    rolled_damage = rolled(damage_roll_mode(rules, group.creature, request.critical))
    shared_damage = rolled(damage_roll_mode(rules, character, critical=True)) if character else []
    context.choices.settle(lambda: pending_save.options(context) if pending_save else [])
    save = pending_save.outcome(context) if pending_save else None
    if caught > 1:
        context.step("jad.group-members-hit", group.creature.id, count=caught)
    taken = multiplied(rolled_damage, caught)
    if request.save and save and save.success:
        unharmed = request.save.on_success is SaveEffect.NONE or request.save.cover is Cover.FULL
        taken = [] if unharmed else halved(taken, "jad.half-damage", group.creature, context)
    hit = HitDetails(actor, request.knock_out, request.underwater)
    dealt = damage_group(group, taken, context, hit) if taken else 0
    character_harm = None
    if character:
        context.step("jad.group-shares-critical", character.id)
        character_harm = apply_damage(character, shared_damage, context, True, hit)
    return GroupDamageResult(
        **group_fields(group),
        members_hit=caught,
        save=save,
        damage_dealt=dealt,
        character=request.character,
        character_harm=character_harm,
    )


@operation(
    example={"group": {**_GOBLINS, "hitPoints": 20}, "modifier": 3, "seed": "drak"},
    followed_by=["group-attack"],
)
def group_reform(request: GroupReformRequest, context: RuleContext) -> GroupReformResult:
    """Tries, after a battle, to bring a shrunken or broken group back to full strength."""
    group = request.group
    if formation_of(group) is first_formation(group):
        raise Refusal("jad.group-still-whole", group, "hit_points")
    test = d20.check_test(request, "reform", Ability.CHARISMA)
    note_unused_in_check(request, test, context)
    if seats_with(request.stronghold, SeatBenefit.HOSPITAL):
        test.roll_effects.append((RollEffect.ADVANTAGE, SeatBenefit.HOSPITAL))
    check = roll_with_choices(test, REFORM_DC, context)
    if check.success:
        group.hit_points, group.hit_by_ids = group_max_hit_points(group), []
        context.step(
            "jad.group-formed", group.creature.id, formation=formation_of(group), points=group.hit_points
        )
    return GroupReformResult(
        **group_fields(group), success=check.success, check=check, creature=request.creature
    )


def _members_hit(request: GroupDamageRequest) -> int:
    """How many members the damage catches, by the share of an area or by a count."""
    members = members_left(request.group)
    if request.area and request.target_count:
        raise Refusal("jad.group-hit-two-ways", request, "target_count")
    if request.group.army and request.character:
        raise Refusal("jad.army-meets-individual", request, "character")
    if request.area:
        return {GroupShare.ONE: 1, GroupShare.HALF: members // 2, GroupShare.ALL: members}[request.area]
    if request.target_count and request.target_count > members:
        raise Refusal("jad.group-has-fewer", request, "target_count", members=members)
    return request.target_count or 1


def _roll_save(group: CombatGroup, save: GroupSave, spell: bool, context: RuleContext) -> Save:
    """Rolls the group's one save, with advantage if its commander has saved."""
    saver = Saver(**{field.name: getattr(save, field.name) for field in fields(RollOptions)})
    saver.creature, saver.cover = group.creature, save.cover
    note_unused_in_save(saver, save.ability, context, "save.")
    if spell:
        saver.circumstances.append(Circumstance.SPELL)
    if save.commander_saved:
        context.step("jad.group-follows-commander", group.creature.id)
        saver.advantage = True
    return make_save(saver, save.ability, save.dc, context)
