"""Says which of a maneuver's options have no effect on it."""

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.maneuvers.declarations import DeclaredManeuver
from resolvers.jad.combat.maneuvers.table import ManeuverCost
from resolvers.jad.ignored_fields import ROLL_OPTIONS, note_ignored
from schema.jad.terms import Maneuver
from schema.jad.weapons import Aim
from schema.records import field_names

_RESISTANCE = ("target_skill", "target_roll", "contest")
_AIM = field_names(Aim)


def note_ignored_options(declared: DeclaredManeuver, context: RuleContext) -> None:
    """Adds a step for each option that was given, but that this maneuver does not read."""
    options, actor = declared.options, declared.actor.id
    if not declared.needs_roll:
        # Inspiration holds off injuries even where nothing is rolled.
        unused = [name for name in ROLL_OPTIONS if name != "inspiration" or not declared.actor.injuries]
        unused += ["skill", "ability", "dc", *_RESISTANCE]
        note_ignored(options, unused, "jad.ignored-because-nothing-is-rolled", context, actor)
    elif not declared.row.resisted_with:
        note_ignored(options, _RESISTANCE, "jad.ignored-because-against-armor", context, actor)
    elif options.target_roll and not options.contest:
        reason = "jad.ignored-because-target-is-passive"
        note_ignored(options.target_roll, ["proficiency_die"], reason, context, actor, "targetRoll.")
    unused = [] if declared.row.code is Maneuver.GRAPPLE else ["hands_full"]
    note_ignored(options, unused, "jad.ignored-because-not-in-maneuver", context, actor)
    if aim := options.aim:
        unused = [name for name in _AIM if name not in _aim_fields_read(declared)]
        note_ignored(aim, unused, "jad.ignored-because-not-in-maneuver", context, actor, "aim.")
        if declared.is_attack and options.dc is not None:
            note_ignored(aim, ["cover"], "jad.ignored-because-dc-is-given", context, actor, "aim.")
        if declared.rolls_attack and aim.ability:
            note_ignored(options, ["ability"], "jad.ignored-because-aim-has-ability", context, actor)


def _aim_fields_read(declared: DeclaredManeuver) -> tuple[str, ...]:
    if declared.rolls_attack:
        return _AIM
    if declared.is_attack:
        reach = ("distance", "reach") if declared.row.cost is ManeuverCost.ONE_ATTACK else ()
        return *reach, "cover", "target_unseen", "attacker_unseen"
    return ("distance",) if declared.row.code is Maneuver.HELP and declared.given_target else ()
