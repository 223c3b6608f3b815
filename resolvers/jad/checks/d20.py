"""The one d20 test, behind checks, saves, attacks, maneuvers, travel and downtime."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import auto
from functools import partial

from resolvers.engine.context import RuleContext, Tentative
from resolvers.jad.checks.roll_sources import OnOpponent, RollSource, describe_sources
from resolvers.jad.creature.abilities import (
    SOCIAL_SKILLS,
    USUAL_ABILITY,
    ability_modifier,
    proficiency_bonus,
    share_of,
    training,
)
from resolvers.jad.creature.condition_rules import active_rules, cause_of, is_unhindered, without_injuries
from resolvers.jad.creature.custom_effects import custom_effects
from resolvers.jad.creature.inspiration import DAMAGE_USES, buy_advantage, only_uses, spend_inspiration
from resolvers.jad.creature.roll_modifiers import RollEffect, RollModifier
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.ignored_fields import note_ignored
from schema.jad.checks.rolls import D20Roll, Degree, InspirationUse, Mode, Outcome, Roller, RollOptions
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectModifier, RollFilter
from schema.jad.terms import Ability, Circumstance, Condition, Proficiency, RollKind, Skill
from schema.records import Term, published_as
from schema.refusals import Refusal, needed

DEGREE_MARGIN = 5
PASSIVE_FACE = 10
PROFICIENCY_DIE = "proficiency-die"
"""Among the context's `table_rules`, it gives every roll what the option of that name gives one."""
NOT_THROWN = Tentative(0)
_PASSIVE_SHIFT = {Mode.NORMAL: 0, Mode.ADVANTAGE: 5, Mode.DISADVANTAGE: -5}
_USES_OF_THE_D20 = (InspirationUse.ADVANTAGE, InspirationUse.CANCEL_DISADVANTAGE)
_ROLLED_FOR = {"initiative": "jad.for-initiative", "morale": "jad.for-morale"}
"""The purposes that say more than the roll's ability does."""


@published_as("Reason")
class RollCause(Term):
    """Sources of advantage and disadvantage that lie in the request rather than on a creature."""

    SITUATION = auto()
    HELP = auto()
    INSPIRATION = auto()


@dataclass(slots=True)
class D20Test:
    """A d20 roll about to be made. A rule adds its own bonuses and roll effects before it rolls."""

    kind: RollKind
    purpose: str
    options: RollOptions
    creature: Creature | None = None
    actor: str | None = None
    ability: Ability | None = None
    skill: Skill | None = None
    proficiency: Proficiency = Proficiency.NONE
    opponent: Creature | None = None
    bonus: int = 0
    explained_bonus: int = 0
    """A further bonus that already has a step of its own."""
    conditions: Sequence[Condition] = ()
    """Those that a save would avoid or end."""
    circumstances: set[Circumstance] = field(default_factory=set)
    roll_effects: list[tuple[RollEffect, str]] = field(default_factory=list)
    """Each with its source for the step to show: a term or an effect's name."""
    payer: Creature | None = None
    """Whose inspiration it is, on a roll that no creature's state affects."""
    in_fight: bool = False
    """It is made in a turn whose end will be played, so an effect may last until then."""
    dice: Tentative[int] = NOT_THROWN
    """Its d20s, once it is rolled."""
    always_critical: bool = False
    """Found as it is rolled: a hit would be critical whatever the face."""

    passed: bool = False
    """A resource has turned this save into a success."""

    def passes(self, narrowing: RollFilter) -> bool:
        """Whether the roll is one of those that an effect is narrowed to."""

        def under(circumstances: list[Circumstance]) -> bool:
            by_spell = Circumstance.MAGICAL in circumstances and self.under(Circumstance.SPELL)
            return by_spell or self.under(*circumstances)

        return (
            (not narrowing.abilities or self.ability in narrowing.abilities)
            and (not narrowing.when or under(narrowing.when))
            and not under(narrowing.unless)
        )

    def under(self, *circumstances: Circumstance) -> bool:
        return any(one in self.circumstances or one in self.options.circumstances for one in circumstances)


def check_test(
    roller: Roller, purpose: str = "check", ability: Ability | None = None, skill: Skill | None = None
) -> D20Test:
    """Builds a check. `ability` and `skill` are the rule's, for a request that names neither."""
    skill = roller.skill or skill
    ability = roller.ability or ability or (USUAL_ABILITY[skill] if skill else None)
    creature = roller.creature
    test = D20Test(RollKind.CHECK, purpose, roller, creature, actor_of(roller), ability, skill)
    if roller.proficiency:
        needed(creature, roller, "creature")
    if creature:
        if roller.tool:
            needed(ability, roller, "ability")
        test.proficiency = roller.proficiency or training(creature, ability, skill, roller.tool)
        test.bonus = sum(known.bonus for known in creature.skills if known.skill is skill)
    if skill in SOCIAL_SKILLS:
        test.circumstances.add(Circumstance.SOCIAL)
    if roller.helped:
        test.roll_effects.append((RollEffect.ADVANTAGE, RollCause.HELP))
    return test


