"""What conditions, exhaustion and effects do to a creature, as data. The d20 test reads it."""

from collections.abc import Callable, Collection
from copy import copy
from enum import auto
from functools import lru_cache
from operator import attrgetter

from resolvers.engine.declarations import Table
from resolvers.jad.creature.abilities import SOCIAL_SKILLS
from resolvers.jad.creature.injuries import injury_rules
from resolvers.jad.creature.roll_modifiers import (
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
    RollModifier,
    StatusRule,
)
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind
from schema.jad.terms import Ability, Circumstance, Condition, RollKind, Status
from schema.jad.variants import Lethality, Variants
from schema.records import Term, published_as

PLAIN_RULES = Variants()


@published_as("Fatigue")
class ExhaustionLevel(Term):
    """The levels of exhaustion, so that a step can name the one that applies."""

    EXHAUSTION_1 = auto()
    EXHAUSTION_2 = auto()
    EXHAUSTION_3 = auto()
    EXHAUSTION_4 = auto()
    EXHAUSTION_5 = auto()
    EXHAUSTION_6 = auto()


_ADJACENT = (Circumstance.ADJACENT,)
_SOCIAL = (Circumstance.SOCIAL,)
_RECALLING = (Circumstance.RECALLS_EXPEDITION,)
_UNSEEN = (RollModifier(ADVANTAGE, ATTACKS), RollModifier(DISADVANTAGE, ATTACKS, against=True))

_CONDITIONS = [
    StatusRule(Condition.INCAPACITATED),
    StatusRule(
        Condition.STUNNED,
        (RollModifier(FAILURE, SAVES, (Ability.STRENGTH, Ability.DEXTERITY)), EASY_TARGET),
        includes=(Condition.INCAPACITATED,),
        immobile=True,
    ),
    StatusRule(
        Condition.PARALYZED,
        (RollModifier(CRITICAL, ATTACKS, when=_ADJACENT, against=True),),
        includes=(Condition.STUNNED,),
    ),
    StatusRule(
        Condition.UNCONSCIOUS,
        (RollModifier(FAILURE, CHECKS, unless=(Circumstance.INITIATIVE, Circumstance.INITIATIVE_DICE)),),
        includes=(Condition.PARALYZED, Condition.PRONE),
    ),
    StatusRule(
        Condition.PRONE,
        (
            POOR_ATTACKS,
            RollModifier(ADVANTAGE, ATTACKS, when=_ADJACENT, against=True),
            RollModifier(DISADVANTAGE, ATTACKS, unless=_ADJACENT, against=True),
        ),
    ),
    StatusRule(Condition.GRAPPLED, immobile=True),
    StatusRule(Condition.RESTRAINED, (POOR_ATTACKS, POOR_REFLEXES, EASY_TARGET), (Condition.GRAPPLED,)),
    StatusRule(Condition.PINNED, (POOR_REFLEXES,), includes=(Condition.PRONE, Condition.GRAPPLED)),
    StatusRule(
        Condition.BLINDED,
        (RollModifier(FAILURE, CHECKS, when=(Circumstance.NEEDS_SIGHT,)), POOR_ATTACKS, EASY_TARGET),
    ),
    StatusRule(Condition.DEAFENED, (RollModifier(FAILURE, CHECKS, when=(Circumstance.NEEDS_HEARING,)),)),
    StatusRule(Condition.POISONED, (POOR_EFFORTS,)),
    StatusRule(
        Condition.FRIGHTENED,
        (RollModifier(DISADVANTAGE, CHECKS + ATTACKS, unless=(Circumstance.FEAR_OUT_OF_SIGHT,)),),
    ),
    StatusRule(
        Condition.CHARMED,
        (RollModifier(ADVANTAGE, CHECKS, when=_SOCIAL, against=True, only_with_other=True),),
    ),
    StatusRule(Condition.INVISIBLE, _UNSEEN),
    StatusRule(Condition.PETRIFIED, includes=(Condition.STUNNED,)),
]

