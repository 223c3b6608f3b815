"""What an action does to its target: damage, a save and conditions, read clause by clause.

Reading stops at the first clause that is unknown or that the model cannot say, since later ones may depend on
it. If what was read then lacks something, such as a condition's end, it starts again and stops sooner.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from resolvers.jad.monsters.reading.clauses import Clause, clauses_of, dice_of
from resolvers.jad.monsters.reading.phrasebook import Meaning, Pattern, Phrasebook
from resolvers.jad.monsters.reading.text import Passage, Span
from schema.jad.actions import Action, ActionSave, SaveRepetition, Trigger
from schema.jad.damage import DamagePart, SaveEffect
from schema.jad.effects import EachTurn, Effect, EffectKind, EffectModifier, Until
from schema.jad.terms import Condition, DamageType, RollKind
from schema.notation.syntax import Expression

_MAX_TURNS = 600
_MAX_PARTS = 5
# These speak of the save alone, so they hold even after words that were not read.
_INDEPENDENT = (Meaning.HALF_ON_SUCCESS, Meaning.REPEATED_SAVE, Meaning.IMMUNE_AFTERWARDS)
_PREFACES = (Meaning.ON_FAILURE, Meaning.MEANWHILE, Meaning.UP_TO_SIZE)
_TURN_ENDS = {
    (False, True): Until.OWN_TURN_START,
    (False, False): Until.OWN_TURN_END,
    (True, True): Until.SOURCE_TURN_START,
    (True, False): Until.SOURCE_TURN_END,
}


@dataclass
class Outcome:
    action: Action
    unread: list[Span] = field(default_factory=list)
    thrown_dice: Expression | None = None
    """In place of the first damage, when the weapon is thrown."""


def read_outcome(
    action: Action, passage: Passage, start: int, book: Phrasebook, usual_type: DamageType | None = None
) -> Outcome:
    """A copy of the action with what the passage says from `start`. Untyped damage is of the `usual_type`."""
    clauses = list(clauses_of(passage, start, book.clauses, book.joiner))
    stop = _first_unknown(clauses, passage, book)
    while True:
        reader = _Reader(replace(action, damage=[], effects=[]), passage, book, usual_type)
        fault = reader.read(clauses, stop)
        if fault is None:
            return reader.finish()
        stop = min(fault, stop - 1)


def _first_unknown(clauses: Sequence[Clause[Meaning]], passage: Passage, book: Phrasebook) -> int:
    """The place of the first unknown words, or of the clause before them if they narrow it."""
    for place, clause in enumerate(clauses):
        if clause.meaning is None:
            start = clause.span[0]
            follows_hit = place == 1 and clauses[0].meaning is Meaning.DAMAGE
            runs_on = clause.attached and not (follows_hit or book.addition.match(passage.folded, start))
            narrows = not clause.opens_sentence and (runs_on or book.qualifier.match(passage.folded, start))
            return max(place - 1, 0) if narrows else place
    return len(clauses)


class _Reader:
    """One attempt. Each method that takes a clause says whether the model can hold it."""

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

    def read(self, clauses: Sequence[Clause[Meaning]], stop: int) -> int | None:
        """Reads up to `stop`, and returns the place of a clause that must not be read, if there is one."""
        while 0 < stop < len(clauses) and clauses[stop - 1].meaning in _PREFACES:
            if not clauses[stop - 1].opens_sentence:
                break
            stop -= 1
        for self.place, clause in enumerate(clauses):
            if clause.opens_sentence:
                self.in_force, self.meanwhile = self.action.save is None, False
            allowed = self.place < stop or (clause.meaning in _INDEPENDENT and clause.opens_sentence)
            if clause.meaning and allowed and _READERS[clause.meaning](self, clause):
                self.places.setdefault(clause.meaning, self.place)
                self.outcome.unread += clause.asides
            elif self.place < stop:
                return self.place
            else:
                self.outcome.unread.append(clause.span)
        return self._fault()

    def _fault(self) -> int | None:
        action, save = self.action, self.action.save
        has_end = self.duration or (save and save.repeats)
        if self.lasting and (not has_end or self._unread_has(self.book.ends_early)):
            return self.first_lasting
        if self.duration and not self.lasting:
            return self.duration_place
        if save:
            damage = save.damage if self.after_hit else action.damage
            misses_half = damage and save.on_success is SaveEffect.NONE and self._unread_has(self.book.halves)
            if misses_half or not (damage or action.effects):
                return self.places[Meaning.SAVE]
        return None if action.effects else self.places.get(Meaning.UP_TO_SIZE)

    def _unread_has(self, sign: Pattern) -> bool:
        return any(sign.search(self.passage.folded, *span) for span in self.outcome.unread)

    def finish(self) -> Outcome:
        for effect in self.lasting:
            effect.until, effect.turns = self.duration or (None, 1)
        if not self.action.effects:
            self.action.effects_up_to_size = None
        return self.outcome

    def _damage_part(self, clause: Clause[Meaning]) -> DamagePart | None:
        named = clause.groups.get("type")
        kind = self.book.words.damage_types[named] if named else self.usual_type
        return DamagePart(amount=dice_of(clause.groups["dice"]), type=kind) if kind else None

    def damage(self, clause: Clause[Meaning]) -> bool:
        save, part = self.action.save, self._damage_part(clause)
        parts = save.damage if save and self.after_hit else self.action.damage
        gated = self.meanwhile or Meaning.UP_TO_SIZE in self.places or Meaning.HALF_ON_SUCCESS in self.places
        if not part or not self.in_force or gated or len(parts) == _MAX_PARTS:
            return False
        parts.append(part)
        return True

    def thrown_damage(self, clause: Clause[Meaning]) -> bool:
        if len(self.action.damage) != 1 or self.action.save:
            return False
        self.outcome.thrown_dice = dice_of(clause.groups["dice"])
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

    def magical(self, clause: Clause[Meaning]) -> bool:
        self.action.magical = True
        return True

    def save(self, clause: Clause[Meaning]) -> bool:
        # All of an action's effects hang on its save, so one that came with the hit leaves no room for it.
        if self.action.save or self.action.effects:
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
        if not save or not (save.damage if self.after_hit else self.action.damage):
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
        # Sleep ends with damage or a shake, which no effect can say.
        if condition is Condition.UNCONSCIOUS:
            return False
        effect = Effect(kind=EffectKind.CONDITION, condition=condition)
        return self._add(effect, lasting=condition is not Condition.PRONE)

    def grapple(self, clause: Clause[Meaning]) -> bool:
        condition = self.book.words.conditions[clause.groups["condition"]]
        self.hold = Effect(kind=EffectKind.CONDITION, condition=condition, escape_dc=int(clause.groups["dc"]))
        return self._add(self.hold, lasting=False)

    def while_it_lasts(self, clause: Clause[Meaning]) -> bool:
        self.in_force = self.meanwhile = True
        return bool(self.hold or self.lasting)

    def hindrance(self, clause: Clause[Meaning]) -> bool:
        kind = EffectKind.SLOWED if clause.meaning is Meaning.HALF_SPEED else EffectKind.NO_REACTION
        return self.aside(clause) if self.meanwhile else self._add(Effect(kind=kind), lasting=True)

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
        until = _TURN_ENDS["source" in clause.groups, "start" in clause.groups]
        in_own_turn = self.action.trigger in (None, Trigger.HITS)
        return self._last(until, 2 if until is Until.SOURCE_TURN_END and in_own_turn else 1)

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


_READERS: dict[Meaning, Callable[[_Reader, Clause[Meaning]], bool]] = {
    Meaning.DAMAGE: _Reader.damage,
    Meaning.THROWN_DAMAGE: _Reader.thrown_damage,
    Meaning.DAMAGE_EACH_TURN: _Reader.damage_each_turn,
    Meaning.MAGICAL: _Reader.magical,
    Meaning.SAVE: _Reader.save,
    Meaning.ON_FAILURE: _Reader.on_failure,
    Meaning.HALF_ON_SUCCESS: _Reader.half_on_success,
    Meaning.REPEATED_SAVE: _Reader.repeated_save,
    Meaning.IMMUNE_AFTERWARDS: _Reader.immune_afterwards,
    Meaning.UP_TO_SIZE: _Reader.up_to_size,
    Meaning.CONDITION: _Reader.condition,
    Meaning.HOLD: _Reader.grapple,
    Meaning.MEANWHILE: _Reader.while_it_lasts,
    Meaning.NO_REACTIONS: _Reader.hindrance,
    Meaning.HALF_SPEED: _Reader.hindrance,
    Meaning.WEAKENED: _Reader.disadvantage,
    Meaning.CURSED: _Reader.disadvantage,
    Meaning.FOR_TIME: _Reader.for_time,
    Meaning.UNTIL_TURN: _Reader.until_turn,
    Meaning.UNTIL_CURED: _Reader.until_cured,
    Meaning.ASIDE: _Reader.aside,
}
