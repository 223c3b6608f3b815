"""Whether an attack hits: by the attacker's roll, the defender's, or both."""

from dataclasses import dataclass
from typing import NamedTuple

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.creature.inspiration import roll_option
from schema.jad.checks.rolls import RollOptions
from schema.jad.choices import RollChoiceKind
from schema.jad.creature import Creature
from schema.jad.terms import RollKind


class Verdict(NamedTuple):
    hit: bool
    critical: bool = False


MISS, HIT, CRITICAL_HIT = Verdict(False), Verdict(True), Verdict(True, True)


class Shown(NamedTuple):
    natural: int
    bonus: int
    total: int


def attack_test(
    options: RollOptions, attacker: Creature | None, target: Creature | None, purpose: str = "attack"
) -> d20.D20Test:
    """The state of both creatures applies. The caller adds an ability, proficiency and circumstances."""
    return d20.D20Test(
        RollKind.ATTACK, purpose, options, attacker, attacker.id if attacker else None, opponent=target
    )


@dataclass(slots=True)
class AttackRolls:
    """The d20s of one attack, while inspiration may still change them."""

    test: d20.D20Test
    armor_class: int
    critical_from: int = 20
    attack: PendingRoll | None = None
    defense: PendingRoll | None = None
    attack_number: int | None = None
    """Stands in for the attack roll when only the defender rolls."""

    def verdict(self, easier_by: int = 0) -> Verdict:
        """`easier_by` asks what it would be against a lower armor class."""
        return self._verdict(_shown(self.attack), _shown(self.defense), easier_by)

    def _verdict(self, attack: Shown | None, defense: Shown | None, easier_by: int = 0) -> Verdict:
        if attack and defense:
            if defense.natural == 20 and attack.natural != 1:
                return self._hit() if attack.natural == 20 else MISS
            return self._judge(
                attack.natural, defense.natural == 1 or attack.total >= defense.total - easier_by
            )
        if defense and self.attack_number is not None:
            return self._judge(21 - defense.natural, defense.total - easier_by < self.attack_number)
        return self._judge(attack.natural, attack.total >= self.armor_class - easier_by) if attack else MISS

    def _judge(self, natural: int, high_enough: bool) -> Verdict:
        if natural == 1:
            return MISS
        return CRITICAL_HIT if natural >= self.critical_from else self._hit() if high_enough else MISS

    def _hit(self) -> Verdict:
        return CRITICAL_HIT if self.test.always_critical else HIT

    def options(self, context: RuleContext) -> list[Option]:
        hit, attack, target = self.verdict().hit, self.attack, self.test.opponent
        found = attack.options(not hit, context) if attack else []
        found += self.defense.options(hit, context) if self.defense else []
        if (
            hit
            and attack
            and target
            and not attack.rerolled
            and (target.inspiration or context.choices.any_made)
        ):
            found.append(
                roll_option(
                    RollChoiceKind.FORCE_REROLL, target.id, target, lambda: attack.reroll(context), context
                )
            )
        return found

    def explain(self, context: RuleContext) -> Verdict:
        attack, defense, actor = _shown(self.attack), _shown(self.defense), self.test.actor
        if attack:
            against = defense.total if defense else self.armor_class
            rule = "jad.opposed-attack" if defense else "jad.attack"
            context.step(
                rule, actor, natural=attack.natural, bonus=attack.bonus, total=attack.total, against=against
            )
        if defense and self.defense:
            against = attack.total if attack else self.attack_number or 0
            shown = defense._asdict()
            context.step("jad.defense-roll", self.defense.test.actor, **shown, against=against)
        verdict = self._verdict(attack, defense)
        if verdict.hit:
            context.step("jad.critical-hit" if verdict.critical else "jad.hit", actor)
        else:
            by_face = (attack and attack.natural == 1) or (defense and defense.natural == 20)
            context.step("jad.natural-miss" if by_face else "jad.miss", actor)
        return verdict


def _shown(attempt: PendingRoll | None) -> Shown | None:
    if attempt is None or attempt.rolled.natural is None:
        return None
    return Shown(attempt.rolled.natural, attempt.rolled.bonus, attempt.rolled.natural + attempt.rolled.bonus)