def save_test(
    creature: Creature | None,
    ability: Ability | None,
    purpose: str = "save",
    options: RollOptions | None = None,
) -> D20Test:
    """Builds a save. Without an ability, a creature adds nothing of its own."""
    test = D20Test(RollKind.SAVE, purpose, options or RollOptions(), creature, ability=ability)
    if creature:
        test.actor = creature.id
        test.proficiency = Proficiency.PROFICIENT if ability in creature.saves else Proficiency.NONE
    return test


def actor_of(roller: Roller) -> str | None:
    return roller.id or (roller.creature.id if roller.creature else None)


def roll(test: D20Test, context: RuleContext, *, only_total: bool = False) -> D20Roll:
    """Rolls the test: the d20 or d20s first, then the proficiency die, then bonus dice.

    With `only_total`, nothing may turn on the face or reroll it. Odds then have far fewer ways.
    """
    mode = mode_of(test, context)
    if mode is None:
        return no_roll()
    if only_total:
        natural, bonus = context.addends(
            test.actor, natural=partial(throw, test, mode), bonus=partial(bonus_of, test, rolled=True)
        )
    else:
        natural, bonus = throw(test, mode, context), bonus_of(test, context, rolled=True)
    return D20Roll(natural=natural, bonus=bonus, total=natural + bonus, mode=mode)


def no_roll() -> D20Roll:
    """The roll of a test that is settled without a die or a total."""
    return D20Roll(natural=None, bonus=0, total=None, mode=Mode.NORMAL)


def throw(test: D20Test, mode: Mode, context: RuleContext) -> int:
    """Throws the d20, or two of them, and returns the face that counts."""
    if mode is Mode.NORMAL:
        test.dice = context.tentative(lambda: context.die(20, test.purpose, test.actor))
    else:
        higher = mode is Mode.ADVANTAGE
        rule = "jad.advantage" if higher else "jad.disadvantage"
        test.dice = context.tentative(
            lambda: context.roll_twice(20, test.purpose, test.actor, higher=higher, rule=rule)
        )
    return test.dice.value


def passive(test: D20Test, context: RuleContext) -> int | None:
    """The passive value, or None if the check fails by itself."""
    return unrolled(test, context).total


def unrolled(test: D20Test, context: RuleContext) -> D20Roll:
    """Counts the test as if the die showed 10, with 5 more or less for advantage or disadvantage."""
    mode = mode_of(test, context)
    if mode is None:
        return no_roll()
    bonus = _PASSIVE_SHIFT[mode] + bonus_of(test, context, rolled=False)
    if mode is not Mode.NORMAL:
        context.step("jad.passive-shift", test.actor, mode=mode, bonus=_PASSIVE_SHIFT[mode])
    trait = _trait_in_brackets(test, context)
    context.step("jad.passive", test.actor, trait=trait, bonus=bonus, total=PASSIVE_FACE + bonus)
    return D20Roll(natural=None, bonus=bonus, total=PASSIVE_FACE + bonus, mode=mode)


def against(test: D20Test, dc: int, context: RuleContext) -> Outcome:
    """Rolls a check or a save. Neither knows a natural 1 or 20."""
    return judge(test, roll(test, context), dc, context)


def judge(test: D20Test, rolled: D20Roll, dc: int, context: RuleContext) -> Outcome:
    """Compares a roll with its DC, and adds the step."""
    degree = Degree.SUCCESS if test.passed else degree_of(rolled.total, dc)
    if test.passed:
        context.step("jad.save-passed", test.actor, dc=dc)
    elif rolled.total is not None:
        is_save = test.kind is RollKind.SAVE
        context.step(
            "jad.save" if is_save else "jad.check",
            test.actor,
            what=_trait_in_brackets(test, context) if is_save else rolled_for(test, context),
            natural=rolled.natural,
            bonus=rolled.bonus,
            total=rolled.total,
            dc=dc,
            degree=degree,
        )
    outcome = Outcome(
        **rolled.roll_fields(), dc=dc, success=degree in (Degree.SUCCESS, Degree.GREAT_SUCCESS), degree=degree
    )
    context.notify("d20", test.actor, kind=test.kind, outcome=outcome)
    return outcome


