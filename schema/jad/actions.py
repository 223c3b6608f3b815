"""What a creature can do in an encounter, as data: a cost, and a few parts that combine."""

from collections.abc import Sequence
from dataclasses import field
from enum import auto
from typing import Annotated

from pydantic import Field

from schema.engine.scalars import Dice, Id, Name, distinct, named
from schema.jad.damage import Damage, SaveEffect
from schema.jad.effects import Circumstances, Effect
from schema.jad.resources import Resource
from schema.jad.terms import (
    MAX_CREATURES,
    Ability,
    Condition,
    DamageType,
    Dc,
    Distance,
    Maneuver,
    Modifier,
    Size,
)
from schema.jad.weapons import AttackKind, Weapon
from schema.records import Term, record, slotted
from schema.refusals import Refusal

MAX_ACTIONS = 60
MAX_ATTACKS = 20

ActionIds = Annotated[list[Id], Field(max_length=MAX_ACTIONS)]
ActionEffects = Annotated[list[Effect], Field(max_length=5)]
TargetCount = Annotated[int, Field(ge=1, le=MAX_CREATURES)]


class ActionCost(Term):
    """What of the round an action takes. One that is `FREE` and has no trigger can be used once a turn."""

    ACTION = auto()
    BONUS_ACTION = auto()
    REACTION = auto()
    FREE = auto()


class Trigger(Term):
    """The moment at which an action is offered.

    `ABOUT_TO_BE_HIT` and `HITS` come after an attack roll and before its damage, for the target and for the
    attacker. `DAMAGED` follows damage from another's action. `OTHER_TURN_END` is for legendary actions, and
    `LAIR` comes at initiative 20. `OTHER_TURN_START` is for an aura, and is aimed at the one whose turn
    starts. `DIES` follows the creature's own death.
    """

    ABOUT_TO_BE_HIT = auto()
    HITS = auto()
    DAMAGED = auto()
    OTHER_TURN_END = auto()
    LAIR = auto()
    OTHER_TURN_START = auto()
    DIES = auto()


BETWEEN_TURNS = (Trigger.OTHER_TURN_END, Trigger.LAIR)
_AFTER_ATTACKS = (Trigger.ABOUT_TO_BE_HIT, Trigger.HITS, Trigger.DAMAGED)


class Targeting(Term):
    """Whom an action is meant for. `ALLIES` includes the creature itself."""

    FOES = auto()
    ALLIES = auto()
    SELF = auto()


class SaveRepetition(Term):
    """When in its turns a target repeats a save."""

    TURN_START = auto()
    TURN_END = auto()


@record
@slotted
class ActionAttack:
    """The attack roll of an action."""

    kind: AttackKind = AttackKind.MELEE
    """Its form. In a spell, `MELEE` and `RANGED` mean the spell's kinds."""
    bonus: Modifier | None = None
    """The whole bonus, as a stat block prints it; the damage is then whole too. If left out, the creature's
    ability and proficiency count, and with a weapon the ability in the damage."""
    weapon: Weapon | None = None
    """The weapon's properties and magic bonus."""
    ability: Ability | None = None
    """In place of the best one that the weapon allows, or of the spellcasting ability."""
    reach: Distance = 1
    """Of a melee attack, in sáhy."""
    critical_range: Annotated[int, Field(ge=2, le=20)] = 20
    """The lowest face that is a critical hit."""


@record
class ActionSave:
    """The save that an action demands: of all its targets, or after its attack has hit."""

    ability: Ability
    """What it is rolled on."""
    dc: Dc | None = None
    """If left out, 8 with the creature's proficiency bonus and spellcasting modifier."""
    on_success: SaveEffect = SaveEffect.HALF
    """What a success leaves of the damage that depends on the save."""
    damage: Damage = field(default_factory=list)
    """After a hit, the further damage that depends on the save, such as a poison's."""
    repeats: SaveRepetition | None = None
    """The target repeats the save on each of its turns, and a success ends the action's effects on it."""
    immune_on_success: bool = False
    """The action cannot be used on a target again in this fight once it has succeeded at the first roll.
    It is not for a save after the action's own attack."""


@record
class TargetRequirement:
    """What a creature must be for an action to be aimed at it."""

    conditions: Annotated[list[Condition], Field(max_length=15)] = field(default_factory=list)
    """It must have one of these."""
    held: bool = False
    """The action's user must hold it, as in a grapple. With `conditions`, either is enough."""
    not_held: bool = False
    """The user must not hold it."""
    not_self: bool = False
    """It must be another creature than the user."""
    holdable: bool = False
    """The user must hold it already, or have room for it by the action's `maxHeld`."""
    up_to_size: Size | None = None
    """It must be no larger than this."""

    def __post_init__(self) -> None:
        if self.held and self.not_held:
            raise Refusal("jad.field-does-not-fit-action", self, "not_held")


