"""The roll that settles a maneuver: against a passive value, a DC, armor class or the target's own roll."""

from collections.abc import Callable
from dataclasses import dataclass, field

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.checks.saves import COVER_BONUS
from resolvers.jad.combat.attacks.aiming import after_attacking, armor_class_against, lowest_critical_face
from resolvers.jad.combat.attacks.attack_roll import AttackRolls
from resolvers.jad.combat.maneuvers.declarations import DeclaredManeuver, best_skill
from resolvers.jad.creature.roll_modifiers import RollEffect
from schema.jad.checks.rolls import Roller
from schema.jad.choices import RollChoiceKind
from schema.jad.combat.maneuvers.maneuvers import ManeuverOutcome
from schema.jad.creature import Creature
from schema.jad.terms import Circumstance, Maneuver

_AGAINST_ALL = (Maneuver.HIDE, Maneuver.STAND_UP)


@dataclass
class ManeuverAttempt(DeclaredManeuver):
    """A maneuver in progress. Its rule adds any advantage or disadvantage before it calls `succeeds`."""

    context: RuleContext
    settled_by_attack: bool = False
    """An attack roll has decided it already, and `outcome.success` says how."""
    outcome: ManeuverOutcome = field(default_factory=ManeuverOutcome)
    roll_effects: list[tuple[RollEffect, str]] = field(default_factory=list)
    target_roll_effects: list[tuple[RollEffect, str]] = field(default_factory=list)
    roll: PendingRoll | None = None
    """The actor's, once it is made."""
    attack_rolls: AttackRolls | None = None
    """Judges the roll, if it is an attack roll."""
    before_forced_reroll: Callable[[], object] = lambda: None
    """Throws the dice that would follow a hit, so that the reroll does not take their place."""
    _resistances: list[PendingRoll] = field(default_factory=list)
    _dc: int = 0
    """Where nobody resists."""
    _cover_bonus: int = 0

    def make_roll(self) -> None:
        """Rolls the actor's d20, then the target's in a contest, and offers the choices on them."""
        if self.settled_by_attack or self.roll:
            return
        context, test = self.context, self.test(self.context)
        test.roll_effects += self.roll_effects
        if self.rolls_attack:
            self.attack_rolls = AttackRolls(test, 0, lowest_critical_face(self.aim, test, context))
        self.roll = PendingRoll.make(test, context)
        if self.options.dc is not None:
            self._dc = self.options.dc
        elif self.row.resisted_with:
            others = self.others if self.row.code in _AGAINST_ALL else []
            self._resistances = [self.resistance(one) for one in (self.target, *others)]
            if self.is_attack and (bonus := COVER_BONUS[self.aim.cover]):
                self._cover_bonus = bonus
                context.step("jad.cover", self.target.id, cover=self.aim.cover, bonus=bonus)
        else:
            self._dc = armor_class_against(self.aim, self.target, context)
        context.choices.offer(self._open_choices)

    def resistance(self, creature: Creature) -> PendingRoll:
        """Returns what a creature sets against the roll: its passive value, or its own roll in a contest."""
        options, is_target = self.options, creature is self.given_target
        skill = (options.target_skill if is_target else None) or best_skill(creature, self.row.resisted_with)
        test = d20.check_test(Roller(creature=creature), "resistance", skill=skill)
        self.context.step("jad.resists-with", creature.id, skill=skill)
        if self.row.code is Maneuver.STAND_UP:
            test.circumstances.add(Circumstance.REACTION)
        if is_target:
            test.options, test.roll_effects = options.target_roll or test.options, self.target_roll_effects
        if options.contest:
            return PendingRoll.make(test, self.context)
        return PendingRoll(test, d20.unrolled(test, self.context))

    def dc_against(self, resistance: PendingRoll) -> int:
        """Returns the total to meet. A passive value is a DC, but a tied contest changes nothing."""
        return resistance.score + self.options.contest

    def succeeds(self) -> bool:
        """Makes the roll if it is not made yet, settles all open choices, and records the outcome."""
        self.make_roll()
        context, outcome = self.context, self.outcome
        context.choices.settle()
        if roll := self.roll:
            opposition = self._best_resistance
            outcome.success, outcome.roll = self._is_winning(roll), roll.rolled
            outcome.opposition = opposition.rolled if opposition else None
            for one in (*self._resistances, roll):
                one.explain(context)
            if opposition is None or opposition.rolled.total is not None:
                outcome.dc = roll.dc
                context.step("jad.maneuver-dc", self.actor.id, dc=outcome.dc)
        rule = "jad.maneuver-succeeds" if outcome.success else "jad.maneuver-fails"
        # The check of a throw decides only who falls.
        decided = Maneuver.KNOCK_DOWN if self.roll and self.row.code is Maneuver.THROW else self.row.code
        context.step(rule, self.actor.id, maneuver=decided)
        if self.attack_rolls:
            if self.options.dc is None:
                self.attack_rolls.explain_cover(self.aim.cover, context)
            after_attacking(self.aim, self.attack_rolls.test, outcome.success, context)
        return outcome.success

    @property
    def _best_resistance(self) -> PendingRoll | None:
        return max(self._resistances, key=lambda one: one.score, default=None)

    def _is_winning(self, roll: PendingRoll) -> bool:
        """Judges the roll as things stand, and brings its DC up to date, which a choice may have moved."""
        opposition = self._best_resistance
        roll.dc = self.dc_against(opposition) + self._cover_bonus if opposition else self._dc
        if self.attack_rolls is None:
            return not roll.fails
        self.attack_rolls.attack, self.attack_rolls.armor_class = roll, roll.dc
        return self.attack_rolls.verdict().hit

    def _open_choices(self) -> list[Option]:
        """Lists what the actor's and the opponents' inspiration may do, as the rolls stand."""
        if self.roll is None:
            return []
        context, winning = self.context, self._is_winning(self.roll)
        if self.attack_rolls:
            own = [self._keeping_later_dice(option) for option in self.attack_rolls.options(context)]
        else:
            own = self.roll.options(not winning, context)
        if self.row.code is Maneuver.SHAKE_OFF and not context.choices.answers_in_offer:
            # A request's choices for the climber go to its landing, whose die a reroll here would take.
            return own
        return own + [option for one in self._resistances for option in one.options(winning, context)]

    def _keeping_later_dice(self, option: Option) -> Option:
        """Makes a forced reroll throw the dice of the hit first, so that none of them moves."""

        def take(made: object) -> None:
            self.before_forced_reroll()
            option.take(made)

        return option._replace(take=take) if option.choice.kind is RollChoiceKind.FORCE_REROLL else option