def rolled_for(test: D20Test, context: RuleContext) -> str:
    """The words that say in a step what a check is rolled for, with a space before them, or nothing."""
    if not context.explain or test.kind is not RollKind.CHECK:
        return ""
    if test.purpose in _ROLLED_FOR:
        return context.text(_ROLLED_FOR[test.purpose])
    if test.creature and test.skill:
        return context.text("jad.for-skill", skill=test.skill)
    return context.text("jad.for-ability", ability=test.ability) if test.creature and test.ability else ""


def _trait_in_brackets(test: D20Test, context: RuleContext) -> str:
    trait = test.skill or test.ability
    return f" ({context.name(trait)})" if trait and test.creature and context.explain else ""


def degree_of(total: int | None, dc: int) -> Degree:
    if total is None:
        return Degree.FAILURE
    if total >= dc:
        return Degree.GREAT_SUCCESS if total >= dc + DEGREE_MARGIN else Degree.SUCCESS
    return Degree.FAILURE if total >= dc - DEGREE_MARGIN else Degree.DESPERATE_FAILURE


def mode_of(test: D20Test, context: RuleContext) -> Mode | None:
    """How the d20 is thrown, or None if the roll fails by itself.

    Any advantage and any disadvantage cancel out, however many there are of each.
    """
    sources = roll_effects_on(test)
    if failing := sources.get(RollEffect.FAILURE):
        context.step("jad.fails-by-itself", test.actor, sources=describe_sources(failing, context))
        return None
    note_critical(test, sources, context)
    good, bad = sources.get(RollEffect.ADVANTAGE, []), sources.get(RollEffect.DISADVANTAGE, [])
    if test.options.inspiration:
        good, bad = _inspired(test, good, bad, context)
    if good and bad:
        context.step(
            "jad.advantage-canceled",
            test.actor,
            good=describe_sources(good, context),
            bad=describe_sources(bad, context),
        )
        return Mode.NORMAL
    if good and good != [RollCause.SITUATION]:
        context.step("jad.advantage-from", test.actor, sources=describe_sources(good, context))
    if bad and bad != [RollCause.SITUATION]:
        context.step("jad.disadvantage-from", test.actor, sources=describe_sources(bad, context))
    return Mode.ADVANTAGE if good else Mode.DISADVANTAGE if bad else Mode.NORMAL


def note_critical(test: D20Test, sources: dict[RollEffect, list[RollSource]], context: RuleContext) -> None:
    """Records on the test whether any hit would be critical."""
    test.always_critical = RollEffect.CRITICAL in sources
    if test.always_critical:
        context.step(
            "jad.critical-from", test.actor, sources=describe_sources(sources[RollEffect.CRITICAL], context)
        )


def roll_effects_on(test: D20Test) -> dict[RollEffect, list[RollSource]]:
    """Every source that bears on the roll: the request, the rule, the roller's state and the opponent's."""
    found: list[tuple[RollEffect, RollSource]] = list(test.roll_effects)
    if test.options.advantage:
        found.append((RollEffect.ADVANTAGE, RollCause.SITUATION))
    if test.options.disadvantage:
        found.append((RollEffect.DISADVANTAGE, RollCause.SITUATION))
    if test.creature and not is_unhindered(test.creature):
        require_alive(test.creature)
        found += _from_state(test, test.creature, test.opponent.id if test.opponent else None, against=False)
    if test.opponent and not is_unhindered(test.opponent):
        theirs = _from_state(test, test.opponent, test.actor, against=True)
        found += [(effect, OnOpponent(cause)) for effect, cause in theirs]
    for custom, modifier in modifiers_of(test):
        source: RollSource = OnOpponent(custom.name or "") if modifier.against else custom.name or ""
        found += [(RollEffect.ADVANTAGE, source)] * modifier.advantage
        found += [(RollEffect.DISADVANTAGE, source)] * modifier.disadvantage
    sources: dict[RollEffect, list[RollSource]] = {}
    for effect, source in found:
        if source not in sources.setdefault(effect, []):
            sources[effect].append(source)
    return sources


def modifiers_of(test: D20Test) -> Sequence[tuple[Effect, EffectModifier]]:
    """The modifiers that apply to the roll, from the roller's custom effects and from its opponent's."""
    roller, opponent = test.creature, test.opponent
    if not ((roller and roller.effects) or (opponent and opponent.effects)):
        return ()
    sides = [(roller, opponent, False)] + [(opponent, roller, True)] * (opponent is not roller)
    return [
        (effect, modifier)
        for bearer, other, against in sides
        for effect in (custom_effects(bearer) if bearer else ())
        for modifier in effect.modifiers
        if test.kind in modifier.rolls
        and modifier.against == against
        and effect.target_id in (None, other.id if other else None)
        and (not modifier.skills or test.skill in modifier.skills)
        and (not modifier.conditions or any(one in test.conditions for one in modifier.conditions))
        and test.passes(modifier)
    ]


