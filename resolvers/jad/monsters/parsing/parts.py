"""The parts of an action, and what each kind of clause adds to them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from resolvers.jad.monsters.parsing.clauses import Clause, dice_of
from resolvers.jad.monsters.parsing.phrasebook import Meaning, Phrasebook
from resolvers.jad.monsters.parsing.targets import read_limit
from resolvers.jad.monsters.parsing.text import Passage, Span
from schema.jad.actions import Action, ActionSave, Drain, SaveRepetition, TargetRequirement, Trigger
from schema.jad.damage import DamagePart, SaveEffect
from schema.jad.effects import EachTurn, Effect, EffectKind, EffectModifier, Until
from schema.jad.terms import Condition, DamageType, RollKind
from schema.notation.syntax import Expression

_MAX_TURNS = 600
_MAX_PARTS = 5
_TURN_ENDS = {
    (False, True): Until.OWN_TURN_START,
    (False, False): Until.OWN_TURN_END,
    (True, True): Until.SOURCE_TURN_START,
    (True, False): Until.SOURCE_TURN_END,
}

_END_OF_TURN_UNDER_WAY = {
    None: Until.SOURCE_TURN_END,
    Trigger.HITS: Until.SOURCE_TURN_END,
    Trigger.OTHER_TURN_START: Until.OWN_TURN_END,
}
"""By an action's trigger, since that says whose turn it is."""


@dataclass
class Outcome:
    action: Action
    unread: list[Span] = field(default_factory=list)
    thrown_dice: Expression | None = None
    """In place of the first damage, when the weapon is thrown."""
    hold_instead: Effect | None = None
    """What a hit may do in place of all else."""
    follow_up: Clause[Meaning] | None = None
    """Offers an attack on a target that is knocked down. It is among the unread until a reader takes it."""


