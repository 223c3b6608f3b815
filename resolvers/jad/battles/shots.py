"""One attack by a group or a fortification, from its roll until it lands."""

from dataclasses import dataclass, field, replace

from resolvers.jad.battles.groups import formation_of, hurt_group
from resolvers.jad.battles.volleys import manner_on, times
from resolvers.jad.checks.attempts import Attempt
from resolvers.jad.combat.attack_roll import CRITICAL_HIT, MISS, Exchange, Verdict
from resolvers.jad.combat.damage import hurt
from resolvers.jad.combat.damage_dice import Blow, Manner, roll_damage
from resolvers.jad.combat.dying import Hit
from resolvers.jad.creature.inspiration import Option
from resolvers.jad.creature.vitality import is_dead
from resolvers.play import Play
from schema.jad.battles.group_attacks import GroupStrike
from schema.jad.battles.groups import CombatGroup
from schema.jad.battles.volleys import MassAttack
from schema.jad.choices import RollChoiceKind
from schema.jad.creature import Creature


@dataclass(slots=True)
class Mark:
    """Someone whom an attack may hit."""

    victim: Creature | CombatGroup
    armor_class: int | None
    """None for the protected, who only share their group's critical hits."""
    helpless: bool = False
    verdict: Verdict = MISS

    @property
    def creature(self) -> Creature:
        return self.victim.creature if isinstance(self.victim, CombatGroup) else self.victim


@dataclass(slots=True)
class Shot:
    attack: MassAttack
    attempt: Attempt
    target: Mark
    inside: list[Mark] = field(default_factory=list)
    """The characters within a target that is a group."""
    factor: int = 1
    thrown: dict[Manner, tuple[list[Blow], range]] = field(default_factory=dict)
    """Damage is rolled once for all who are hit alike, and never again after a reroll."""

    @property
    def marks(self) -> list[Mark]:
        return [self.target, *self.inside]

    def follow_the_roll(self, play: Play) -> None:
        """Finds whom the d20 hits, and throws the damage that this calls for."""
        actor = self.attempt.test.actor
        for mark in self.marks:
            mark.verdict = self._judge(mark, play)
        manners = self._manners()
        for manner in manners:
            if manner not in self.thrown:
                first = play.thrown
                blows = times(roll_damage(self.attack.damage, play, actor, manner), self.factor)
                self.thrown[manner] = blows, range(first, play.thrown)
        if manners and self.attack.damage and self.factor > 1:
            play.step("jad.group-damage-factor", actor, factor=self.factor)

    def land(self, play: Play, hit: Hit) -> list[GroupStrike]:
        for manner, (_, places) in self.thrown.items():
            if manner not in self._manners():
                play.discard(places)
        return [
            self._strike(mark, play, hit)
            for mark in self.marks
            if mark.armor_class is not None or mark.verdict.hit
        ]

    def reroll(self, play: Play) -> None:
        self.attempt.reroll(play)
        self.follow_the_roll(play)

    def _judge(self, mark: Mark, play: Play) -> Verdict:
        if mark.armor_class is None:
            if not self.target.verdict.critical:
                return MISS
            play.step("jad.group-shares-critical", mark.creature.id)
            return CRITICAL_HIT
        if mark is not self.target:
            play.step("jad.group-shelters", mark.creature.id, armor_class=mark.armor_class)
        test = replace(self.attempt.test, always_critical=mark.helpless)
        return Exchange(test, mark.armor_class, attack=self.attempt).explain(play)

    def _manner(self, mark: Mark) -> Manner:
        return manner_on(mark.creature, self.attack, mark.verdict.critical)

    def _manners(self) -> list[Manner]:
        return [self._manner(mark) for mark in self.marks if mark.verdict.hit]

    def _strike(self, mark: Mark, play: Play, hit: Hit) -> GroupStrike:
        strike = GroupStrike(
            **vars(self.attempt.rolled),
            target_id=mark.creature.id,
            armor_class=mark.armor_class,
            hit=mark.verdict.hit,
            critical=mark.verdict.critical,
        )
        victim, blows = mark.victim, self.thrown[self._manner(mark)][0] if strike.hit else []
        if isinstance(victim, CombatGroup):
            if strike.hit:
                strike.damage_dealt = hurt_group(victim, blows, play, hit)
            strike.formation = formation_of(victim)
        elif blows and not is_dead(victim):
            harm = hurt(victim, blows, play, strike.critical, hit)
            strike.damage_dealt, strike.concentration_dc = harm.damage_dealt, harm.concentration_dc
        return strike


def forced_rerolls(shots: list[Shot], play: Play) -> list[Option]:
    """A choice cannot name an attack, so it goes to a critical hit before a plain one."""

    def option(shot: Shot, victim: Creature) -> Option:
        return Option(RollChoiceKind.FORCE_REROLL, victim.id, victim, lambda: shot.reroll(play))

    hits = [(shot, mark) for shot in shots for mark in shot.marks if mark.verdict.hit]
    return [
        option(shot, mark.victim)
        for shot, mark in sorted(hits, key=lambda hit: not hit[1].verdict.critical)
        if isinstance(mark.victim, Creature) and not shot.attempt.rerolled
    ]
