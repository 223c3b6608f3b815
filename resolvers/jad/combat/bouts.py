"""The table of manoeuvres, and the one roll against a passive value that settles them."""

from dataclasses import dataclass, field
from enum import auto

from resolvers.declarations import Table
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt
from resolvers.jad.combat.aiming import Water, after_attacking, covered, critical_from, take_aim
from resolvers.jad.combat.attack_roll import Exchange
from resolvers.jad.creature.abilities import skill_bonus
from resolvers.jad.creature.actions import CIRCUMSTANCES
from resolvers.jad.creature.inspiration import Decisions, Option
from resolvers.jad.creature.sways import Sway
from resolvers.play import Play
from schema.jad.checks.rolls import Roller
from schema.jad.combat.maneuvers import Maneuver, ManeuverOutcome, ManeuverRequest
from schema.jad.combat.weapons import Aim, Weapon
from schema.jad.creature import Creature
from schema.jad.terms import Skill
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
        ManeuverRow(Maneuver.THROW, _ONE_ATTACK, _ATHLETICS, AGILE_OR_STRONG, larger_by_at_most=0),
        ManeuverRow(Maneuver.SHOVE, _ONE_ATTACK, _ATHLETICS, AGILE_OR_STRONG, larger_by_at_most=1),
        ManeuverRow(Maneuver.KNOCK_DOWN, _ONE_ATTACK, _ATHLETICS, AGILE_OR_STRONG, larger_by_at_most=1),
        ManeuverRow(Maneuver.DISARM, _ONE_ATTACK, (), AGILE_OR_STRONG, attack_roll=True),
        ManeuverRow(
            Maneuver.OVERRUN, _ONE_ATTACK, _ATHLETICS, _ATHLETICS, larger_by_at_most=2, larger_by_at_least=-2
        ),
        ManeuverRow(
            Maneuver.TUMBLE, _ONE_ATTACK, _ACROBATICS, _ACROBATICS, larger_by_at_most=2, larger_by_at_least=-2
        ),
        ManeuverRow(Maneuver.CLIMB_ON, _ACTION, AGILE_OR_STRONG, _ACROBATICS, larger_by_at_least=2),
        ManeuverRow(Maneuver.SHAKE_OFF, _ACTION, AGILE_OR_STRONG, AGILE_OR_STRONG),
        ManeuverRow(Maneuver.HELP, _ACTION),
        ManeuverRow(Maneuver.HIDE, _ACTION, (Skill.STEALTH,), _PERCEPTION),
        ManeuverRow(Maneuver.STAND_UP, _NO_ACTION, AGILE_OR_STRONG, _ATHLETICS),
        ManeuverRow(Maneuver.PICK_UP, _NO_ACTION, _ACROBATICS, _ACROBATICS + _PERCEPTION),
        ManeuverRow(Maneuver.CALLED_SHOT, _ACTION, attack_roll=True),
    ]
}
MANEUVERS = Table("maneuvers", list(ROWS.values()))

_IMPROVISED = (Maneuver.BREAK_AWAY, Maneuver.DISTRACT)
# Other dice follow a success here, and a reroll by the target would take their place.
_WITH_LATER_DICE = (Maneuver.SHAKE_OFF, Maneuver.CALLED_SHOT)


def best_check(creature: Creature, skills: tuple[Skill, ...], purpose: str) -> d20.Test:
    return d20.check_test(Roller(creature=creature), purpose, skill=_best(creature, skills))


def _best(creature: Creature, skills: tuple[Skill, ...]) -> Skill:
    return max(skills, key=lambda skill: skill_bonus(creature, skill))


