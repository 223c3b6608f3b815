"""A group's formation and hit points: forming it, hurting it, and bringing it together again."""

from copy import deepcopy
from dataclasses import dataclass, fields, replace

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.battles.volleys import times
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import roll_with_choices
from resolvers.jad.checks.saves import Save, make_save
from resolvers.jad.combat.damage.defenses import past_defenses
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import DamageRollMode, RolledDamage, halved, roll_damage, total_of
from resolvers.jad.creature.actions import require_able
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.vitality import max_hit_points, require_alive
from resolvers.jad.downtime.stronghold_benefits import seats_with
from resolvers.jad.operation import operation
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.battles.groups import (
    CombatGroup,
    GroupDamageRequest,
    GroupDamageResult,
    GroupFormation,
    GroupFormRequest,
    GroupFormResult,
    GroupReformRequest,
    GroupReformResult,
    GroupSave,
    GroupShare,
    GroupState,
)
from schema.jad.checks.rolls import RollOptions
from schema.jad.checks.saves import Saver
from schema.jad.creature import Creature
from schema.jad.damage import SaveEffect
from schema.jad.downtime.stronghold_benefits import SeatBenefit
from schema.jad.terms import MAX_CREATURES, Ability, ActionKind, Cover
from schema.refusals import Refusal

LARGE, SMALL, BROKEN = GroupFormation
ARMY_PERCENT = 10
SURVIVORS = 2
REFORM_DC = 15
_GOBLINS = {"creature": {"id": "skřeti", "armorClass": 13, "maxHitPoints": 7}, "members": 8}


@dataclass(frozen=True)
class FormationRow:
    code: GroupFormation
    least_members: int
    most_members: int
    attacks: int
    attacks_per_target: int | None
    damage_factor: int
    area_factor: int


ROWS = {
    row.code: row
    for row in (FormationRow(SMALL, 4, 6, 2, None, 1, 2), FormationRow(LARGE, 7, 10, 4, 2, 2, 3))
}
FORMATIONS = Table("groups", ROWS.values())


