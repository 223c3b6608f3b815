"""The language in which conditions, exhaustion, injuries and effects say what they do."""

from dataclasses import dataclass
from enum import auto

from schema.jad.checks.rolls import Circumstance
from schema.jad.terms import Ability, RollKind, Skill
from schema.records import Term


class Sway(Term):
    ADVANTAGE = auto()
    DISADVANTAGE = auto()
    FAILURE = auto()
    CRITICAL = auto()


@dataclass(frozen=True)
class Influence:
    """Sways the rolls that pass all its filters. An empty filter passes every roll."""

    sway: Sway
    rolls: tuple[RollKind, ...]
    abilities: tuple[Ability, ...] = ()
    skills: tuple[Skill, ...] = ()
    when: tuple[Circumstance, ...] = ()
    """Any one of these is enough."""
    unless: tuple[Circumstance, ...] = ()
    against: bool = False
    """It sways the rolls made against the creature rather than its own."""
    only_with_other: bool = False
    """Only where the other party to the roll is the one that the effect names."""
    casts_with: tuple[Ability, ...] = ()
    """Only if the creature casts its spells with one of these."""


@dataclass(frozen=True)
class Affliction:
    code: Term
    influences: tuple[Influence, ...] = ()
    includes: tuple[Term, ...] = ()
    """Conditions and effects that come with it."""
    immobile: bool = False
    halves_speed: bool = False


CHECKS, SAVES, ATTACKS = (RollKind.CHECK,), (RollKind.SAVE,), (RollKind.ATTACK,)
ADVANTAGE, DISADVANTAGE, FAILURE, CRITICAL = Sway

EASY_TARGET = Influence(ADVANTAGE, ATTACKS, against=True)
POOR_ATTACKS = Influence(DISADVANTAGE, ATTACKS)
POOR_REFLEXES = Influence(DISADVANTAGE, SAVES, (Ability.DEXTERITY,))
POOR_EFFORTS = Influence(DISADVANTAGE, CHECKS + ATTACKS)