@dataclass
class Bout:
    """A manoeuvre in progress."""

    request: ManeuverRequest
    play: Play
    decisions: Decisions
    outcome: ManeuverOutcome = field(default_factory=ManeuverOutcome)
    sways: list[tuple[Sway, Term]] = field(default_factory=list)
    target_sways: list[tuple[Sway, Term]] = field(default_factory=list)
    by_attack: bool = False
    """An attack roll has settled it already, and `outcome.success` says how."""
    attempt: Attempt | None = None
    opposition: Attempt | None = None
    exchange: Exchange | None = None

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

    def roll(self) -> None:
        """The actor's d20, then the target's in a contest."""
        if self.by_attack or self.attempt:
            return
        test = self._test()
        test.sways += self.sways
        test.circumstances |= CIRCUMSTANCES[self.request.using]
        if self.row.attack_roll and not self.request.skill:
            self.exchange = Exchange(test, 0, critical_from(self.aim, test, self.play))
        self.attempt = Attempt.make(test, self.play)
        if self.request.dc is not None:
            self.outcome.dc = self.request.dc
        elif self.row.resisted_with:
            self.opposition = self.resistance(self.target)
        else:
            armor_class = needed(self.target.armor_class, self.target, "armor_class")
            self.outcome.dc = covered(self.aim, armor_class, self.target, self.play)

    def has_advantage(self) -> bool:
        """Rolls, and says whether anything gave advantage to the roll."""
        self.roll()
        return self.attempt is not None and Sway.ADVANTAGE in d20.swayed_by(self.attempt.test)

    def resistance(self, creature: Creature) -> Attempt:
        request, own = self.request, creature is self.request.target
        skill = self._chosen(
            creature, self.row.resisted_with, request.target_skill if own else None, "target_skill"
        )
        test = d20.check_test(Roller(creature=creature), "resistance", skill=skill)
        if own:
            test.options, test.sways = request.target_roll or test.options, self.target_sways
        return (
            Attempt.make(test, self.play) if request.contest else Attempt(test, d20.unrolled(test, self.play))
        )

    def to_beat(self, opposition: Attempt) -> int:
        """A passive value is a DC to meet, but a tied contest changes nothing."""
        return max(opposition.score + self.request.contest, -100_000)

    def wins(self) -> bool:
        self.roll()
        if attempt := self.attempt:
            self.decisions.settle(lambda: self._options(attempt))
            self.outcome.success, self.outcome.roll = self._succeeds(attempt), attempt.rolled
            if self.opposition:
                self.outcome.opposition = self.opposition.rolled
                self.opposition.explain(self.play)
            attempt.explain(self.play)
            if self.exchange:
                after_attacking(self.aim, attempt.test, self.outcome.success, self.play)
        rule = "jad.maneuver-succeeds" if self.outcome.success else "jad.maneuver-fails"
        self.play.step(rule, self.actor.id, maneuver=self.row.code)
        return self.outcome.success

    def _succeeds(self, attempt: Attempt) -> bool:
        dc = self.outcome.dc = self.to_beat(self.opposition) if self.opposition else self.outcome.dc or 0
        if self.exchange is None:
            return attempt.reaches(dc)
        self.exchange.attack, self.exchange.armor_class = attempt, dc
        return self.exchange.verdict().hit

    def _options(self, attempt: Attempt) -> list[Option]:
        success = self._succeeds(attempt)
        found = attempt.options(not success, self.play)
        if self.opposition and self.row.code not in _WITH_LATER_DICE:
            found += self.opposition.options(success, self.play)
        return found

    def _test(self) -> d20.Test:
        request, row = self.request, self.row
        if row.attack_roll and not (request.skill and row.code in _IMPROVISED):
            if request.skill:
                raise Refusal("jad.wrong-skill", request, "skill", skill=request.skill)
            self.aim.ability = self.aim.ability or request.ability
            return take_aim(self.aim, request, self.actor, self.target, Water(), self.play)
        skill = self._chosen(self.actor, row.skills or tuple(Skill), request.skill, "skill")
        test = d20.check_test(Roller(creature=self.actor), "maneuver", request.ability, skill)
        test.options, test.opponent, test.in_fight = request, request.target, True
        return test

    def _chosen(
        self, creature: Creature, allowed: tuple[Skill, ...], named: Skill | None, name: str
    ) -> Skill:
        if named and named not in allowed:
            raise Refusal("jad.wrong-skill", self.request, name, skill=named)
        return named or _best(creature, allowed)