class Parts:
    """One attempt at an action. Each method that takes a clause says whether the model can hold it."""

    def __init__(
        self, action: Action, passage: Passage, book: Phrasebook, usual_type: DamageType | None
    ) -> None:
        self.action, self.passage, self.book, self.usual_type = action, passage, book, usual_type
        self.outcome = Outcome(action)
        self.after_hit = bool(action.attack or action.with_action_ids)
        self.places: dict[Meaning, int] = {}
        """Where each meaning was first read."""
        self.place = 0
        self.lasting: list[Effect] = []
        """The effects that need an end."""
        self.first_lasting = 0
        self.hold: Effect | None = None
        self.duration: tuple[Until | None, int] | None = None
        self.duration_place = 0
        self.in_force = True
        """False in a sentence that may or may not depend on the save."""
        self.meanwhile = False
        self.drain_ends = False
        """The words have said what restores a lowered maximum."""

    @property
    def damage_on_failure(self) -> list[DamagePart]:
        """The list that damage goes into once there is a save."""
        return self.action.save.damage if self.action.save and self.after_hit else self.action.damage

    def begin(self, place: int, clause: Clause[Meaning]) -> None:
        self.place = place
        if clause.opens_sentence:
            self.in_force, self.meanwhile = self.action.save is None, False

    def finish(self) -> Outcome:
        action = self.action
        for effect in self.lasting:
            effect.until, effect.turns = self.duration or (None, 1)
        if action.wounded_damage:
            action.wounded_damage += action.damage[1:]
        return self.outcome

    def _damage_part(self, clause: Clause[Meaning]) -> DamagePart | None:
        named = clause.groups.get("type")
        kind = self.book.words.damage_types[named] if named else self.usual_type
        return DamagePart(amount=dice_of(clause.groups["dice"]), type=kind) if kind else None

    def damage(self, clause: Clause[Meaning]) -> bool:
        parts, part = self.damage_on_failure, self._damage_part(clause)
        gated = self.meanwhile or Meaning.UP_TO_SIZE in self.places or Meaning.HALF_ON_SUCCESS in self.places
        if not part or not self.in_force or gated or self.action.drain or len(parts) == _MAX_PARTS:
            return False
        parts.append(part)
        return True

    def limited_damage(self, clause: Clause[Meaning]) -> bool:
        """A limit after an attack's first damage is on its targets. A later one may be on that damage."""
        start = self.passage.folded.index(clause.groups["limit"], clause.span[0])
        limit = read_limit(self.passage.folded, (start, start + len(clause.groups["limit"])), self.book)
        if self.place or self.action.requires or not (self.action.attack and limit and limit.requires):
            return False
        self.action.requires = limit.requires
        self.outcome.unread += limit.unread
        return self.damage(clause)

    def other_damage(self, clause: Clause[Meaning]) -> bool:
        """What stands in for the first damage of a thrown weapon, or of a wounded swarm."""
        action = self.action
        if len(action.damage) != 1 or action.save or action.wounded_damage or self.outcome.thrown_dice:
            return False
        dice = dice_of(clause.groups["dice"])
        if clause.meaning is Meaning.THROWN_DAMAGE:
            self.outcome.thrown_dice = dice
        else:
            action.wounded_damage = [self._damage_part(clause) or replace(action.damage[0], amount=dice)]
        return True

    def damage_each_turn(self, clause: Clause[Meaning]) -> bool:
        bearer = self.hold or (self.lasting[-1] if self.lasting and self.meanwhile else None)
        part = self._damage_part(clause)
        if not bearer or not part or not self.in_force or bearer.each_turn:
            return False
        bearer.kind, bearer.name, bearer.each_turn = (
            EffectKind.CUSTOM,
            self.action.name,
            EachTurn(damage=[part]),
        )
        return True

    def drain(self, clause: Clause[Meaning]) -> bool:
        action, named = self.action, clause.groups.get("type")
        # After a hit, a save always decides the drain. Without a hit, the damage does.
        fits_save = not action.save or not self.after_hit or (self.in_force and not action.save.damage)
        gated = self.meanwhile or Meaning.UP_TO_SIZE in self.places or action.trigger is Trigger.HITS
        if action.drain or gated or not (action.damage and fits_save):
            return False
        action.drain = Drain(type=self.book.words.damage_types[named] if named else None)
        self.drain_ends = "rest" in clause.groups
        return True

    def about_drain(self, clause: Clause[Meaning]) -> bool:
        """That it heals, when it ends, or that it kills at 0, as every drain does."""
        if drain := self.action.drain:
            drain.heals |= clause.meaning is Meaning.DRAIN_HEALS
            if clause.meaning is Meaning.DRAIN_ENDS:
                drain.permanent, self.drain_ends = "rest" not in clause.groups, True
        return bool(drain)

    def magical(self, clause: Clause[Meaning]) -> bool:
        self.action.magical = True
        return True

    def save(self, clause: Clause[Meaning]) -> bool:
        # All of an action's effects hang on its save, so one that came with the hit leaves no room for it.
        if self.action.save or self.action.effects or self.action.drain:
            return False
        ability = self.book.words.abilities[clause.groups["ability"]]
        self.action.save = ActionSave(
            ability=ability, dc=int(clause.groups["dc"]), on_success=SaveEffect.NONE
        )
        self.action.magical |= "magical" in clause.groups
        return True

    def on_failure(self, clause: Clause[Meaning]) -> bool:
        self.in_force = True
        return bool(self.action.save) and not (clause.opens_sentence and self.action.effects)

    def half_on_success(self, clause: Clause[Meaning]) -> bool:
        save = self.action.save
        if not save or not self.damage_on_failure or self.action.drain:
            return False
        save.on_success, self.in_force = SaveEffect.HALF, False
        return True

    def repeated_save(self, clause: Clause[Meaning]) -> bool:
        if not self.action.save or not self.lasting:
            return False
        at_start = "start" in clause.groups
        self.action.save.repeats = SaveRepetition.TURN_START if at_start else SaveRepetition.TURN_END
        return True

    def immune_afterwards(self, clause: Clause[Meaning]) -> bool:
        self.action.once_per_target = bool(self.lasting) and not self.after_hit and not self.action.damage
        return self.action.once_per_target

    def immune_on_success(self, clause: Clause[Meaning]) -> bool:
        # It would bar the attack too, and not only the save that follows it.
        if not self.action.save or self.after_hit:
            return False
        self.action.save.immune_on_success = True
        return True

    def up_to_size(self, clause: Clause[Meaning]) -> bool:
        if self.action.effects and not clause.attached:
            return False
        self.action.effects_up_to_size = self.book.words.sizes[clause.groups["size"]]
        return True

    def condition(self, clause: Clause[Meaning]) -> bool:
        condition = self.book.words.conditions[clause.groups["condition"]]
        if self.hold and condition is Condition.RESTRAINED:
            self.hold.condition = condition
            return True
        if self.meanwhile:
            return self.aside(clause)
        effect = Effect(kind=EffectKind.CONDITION, condition=condition)
        return self._add(effect, lasting=condition is not Condition.PRONE)

    def grapple(self, clause: Clause[Meaning]) -> bool:
        condition = self.book.words.conditions[clause.groups["condition"]]
        self.hold = Effect(kind=EffectKind.CONDITION, condition=condition, escape_dc=int(clause.groups["dc"]))
        return self._add(self.hold, lasting=False)

    def hold_instead(self, clause: Clause[Meaning]) -> bool:
        if not self.action.attack or self.action.save or self.action.effects:
            return False
        self.outcome.hold_instead = Effect(
            kind=EffectKind.CONDITION, condition=Condition.GRAPPLED, escape_dc=int(clause.groups["dc"])
        )
        return True

    def hold_limit(self, clause: Clause[Meaning]) -> bool:
        """How many it can hold. An `exclusive` limit also keeps the action off everyone else."""
        action = self.action
        if not self.hold:
            return False
        action.max_held = action.max_held or self.book.words.number(clause.groups.get("count", "1"))
        if "exclusive" in clause.groups:
            action.requires = replace(action.requires or TargetRequirement(), holdable=True)
        return True

    def escape_check(self, clause: Clause[Meaning]) -> bool:
        """Lets a restraint that has no other end, such as a web, be escaped."""
        if [one.condition for one in self.lasting] != [Condition.RESTRAINED] or self.duration or self.hold:
            return False
        self.hold = self.lasting.pop()
        self.hold.escape_dc, self.hold.holds_by_itself = int(clause.groups["dc"]), True
        return True

    def follow_up(self, clause: Clause[Meaning]) -> bool:
        if any(effect.condition is Condition.PRONE for effect in self.action.effects):
            self.outcome.follow_up = clause
        return self.aside(clause)

    def while_it_lasts(self, clause: Clause[Meaning]) -> bool:
        self.in_force = self.meanwhile = True
        return bool(self.hold or self.lasting)

    def hindrance(self, clause: Clause[Meaning]) -> bool:
        kind = EffectKind.SLOWED if clause.meaning is Meaning.HALF_SPEED else EffectKind.NO_REACTION
        effect = Effect(kind=kind)
        if clause.meaning is Meaning.NO_HEALING:
            effect = Effect(kind=EffectKind.CUSTOM, name=self.action.name, no_healing=True)
        return self.aside(clause) if self.meanwhile else self._add(effect, lasting=True)

    def disadvantage(self, clause: Clause[Meaning]) -> bool:
        """Weakness hinders every roll on one ability, and a curse its saves and all checks."""
        ability = [self.book.words.abilities[clause.groups["ability"]]]
        if clause.meaning is Meaning.WEAKENED:
            modifiers = [EffectModifier(rolls=list(RollKind), abilities=ability, disadvantage=True)]
        else:
            modifiers = [
                EffectModifier(rolls=[RollKind.SAVE], abilities=ability, disadvantage=True),
                EffectModifier(rolls=[RollKind.CHECK], disadvantage=True),
            ]
        return self._add(
            Effect(kind=EffectKind.CUSTOM, name=self.action.name, modifiers=modifiers), lasting=True
        )

    def _add(self, effect: Effect, *, lasting: bool) -> bool:
        if not self.in_force or len(self.action.effects) == _MAX_PARTS:
            return False
        self.action.effects.append(effect)
        if lasting:
            self.first_lasting = self.first_lasting if self.lasting else self.place
            self.lasting.append(effect)
        return True

    def for_time(self, clause: Clause[Meaning]) -> bool:
        words = self.book.words
        turns = words.number(clause.groups.get("count", "1")) * words.turns[clause.groups["unit"]]
        return self._last(Until.OWN_TURN_END, turns) if turns <= _MAX_TURNS else self.until_cured(clause)

    def until_turn(self, clause: Clause[Meaning]) -> bool:
        groups, trigger = clause.groups, self.action.trigger
        in_aura = trigger is Trigger.OTHER_TURN_START
        # An aura's words are about the one whose turn starts, so a bare pronoun means that one.
        of_source = "source" in groups and not (in_aura and "pronoun" in groups)
        until = _TURN_ENDS[of_source, "start" in groups]
        # The dead have no more turns, and a burst may come in its target's turn or outside it.
        if trigger is Trigger.DIES and until is not Until.OWN_TURN_START:
            return False
        under_way = until is _END_OF_TURN_UNDER_WAY.get(trigger)
        if "next" in groups:
            return self._last(until, 2 if under_way else 1)
        return in_aura and under_way and self._last(until, 1)

    def until_damaged(self, clause: Clause[Meaning]) -> bool:
        if len(self.lasting) != 1:
            return False
        self.lasting[0].ends_on_damage = True
        return True

    def until_cured(self, clause: Clause[Meaning]) -> bool:
        """It outlasts any fight, so the effect gets no end, and the words are reported."""
        return self.aside(clause) and self._last(None, 1)

    def _last(self, until: Until | None, turns: int) -> bool:
        if self.duration:
            return False
        self.duration, self.duration_place = (until, turns), self.place
        return True

    def aside(self, clause: Clause[Meaning]) -> bool:
        self.outcome.unread.append(clause.span)
        return True


