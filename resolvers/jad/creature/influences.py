"""What conditions, exhaustion and effects do to a creature, as data. The d20 test reads it."""

from dataclasses import dataclass
from enum import auto

from resolvers.declarations import Table
from schema.jad.checks.rolls import Circumstance
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.terms import Ability, Condition, Skill, Status
from schema.records import Term


class RollKind(Term):
    CHECK = auto()
    SAVE = auto()
    ATTACK = auto()


class Sway(Term):
    ADVANTAGE = auto()
    DISADVANTAGE = auto()
    FAILURE = auto()
    CRITICAL = auto()


class Fatigue(Term):
    """The levels of exhaustion, so that a step can name the one that applies."""

    EXHAUSTION_1 = auto()
    EXHAUSTION_2 = auto()
    EXHAUSTION_3 = auto()
    EXHAUSTION_4 = auto()
    EXHAUSTION_5 = auto()
    EXHAUSTION_6 = auto()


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
    source_only: bool = False
    """Only where the other party to the roll is the effect's source."""


@dataclass(frozen=True)
class Affliction:
    code: Term
    influences: tuple[Influence, ...] = ()
    includes: tuple[Condition, ...] = ()
    immobile: bool = False


CHECKS, SAVES, ATTACKS = (RollKind.CHECK,), (RollKind.SAVE,), (RollKind.ATTACK,)
ADVANTAGE, DISADVANTAGE, FAILURE, CRITICAL = Sway

_EASY_TARGET = Influence(ADVANTAGE, ATTACKS, against=True)
_POOR_ATTACKS = Influence(DISADVANTAGE, ATTACKS)
_POOR_REFLEXES = Influence(DISADVANTAGE, SAVES, (Ability.DEXTERITY,))
_ADJACENT = (Circumstance.ADJACENT,)
_SOCIAL = (Circumstance.SOCIAL,)

_CONDITIONS = [
    Affliction(Condition.INCAPACITATED),
    Affliction(
        Condition.STUNNED,
        (Influence(FAILURE, SAVES, (Ability.STRENGTH, Ability.DEXTERITY)), _EASY_TARGET),
        includes=(Condition.INCAPACITATED,),
        immobile=True,
    ),
    Affliction(
        Condition.PARALYZED,
        (Influence(CRITICAL, ATTACKS, when=_ADJACENT, against=True),),
        includes=(Condition.STUNNED,),
    ),
    Affliction(Condition.UNCONSCIOUS, includes=(Condition.PARALYZED, Condition.PRONE)),
    Affliction(
        Condition.PRONE,
        (
            _POOR_ATTACKS,
            Influence(ADVANTAGE, ATTACKS, when=_ADJACENT, against=True),
            Influence(DISADVANTAGE, ATTACKS, unless=_ADJACENT, against=True),
        ),
    ),
    Affliction(Condition.GRAPPLED, immobile=True),
    Affliction(Condition.RESTRAINED, (_POOR_ATTACKS, _POOR_REFLEXES, _EASY_TARGET), (Condition.GRAPPLED,)),
    Affliction(Condition.PINNED, (_POOR_REFLEXES,), includes=(Condition.PRONE, Condition.GRAPPLED)),
    Affliction(
        Condition.BLINDED,
        (Influence(FAILURE, CHECKS, when=(Circumstance.NEEDS_SIGHT,)), _POOR_ATTACKS, _EASY_TARGET),
    ),
    Affliction(Condition.DEAFENED, (Influence(FAILURE, CHECKS, when=(Circumstance.NEEDS_HEARING,)),)),
    Affliction(Condition.POISONED, (Influence(DISADVANTAGE, CHECKS + ATTACKS),)),
    Affliction(
        Condition.FRIGHTENED,
        (Influence(DISADVANTAGE, CHECKS + ATTACKS, unless=(Circumstance.FEAR_OUT_OF_SIGHT,)),),
    ),
    Affliction(
        Condition.CHARMED, (Influence(ADVANTAGE, CHECKS, when=_SOCIAL, against=True, source_only=True),)
    ),
    Affliction(
        Condition.INVISIBLE, (Influence(ADVANTAGE, ATTACKS), Influence(DISADVANTAGE, ATTACKS, against=True))
    ),
    Affliction(Condition.PETRIFIED, includes=(Condition.STUNNED,)),
]

_EXHAUSTION = [
    Affliction(
        Fatigue.EXHAUSTION_1,
        (Influence(DISADVANTAGE, tuple(RollKind), when=(Circumstance.REACTION, Circumstance.BONUS_ACTION)),),
    ),
    Affliction(Fatigue.EXHAUSTION_2, (Influence(DISADVANTAGE, CHECKS),)),
    Affliction(Fatigue.EXHAUSTION_3, (Influence(DISADVANTAGE, ATTACKS + SAVES),)),
    Affliction(Fatigue.EXHAUSTION_4),
    Affliction(Fatigue.EXHAUSTION_5),
    Affliction(Fatigue.EXHAUSTION_6),
]

_EFFECTS = [
    Affliction(EffectKind.RENOWN, (Influence(ADVANTAGE, CHECKS, when=(Circumstance.RECALLS_EXPEDITION,)),)),
    Affliction(EffectKind.DISGRACE, (Influence(DISADVANTAGE, CHECKS, when=_SOCIAL),)),
]

CONDITIONS = Table("conditions", _CONDITIONS)
EXHAUSTION = Table("exhaustion", _EXHAUSTION)

_BY_CODE = {row.code: row for row in _CONDITIONS + _EFFECTS}

Afflicted = tuple[Affliction, str | None]
"""With the id of its source."""


def afflictions(creature: Creature) -> list[Afflicted]:
    """All that lies on a creature, with the conditions that its conditions include."""
    found: list[tuple[Term, str | None]] = [(condition, None) for condition in creature.conditions]
    for effect in creature.effects:
        found += [(code, effect.source_id) for code in (effect.kind, effect.condition) if code]
    if creature.status is not Status.CONSCIOUS:
        found.append((Condition.UNCONSCIOUS, None))
    rows: list[Afflicted] = [(row, None) for row in _EXHAUSTION[: creature.exhaustion]]
    for code, source in found:
        if row := _BY_CODE.get(code):
            rows.append((row, source))
            found += [(included, source) for included in row.includes]
    codes = {row.code for row, _ in rows}
    if Condition.PRONE in codes and Condition.GRAPPLED in codes and Condition.PINNED not in codes:
        rows.append((_BY_CODE[Condition.PINNED], None))
    return rows


def has(creature: Creature, code: Term) -> bool:
    return any(row.code is code for row, _ in afflictions(creature))
