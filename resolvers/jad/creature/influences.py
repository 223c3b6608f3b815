"""What conditions, exhaustion and effects do to a creature, as data. The d20 test reads it."""

from dataclasses import replace
from enum import auto

from resolvers.declarations import Table
from resolvers.jad.creature.injuries import wounds
from resolvers.jad.creature.sways import (
    ADVANTAGE,
    ATTACKS,
    CHECKS,
    CRITICAL,
    DISADVANTAGE,
    EASY_TARGET,
    FAILURE,
    POOR_ATTACKS,
    POOR_EFFORTS,
    POOR_REFLEXES,
    SAVES,
    Affliction,
    Influence,
)
from schema.jad.checks.rolls import Circumstance
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind
from schema.jad.terms import Ability, Condition, RollKind, Status
from schema.jad.variants import Lethality, Variants
from schema.records import Term

PLAIN_RULES = Variants()


class Fatigue(Term):
    """The levels of exhaustion, so that a step can name the one that applies."""

    EXHAUSTION_1 = auto()
    EXHAUSTION_2 = auto()
    EXHAUSTION_3 = auto()
    EXHAUSTION_4 = auto()
    EXHAUSTION_5 = auto()
    EXHAUSTION_6 = auto()


_ADJACENT = (Circumstance.ADJACENT,)
_SOCIAL = (Circumstance.SOCIAL,)
_UNSEEN = (Influence(ADVANTAGE, ATTACKS), Influence(DISADVANTAGE, ATTACKS, against=True))

_CONDITIONS = [
    Affliction(Condition.INCAPACITATED),
    Affliction(
        Condition.STUNNED,
        (Influence(FAILURE, SAVES, (Ability.STRENGTH, Ability.DEXTERITY)), EASY_TARGET),
        includes=(Condition.INCAPACITATED,),
        immobile=True,
    ),
    Affliction(
        Condition.PARALYZED,
        (Influence(CRITICAL, ATTACKS, when=_ADJACENT, against=True),),
        includes=(Condition.STUNNED,),
    ),
    Affliction(
        Condition.UNCONSCIOUS,
        (Influence(FAILURE, CHECKS, unless=(Circumstance.INITIATIVE, Circumstance.INITIATIVE_DICE)),),
        includes=(Condition.PARALYZED, Condition.PRONE),
    ),
    Affliction(
        Condition.PRONE,
        (
            POOR_ATTACKS,
            Influence(ADVANTAGE, ATTACKS, when=_ADJACENT, against=True),
            Influence(DISADVANTAGE, ATTACKS, unless=_ADJACENT, against=True),
        ),
    ),
    Affliction(Condition.GRAPPLED, immobile=True),
    Affliction(Condition.RESTRAINED, (POOR_ATTACKS, POOR_REFLEXES, EASY_TARGET), (Condition.GRAPPLED,)),
    Affliction(Condition.PINNED, (POOR_REFLEXES,), includes=(Condition.PRONE, Condition.GRAPPLED)),
    Affliction(
        Condition.BLINDED,
        (Influence(FAILURE, CHECKS, when=(Circumstance.NEEDS_SIGHT,)), POOR_ATTACKS, EASY_TARGET),
    ),
    Affliction(Condition.DEAFENED, (Influence(FAILURE, CHECKS, when=(Circumstance.NEEDS_HEARING,)),)),
    Affliction(Condition.POISONED, (POOR_EFFORTS,)),
    Affliction(
        Condition.FRIGHTENED,
        (Influence(DISADVANTAGE, CHECKS + ATTACKS, unless=(Circumstance.FEAR_OUT_OF_SIGHT,)),),
    ),
    Affliction(
        Condition.CHARMED, (Influence(ADVANTAGE, CHECKS, when=_SOCIAL, against=True, only_with_other=True),)
    ),
    Affliction(Condition.INVISIBLE, _UNSEEN),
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
    Affliction(
        EffectKind.SURPRISED,
        includes=(EffectKind.NO_ACTION, EffectKind.NO_BONUS_ACTION, EffectKind.NO_REACTION),
        immobile=True,
    ),
    Affliction(EffectKind.HIDDEN, _UNSEEN),
    Affliction(EffectKind.SQUEEZING, (POOR_ATTACKS, POOR_REFLEXES, EASY_TARGET)),
    Affliction(
        EffectKind.DODGING,
        (
            Influence(ADVANTAGE, SAVES, (Ability.DEXTERITY,)),
            Influence(DISADVANTAGE, ATTACKS, unless=(Circumstance.UNSEEN_ATTACKER,), against=True),
        ),
    ),
    Affliction(EffectKind.HELPED, (Influence(ADVANTAGE, CHECKS),)),
    Affliction(EffectKind.HELPED_ATTACK, (Influence(ADVANTAGE, ATTACKS, only_with_other=True),)),
    Affliction(EffectKind.OPENING, (Influence(ADVANTAGE, ATTACKS, only_with_other=True),)),
    Affliction(
        EffectKind.LURE_TAKEN,
        (Influence(ADVANTAGE, ATTACKS, unless=(Circumstance.REACTION,), only_with_other=True),),
    ),
    Affliction(
        EffectKind.CLINGING,
        (
            Influence(ADVANTAGE, ATTACKS, only_with_other=True),
            Influence(
                DISADVANTAGE,
                ATTACKS,
                unless=(Circumstance.UNHINDERED_BY_CLIMBER,),
                against=True,
                only_with_other=True,
            ),
        ),
    ),
    Affliction(EffectKind.REACTION_SPENT, includes=(EffectKind.NO_REACTION,)),
    Affliction(EffectKind.ROOTED, immobile=True),
    Affliction(EffectKind.SLOWED, halves_speed=True),
    Affliction(
        EffectKind.EXPOSED, (Influence(ADVANTAGE, ATTACKS, when=(Circumstance.MELEE,), against=True),)
    ),
    Affliction(EffectKind.HAMPERED, (POOR_EFFORTS,)),
    Affliction(EffectKind.CONFUSED, includes=(EffectKind.NO_REACTION,)),
]