_EXHAUSTION = [
    StatusRule(
        ExhaustionLevel.EXHAUSTION_1,
        (
            RollModifier(
                DISADVANTAGE, tuple(RollKind), when=(Circumstance.REACTION, Circumstance.BONUS_ACTION)
            ),
        ),
    ),
    StatusRule(ExhaustionLevel.EXHAUSTION_2, (RollModifier(DISADVANTAGE, CHECKS),)),
    StatusRule(ExhaustionLevel.EXHAUSTION_3, (RollModifier(DISADVANTAGE, ATTACKS + SAVES),)),
    StatusRule(ExhaustionLevel.EXHAUSTION_4),
    StatusRule(ExhaustionLevel.EXHAUSTION_5),
    StatusRule(ExhaustionLevel.EXHAUSTION_6),
]

_EFFECTS = [
    StatusRule(
        EffectKind.RENOWN,
        (
            RollModifier(ADVANTAGE, CHECKS, skills=tuple(sorted(SOCIAL_SKILLS)), when=_RECALLING),
            RollModifier(ADVANTAGE, CHECKS, (Ability.CHARISMA,), when=_RECALLING),
        ),
    ),
    StatusRule(EffectKind.DISGRACE, (RollModifier(DISADVANTAGE, CHECKS, when=_SOCIAL),)),
    StatusRule(
        EffectKind.SURPRISED,
        includes=(EffectKind.NO_ACTION, EffectKind.NO_BONUS_ACTION, EffectKind.NO_REACTION),
        immobile=True,
    ),
    StatusRule(EffectKind.HIDDEN, _UNSEEN),
    StatusRule(EffectKind.SQUEEZING, (POOR_ATTACKS, POOR_REFLEXES, EASY_TARGET)),
    StatusRule(
        EffectKind.DODGING,
        (
            RollModifier(ADVANTAGE, SAVES, (Ability.DEXTERITY,)),
            RollModifier(DISADVANTAGE, ATTACKS, unless=(Circumstance.UNSEEN_ATTACKER,), against=True),
        ),
    ),
    StatusRule(EffectKind.HELPED, (RollModifier(ADVANTAGE, CHECKS),)),
    StatusRule(EffectKind.HELPED_ATTACK, (RollModifier(ADVANTAGE, ATTACKS, only_with_other=True),)),
    StatusRule(EffectKind.OPENING, (RollModifier(ADVANTAGE, ATTACKS, only_with_other=True),)),
    StatusRule(
        EffectKind.LURE_TAKEN,
        (RollModifier(ADVANTAGE, ATTACKS, unless=(Circumstance.REACTION,), only_with_other=True),),
    ),
    StatusRule(
        EffectKind.CLINGING,
        (
            RollModifier(ADVANTAGE, ATTACKS, only_with_other=True),
            RollModifier(
                DISADVANTAGE,
                ATTACKS,
                unless=(Circumstance.UNHINDERED_BY_CLIMBER,),
                against=True,
                only_with_other=True,
            ),
        ),
    ),
    StatusRule(EffectKind.REACTION_SPENT, includes=(EffectKind.NO_REACTION,)),
    StatusRule(EffectKind.ROOTED, immobile=True),
    StatusRule(EffectKind.SLOWED, halves_speed=True),
    StatusRule(
        EffectKind.EXPOSED, (RollModifier(ADVANTAGE, ATTACKS, when=(Circumstance.MELEE,), against=True),)
    ),
    StatusRule(EffectKind.HAMPERED, (POOR_EFFORTS,)),
    StatusRule(EffectKind.CONFUSED, includes=(EffectKind.NO_REACTION,)),
]

CONDITIONS = Table("conditions", _CONDITIONS)
EXHAUSTION = Table("exhaustion", _EXHAUSTION)

EFFECTS = Table("effects", _EFFECTS)

_BY_CODE: dict[Term, StatusRule] = {kind: StatusRule(kind) for kind in EffectKind}
_BY_CODE |= {row.code: row for row in _CONDITIONS + _EFFECTS}

# What the last strength of the dying is worth, by their failed death saves.
_LAST_STRENGTH: list[list[Term]] = [[], [Condition.PRONE], [Condition.PRONE, Condition.INCAPACITATED]]

_KIND = attrgetter("kind")

ActiveRule = tuple[StatusRule, str | None]
"""With the id of the other party: its target if it has one, else its source."""


def variants_of(creature: Creature) -> Variants:
    return creature.variants or PLAIN_RULES


def active_rules(creature: Creature) -> list[ActiveRule]:
    """All that lies on a creature, with all that it includes, each once."""
    return [] if is_unhindered(creature) else _active_rules(creature)


