"""The table of maneuvers, and the one roll against a passive value that settles them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import auto
from functools import cached_property

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.attacks.aiming import (
    Attack,
    after_attacking,
    aim_attack,
    armor_class_against,
    lowest_critical_face,
)
from resolvers.jad.combat.attacks.attack_roll import AttackRolls
from resolvers.jad.combat.turns.movement import larger_by
from resolvers.jad.creature.abilities import skill_bonus
from resolvers.jad.creature.actions import CIRCUMSTANCES
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.status_rules import without_injuries
from schema.jad.checks.rolls import InspirationUse, Outcome, Roller
from schema.jad.combat.maneuvers import ManeuverOutcome, ManeuverRequest
from schema.jad.creature import Creature
from schema.jad.terms import Circumstance, Maneuver, Skill
from schema.jad.weapons import Aim, Weapon
from schema.records import Term
from schema.refusals import Refusal, needed


class ManeuverCost(Term):
    ACTION = auto()
    ONE_ATTACK = auto()
    NO_ACTION = auto()


@dataclass(frozen=True)
class ManeuverRow:
    code: Maneuver
    cost: ManeuverCost
    skills: tuple[Skill, ...] = ()
    resisted_with: tuple[Skill, ...] = ()
    attack_roll: bool = False
    larger_by_at_most: int | None = None
    """How many size classes the target may have over the actor."""
    larger_by_at_least: int | None = None
    circumstance: Circumstance | None = None
    """What its check is like, where an injury cares."""

    def fits(self, actor: Creature, target: Creature) -> bool:
        most, least, gap = self.larger_by_at_most, self.larger_by_at_least, larger_by(target.size, actor)
        return (most is None or gap <= most) and (least is None or gap >= least)


_ACTION, _ONE_ATTACK, _NO_ACTION = ManeuverCost
_ATHLETICS, _ACROBATICS, _PERCEPTION = (Skill.ATHLETICS,), (Skill.ACROBATICS,), (Skill.PERCEPTION,)
AGILE_OR_STRONG = _ATHLETICS + _ACROBATICS

ROWS = {
    row.code: row
    for row in [
        ManeuverRow(Maneuver.DODGE, _ACTION),
        ManeuverRow(Maneuver.DISENGAGE, _ACTION),
        ManeuverRow(Maneuver.BREAK_AWAY, _ACTION, (), AGILE_OR_STRONG + _PERCEPTION, attack_roll=True),
        ManeuverRow(Maneuver.DISTRACT, _ACTION, (), AGILE_OR_STRONG + _PERCEPTION, attack_roll=True),
        ManeuverRow(Maneuver.LURE, _ACTION, (Skill.DECEPTION,), _PERCEPTION),
        ManeuverRow(Maneuver.GRAPPLE, _ONE_ATTACK, _ATHLETICS, AGILE_OR_STRONG, larger_by_at_most=1),
        ManeuverRow(Maneuver.ESCAPE, _ACTION, AGILE_OR_STRONG, _ATHLETICS),
        ManeuverRow(
            Maneuver.THROW,
            _ONE_ATTACK,
            _ATHLETICS,
            AGILE_OR_STRONG,
            larger_by_at_most=0,
            circumstance=Circumstance.LIFTING,
        ),
        ManeuverRow(Maneuver.SHOVE, _ONE_ATTACK, _ATHLETICS, AGILE_OR_STRONG, larger_by_at_most=1),
        ManeuverRow(Maneuver.KNOCK_DOWN, _ONE_ATTACK, _ATHLETICS, AGILE_OR_STRONG, larger_by_at_most=1),
        ManeuverRow(Maneuver.DISARM, _ONE_ATTACK, (), AGILE_OR_STRONG, attack_roll=True),
        ManeuverRow(
            Maneuver.OVERRUN,
            _ONE_ATTACK,
            _ATHLETICS,
            _ATHLETICS,
            larger_by_at_most=2,
            larger_by_at_least=-2,
            circumstance=Circumstance.MOVING,
        ),
        ManeuverRow(
            Maneuver.TUMBLE, _ONE_ATTACK, _ACROBATICS, _ACROBATICS, larger_by_at_most=2, larger_by_at_least=-2
        ),
        ManeuverRow(
            Maneuver.CLIMB_ON,
            _ACTION,
            AGILE_OR_STRONG,
            _ACROBATICS,
            larger_by_at_least=2,
            circumstance=Circumstance.CLIMBING,
        ),
        ManeuverRow(Maneuver.SHAKE_OFF, _ACTION, AGILE_OR_STRONG, AGILE_OR_STRONG),
        ManeuverRow(Maneuver.HELP, _ACTION),
        ManeuverRow(Maneuver.HIDE, _ACTION, (Skill.STEALTH,), _PERCEPTION),
        ManeuverRow(
            Maneuver.STAND_UP, _NO_ACTION, AGILE_OR_STRONG, _ATHLETICS, circumstance=Circumstance.MOVING
        ),
        ManeuverRow(Maneuver.PICK_UP, _NO_ACTION, _ACROBATICS, _ACROBATICS + _PERCEPTION),
        ManeuverRow(Maneuver.CALLED_SHOT, _ACTION, attack_roll=True),
    ]
}
MANEUVERS = Table("maneuvers", list(ROWS.values()))

_IMPROVISED = (Maneuver.BREAK_AWAY, Maneuver.DISTRACT)
_AGAINST_ALL = (Maneuver.HIDE, Maneuver.STAND_UP)
# Other dice follow a success here, and a reroll by the target would take their place.
_WITH_LATER_DICE = (Maneuver.SHAKE_OFF, Maneuver.CALLED_SHOT)


def best_check(creature: Creature, skills: tuple[Skill, ...], purpose: str) -> d20.D20Test:
    return d20.check_test(Roller(creature=creature), purpose, skill=_best(creature, skills))


def _best(creature: Creature, skills: tuple[Skill, ...]) -> Skill:
    return max(skills, key=lambda skill: skill_bonus(creature, skill))


@dataclass(slots=True)
class FollowUp:
    """A save or a check that the maneuver forces on its target."""

    attempt: PendingRoll
    dc: int

    @property
    def fails(self) -> bool:
        return not self.attempt.reaches(self.dc)

    def options(self, context: RuleContext) -> list[Option]:
        return self.attempt.options(True, context) if self.fails else []

    def judge(self, context: RuleContext) -> Outcome:
        return d20.judge(self.attempt.test, self.attempt.rolled, self.dc, context)


@dataclass
class ManeuverAttempt:
    """A maneuver in progress."""

    request: ManeuverRequest
    context: RuleContext
    outcome: ManeuverOutcome = field(default_factory=ManeuverOutcome)
    roll_effects: list[tuple[RollEffect, str]] = field(default_factory=list)
    target_roll_effects: list[tuple[RollEffect, str]] = field(default_factory=list)
    by_attack: bool = False
    """An attack roll has settled it already, and `outcome.success` says how."""
    attempt: PendingRoll | None = None
    resistances: list[PendingRoll] = field(default_factory=list)
    exchange: AttackRolls | None = None

    def __post_init__(self) -> None:
        self.row, self.actor = ROWS[self.request.maneuver], self.request.actor
        self.aim = self.request.aim or Aim()
        if self.row.code in _IMPROVISED:
            self.aim.weapon = self.aim.weapon or Weapon(proficient=False)

    @property
    def target(self) -> Creature:
        return needed(self.request.target, self.request, "target")

    @property
    def target_id(self) -> str:
        return needed(self.target.id, self.target, "id")

    @property
    def inspired(self) -> bool:
        return InspirationUse.ADVANTAGE in self.request.inspiration

    @property
    def body(self) -> Creature:
        """The actor for what it is able to do, where inspiration holds off its injuries."""
        return without_injuries(self.actor) if self.inspired else self.actor

    @property
    def opposition(self) -> PendingRoll | None:
        """Of several opponents, the best counts."""
        return max(self.resistances, key=lambda one: one.score, default=None)

    def roll(self) -> None:
        """The actor's d20, then the target's in a contest."""
        if self.by_attack or self.attempt:
            return
        test = self.test
        if self.row.attack_roll and not self.request.skill:
            self.exchange = AttackRolls(test, 0, lowest_critical_face(self.aim, test, self.context))
        self.attempt = PendingRoll.make(test, self.context)
        if self.request.dc is not None:
            self.outcome.dc = self.request.dc
        elif self.row.resisted_with:
            others = self.request.others if self.row.code in _AGAINST_ALL else []
            self.resistances = [self.resistance(one) for one in (self.target, *others)]
        else:
            self.outcome.dc = armor_class_against(self.aim, self.target, self.context)

    def has_advantage(self) -> bool:
        """From anything but inspiration."""
        return RollEffect.ADVANTAGE in d20.roll_effects_on(self.test)

    def resistance(self, creature: Creature) -> PendingRoll:
        request, own = self.request, creature is self.request.target
        skill = self._chosen(
            creature, self.row.resisted_with, request.target_skill if own else None, "target_skill"
        )
        test = d20.check_test(Roller(creature=creature), "resistance", skill=skill)
        self.context.step("jad.resists-with", creature.id, skill=skill)
        if self.row.code is Maneuver.STAND_UP:
            test.circumstances.add(Circumstance.REACTION)
        if own:
            test.options, test.roll_effects = request.target_roll or test.options, self.target_roll_effects
        return (
            PendingRoll.make(test, self.context)
            if request.contest
            else PendingRoll(test, d20.unrolled(test, self.context))
        )

    def to_beat(self, opposition: PendingRoll) -> int:
        """A passive value is a DC to meet, but a tied contest changes nothing."""
        return opposition.score + self.request.contest

    def wins(self, follow_ups: Sequence[FollowUp] = ()) -> bool:
        """`follow_ups` lie on the table already, and are open to choices with the roll."""
        self.roll()
        self.context.choices.settle(
            lambda: self._options() + [option for one in follow_ups for option in one.options(self.context)]
        )
        outcome = self.outcome
        if attempt := self.attempt:
            outcome.success, outcome.roll = self._succeeds(attempt), attempt.rolled
            outcome.opposition = self.opposition.rolled if self.opposition else None
            for resistance in self.resistances:
                resistance.explain(self.context)
            attempt.explain(self.context)
            if outcome.opposition and outcome.opposition.total is None:
                outcome.dc = None
            else:
                self.context.step("jad.maneuver-dc", self.actor.id, dc=outcome.dc)
        rule = "jad.maneuver-succeeds" if outcome.success else "jad.maneuver-fails"
        # The check of a throw decides only who falls.
        decided = Maneuver.KNOCK_DOWN if self.attempt and self.row.code is Maneuver.THROW else self.row.code
        self.context.step(rule, self.actor.id, maneuver=decided)
        if self.exchange:
            after_attacking(self.aim, self.test, outcome.success, self.context)
        return outcome.success

    def _succeeds(self, attempt: PendingRoll) -> bool:
        dc = self.outcome.dc = self.to_beat(self.opposition) if self.opposition else self.outcome.dc or 0
        if self.exchange is None:
            return attempt.reaches(dc)
        self.exchange.attack, self.exchange.armor_class = attempt, dc
        return self.exchange.verdict().hit

    def _options(self) -> list[Option]:
        if self.attempt is None:
            return []
        success = self._succeeds(self.attempt)
        if self.row.code in _WITH_LATER_DICE:
            return self.attempt.options(not success, self.context)
        own = (
            self.exchange.options(self.context)
            if self.exchange
            else self.attempt.options(not success, self.context)
        )
        return own + [option for one in self.resistances for option in one.options(success, self.context)]

    @cached_property
    def test(self) -> d20.D20Test:
        """The actor's. A rule adds its `roll_effects` before it asks for this."""
        test = self._test()
        test.roll_effects += self.roll_effects
        test.circumstances |= CIRCUMSTANCES[self.request.using]
        if self.row.circumstance:
            test.circumstances.add(self.row.circumstance)
        return test

    def _test(self) -> d20.D20Test:
        request, row = self.request, self.row
        if row.attack_roll and not (request.skill and row.code in _IMPROVISED):
            if request.skill:
                raise Refusal("jad.wrong-skill", request, "skill", skill=request.skill)
            self.aim.ability = self.aim.ability or request.ability
            damage = request.called_shot.damage if request.called_shot else []
            return aim_attack(self.actor, self.target, Attack(self.aim, request, damage), self.context)
        skill = self._chosen(self.actor, row.skills or tuple(Skill), request.skill, "skill")
        self.context.step("jad.tries-with", self.actor.id, maneuver=row.code, skill=skill)
        test = d20.check_test(Roller(creature=self.actor), "maneuver", request.ability, skill)
        test.options, test.opponent, test.in_fight = request, request.target, True
        return test

    def _chosen(
        self, creature: Creature, allowed: tuple[Skill, ...], named: Skill | None, name: str
    ) -> Skill:
        if named and named not in allowed:
            raise Refusal("jad.wrong-skill", self.request, name, skill=named)
        return named or _best(creature, allowed)