def _from_state(
    test: D20Test, bearer: Creature, other: str | None, against: bool
) -> list[tuple[RollEffect, Term]]:
    """What the bearer's conditions, injuries and effects do to its own roll, or to one `against` it."""
    defiant = not against and InspirationUse.ADVANTAGE in test.options.inspiration
    found = active_rules(without_injuries(bearer) if defiant else bearer)
    return [
        # Lying on the ground is a cause of its own, whatever put the creature there.
        (modifier.effect, rule.code if rule.code is Condition.PRONE else cause_of(rule.code, bearer, found))
        for rule, party in found
        for modifier in rule.modifiers
        if modifier.against == against
        and (not modifier.only_with_other or (party is not None and party == other))
        and (not modifier.casts_with or bearer.spellcasting_ability in modifier.casts_with)
        and _applies(modifier, test)
    ]


def _applies(modifier: RollModifier, test: D20Test) -> bool:
    return (
        test.kind in modifier.rolls
        and (not modifier.abilities or test.ability in modifier.abilities)
        and (not modifier.skills or test.skill in modifier.skills)
        and (not modifier.when or test.under(*modifier.when))
        and not test.under(*modifier.unless)
    )


def _inspired(
    test: D20Test, good: list[RollSource], bad: list[RollSource], context: RuleContext
) -> tuple[list[RollSource], list[RollSource]]:
    """Pays for the uses that bear on the d20. Those that bear on damage wait for a hit."""
    uses = test.options.inspiration
    only_uses(test.options, uses, _USES_OF_THE_D20 + (DAMAGE_USES if test.kind is RollKind.ATTACK else ()))
    if InspirationUse.ADVANTAGE in uses:
        own_turn = test.in_fight and not test.under(Circumstance.REACTION)
        buy_advantage(test.payer or test.creature, context, own_turn)
        good = [*good, RollCause.INSPIRATION]
    if InspirationUse.CANCEL_DISADVANTAGE in uses and bad:
        spend_inspiration(test.payer or test.creature, InspirationUse.CANCEL_DISADVANTAGE, context)
        bad = []
    return good, bad


def bonus_of(test: D20Test, context: RuleContext, rolled: bool) -> int:
    """Adds up and explains all that is added to the d20. `rolled` is false for a passive value."""
    bonus = test.options.modifier + test.bonus + test.explained_bonus
    if creature := test.creature:
        if test.ability and (modifier := ability_modifier(creature, test.ability)):
            context.step("jad.ability", test.actor, ability=test.ability, modifier=modifier)
            bonus += modifier
        if test.proficiency is not Proficiency.NONE:
            bonus += _proficiency_share(test, creature, context, rolled)
        elif rolled and test.options.proficiency_die:
            note_ignored(
                test.options, ["proficiency_die"], "jad.ignored-because-no-proficiency", context, test.actor
            )
        if test.ability and (other := test.options.modifier + test.bonus):
            context.step("jad.other-bonuses", test.actor, bonus=other)
    elif test.options.proficiency_die:
        raise Refusal("jad.proficiency-die-needs-creature", test.options, "proficiency_die")
    if dice := test.options.bonus_dice:
        extra = context.roll(dice, "bonus", test.actor)
        context.step("jad.bonus-dice", test.actor, dice=dice, bonus=extra)
        bonus += extra
    # A creature's save on no ability, as a death save is, takes no bonus at all.
    bare = test.kind is RollKind.SAVE and test.creature and not test.ability
    for effect, modifier_of_effect in () if bare else modifiers_of(test):
        # A passive value throws no dice of its own.
        if (dice := modifier_of_effect.bonus) and (rolled or not dice.pools):
            extra = context.roll(dice, "bonus", test.actor)
            context.step("jad.effect-bonus", test.actor, effect=effect.name, bonus=extra)
            bonus += extra
    return bonus


def _proficiency_share(test: D20Test, creature: Creature, context: RuleContext, rolled: bool) -> int:
    """The part of the proficiency bonus, or of its die, that the test adds."""
    full = proficiency_bonus(creature)
    if creature.challenge_rating is not None and creature.proficiency_bonus is None and creature.level == 1:
        context.step("jad.proficiency-assumed", test.actor, bonus=full)
    if full and rolled and (test.options.proficiency_die or PROFICIENCY_DIE in context.table_rules):
        full = context.die(2 * full, "proficiency", test.actor)
    share = share_of(full, test.proficiency)
    context.step("jad.proficiency", test.actor, proficiency=test.proficiency, bonus=share)
    return share
