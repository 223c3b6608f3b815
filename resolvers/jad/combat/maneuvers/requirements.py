"""All that makes a maneuver impossible, whatever the dice would show."""

from resolvers.jad.combat.maneuvers.called_shots import require_called_shot
from resolvers.jad.combat.maneuvers.declarations import IMPROVISED, DeclaredManeuver
from resolvers.jad.combat.maneuvers.table import ManeuverCost
from resolvers.jad.combat.maneuvers.wrestling import clings_to, farthest_throw
from resolvers.jad.creature.actions import is_alert, require_able, require_free_to_attack
from resolvers.jad.creature.effects import effects_of, holds
from resolvers.jad.creature.injuries import usable_hands
from resolvers.jad.creature.inspiration import only_uses
from resolvers.jad.creature.vitality import require_alive, speed
from resolvers.jad.movement.mobility import SHORTEST_RETREAT, Mobility, can_stand, require_mobile
from schema.jad.checks.rolls import InspirationUse
from schema.jad.combat.maneuvers.maneuvers import ManeuverOptions
from schema.jad.effects import EffectKind
from schema.jad.terms import ActionKind, Cover, Maneuver
from schema.refusals import Refusal, needed

HELPING_DISTANCE = 1
_OWN_FIELDS = {
    "two_handed": Maneuver.DISARM,
    "stand_up": Maneuver.ESCAPE,
    "throw": Maneuver.THROW,
    "called_shot": Maneuver.CALLED_SHOT,
}
_USES_ON_THE_ROLL = (InspirationUse.ADVANTAGE, InspirationUse.CANCEL_DISADVANTAGE)


def require_maneuver_possible(declared: DeclaredManeuver) -> None:
    """Makes every refusal of a maneuver that needs no die, and changes nothing."""
    actor, options = declared.actor, declared.options
    for creature in filter(None, (actor, declared.given_target, *declared.others)):
        require_alive(creature)
    _require_consistent(options)
    if declared.row.cost is not ManeuverCost.NO_ACTION:
        require_able(actor, options.using, declared.inspired)
    elif not is_alert(declared.able_actor):
        require_able(declared.able_actor, ActionKind.ACTION)
    require_size_and_reach(declared, options)
    _require_own_conditions(declared)
    if declared.needs_roll:
        _require_roll(declared)
    elif actor.injuries:
        _require_inspiration_point(declared, unless=EffectKind.DEFIANT)


def require_size_and_reach(declared: DeclaredManeuver, blamed: object) -> None:
    """Makes the refusals that hold for a maneuver declared with an attack too. They point at `blamed`."""
    row, actor, target, aim = declared.row, declared.actor, declared.given_target, declared.aim
    if target and not row.fits(actor, target):
        raise Refusal("jad.wrong-size", target, "size", maneuver=row.code, own=actor.size, other=target.size)
    if row.cost is ManeuverCost.ONE_ATTACK:
        require_free_to_attack(actor, declared.target.id)
        if aim.cover is Cover.FULL:
            raise Refusal("jad.full-cover", aim, "cover")
        if not row.attack_roll and (aim.distance or 0) > aim.reach:
            raise Refusal("jad.too-far", blamed, "maneuver", distance=aim.distance, farthest=aim.reach)
    if row.code is Maneuver.GRAPPLE and (
        declared.options.hands_full or not usable_hands(declared.able_actor)
    ):
        raise Refusal("jad.too-few-hands", blamed, "maneuver")
    if row.code is Maneuver.THROW and not holds(actor, declared.target):
        raise Refusal("jad.not-held", target, "effects")


def _require_consistent(options: ManeuverOptions) -> None:
    """Refuses options that belong to another maneuver, or that contradict each other."""
    for name, owner in _OWN_FIELDS.items():
        if getattr(options, name) and options.maneuver is not owner:
            raise Refusal("jad.other-maneuver", options, name, maneuver=owner)
    if options.dc is not None and (options.contest or options.target_skill or options.target_roll):
        raise Refusal("jad.dc-replaces-target", options, "dc")
    if options.maneuver is not Maneuver.CALLED_SHOT:
        only_uses(options, options.inspiration, _USES_ON_THE_ROLL)


def _require_own_conditions(declared: DeclaredManeuver) -> None:
    """Makes the refusals that only one maneuver has."""
    actor, path = declared.actor, declared.options.throw
    match declared.row.code:
        case Maneuver.DISTRACT | Maneuver.CLIMB_ON:
            needed(declared.target.id, declared.target, "id")
        case Maneuver.LURE:
            require_mobile(declared.able_actor)
            needed(declared.target.id, declared.target, "id")
            mobility = Mobility(declared.able_actor)
            if not mobility.speed(mobility.fastest_gait):
                raise Refusal("jad.too-little-movement", actor, "speed", cost=SHORTEST_RETREAT, left=0)
        case Maneuver.HELP:
            _require_help(declared)
        case Maneuver.ESCAPE if not (declared.snare or holds(declared.target, actor)):
            raise Refusal("jad.not-held", actor, "effects")
        case Maneuver.THROW if path and (path.distance or 0) > (farthest := farthest_throw(declared)):
            raise Refusal("jad.too-far", path, "distance", distance=path.distance, farthest=farthest)
        case Maneuver.SHAKE_OFF if not any(clings_to(actor, effect) for effect in declared.target.effects):
            raise Refusal("jad.not-clinging", declared.target, "effects")
        case Maneuver.STAND_UP:
            if not can_stand(actor, speed(declared.able_actor)):
                raise Refusal("jad.cannot-stand", actor)
            for opponent in (declared.target, *declared.others):
                require_able(opponent, ActionKind.REACTION)
        case Maneuver.CALLED_SHOT:
            require_called_shot(declared)


def _require_help(declared: DeclaredManeuver) -> None:
    """Refuses help without exactly one ally, or against a foe who is too far away."""
    if len(declared.others) != 1:
        raise Refusal("jad.help-needs-ally", declared.options, "others")
    if foe := declared.given_target:
        if (distance := declared.aim.distance or 0) > HELPING_DISTANCE:
            raise Refusal(
                "jad.too-far", declared.aim, "distance", distance=distance, farthest=HELPING_DISTANCE
            )
        needed(foe.id, foe, "id")


def _require_roll(declared: DeclaredManeuver) -> None:
    """Refuses a roll on the wrong skill, one that cannot be paid for, or one with nothing to beat."""
    row, options = declared.row, declared.options
    if options.skill and options.skill not in row.skills and row.code not in IMPROVISED:
        raise Refusal("jad.wrong-skill", options, "skill", skill=options.skill)
    if declared.rolls_attack:
        declared.test()
    elif declared.is_attack and declared.aim.cover is Cover.FULL:
        raise Refusal("jad.full-cover", declared.aim, "cover")
    _require_inspiration_point(declared, unless=EffectKind.INSPIRED)
    if options.dc is None and not (row.code is Maneuver.ESCAPE and declared.snare):
        target = declared.target
        if not row.resisted_with:
            needed(target.armor_class, target, "armor_class")
        elif options.target_skill and options.target_skill not in row.resisted_with:
            raise Refusal("jad.wrong-skill", options, "target_skill", skill=options.target_skill)


def _require_inspiration_point(declared: DeclaredManeuver, unless: EffectKind) -> None:
    """Refuses inspiration that the actor lacks, unless this effect shows that it has paid already."""
    actor = declared.actor
    if declared.inspired and not (actor.inspiration or effects_of(actor, unless)):
        raise Refusal("jad.no-inspiration", actor, "inspiration")