CONDITIONS = Table("conditions", _CONDITIONS)
EXHAUSTION = Table("exhaustion", _EXHAUSTION)

EFFECTS = Table("effects", _EFFECTS)

_BY_CODE: dict[Term, Affliction] = {kind: Affliction(kind) for kind in EffectKind}
_BY_CODE |= {row.code: row for row in _CONDITIONS + _EFFECTS}

# What the last strength of the dying is worth, by their failed death saves.
_LAST_STRENGTH: list[list[Term]] = [[], [Condition.PRONE], [Condition.PRONE, Condition.INCAPACITATED]]

Afflicted = tuple[Affliction, str | None]
"""With the id of the other party: its target if it has one, else its source."""


def variants_of(creature: Creature) -> Variants:
    return creature.variants or PLAIN_RULES


def afflictions(creature: Creature) -> list[Afflicted]:
    """All that lies on a creature, with all that it includes, each once."""
    return [] if is_unhindered(creature) else _afflictions(creature)


def is_unhindered(creature: Creature) -> bool:
    """True of most creatures, which lets a rule skip the search."""
    return creature.status is Status.CONSCIOUS and not (
        creature.conditions or creature.effects or creature.exhaustion or creature.injuries
    )


def _afflictions(creature: Creature) -> list[Afflicted]:
    found: list[tuple[Term, str | None]] = [(condition, None) for condition in creature.conditions]
    if creature.status is not Status.CONSCIOUS:
        found += [(code, None) for code in _from_status(creature)]
    rows: list[Afflicted] = [(row, None) for row in [*_EXHAUSTION[: creature.exhaustion], *wounds(creature)]]
    found += [
        (code, None) for row, _ in rows for code in row.includes if code not in creature.condition_immunities
    ]
    defiant = any(effect.kind is EffectKind.DEFIANT for effect in creature.effects)
    for effect in creature.effects:
        if defiant and effect.from_injury:
            continue
        found.append((effect.kind, effect.target_id or effect.source_id))
        if effect.condition:
            found.append((effect.condition, effect.source_id))
        if effect.weakening:
            rows += _weakened(effect)
    for code, party in found:
        found += [(included, party) for included in _BY_CODE[code].includes]
    codes = {code for code, _ in found}
    if Condition.PRONE in codes and Condition.GRAPPLED in codes:
        found.append((Condition.PINNED, None))
    if Condition.INCAPACITATED in codes:
        found = [(code, party) for code, party in found if code is not EffectKind.DODGING]
    return rows + [(_BY_CODE[code], party) for code, party in dict.fromkeys(found)]


def cause_of(code: Term, creature: Creature, found: list[Afflicted]) -> Term:
    """What a player would call it: the unconscious are easy to hit as such, though the rule says stunned."""
    including = [row.code for row, _ in found if code in row.includes]
    return cause_of(including[0], creature, found) if including and code not in creature.conditions else code


def _from_status(creature: Creature) -> list[Term]:
    if creature.status is Status.DYING and variants_of(creature).lethality is Lethality.LAST_STRENGTH:
        return _LAST_STRENGTH[min(creature.death_save_failures, len(_LAST_STRENGTH) - 1)]
    return [Condition.UNCONSCIOUS]


def _weakened(effect: Effect) -> list[Afflicted]:
    if not (effect.weakening and effect.weakening.disadvantage_on):
        return []
    abilities = (effect.weakening.ability,) if effect.weakening.ability else ()
    influence = Influence(DISADVANTAGE, tuple(effect.weakening.disadvantage_on), abilities)
    return [(Affliction(effect.kind, (influence,)), None)]


def without_injuries(creature: Creature) -> Creature:
    """The creature as inspiration makes it for one roll."""
    return replace(creature, injuries=[], effects=[one for one in creature.effects if not one.from_injury])


def has(creature: Creature, code: Term) -> bool:
    return not is_unhindered(creature) and any(row.code is code for row, _ in _afflictions(creature))


def is_immune(creature: Creature, condition: Condition) -> bool:
    parts = _BY_CODE[condition].includes if condition is Condition.PINNED else ()
    return not {condition, *parts}.isdisjoint(creature.condition_immunities) or (
        condition is Condition.POISONED and has(creature, Condition.PETRIFIED)
    )