@operation(example={"group": _GOBLINS, "rechargeFrom": 6}, followed_by=["group-attack"])
def group_form(request: GroupFormRequest, context: RuleContext) -> GroupFormResult:
    """Makes one group of many creatures, and gives its hit points, attacks, area attacks and recharge."""
    group, recharge = request.group, request.recharge_from
    row = standing_row(group)
    _pool_temporary_points(group)
    context.step("jad.group-formed", group.creature.id, formation=row.code, points=points_of(group))
    return GroupFormResult(
        **vars(state_of(group)),
        attacks=attacks_of(group),
        attacks_per_target=row.attacks_per_target or attacks_of(group),
        damage_factor=doubling(group) * group.attacks_per_member,
        area_factor=row.area_factor,
        area_damage_factor=doubling(group),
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
    standing_row(group)
    caught = _members_hit(request)
    rolled = _save(group, request.save, context) if request.save else None
    roll_mode = DamageRollMode(request.critical_rule if request.critical else None, request.average_damage)
    rolled_damage = roll_damage(request.damage, context, actor, roll_mode)
    context.choices.settle(lambda: rolled.options(context) if rolled else [])
    save = rolled.outcome(context) if rolled else None
    if caught > 1:
        context.step("jad.group-members-hit", group.creature.id, count=caught)
    taken = times(rolled_damage, caught)
    if request.save and save and save.success:
        unharmed = request.save.on_success is SaveEffect.NONE or request.save.cover is Cover.FULL
        taken = [] if unharmed else halved(taken)
        if taken:
            context.step("jad.half-damage", group.creature.id, amount=max(total_of(taken), 0))
    hit = HitDetails(actor, request.knock_out, request.underwater)
    dealt = hurt_group(group, taken, context, hit) if taken else 0
    shared = None
    if request.critical and request.character:
        context.step("jad.group-shares-critical", request.character.id)
        shared = apply_damage(request.character, rolled_damage, context, True, hit)
    return GroupDamageResult(
        **vars(state_of(group)),
        members_hit=caught,
        save=save,
        damage_dealt=dealt,
        character=request.character,
        character_harm=shared,
    )


@operation(
    example={"group": {**_GOBLINS, "hitPoints": 20}, "modifier": 3, "seed": "drak"},
    followed_by=["group-attack"],
)
def group_reform(request: GroupReformRequest, context: RuleContext) -> GroupReformResult:
    """Tries, after a battle, to bring a shrunken or broken group back to full strength."""
    group = request.group
    if formation_of(group) is _first_formation(group):
        raise Refusal("jad.group-still-whole", group, "hit_points")
    test = d20.check_test(request, "reform", Ability.CHARISMA)
    if seats_with(request.stronghold, SeatBenefit.HOSPITAL):
        test.roll_effects.append((RollEffect.ADVANTAGE, SeatBenefit.HOSPITAL))
    check = roll_with_choices(test, REFORM_DC, context)
    if check.success:
        group.hit_points, group.hit_by_ids = maximum_of(group), []
        context.step(
            "jad.group-formed", group.creature.id, formation=formation_of(group), points=group.hit_points
        )
    return GroupReformResult(
        **vars(state_of(group)),
        success=check.success,
        check=check,
        creature=request.creature,
    )


def maximum_of(group: CombatGroup) -> int:
    if group.members > ROWS[LARGE].most_members and not group.army:
        raise Refusal("jad.group-too-many", group, "members", limit=ROWS[LARGE].most_members)
    maximum = max(_scaled(group, group.members * max_hit_points(group.creature)), 1)
    if maximum > MAX_AMOUNT:
        raise Refusal("jad.group-too-tough", group, "members", limit=MAX_AMOUNT)
    return maximum


def points_of(group: CombatGroup) -> int:
    points, maximum = group.hit_points, maximum_of(group)
    # Exhaustion may have lowered the maximum since the points were counted.
    weakened = max_hit_points(group.creature) != group.creature.max_hit_points
    if points is not None and points > maximum and not weakened:
        raise Refusal("jad.points-over-maximum", group, "hit_points", points=points, maximum=maximum)
    return maximum if points is None else min(points, maximum)


def formation_of(group: CombatGroup) -> GroupFormation:
    """Each halving of its hit points takes a group down a step: large, small, broken."""
    points, maximum = points_of(group), maximum_of(group)
    if 2 * points > maximum:
        return _first_formation(group)
    return SMALL if _first_formation(group) is LARGE and 4 * points > maximum else BROKEN


def standing_row(group: CombatGroup) -> FormationRow:
    require_alive(group.creature)
    formation = formation_of(group)
    if formation is BROKEN:
        raise Refusal("jad.group-already-broken", group, "hit_points")
    return ROWS[formation]


def attacks_of(group: CombatGroup) -> int:
    return standing_row(group).attacks + group.extra_attack


def doubling(group: CombatGroup) -> int:
    return 1 if group.no_double_damage else standing_row(group).damage_factor


def take_action(group: CombatGroup, scene: int | None) -> None:
    standing_row(group)
    require_able(group.creature, ActionKind.ACTION)
    if group.army and scene:
        if group.army.acted_in_scene == scene:
            raise Refusal("jad.army-has-acted", group.army, "acted_in_scene", scene=scene)
        group.army.acted_in_scene = scene
    group.hit_by_ids = []


def hurt_group(
    group: CombatGroup, rolled_damage: list[RolledDamage], context: RuleContext, hit: HitDetails
) -> int:
    """A member's defenses apply, but it is the group's points that are lost. Returns the damage dealt."""
    actor, before, was = group.creature.id, points_of(group), formation_of(group)
    dealt = sum(part.dealt for part in past_defenses(group.creature, rolled_damage, hit.underwater, context))
    _pool_temporary_points(group)
    if absorbed := min(dealt, group.temporary_hit_points):
        group.temporary_hit_points -= absorbed
        context.step("jad.temporary-points", actor, absorbed=absorbed)
    if loss := dealt - absorbed:
        group.hit_points = max(before - loss, 0)
        context.step("jad.hit-points", actor, loss=loss, before=before, after=group.hit_points)
    elif rolled_damage and not absorbed:
        context.step("jad.damage", actor, dealt=0)
    if (formation := formation_of(group)) is not was:
        context.step("jad.group-breaks-up" if formation is BROKEN else "jad.group-shrinks", actor)
    if hit.source_id and hit.source_id not in group.hit_by_ids:
        group.hit_by_ids = [*group.hit_by_ids, hit.source_id][-MAX_CREATURES:]
    return dealt


def state_of(group: CombatGroup) -> GroupState:
    group.hit_points, formation = points_of(group), formation_of(group)
    survivors = _survivors(group) if formation is BROKEN and not group.army else []
    return GroupState(
        group=group,
        formation=formation,
        max_hit_points=maximum_of(group),
        members_left=len(survivors) if formation is BROKEN else _members_left(group),
        survivors=survivors,
    )


def _scaled(group: CombatGroup, points: int) -> int:
    return points * (group.hit_point_percent or (ARMY_PERCENT if group.army else 100)) // 100


def _pool_temporary_points(group: CombatGroup) -> None:
    """As for one creature, new ones do not add to the old: the higher number stays."""
    member = group.creature
    if member.temporary_hit_points:
        gained = min(_scaled(group, _members_left(group) * member.temporary_hit_points), MAX_AMOUNT)
        group.temporary_hit_points, member.temporary_hit_points = max(group.temporary_hit_points, gained), 0


def _first_formation(group: CombatGroup) -> GroupFormation:
    large = group.army.large if group.army else group.members >= ROWS[LARGE].least_members
    return LARGE if large else SMALL


def _members_left(group: CombatGroup) -> int:
    """Half of a large group, rounded up, is just the size of a small one."""
    return group.members if formation_of(group) is _first_formation(group) else (group.members + 1) // 2


def _survivors(group: CombatGroup) -> list[Creature]:
    """They share the points that are left, as far as a member can have them."""
    member, points = group.creature, points_of(group)
    shares = [min((points + SURVIVORS - place) // SURVIVORS, max_hit_points(member)) for place in (1, 2)]
    return [
        replace(deepcopy(member), id=member.id and f"{member.id[:62]}-{place}", hit_points=share)
        for place, share in enumerate(shares, start=1)
        if share
    ]


def _members_hit(request: GroupDamageRequest) -> int:
    members = _members_left(request.group)
    if request.area and request.target_count:
        raise Refusal("jad.group-hit-two-ways", request, "target_count")
    if request.group.army and request.character:
        raise Refusal("jad.army-meets-individual", request, "character")
    if request.area:
        return {GroupShare.ONE: 1, GroupShare.HALF: members // 2, GroupShare.ALL: members}[request.area]
    if request.target_count and request.target_count > members:
        raise Refusal("jad.group-has-fewer", request, "target_count", members=members)
    return request.target_count or 1


def _save(group: CombatGroup, save: GroupSave, context: RuleContext) -> Save:
    saver = Saver(**{field.name: getattr(save, field.name) for field in fields(RollOptions)})
    saver.creature, saver.cover = group.creature, save.cover
    if save.commander_saved:
        context.step("jad.group-follows-commander", group.creature.id)
        saver.advantage = True
    return make_save(saver, save.ability, save.dc, context)
