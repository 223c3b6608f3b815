"""What an action does to its target, and what each kind of clause adds to that."""

from dataclasses import dataclass, field, replace

from resolvers.jad.monsters.parsing.clauses import Clause
from resolvers.jad.monsters.parsing.phrasebook import ClauseReader, Phrasebook
from resolvers.jad.monsters.parsing.targets import read_limit
from resolvers.jad.monsters.parsing.text import Passage, Span
from schema.jad.actions import Action, ActionSave, Drain, SaveRepetition, TargetRequirement, Trigger
from schema.jad.damage import DamagePart, SaveEffect
from schema.jad.effects import EachTurn, Effect, EffectKind, EffectModifier, Until
from schema.jad.terms import Condition, DamageType, RollKind
from schema.notation.grammar import parse
from schema.notation.syntax import Expression

_MAX_TURNS = 600
_MAX_PARTS = 5
_TURN_ENDS = {
    (False, True): Until.OWN_TURN_START,
    (False, False): Until.OWN_TURN_END,
    (True, True): Until.SOURCE_TURN_START,
    (True, False): Until.SOURCE_TURN_END,
}
"""By whether the turn is that of the action's user, and whether its start is meant."""
_END_OF_TURN_UNDER_WAY = {
    None: Until.SOURCE_TURN_END,
    Trigger.HITS: Until.SOURCE_TURN_END,
    Trigger.OTHER_TURN_START: Until.OWN_TURN_END,
}
"""By an action's trigger, since that says whose turn it is."""


