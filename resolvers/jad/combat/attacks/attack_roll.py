"""Whether an attack hits: by the attacker's roll, the defender's, or both."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import LOWEST_SCORE, PendingRoll
from resolvers.jad.checks.reversed_rolls import reverse_roll
from resolvers.jad.checks.saves import COVER_BONUS
from resolvers.jad.combat.attacks.aiming import Attack, lowest_critical_face
from resolvers.jad.combat.damage.critical_hits import CRITICAL_FACE, is_critical
from resolvers.jad.creature.inspiration import DAMAGE_USES, only_uses, roll_option
from schema.jad.checks.rolls import Mode, RollOptions
from schema.jad.choices import RollChoiceKind
from schema.jad.creature import Creature
from schema.jad.terms import Circumstance, Cover, RollKind
from schema.jad.weapons import AttackResolution
from schema.refusals import Refusal

OPPOSED_DEFENSE = -11
MANEUVER_MARGIN = 5


class Verdict(NamedTuple):
    hit: bool
    critical: bool = False


MISS, HIT, CRITICAL_HIT = Verdict(False), Verdict(True), Verdict(True, True)


@dataclass(slots=True)
class AttackRolls:
    """The d20s of one attack, while a choice or a reaction may still change the verdict."""

    test: d20.D20Test
    armor_class: int
    critical_from: int = CRITICAL_FACE
    attack: PendingRoll | None = None
    defense: PendingRoll | None = None
    """If only the defender rolls, its DC is the attack number (Útočné číslo)."""
    armor_added: int = 0
    """By a reaction, after the roll."""
    _explained: tuple[object, Verdict] = (None, MISS)

    @property
    def target(self) -> Creature:
        assert self.test.opponent is not None
        return self.test.opponent

    def verdict(self, easier_by: int = 0) -> Verdict:
        """Whether the rolls hit. `easier_by` asks what it would be against a lower armor class."""
        attack, defense, easier_by = self.attack, self.defense, easier_by - self.armor_added
        natural = attack.rolled.natural if attack else None
        parried = defense.rolled.natural if defense else None
        if attack and natural and defense and parried:
            if parried == 20 and natural != 1:
                return self._hit() if natural == 20 else MISS
            return self._judge(natural, parried == 1 or attack.score >= defense.score - easier_by)
        if defense and parried and not attack:
            return self._judge(21 - parried, defense.score - easier_by < defense.dc)
        return (
            self._judge(natural, attack.score >= self.armor_class - easier_by) if attack and natural else MISS
        )

    def compared(self) -> tuple[int | None, int | None]:
        """The attack's total and what it has to meet, whoever has rolled."""
        attack, defense = self.attack, self.defense
        if attack:
            return attack.rolled.total, (defense.score if defense else self.armor_class) + self.armor_added
        # A defense roll wins a tie, so the attack is worth one less than its number.
        return (defense.dc - 1, defense.score + self.armor_added) if defense else (None, None)

    def is_sure_hit(self) -> bool:
        """Whether the faces make it a hit, whatever the armor class."""
        return self.verdict(easier_by=LOWEST_SCORE).hit

    def note_mode(self) -> None:
        """Lets what waits for a hit with advantage or disadvantage know how the attack was rolled."""
        roll = self.attack or self.defense
        if roll and roll.rolled.mode is not Mode.NORMAL:
            favored = (roll.rolled.mode is Mode.ADVANTAGE) == (roll is self.attack)
            self.test.circumstances.add(
                Circumstance.WITH_ADVANTAGE if favored else Circumstance.WITH_DISADVANTAGE
            )

    def carries_maneuver(self) -> bool:
        """Whether the hit is good enough for a maneuver that was declared with it."""
        return self.verdict().critical or self.verdict(easier_by=-MANEUVER_MARGIN).hit

    def hits_cover(self, cover: Cover) -> bool:
        """Whether the attack misses only because of the cover, and so strikes that."""
        bonus = COVER_BONUS[cover]
        return bool(bonus) and not self.verdict().hit and self.verdict(easier_by=bonus).hit

    def explain_cover(self, cover: Cover, context: RuleContext) -> bool:
        """Whether the attack strikes the cover, with a step if it does."""
        if struck := self.hits_cover(cover):
            context.step("jad.hits-cover", self.test.actor)
        return struck

    def _judge(self, natural: int, high_enough: bool) -> Verdict:
        if natural == 1:
            return MISS
        return (
            CRITICAL_HIT if is_critical(natural, self.critical_from) else self._hit() if high_enough else MISS
        )

    def _hit(self) -> Verdict:
        return CRITICAL_HIT if self.test.always_critical else HIT

    def is_open_to_choices(self, context: RuleContext) -> bool:
        """Whether anyone has inspiration to spend on the rolls, or has asked to."""
        payer = self.test.creature
        return bool(context.choices.any_made or self.target.inspiration or (payer and payer.inspiration))

    def options(self, context: RuleContext) -> list[Option]:
        """What the attacker's and the target's inspiration may do about the rolls."""
        if not self.is_open_to_choices(context):
            return []
        attack, target, hit = self.attack, self.target, self.verdict().hit
        found = attack.options(not hit, context) if attack else []
        found += self.defense.options(hit, context) if self.defense else []
        if hit and attack and not attack.rerolled:
            reroll = partial(attack.reroll, context)
            found.append(
                roll_option(RollChoiceKind.FORCE_REROLL, target.id, target, reroll, context, subject=attack)
            )
        return found

    def explain(self, context: RuleContext) -> Verdict:
        """The verdict. Its steps are added unless nothing has changed since they last were."""
        attack, defense = self.attack, self.defense
        state = (
            self.armor_added,
            attack and (attack.rolled.total, attack.rerolled),
            defense and (defense.rolled.total, defense.rerolled),
        )
        if state != self._explained[0]:
            self._explained = state, self.verdict()
            self._add_steps(self._explained[1], context)
        return self._explained[1]

    def _add_steps(self, verdict: Verdict, context: RuleContext) -> None:
        attack, defense, actor, target = self.attack, self.defense, self.test.actor, self.target.id
        context.notify("attack", actor, rolls=self, verdict=verdict)
        if attack and attack.rolled.natural:
            rolled, against = (
                attack.rolled,
                (defense.score if defense else self.armor_class) + self.armor_added,
            )
            rule = "jad.opposed-attack" if defense else "jad.attack"
            whom = (
                context.text("jad.on-target", target=context.names.get(target, target))
                if target and context.explain
                else ""
            )
            context.step(
                rule,
                actor,
                whom=whom,
                natural=rolled.natural,
                bonus=rolled.bonus,
                total=rolled.total,
                against=against,
            )
        if defense and defense.rolled.natural:
            rolled, against = defense.rolled, attack.score if attack else defense.dc
            bonus, total = rolled.bonus + self.armor_added, defense.score + self.armor_added
            number = context.text("jad.attack-total" if attack else "jad.attack-number", number=against)
            context.step(
                "jad.defense-roll", target, natural=rolled.natural, bonus=bonus, total=total, against=number
            )
        if verdict.hit:
            context.step("jad.critical-hit" if verdict.critical else "jad.hit", actor)
        else:
            by_face = (attack and attack.rolled.natural == 1) or (defense and defense.rolled.natural == 20)
            context.step("jad.natural-miss" if by_face else "jad.miss", actor)


def roll_attack(test: d20.D20Test, armor_class: int, attack: Attack, context: RuleContext) -> AttackRolls:
    """Throws the attacker's d20, the defender's, or both, as the table's rules say."""
    rolls = AttackRolls(test, armor_class, lowest_critical_face(attack.aim, test, context))
    target, uses, resolution = rolls.target, attack.target_inspiration, attack.rules.attack_resolution
    if resolution is AttackResolution.DEFENSE_ROLL:
        only_uses(attack.roll, attack.roll.inspiration, DAMAGE_USES)
        rolls.defense = reverse_roll(test, armor_class, target, uses, "defense", context)
        return rolls
    rolls.attack = PendingRoll.make(test, context, armor_class)
    if resolution is AttackResolution.OPPOSED:
        options = RollOptions(modifier=armor_class + OPPOSED_DEFENSE, inspiration=uses)
        defense = d20.D20Test(RollKind.CHECK, "defense", options, actor=target.id, payer=target)
        rolls.defense = PendingRoll.make(defense, context, rolls.attack.score + 1)
        rolls.attack.dc = rolls.defense.score
    elif uses:
        raise Refusal("jad.inspiration-does-not-fit", attack.roll, "target_inspiration", use=uses[0])
    return rolls