@record
class Drain:
    """Lowers a target's maximum of hit points by the damage that it takes. It dies if none are left."""

    type: DamageType | None = None
    """Only damage of this type counts."""
    heals: bool = False
    """The action's user regains as many hit points."""
    permanent: bool = False
    """The loss does not end with a long rest."""


@record
class Area:
    """Makes an action an area, which takes any number of targets on any side."""

    expected_targets: TargetCount = 2
    """How many foes the built-in tactics catch in it, since there is no map."""


@record
class Spell:
    """Makes an action a spell, or a feature that spends a slot as a spell does."""

    level: Annotated[int, Field(ge=0, le=9)] = 0
    """The lowest slot that it needs; 0 for a cantrip. It spends none if the action has a `resourceId`."""
    concentration: bool = False
    """It needs concentration, and its effects end with that."""
    casting_turns: Annotated[int, Field(ge=1, le=600)] = 1
    """How many turns' actions the casting takes: 10 for a minute. The slot is spent at the end."""
    damage_per_level: Dice | None = None
    """Added to its first damage for each level of the slot above its own."""
    healing_per_level: Dice | None = None
    """Added to its healing, or else to its temporary hit points, for each such level."""
    targets_per_level: Annotated[int, Field(ge=0, le=10)] = 0
    """Added to its `count` if that is over 1, or else to its `maxTargets`, for each such level."""


@record
class MultiattackPart:
    """Some of the attacks that one action holds."""

    action_ids: ActionIds = field(default_factory=list)
    """The actions that each may be. If empty, any attack that costs an action and is no spell."""
    count: Annotated[int, Field(ge=1, le=MAX_ATTACKS)] = 1
    """How many of them there are."""


