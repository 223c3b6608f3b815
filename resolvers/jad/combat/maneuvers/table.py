"""The table of maneuvers: what each costs, what it is rolled on, and the sizes that it allows."""

from dataclasses import dataclass
from enum import auto

from resolvers.engine.declarations import Table
from resolvers.jad.movement.mobility import larger_by
from schema.jad.creature import Creature
from schema.jad.terms import Circumstance, Maneuver, Skill
from schema.records import Term


class ManeuverCost(Term):
    ACTION = auto()
    ONE_ATTACK = auto()
    NO_ACTION = auto()


@dataclass(frozen=True)
class ManeuverRow:
    code: Maneuver
    cost: ManeuverCost
    skills: tuple[Skill, ...] = ()
    resisted_with: tuple[Skill, ...] = ()
    attack_roll: bool = False
    larger_by_at_most: int | None = None
    """How many size classes the target may have over the actor."""
    larger_by_at_least: int | None = None
    circumstance: Circumstance | None = None
    """What its check is like, where an injury cares."""

    def fits(self, actor: Creature, target: Creature) -> bool:
        """Whether their sizes allow the maneuver."""
        most, least, gap = self.larger_by_at_most, self.larger_by_at_least, larger_by(target.size, actor.size)
        return (most is None or gap <= most) and (least is None or gap >= least)


_ACTION, _ONE_ATTACK, _NO_ACTION = ManeuverCost
_ATHLETICS, _ACROBATICS, _PERCEPTION = (Skill.ATHLETICS,), (Skill.ACROBATICS,), (Skill.PERCEPTION,)
AGILE_OR_STRONG = _ATHLETICS + _ACROBATICS

MANEUVERS = Table(
    "maneuvers",
    [
        ManeuverRow(Maneuver.DODGE, _ACTION),
        ManeuverRow(Maneuver.DISENGAGE, _ACTION),
        ManeuverRow(Maneuver.BREAK_AWAY, _ACTION, (), AGILE_OR_STRONG + _PERCEPTION, attack_roll=True),
        ManeuverRow(Maneuver.DISTRACT, _ACTION, (), AGILE_OR_STRONG + _PERCEPTION, attack_roll=True),
        ManeuverRow(Maneuver.LURE, _ACTION, (Skill.DECEPTION,), _PERCEPTION),
        ManeuverRow(Maneuver.GRAPPLE, _ONE_ATTACK, _ATHLETICS, AGILE_OR_STRONG, larger_by_at_most=1),
        ManeuverRow(Maneuver.ESCAPE, _ACTION, AGILE_OR_STRONG, _ATHLETICS),
        ManeuverRow(
            Maneuver.THROW,
            _ONE_ATTACK,
            _ATHLETICS,
            AGILE_OR_STRONG,
            larger_by_at_most=0,
            circumstance=Circumstance.LIFTING,
        ),
        ManeuverRow(Maneuver.SHOVE, _ONE_ATTACK, _ATHLETICS, AGILE_OR_STRONG, larger_by_at_most=1),
        ManeuverRow(Maneuver.KNOCK_DOWN, _ONE_ATTACK, _ATHLETICS, AGILE_OR_STRONG, larger_by_at_most=1),
        ManeuverRow(Maneuver.DISARM, _ONE_ATTACK, (), AGILE_OR_STRONG, attack_roll=True),
        ManeuverRow(
            Maneuver.OVERRUN,
            _ONE_ATTACK,
            _ATHLETICS,
            _ATHLETICS,
            larger_by_at_most=2,
            larger_by_at_least=-2,
            circumstance=Circumstance.MOVING,
        ),
        ManeuverRow(
            Maneuver.TUMBLE, _ONE_ATTACK, _ACROBATICS, _ACROBATICS, larger_by_at_most=2, larger_by_at_least=-2
        ),
        ManeuverRow(
            Maneuver.CLIMB_ON,
            _ACTION,
            AGILE_OR_STRONG,
            _ACROBATICS,
            larger_by_at_least=2,
            circumstance=Circumstance.CLIMBING,
        ),
        ManeuverRow(Maneuver.SHAKE_OFF, _ACTION, AGILE_OR_STRONG, AGILE_OR_STRONG),
        ManeuverRow(Maneuver.HELP, _ACTION),
        ManeuverRow(Maneuver.HIDE, _ACTION, (Skill.STEALTH,), _PERCEPTION),
        ManeuverRow(
            Maneuver.STAND_UP, _NO_ACTION, AGILE_OR_STRONG, _ATHLETICS, circumstance=Circumstance.MOVING
        ),
        ManeuverRow(Maneuver.PICK_UP, _NO_ACTION, _ACROBATICS, _ACROBATICS + _PERCEPTION),
        ManeuverRow(Maneuver.CALLED_SHOT, _ACTION, attack_roll=True),
    ],
)