def is_unhindered(creature: Creature) -> bool:
    """True of most creatures, which lets a rule skip the search."""
    return creature.status is Status.CONSCIOUS and not (
        creature.conditions or creature.effects or creature.exhaustion or creature.injuries
    )


def _active_rules(creature: Creature) -> list[ActiveRule]:
    found: list[tuple[Term, str | None]] = [(condition, None) for condition in creature.conditions]
    if creature.status is not Status.CONSCIOUS:
        found += [(code, None) for code in _from_status(creature)]
    rows: list[ActiveRule] = []
    for row in (*_EXHAUSTION[: creature.exhaustion], *injury_rules(creature)):
        rows.append((row, None))
        found += [(code, None) for code in row.includes if code not in creature.condition_immunities]
    defiant = EffectKind.DEFIANT in map(_KIND, creature.effects)
    for effect in creature.effects:
        if defiant and effect.from_injury:
            continue
        found.append((effect.kind, effect.target_id or effect.source_id))
        if effect.condition:
            found.append((effect.condition, effect.source_id))
        if effect.weakening:
            rows += _weakened(effect)
    return [*rows, *_with_included(tuple(found))]


@lru_cache(maxsize=64)
def _with_included(given: tuple[tuple[Term, str | None], ...]) -> tuple[ActiveRule, ...]:
    """The rules of these conditions and effects, and of all that they include.

    A fight asks about one creature many times. It is kept by what lies on it, so it cannot grow stale.
    """
    found = list(given)
    for code, party in found:
        found += [(included, party) for included in _BY_CODE[code].includes]
    codes = {code for code, _ in found}
    if Condition.PRONE in codes and Condition.GRAPPLED in codes:
        found.append((Condition.PINNED, None))
    if Condition.INCAPACITATED in codes:
        found = [(code, party) for code, party in found if code is not EffectKind.DODGING]
    return tuple((_BY_CODE[code], party) for code, party in dict.fromkeys(found))


def cause_of(code: Term, creature: Creature, found: list[ActiveRule]) -> Term:
    """What a player would call it: the unconscious are easy to hit as such, though the rule says stunned."""
    including = [row.code for row, _ in found if code in row.includes]
    return cause_of(including[0], creature, found) if including and code not in creature.conditions else code


def _from_status(creature: Creature) -> list[Term]:
    if creature.status is Status.DYING and variants_of(creature).lethality is Lethality.LAST_STRENGTH:
        return _LAST_STRENGTH[min(creature.death_save_failures, len(_LAST_STRENGTH) - 1)]
    return [Condition.UNCONSCIOUS]


def _weakened(effect: Effect) -> list[ActiveRule]:
    if not (effect.weakening and effect.weakening.disadvantage_on):
        return []
    abilities = (effect.weakening.ability,) if effect.weakening.ability else ()
    modifier = RollModifier(DISADVANTAGE, tuple(effect.weakening.disadvantage_on), abilities)
    return [(StatusRule(effect.kind, (modifier,)), None)]


def without_injuries(creature: Creature) -> Creature:
    """The creature as inspiration makes it for one roll."""
    unhurt = copy(without_effects(creature, lambda one: one.from_injury))
    unhurt.injuries = []
    return unhurt


def without_effects(creature: Creature, which: Callable[[Effect], bool]) -> Creature:
    """The creature as one roll sees it: itself, or a copy that lacks these effects."""
    if not any(map(which, creature.effects)):
        return creature
    changed = copy(creature)  # `replace` would refuse hit points that rest on such an effect
    changed.effects = [effect for effect in creature.effects if not which(effect)]
    return changed


def has(creature: Creature, code: Term) -> bool:
    return not is_unhindered(creature) and any(row.code is code for row, _ in _active_rules(creature))


def has_any(creature: Creature, codes: Collection[Term]) -> bool:
    return not is_unhindered(creature) and any(row.code in codes for row, _ in _active_rules(creature))


def is_immune(creature: Creature, condition: Condition) -> bool:
    parts = _BY_CODE[condition].includes if condition is Condition.PINNED else ()
    return not {condition, *parts}.isdisjoint(creature.condition_immunities) or (
        condition is Condition.POISONED and has(creature, Condition.PETRIFIED)
    )