@record
@slotted
class Action:
    """An attack, a spell, a reaction or a feature.

    Its damage, healing and effects reach a target unless its attack misses. Without an attack, its save
    decides the damage and the effects; after a hit, the effects and the save's own damage.
    """

    id: Id
    """What moves call it."""
    name: Name
    """What options and steps call it."""
    cost: ActionCost = ActionCost.ACTION
    """What of the round it takes. With a trigger, it is `REACTION` or `FREE`."""
    resource_id: Id | None = None
    """The creature's resource that it spends."""
    resource_cost: Annotated[int, Field(ge=1, le=100)] = 1
    """How many uses of that."""
    spell: Spell | None = None
    """Its level and concentration, if it is a spell."""
    magical: bool = False
    """Its damage and its save count as magical, as a spell's always do."""
    once_per_turn: bool = False
    """It can be used only once in any one creature's turn."""
    once_per_target: bool = False
    """It affects each creature only once in a fight, as a frightful presence does."""
    after_action_id: Id | None = None
    """It can be used only in a turn in which that action has been, as a bite follows a pounce."""
    trigger: Trigger | None = None
    """With one, it is offered at that moment and cannot be used at any other."""
    when: Circumstances = field(default_factory=list)
    """The attack that triggers it must be under one of these, such as `MELEE` or `WITH_ADVANTAGE`."""
    unless: Circumstances = field(default_factory=list)
    """That attack must be under none of these."""
    with_action_ids: ActionIds = field(default_factory=list)
    """For the trigger `HITS`, the only attacks that set it off."""
    automatic: bool = False
    """It is used whenever its trigger comes, and nobody is asked."""
    targets: Targeting | None = None
    """If left out: foes for what has an attack, a save or damage; allies for healing and `effects`; else
    the creature itself. With the trigger `HITS`, `effects` go to the foe that is hit."""
    requires: TargetRequirement | None = None
    """What each target must be, such as prone."""
    max_targets: TargetCount = 1
    """How many different creatures it may be aimed at."""
    area: Area | None = None
    """Set, even to `{}`, for a breath or a blast."""
    count: Annotated[int, Field(ge=1, le=MAX_ATTACKS)] = 1
    """How many rays or darts it has. They go to the move's targets in turn. Each attack rolls its own
    damage; without an attack, one roll serves them all."""
    range: Distance | None = None
    """How far it reaches in sáhy, or the short one of a ranged attack's two ranges."""
    long_range: Distance | None = None
    """Up to this, a ranged attack beyond `range` has disadvantage."""
    attack: ActionAttack | None = None
    """Its attack roll."""
    save: ActionSave | None = None
    """Its save."""
    damage: Damage = field(default_factory=list)
    """Its damage. With the trigger `HITS` it joins that of the hit."""
    wounded_damage: Damage = field(default_factory=list)
    """In place of `damage` while the creature has half its hit points or less, as a swarm's."""
    drain: Drain | None = None
    """Set, even to `{}`, if its damage lowers the target's maximum. A save after a hit prevents that."""
    healing: Dice | None = None
    """The hit points that it restores to each target."""
    temporary_hit_points: Dice | None = None
    """The temporary hit points that it grants to each target."""
    effects: ActionEffects = field(default_factory=list)
    """Put on each target. The service fills in their source."""
    effects_up_to_size: Size | None = None
    """A larger target is spared the `effects`."""
    max_held: TargetCount | None = None
    """While the creature holds this many others, a further target is spared the holds among the `effects`."""
    removes: Annotated[list[Condition], Field(max_length=15)] = field(default_factory=list)
    """The conditions that it takes off each target."""
    self_effects: ActionEffects = field(default_factory=list)
    """Put on the creature that uses it, whatever else comes of it."""
    marks_target: bool = False
    """The `modifiers` and `extraDamage` of its `selfEffects` count only against the action's target."""
    halves_damage: bool = False
    """With the trigger `ABOUT_TO_BE_HIT`, it halves the damage of that hit."""
    extra_actions: Annotated[int, Field(ge=0, le=5)] = 0
    """Further actions that it gives for this turn."""
    dash: bool = False
    """It is a dash, for this action's cost."""
    maneuver: Maneuver | None = None
    """It is this maneuver, for this action's cost, as when a rogue hides as a bonus action."""
    multiattack: Annotated[list[MultiattackPart], Field(max_length=10)] = field(default_factory=list)
    """Makes it a list of what one action may hold. It is never used itself: its attacks are, one by one."""

    def __post_init__(self) -> None:
        if self.trigger and self.cost in (ActionCost.ACTION, ActionCost.BONUS_ACTION):
            raise Refusal("jad.trigger-needs-reaction", self, "cost")
        for name in self._misplaced_fields():
            if getattr(self, name):
                raise Refusal("jad.field-does-not-fit-action", self, name)
        if sum(part.count for part in self.multiattack) > MAX_ATTACKS:
            raise Refusal("jad.list-full", self, "multiattack", limit=MAX_ATTACKS)

    def _misplaced_fields(self) -> list[str]:
        """The fields that could only be ignored, given the others."""
        names = [] if self.trigger else ["automatic"]
        names += [] if self.trigger in _AFTER_ATTACKS else ["when", "unless"]
        names += ["attack", "requires"] if self.targets is Targeting.SELF else []
        names += [] if self.damage else ["wounded_damage"]
        names += [] if self.damage or (self.save and self.save.damage) else ["drain"]
        names += [] if self.effects else ["max_held"]
        names += ["requires"] if self.requires and self.requires.holdable and not self.max_held else []
        names += ["save"] if self.attack and self.save and self.save.immune_on_success else []
        names += ["area"] if self.trigger is Trigger.OTHER_TURN_START else []
        if self.trigger is Trigger.DIES:
            names += ["attack", "spell", "self_effects", *["cost"] * (self.cost is not ActionCost.FREE)]
        names += ["dash", "maneuver", "extra_actions", "multiattack"] if self.trigger else []
        names += ["attack", "area"] if self.trigger is Trigger.HITS else ["with_action_ids"]
        names += [] if self.trigger is Trigger.ABOUT_TO_BE_HIT else ["halves_damage"]
        if self.multiattack or self.maneuver:
            names += ["attack", "save", "damage", "healing", "temporary_hit_points", "effects", "area"]
            names += ["removes", "self_effects", "dash", "extra_actions", "requires"]
        if self.multiattack:
            names += ["after_action_id", "spell", "resource_id", "maneuver"]
            names += [] if self.cost is ActionCost.ACTION else ["cost"]
        if self.spell and self.spell.casting_turns > 1 and self.cost is not ActionCost.ACTION:
            names += ["cost"]
        return names


Actions = Annotated[list[Action], Field(max_length=MAX_ACTIONS)]


def require_consistent(actions: Sequence[Action], resources: Sequence[Resource], creature: object) -> None:
    """Refuses repeated ids, references to nothing, and a multiattack that holds more than plain actions."""
    distinct((action.id for action in actions), creature, "actions")
    distinct((resource.id for resource in resources), creature, "resources")
    by_id, stocks = {action.id: action for action in actions}, {one.id: one for one in resources}
    for action in actions:
        if action.resource_id:
            named(stocks, action.resource_id, action, "resource_id")
        if action.after_action_id:
            named(by_id, action.after_action_id, action, "after_action_id")
        for action_id in action.with_action_ids:
            named(by_id, action_id, action, "with_action_ids")
        for part in action.multiattack:
            for action_id in part.action_ids:
                held = named(by_id, action_id, part, "action_ids")
                if held.multiattack or held.cost is not ActionCost.ACTION:
                    raise Refusal("jad.not-part-of-multiattack", part, "action_ids", id=action_id)