READERS: dict[Meaning, Callable[[Parts, Clause[Meaning]], bool]] = {
    Meaning.DAMAGE: Parts.damage,
    Meaning.LIMITED_DAMAGE: Parts.limited_damage,
    Meaning.THROWN_DAMAGE: Parts.other_damage,
    Meaning.WOUNDED_DAMAGE: Parts.other_damage,
    Meaning.DAMAGE_EACH_TURN: Parts.damage_each_turn,
    Meaning.DRAIN: Parts.drain,
    Meaning.DRAIN_HEALS: Parts.about_drain,
    Meaning.DRAIN_ENDS: Parts.about_drain,
    Meaning.DRAIN_KILLS: Parts.about_drain,
    Meaning.MAGICAL: Parts.magical,
    Meaning.SAVE: Parts.save,
    Meaning.ON_FAILURE: Parts.on_failure,
    Meaning.HALF_ON_SUCCESS: Parts.half_on_success,
    Meaning.REPEATED_SAVE: Parts.repeated_save,
    Meaning.IMMUNE_AFTERWARDS: Parts.immune_afterwards,
    Meaning.IMMUNE_ON_SUCCESS: Parts.immune_on_success,
    Meaning.UP_TO_SIZE: Parts.up_to_size,
    Meaning.CONDITION: Parts.condition,
    Meaning.HOLD: Parts.grapple,
    Meaning.HOLD_INSTEAD: Parts.hold_instead,
    Meaning.HOLD_LIMIT: Parts.hold_limit,
    Meaning.ESCAPE_CHECK: Parts.escape_check,
    Meaning.FOLLOW_UP: Parts.follow_up,
    Meaning.MEANWHILE: Parts.while_it_lasts,
    Meaning.NO_HEALING: Parts.hindrance,
    Meaning.NO_REACTIONS: Parts.hindrance,
    Meaning.HALF_SPEED: Parts.hindrance,
    Meaning.WEAKENED: Parts.disadvantage,
    Meaning.CURSED: Parts.disadvantage,
    Meaning.FOR_TIME: Parts.for_time,
    Meaning.UNTIL_TURN: Parts.until_turn,
    Meaning.UNTIL_DAMAGED: Parts.until_damaged,
    Meaning.UNTIL_CURED: Parts.until_cured,
    Meaning.ASIDE: Parts.aside,
}
