"""A group's hit points, and the formation that follows from them."""

from dataclasses import dataclass, replace

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import receive_damage
from resolvers.jad.combat.damage.rolls import RolledDamage
from resolvers.jad.creature.actions import require_able
from resolvers.jad.creature.vitality import max_hit_points, require_alive
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.battles.groups import CombatGroup, GroupFields, GroupFormation
from schema.jad.creature import Creature
from schema.jad.terms import MAX_CREATURES, ActionKind
from schema.refusals import Refusal

LARGE, SMALL, BROKEN = GroupFormation
ARMY_PERCENT = 10
SURVIVORS = 2


@dataclass(frozen=True)
class FormationRow:
    code: GroupFormation
    least_members: int
    most_members: int
    attacks: int
    attacks_per_target: int | None
    damage_factor: int
    area_factor: int


FORMATIONS = Table(
    "groups", [FormationRow(SMALL, 4, 6, 2, None, 1, 2), FormationRow(LARGE, 7, 10, 4, 2, 2, 3)]
)


def group_max_hit_points(group: CombatGroup) -> int:
    """The group's hit points at full strength. Refuses one that is too large or too tough."""
    if group.members > FORMATIONS[LARGE].most_members and not group.army:
        raise Refusal("jad.group-too-many", group, "members", limit=FORMATIONS[LARGE].most_members)
    maximum = max(_scaled(group, group.members * max_hit_points(group.creature)), 1)
    if maximum > MAX_AMOUNT:
        raise Refusal("jad.group-too-tough", group, "members", limit=MAX_AMOUNT)
    return maximum


def group_hit_points(group: CombatGroup) -> int:
    """The hit points that the group has now. Refuses more than its maximum."""
    points, maximum = group.hit_points, group_max_hit_points(group)
    # Exhaustion may have lowered the maximum since the points were counted.
    weakened = max_hit_points(group.creature) != group.creature.max_hit_points
    if points is not None and points > maximum and not weakened:
        raise Refusal("jad.points-over-maximum", group, "hit_points", points=points, maximum=maximum)
    return maximum if points is None else min(points, maximum)


def formation_of(group: CombatGroup) -> GroupFormation:
    """The group's formation, which each halving of its hit points takes down a step."""
    points, maximum = group_hit_points(group), group_max_hit_points(group)
    if 2 * points > maximum:
        return first_formation(group)
    return SMALL if first_formation(group) is LARGE and 4 * points > maximum else BROKEN


def formation_rule(group: CombatGroup) -> FormationRow:
    """The table's row for the group as it stands. Refuses one that is dead or has broken up."""
    require_alive(group.creature)
    formation = formation_of(group)
    if formation is BROKEN:
        raise Refusal("jad.group-already-broken", group, "hit_points")
    return FORMATIONS[formation]


def attack_count(group: CombatGroup) -> int:
    return formation_rule(group).attacks + group.extra_attack


def damage_factor(group: CombatGroup) -> int:
    """What its formation multiplies a member's damage by, against creatures."""
    return 1 if group.no_double_damage else formation_rule(group).damage_factor


def take_group_action(group: CombatGroup, scene: int | None, context: RuleContext) -> None:
    """Starts the group's action, of which an army has one in a scene."""
    formation_rule(group)  # refuses a group that is dead or has broken up
    require_able(group.creature, ActionKind.ACTION)
    if group.army and scene:
        if group.army.acted_in_scene == scene:
            raise Refusal("jad.army-has-acted", group.army, "acted_in_scene", scene=scene)
        group.army.acted_in_scene = scene
    elif scene:
        context.step("jad.field-ignored", field="scene", reason=context.text("jad.ignored-because-no-army"))
    group.hit_by_ids = []


def damage_group(
    group: CombatGroup, rolled_damage: list[RolledDamage], context: RuleContext, hit: HitDetails
) -> int:
    """Takes damage off the group's hit points, past a member's defenses. Returns the damage dealt."""
    actor, before, was = group.creature.id, group_hit_points(group), formation_of(group)
    dealt, _ = receive_damage(group.creature, rolled_damage, hit, context)
    # An effect that the damage has ended may have raised the maximum.
    group.hit_points = before = min(before, group_max_hit_points(group))
    pool_temporary_points(group)
    if absorbed := min(dealt, group.temporary_hit_points):
        group.temporary_hit_points -= absorbed
        context.step("jad.temporary-points", actor, absorbed=absorbed)
    if loss := dealt - absorbed:
        group.hit_points = max(before - loss, 0)
        context.step("jad.hit-points", actor, loss=loss, after=group.hit_points)
    elif rolled_damage and not absorbed:
        context.step("jad.unharmed", actor)
    if (formation := formation_of(group)) is not was:
        context.step("jad.group-breaks-up" if formation is BROKEN else "jad.group-shrinks", actor)
    if hit.source_id and hit.source_id not in group.hit_by_ids:
        group.hit_by_ids = [*group.hit_by_ids, hit.source_id][-MAX_CREATURES:]
    return dealt


def group_fields(group: CombatGroup) -> GroupFields:
    """Brings the group's hit points up to date, and describes it for a result."""
    group.hit_points, formation = group_hit_points(group), formation_of(group)
    survivors = _survivors(group) if formation is BROKEN and not group.army else []
    return GroupFields(
        group=group,
        formation=formation,
        max_hit_points=group_max_hit_points(group),
        members_left=len(survivors) if formation is BROKEN else members_left(group),
        survivors=survivors,
    )


def _scaled(group: CombatGroup, points: int) -> int:
    """Takes the group's share of its members' points: by default all, or a tenth for an army."""
    return points * (group.hit_point_percent or (ARMY_PERCENT if group.army else 100)) // 100


def pool_temporary_points(group: CombatGroup) -> None:
    """Moves the members' temporary hit points to the group, which keeps the higher of old and new."""
    member = group.creature
    if member.temporary_hit_points:
        gained = min(_scaled(group, members_left(group) * member.temporary_hit_points), MAX_AMOUNT)
        group.temporary_hit_points, member.temporary_hit_points = max(group.temporary_hit_points, gained), 0


def first_formation(group: CombatGroup) -> GroupFormation:
    """The formation that the group has at full strength."""
    large = group.army.large if group.army else group.members >= FORMATIONS[LARGE].least_members
    return LARGE if large else SMALL


def members_left(group: CombatGroup) -> int:
    """How many members it counts as: half of them, rounded up, once it has shrunk."""
    return group.members if formation_of(group) is first_formation(group) else (group.members + 1) // 2


def _survivors(group: CombatGroup) -> list[Creature]:
    """The last two members, who share the hit points that are left, up to a member's maximum."""
    member, points = group.creature, group_hit_points(group)
    shares = [min((points + SURVIVORS - place) // SURVIVORS, max_hit_points(member)) for place in (1, 2)]
    # They are only written out, so they may share the member's lists.
    return [
        replace(member, id=member.id and f"{member.id[:62]}-{place}", hit_points=share)
        for place, share in enumerate(shares, start=1)
        if share
    ]
