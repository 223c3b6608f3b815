"""Getting on a mount, off it, and falling from it."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.checks.pending_rolls import roll_with_choices
from resolvers.jad.creature.actions import require_able, spend_reaction
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.effects import fall_prone, remove_condition
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.movement.mobility import Mobility, larger_by
from schema.jad.checks.rolls import Degree, Outcome, RollOptions
from schema.jad.creature import Creature
from schema.jad.movement.riding import RidingOutcome, RidingSituation
from schema.jad.movement.stretches import Gait
from schema.jad.terms import Ability, ActionKind, Condition, Load, Skill
from schema.refusals import Refusal

STAY_ON_DC = 10
REGAIN_SEAT_DC = 15


def require_fitting(mount: Creature, rider: Creature) -> None:
    """Refuses a mount that is dead, or no larger than its rider."""
    require_alive(mount)
    if larger_by(mount.size, rider.size) < 1:
        raise Refusal("jad.mount-too-small", mount, "size", mount=mount.size, rider=rider.size)


def mounting_cost(rider: Creature, load: Load, blamed: object = None) -> int:
    """Returns the movement that getting on or off takes, and refuses a rider who has no speed."""
    if not (walking_speed := Mobility(rider, load).speed(Gait.WALK)):
        raise Refusal("jad.no-speed-to-mount", blamed, "situation")
    return walking_speed // 2


def get_on_or_off(
    rider: Creature,
    situation: RidingSituation,
    context: RuleContext,
    load: Load = Load.LIGHT,
    blamed: object = None,
) -> RidingOutcome:
    """Mounts or dismounts. The caller pays the outcome's `movement_cost`."""
    cost = mounting_cost(rider, load, blamed)
    context.step("jad.mounting-cost", rider.id, situation=situation, cost=cost)
    return _outcome(rider, context, mounted=situation is RidingSituation.MOUNTING, cost=cost)


def mount_forced_to_move(
    rider: Creature, context: RuleContext, options: RollOptions | None = None
) -> RidingOutcome:
    """Rolls the save of a rider whose mount is moved against its will."""
    save = _save_to_stay_on(rider, options, context)
    return _outcome(rider, context, mounted=save.success, fell=not save.success, roll=save)


def rider_knocked_prone(
    rider: Creature, context: RuleContext, options: RollOptions | None = None
) -> RidingOutcome:
    """Leaves the rider prone: hanging on to the mount after a successful save, or else on the ground."""
    save = _save_to_stay_on(rider, options, context)
    fall_prone(rider)
    return _outcome(rider, context, mounted=save.success, fell=not save.success, roll=save)


def mount_knocked_down(rider: Creature, use_reaction: bool, context: RuleContext) -> RidingOutcome:
    """Throws the rider off, who lands on their feet only by spending a reaction."""
    if use_reaction:
        require_able(rider, ActionKind.REACTION)
        spend_reaction(rider, context)
        context.step("jad.rider-lands", rider.id)
        remove_condition(rider, Condition.PRONE, context)
    return _outcome(rider, context, mounted=False, fell=not use_reaction)


def regain_seat(rider: Creature, context: RuleContext, options: RollOptions | None = None) -> RidingOutcome:
    """Rolls the check that a rider who hangs on owes each round. A desperate failure is a fall."""
    check = roll_with_choices(check_by(rider, options, skill=Skill.ACROBATICS), REGAIN_SEAT_DC, context)
    if check.success:
        remove_condition(rider, Condition.PRONE, context)
    else:
        fall_prone(rider)
    fell = check.degree is Degree.DESPERATE_FAILURE or check.total is None
    return _outcome(rider, context, mounted=not fell, fell=fell, roll=check)


def _save_to_stay_on(rider: Creature, options: RollOptions | None, context: RuleContext) -> Outcome:
    return roll_with_choices(d20.save_test(rider, Ability.DEXTERITY, options=options), STAY_ON_DC, context)


def _outcome(
    rider: Creature,
    context: RuleContext,
    mounted: bool,
    fell: bool = False,
    roll: Outcome | None = None,
    cost: int = 0,
) -> RidingOutcome:
    """Lays down a rider who fell, and explains where they are now."""
    if fell:
        fall_prone(rider)
        context.step("jad.rider-falls", rider.id)
    prone = has(rider, Condition.PRONE)
    if mounted:
        context.step("jad.rider-hangs-on" if prone else "jad.rider-seated", rider.id)
    return RidingOutcome(
        mounted=mounted,
        prone=prone,
        in_control=mounted and not prone,
        fell=fell,
        movement_cost=cost,
        roll=roll,
    )