@dataclass
class Outcome:
    """One attempt at reading an action. A method that takes a clause says whether the model can hold it."""

    action: Action
    passage: Passage
    book: Phrasebook
    usual_type: DamageType | None
    """Of damage that names no type."""
    unread: list[Span] = field(default_factory=list)
    thrown_dice: Expression | None = None
    """In place of the first damage, when the weapon is thrown."""
    optional_hold: Effect | None = None
    """What a hit may do in place of all else."""
    follow_up_offer: Clause | None = None
    """Offers an attack on a target that is knocked down. It is among the unread until a reader takes it."""
    place: int = 0
    """The index of the clause that is being read."""
    places: dict[ClauseReader, int] = field(default_factory=dict)
    """Where each kind of clause was first read."""
    lasting: list[Effect] = field(default_factory=list)
    """The effects that need an end."""
    first_lasting: int = 0
    hold: Effect | None = None
    duration: tuple[Until | None, int] | None = None
    duration_place: int = 0
    in_force: bool = True
    """False in a sentence that may or may not depend on the save."""
    meanwhile: bool = False
    """The sentence says what is so while a hold or a condition lasts."""
    drain_has_end: bool = False
    """The words have said what restores a lowered maximum."""

    @property
    def after_hit(self) -> bool:
        return bool(self.action.attack or self.action.with_action_ids)

    @property
    def damage_on_failure(self) -> list[DamagePart]:
        """The list that damage goes into once there is a save."""
        return self.action.save.damage if self.action.save and self.after_hit else self.action.damage

    def begin(self, place: int, clause: Clause) -> None:
        self.place = place
        if clause.opens_sentence:
            self.in_force, self.meanwhile = self.action.save is None, False

    def finish(self) -> None:
        for effect in self.lasting:
            effect.until, effect.turns = self.duration or (None, 1)
        if self.action.wounded_damage:
            self.action.wounded_damage += self.action.damage[1:]

    def _damage_part(self, clause: Clause) -> DamagePart | None:
        named = clause.groups.get("type")
        kind = self.book.words.damage_types[named] if named else self.usual_type
        return DamagePart(amount=parse(clause.groups["dice"]), type=kind) if kind else None

    def damage(self, clause: Clause) -> bool:
        parts, part = self.damage_on_failure, self._damage_part(clause)
        gated = self.meanwhile or Outcome.up_to_size in self.places or Outcome.half_on_success in self.places
        if not part or not self.in_force or gated or self.action.drain or len(parts) == _MAX_PARTS:
            return False
        parts.append(part)
        return True

    def limited_damage(self, clause: Clause) -> bool:
        """A limit after an attack's first damage is on its targets. A later one may be on that damage."""
        start = self.passage.folded.index(clause.groups["limit"], clause.span[0])
        limit = read_limit(self.passage.folded, (start, start + len(clause.groups["limit"])), self.book)
        if self.place or self.action.requires or not (self.action.attack and limit and limit.requires):
            return False
        self.action.requires = limit.requires
        self.unread += limit.unread
        return self.damage(clause)

    def thrown_damage(self, clause: Clause) -> bool:
        if not self._has_one_plain_damage():
            return False
        self.thrown_dice = parse(clause.groups["dice"])
        return True

    def wounded_damage(self, clause: Clause) -> bool:
        """What stands in for a swarm's first damage at half its hit points."""
        if not self._has_one_plain_damage():
            return False
        same_type = replace(self.action.damage[0], amount=parse(clause.groups["dice"]))
        self.action.wounded_damage = [self._damage_part(clause) or same_type]
        return True

    def _has_one_plain_damage(self) -> bool:
        action = self.action
        return len(action.damage) == 1 and not (action.save or action.wounded_damage or self.thrown_dice)

    def damage_each_turn(self, clause: Clause) -> bool:
        bearer = self.hold or (self.lasting[-1] if self.lasting and self.meanwhile else None)
        part = self._damage_part(clause)
        if not bearer or not part or not self.in_force or bearer.each_turn:
            return False
        bearer.kind, bearer.name = EffectKind.CUSTOM, self.action.name
        bearer.each_turn = EachTurn(damage=[part])
        return True

    def drain(self, clause: Clause) -> bool:
        action, named = self.action, clause.groups.get("type")
        # After a hit, a save always decides the drain. Without a hit, the damage does.
        fits_save = not action.save or not self.after_hit or (self.in_force and not action.save.damage)
        gated = self.meanwhile or Outcome.up_to_size in self.places or action.trigger is Trigger.HITS
        if action.drain or gated or not (action.damage and fits_save):
            return False
        action.drain = Drain(type=self.book.words.damage_types[named] if named else None)
        self.drain_has_end = "rest" in clause.groups
        return True

    def drain_heals(self, clause: Clause) -> bool:
        if drain := self.action.drain:
            drain.heals = True
        return bool(drain)

    def drain_ends(self, clause: Clause) -> bool:
        if drain := self.action.drain:
            drain.permanent, self.drain_has_end = "rest" not in clause.groups, True
        return bool(drain)

    def drain_kills(self, clause: Clause) -> bool:
        """Every drain kills at a maximum of 0, so this adds nothing."""
        return bool(self.action.drain)

    def magical(self, clause: Clause) -> bool:
        self.action.magical = True
        return True

    def save(self, clause: Clause) -> bool:
        # All of an action's effects hang on its save, so one that came with the hit leaves no room for it.
        if self.action.save or self.action.effects or self.action.drain:
            return False
        ability, dc = self.book.words.abilities[clause.groups["ability"]], int(clause.groups["dc"])
        self.action.save = ActionSave(ability=ability, dc=dc, on_success=SaveEffect.NONE)
        self.action.magical |= "magical" in clause.groups
        return True

    def on_failure(self, clause: Clause) -> bool:
        self.in_force = True
        return bool(self.action.save) and not (clause.opens_sentence and self.action.effects)

    def half_on_success(self, clause: Clause) -> bool:
        save = self.action.save
        if not save or not self.damage_on_failure or self.action.drain:
            return False
        save.on_success, self.in_force = SaveEffect.HALF, False
        return True

    def repeated_save(self, clause: Clause) -> bool:
        if not self.action.save or not self.lasting:
            return False
        at_start = "start" in clause.groups
        self.action.save.repeats = SaveRepetition.TURN_START if at_start else SaveRepetition.TURN_END
        return True

    def immune_afterwards(self, clause: Clause) -> bool:
        self.action.once_per_target = bool(self.lasting) and not self.after_hit and not self.action.damage
        return self.action.once_per_target

    def immune_on_success(self, clause: Clause) -> bool:
        # It would bar the attack too, and not only the save that follows it.
        if not self.action.save or self.after_hit:
            return False
        self.action.save.immune_on_success = True
        return True

    def up_to_size(self, clause: Clause) -> bool:
        if self.action.effects and not clause.attached:
            return False
        self.action.effects_up_to_size = self.book.words.sizes[clause.groups["size"]]
        return True

    def condition(self, clause: Clause) -> bool:
        condition = self.book.words.conditions[clause.groups["condition"]]
        if self.hold and condition is Condition.RESTRAINED:
            self.hold.condition = condition
            return True
        return self._hinder(clause, Effect(kind=EffectKind.CONDITION, condition=condition))

    def grapple(self, clause: Clause) -> bool:
        condition = self.book.words.conditions[clause.groups["condition"]]
        self.hold = Effect(kind=EffectKind.CONDITION, condition=condition, escape_dc=int(clause.groups["dc"]))
        return self._add(self.hold, lasting=False)

    def hold_instead(self, clause: Clause) -> bool:
        if not self.action.attack or self.action.save or self.action.effects:
            return False
        self.optional_hold = Effect(
            kind=EffectKind.CONDITION, condition=Condition.GRAPPLED, escape_dc=int(clause.groups["dc"])
        )
        return True

    def hold_limit(self, clause: Clause) -> bool:
        """How many it can hold. An `exclusive` limit also keeps the action off everyone else."""
        action = self.action
        if not self.hold:
            return False
        action.max_held = action.max_held or self.book.words.count_in(clause.groups)
        if "exclusive" in clause.groups:
            action.requires = replace(action.requires or TargetRequirement(), holdable=True)
        return True

    def escape_check(self, clause: Clause) -> bool:
        """Lets a restraint that has no other end, such as a web, be escaped."""
        if [one.condition for one in self.lasting] != [Condition.RESTRAINED] or self.duration or self.hold:
            return False
        self.hold = self.lasting.pop()
        self.hold.escape_dc, self.hold.holds_by_itself = int(clause.groups["dc"]), True
        return True

    def follow_up(self, clause: Clause) -> bool:
        if any(effect.condition is Condition.PRONE for effect in self.action.effects):
            self.follow_up_offer = clause
        return self.aside(clause)

    def while_it_lasts(self, clause: Clause) -> bool:
        self.in_force = self.meanwhile = True
        return bool(self.hold or self.lasting)

    def no_healing(self, clause: Clause) -> bool:
        return self._hinder(clause, Effect(kind=EffectKind.CUSTOM, name=self.action.name, no_healing=True))

    def no_reactions(self, clause: Clause) -> bool:
        return self._hinder(clause, Effect(kind=EffectKind.NO_REACTION))

    def half_speed(self, clause: Clause) -> bool:
        return self._hinder(clause, Effect(kind=EffectKind.SLOWED))

    def _hinder(self, clause: Clause, effect: Effect) -> bool:
        """Adds an effect, or only reports it if it lasts while another does, which the model cannot say."""
        if self.meanwhile:
            return self.aside(clause)
        return self._add(effect, lasting=effect.condition is not Condition.PRONE)

    def weakened(self, clause: Clause) -> bool:
        ability = self.book.words.abilities[clause.groups["ability"]]
        return self._modify(EffectModifier(rolls=list(RollKind), abilities=[ability], disadvantage=True))

    def cursed(self, clause: Clause) -> bool:
        ability = self.book.words.abilities[clause.groups["ability"]]
        return self._modify(
            EffectModifier(rolls=[RollKind.SAVE], abilities=[ability], disadvantage=True),
            EffectModifier(rolls=[RollKind.CHECK], disadvantage=True),
        )

    def _modify(self, *modifiers: EffectModifier) -> bool:
        effect = Effect(kind=EffectKind.CUSTOM, name=self.action.name, modifiers=list(modifiers))
        return self._add(effect, lasting=True)

    def _add(self, effect: Effect, *, lasting: bool) -> bool:
        if not self.in_force or len(self.action.effects) == _MAX_PARTS:
            return False
        self.action.effects.append(effect)
        if lasting:
            self.first_lasting = self.first_lasting if self.lasting else self.place
            self.lasting.append(effect)
        return True

    def for_time(self, clause: Clause) -> bool:
        words = self.book.words
        turns = words.count_in(clause.groups) * words.turns[clause.groups["unit"]]
        return self._last(Until.OWN_TURN_END, turns) if turns <= _MAX_TURNS else self.until_cured(clause)

    def until_turn(self, clause: Clause) -> bool:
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

    def until_damaged(self, clause: Clause) -> bool:
        if len(self.lasting) != 1:
            return False
        self.lasting[0].ends_on_damage = True
        return True

    def until_cured(self, clause: Clause) -> bool:
        """It outlasts any fight, so the effect gets no end, and the words are reported."""
        return self.aside(clause) and self._last(None, 1)

    def _last(self, until: Until | None, turns: int) -> bool:
        if self.duration:
            return False
        self.duration, self.duration_place = (until, turns), self.place
        return True

    def aside(self, clause: Clause) -> bool:
        """Reports words that make no rule, but do not stop the reading."""
        self.unread.append(clause.span)
        return True
