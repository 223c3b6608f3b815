"""The language in which conditions, exhaustion, injuries and effects say what they do."""

from dataclasses import dataclass, field
from enum import auto

from schema.jad.terms import Ability, Circumstance, RollKind, Skill
from schema.records import Term, published_as


@published_as("Sway")
class RollEffect(Term):
    """What something can do to a d20 roll: FAILURE needs no die, and CRITICAL makes any hit critical."""

    ADVANTAGE = auto()
    DISADVANTAGE = auto()
    FAILURE = auto()
    CRITICAL = auto()


@dataclass(frozen=True)
class RollModifier:
    """Affects the rolls that pass all its filters. An empty filter passes every roll."""

    effect: RollEffect = field(metadata={"published_as": "sway"})
    rolls: tuple[RollKind, ...]
    abilities: tuple[Ability, ...] = ()
    skills: tuple[Skill, ...] = ()
    when: tuple[Circumstance, ...] = ()
    """Any one of these is enough."""
    unless: tuple[Circumstance, ...] = ()
    against: bool = False
    """It affects the rolls made against the creature rather than its own."""
    only_with_other: bool = False
    """Only where the other party to the roll is the one that the effect names."""
    casts_with: tuple[Ability, ...] = ()
    """Only if the creature casts its spells with one of these."""


@dataclass(frozen=True)
class StatusRule:
    """What one condition, level of exhaustion, injury or effect does to a creature."""

    code: Term
    modifiers: tuple[RollModifier, ...] = field(default=(), metadata={"published_as": "influences"})
    includes: tuple[Term, ...] = ()
    """Conditions and effects that come with it."""
    immobile: bool = False
    halves_speed: bool = False


CHECKS, SAVES, ATTACKS = (RollKind.CHECK,), (RollKind.SAVE,), (RollKind.ATTACK,)
ADVANTAGE, DISADVANTAGE, FAILURE, CRITICAL = RollEffect

EASY_TARGET = RollModifier(ADVANTAGE, ATTACKS, against=True)
POOR_ATTACKS = RollModifier(DISADVANTAGE, ATTACKS)
POOR_REFLEXES = RollModifier(DISADVANTAGE, SAVES, (Ability.DEXTERITY,))
POOR_EFFORTS = RollModifier(DISADVANTAGE, CHECKS + ATTACKS)
