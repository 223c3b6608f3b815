"""Trouble on the way (Trable na cestě): one roll each, and what it costs those who fail."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from resolvers.engine.context import RuleContext, Tentative
from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.damage.defenses import is_untouched_by
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.injury import inflict_injury, roll_on_table
from resolvers.jad.combat.damage.rolls import RolledDamage, roll_damage
from resolvers.jad.creature.condition_rules import variants_of
from resolvers.jad.creature.effects import add_condition
from resolvers.jad.creature.vitality import add_exhaustion, is_dead
from resolvers.jad.hardship.stocks import lose_hit_dice, lose_spell_slots
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.travel.party import approaches_by_id, find_members, living
from resolvers.jad.travel.party_rolls import PartyRolls, failed, group_fails
from schema.jad.creature import Creature
from schema.jad.injuries import InjuryKind, InjuryRisk, InjuryRules, InjurySystem
from schema.jad.terms import Circumstance
from schema.jad.travel.scenes import RoadTrouble, TravelSceneResult

_CHECK_OPTIONS = ("ability", "skill", "tool", "proficiency", "helped")


class RolledTrouble(NamedTuple):
    """The dice of a trouble, as it would go if nobody spent inspiration."""

    rolls: list[PendingRoll]
    damage: list[RolledDamage]
    injuries: dict[str | None, Tentative[InjuryKind]]
    """By the id of each who fails."""


def roll_trouble(
    trouble: RoadTrouble, party: list[Creature], rolls: PartyRolls, context: RuleContext
) -> RolledTrouble:
    """Rolls the checks or saves, and for those who fail the damage and then the injuries."""
    made = [rolls.roll(test, trouble.dc) for test in _tests(trouble, party, context)]
    victims = [roll.test.creature for roll in failed(made) if roll.test.creature]
    damage = roll_damage(trouble.damage, context) if victims else []
    injuries = {
        victim.id: context.tentative(partial(_pick_injury, victim, trouble, context))
        for victim in victims
        if trouble.injures or trouble.injury
    }
    return RolledTrouble(made, damage, injuries)


def apply_trouble(
    trouble: RoadTrouble,
    rolled: RolledTrouble,
    scene: TravelSceneResult,
    rolls: PartyRolls,
    context: RuleContext,
) -> None:
    """Judges the rolls against a trouble, harms those who failed, and writes it into the scene."""
    scene.checks += [rolls.outcome(roll) for roll in rolled.rolls]
    for roll in failed(rolled.rolls):
        if (victim := roll.test.creature) and victim.id:
            fumbled = trouble.save_ability is not None and roll.rolled.natural == 1
            _harm(victim, trouble, rolled, HitDetails(fumbled_save=fumbled, merciless=True), context)
            scene.failed_ids.append(victim.id)
    for actor_id, injury in rolled.injuries.items():
        if actor_id not in scene.failed_ids:
            injury.discard()
    if group_fails(rolled.rolls):
        scene.success = False
    elif trouble.earns_long_rest:
        scene.respite.long_rest = True
        context.step("jad.long-rest-earned")


def take_back_trouble(rolled: RolledTrouble, rolls: PartyRolls, context: RuleContext) -> None:
    """Discards whatever was rolled for a trouble that the party was spared."""
    for roll in rolled.rolls:
        rolls.take_back(roll)
    for injury in rolled.injuries.values():
        injury.discard()
    context.step("jad.trouble-skipped")


def _tests(trouble: RoadTrouble, party: list[Creature], context: RuleContext) -> list[d20.D20Test]:
    """Builds the check or the save of each target."""
    targets = find_members(party, trouble.target_ids, trouble, "target_ids") or living(party)
    approaches, tests = approaches_by_id(party, trouble.approaches, trouble), []
    _note_ignored_fields(trouble, context)
    for target in targets:
        approach = approaches.get(target.id)
        if trouble.save_ability:
            test = d20.save_test(target, trouble.save_ability, options=approach)
        else:
            test = check_by(target, approach, "check", trouble.ability, trouble.skill)
        if trouble.exhaustion:
            test.circumstances.add(Circumstance.AGAINST_EXHAUSTION)
        tests.append(test)
    return tests


def _harm(
    victim: Creature, trouble: RoadTrouble, rolled: RolledTrouble, hit: HitDetails, context: RuleContext
) -> None:
    """Takes from one who failed all that the trouble costs."""
    untouched = is_untouched_by(victim, rolled.damage)
    lose_hit_dice(victim, trouble.hit_dice_lost, context)
    lose_spell_slots(victim, trouble.spell_slots_lost, context)
    if trouble.condition and not untouched:
        add_condition(victim, trouble.condition, context, until=trouble.until)
    dealt = apply_damage(victim, rolled.damage, context, hit=hit).damage_dealt if rolled.damage else 0
    if trouble.exhaustion and not is_dead(victim):
        add_exhaustion(victim, trouble.exhaustion, context)
    if victim.id in rolled.injuries and not untouched and not is_dead(victim):
        risk = InjuryRisk(damage_type=rolled.damage[0].type if rolled.damage else None, damage=dealt)
        inflict_injury(
            victim, rolled.injuries[victim.id].value, _injury_rules(victim, trouble), risk, context
        )


def _pick_injury(victim: Creature, trouble: RoadTrouble, context: RuleContext) -> InjuryKind:
    return trouble.injury or roll_on_table(_injury_rules(victim, trouble).system, victim.id, context).code


def _injury_rules(victim: Creature, trouble: RoadTrouble) -> InjuryRules:
    """Returns the victim's own rules. With no damage to give it a type, a harsh injury only lingers."""
    rules = variants_of(victim).injuries or InjuryRules()
    untyped = rules.system is InjurySystem.HARSH_BY_TYPE and not trouble.damage
    return replace(rules, system=InjurySystem.LINGERING) if untyped else rules


def _note_ignored_fields(trouble: RoadTrouble, context: RuleContext) -> None:
    if trouble.save_ability:
        note_ignored(trouble, ["ability", "skill"], "jad.ignored-because-a-save", context, path="trouble.")
    for approach in trouble.approaches:
        if trouble.target_ids and approach.actor_id not in trouble.target_ids:
            reason = "jad.ignored-because-not-rolling"
            note_ignored(trouble, ["approaches"], reason, context, approach.actor_id, "trouble.")
        elif trouble.save_ability:
            note_ignored(approach, _CHECK_OPTIONS, "jad.ignored-because-a-save", context, approach.actor_id)
    if not trouble.condition:
        note_ignored(trouble, ["until"], "jad.ignored-because-no-condition", context, path="trouble.")
