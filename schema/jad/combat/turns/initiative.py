"""How a fight begins: surprise and initiative."""

from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.envelope import Request
from schema.engine.scalars import Dice, Id, Name
from schema.jad.checks.contests import Contestant, Standing
from schema.jad.choices import Deciding, RollChoice
from schema.jad.terms import MAX_CREATURES
from schema.records import Term, record

Contestants = Annotated[list[Contestant], Field(min_length=1, max_length=MAX_CREATURES)]
Order = Annotated[list[Id], Field(max_length=MAX_CREATURES)]


@record
class SurpriseRequest(Request, Deciding):
    """An ambush: Stealth against Perception."""

    ambushers: Contestants
    """They roll Stealth first, in this order."""
    targets: Contestants
    """They roll Perception."""
    passive_stealth: bool = False
    """None of the ambushers rolls."""
    passive_perception: bool = False
    """None of the targets rolls."""
    group_stealth: bool = False
    """The ambushers count as the total that half of them reached, rather than as their worst."""
    group_perception: bool = False
    """The targets notice or are surprised together, by the total that half of them reached."""
    hurried: bool = False
    """The targets travel at a fast pace, which takes 5 off passive Perception."""


@record
class SurpriseResult:
    """Who is surprised. Their creatures carry it as an effect until their first turn has passed."""

    surprised_ids: list[str]
    """Their ids."""
    surprised_count: int
    """How many they are."""
    stealth: int | None
    """What a target had to exceed, or to meet with a roll if it is passive; null if it failed by itself."""
    ambushers: list[Standing]
    """In the order given."""
    targets: list[Standing]
    """In the order given."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided."""


class InitiativeSystem(Term):
    """A roll each; a roll for each side; sides that take turns creature by creature; or initiative dice."""

    STANDARD = auto()
    SIDES = auto()
    ALTERNATING = auto()
    DICE = auto()


class DeclaredAction(Term):
    """What a creature binds itself to under initiative dice: k4, k6, k8 and k10 in this order."""

    RANGED_ATTACK = auto()
    OTHER = auto()
    MELEE_ATTACK = auto()
    SPELL = auto()


@record
class Declaration:
    """A creature's plan for the round, under initiative dice."""

    actions: Annotated[list[DeclaredAction], Field(max_length=10)] = field(default_factory=list)
    """Of several, only the slowest is rolled."""
    bonus_action: DeclaredAction | None = None
    """Adds its die."""
    moves: bool = False
    """Adds a k6. Without it the creature may not move."""
    swaps_gear: bool = False
    """Adds a k6."""
    weapon_dice: Dice | None = None
    """The variant in which an attack rolls the weapon's damage dice."""
    bonus_weapon_dice: Dice | None = None
    """The same for the bonus action, if its weapon is another."""


@record
class Combatant(Contestant):
    """One who fights. When someone joins later, the others give their initiative as `total`."""

    side: Name | None = None
    """Needed for `SIDES` and `ALTERNATING`. Under `STANDARD`, those who name one share a roll."""
    declaration: Declaration | None = None
    """Needed for `DICE`, which adds no bonus: a bare `modifier` only stands for Dexterity in a tie."""


@record
class InitiativeRequest(Request, Deciding):
    """Everyone in a fight. A side's roll is the `total` that a member gives, or else its first member's."""

    combatants: Annotated[list[Combatant], Field(min_length=1, max_length=MAX_CREATURES)]
    """They roll in this order, and ties are rolled after all of them."""
    system: InitiativeSystem = InitiativeSystem.STANDARD
    """How the order is found."""
    delayed_ids: Order = field(default_factory=list)
    """Under `DICE`, those who wait until the others have acted, in the order in which they chose to."""


@record
class InitiativeResult:
    """The order of turns."""

    order: list[str]
    """Ids, from the first to act. `jad/turn-end` takes it."""
    first_id: str
    """Who acts first."""
    combatants: list[Standing]
    """Each one's initiative, in the order given."""
    choices: list[RollChoice] = field(default_factory=list)
    """What may still be decided: `PLUS_TWO` on a d20."""
