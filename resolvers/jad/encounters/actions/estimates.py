"""What the built-in tactics choose by: whom they go for, and what an action is likely to achieve there.

The estimates are rough, and in hit points. They decide only which legal move is made, never what comes of it.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from resolvers.engine.dice.evaluation import at_highest, evaluate
from resolvers.jad.combat.damage.defenses import Treatment, defenses_of, treatment_of
from resolvers.jad.combat.damage.rolls import unrolled
from resolvers.jad.creature.abilities import ability_modifier, proficiency_bonus
from resolvers.jad.creature.condition_rules import has, is_immune
from resolvers.jad.creature.custom_effects import armor_class, custom_effects
from resolvers.jad.creature.effects import conditions_of, is_immune_to_charm
from resolvers.jad.creature.vitality import hit_points, is_hurt, max_hit_points
from resolvers.jad.encounters.actions.targets import is_fit_target
from resolvers.jad.encounters.actions.uses import TargetedUse, Use
from resolvers.jad.encounters.fight.action_index import is_harmful, needs_concentration, targeting_of
from resolvers.jad.encounters.fight.fight import is_standing
from schema.jad.actions import ActionAttack, ActionSave, Targeting
from schema.jad.creature import Creature
from schema.jad.damage import DamagePart, SaveEffect
from schema.jad.effects import Effect
from schema.jad.encounters.combatants import EncounterCombatant, Focus
from schema.jad.encounters.moves import Decision, DecisionKind
from schema.jad.terms import Condition, Status
from schema.jad.weapons import AttackKind
from schema.notation.grammar import parse
from schema.notation.syntax import Expression

_RANKS: dict[Focus, Callable[[Creature], int]] = {
    Focus.WEAKEST: lambda creature: creature.hit_points or 0,
    Focus.STRONGEST: lambda creature: -(creature.hit_points or 0),
    Focus.EASIEST_TO_HIT: armor_class,
    Focus.FIRST: lambda creature: 0,
}
_SHARE_DEALT = {None: 1.0, Treatment.IMMUNITY: 0.0, Treatment.RESISTANCE: 0.5, Treatment.VULNERABILITY: 2.0}
_DISABLING = (
    Condition.INCAPACITATED,
    Condition.STUNNED,
    Condition.PARALYZED,
    Condition.UNCONSCIOUS,
    Condition.PETRIFIED,
)
_HINDERING = (Condition.RESTRAINED, Condition.BLINDED, Condition.FRIGHTENED, Condition.POISONED, None)
# What an effect is worth, in rounds of the target's own damage.
_ROUNDS_DENIED = dict.fromkeys(_DISABLING, 1.5) | dict.fromkeys(_HINDERING, 0.5)
_ROUNDS_DENIED_OTHERWISE = 0.1
_DAMAGE_PER_LEVEL = 4
_WORK_PER_ESTIMATE = 100


def in_order_of_focus(
    actor: EncounterCombatant, foes: Sequence[EncounterCombatant]
) -> list[EncounterCombatant]:
    """The foes that still stand, from the one whom the actor goes for first. Those who are down come last."""

    def rank(foe: EncounterCombatant) -> tuple[bool, bool, int]:
        creature = foe.creature
        return creature.status is Status.STABLE, creature.id != actor.focus_id, _RANKS[actor.focus](creature)

    standing = [foe for foe in foes if foe.side != actor.side and is_standing(foe.creature)]
    return sorted(standing, key=rank) if len(standing) > 1 else standing


def rate_harm(use: Use, foes: Sequence[EncounterCombatant]) -> tuple[float, list[EncounterCombatant]]:
    """The worth of a harmful use, and its targets: the first foes in this order that it does anything to."""
    action, worth = use.action, 0.0
    targets: list[EncounterCombatant] = []
    if use.actor.creature.concentrating and needs_concentration(action):
        return 0, []
    wanted = action.area.expected_targets if action.area else 1 if action.count > 1 else use.max_targets
    # One who is down but regenerating has to be finished before it rises.
    down = [foe for foe in foes if foe.creature.status is Status.STABLE]
    for foe in [*down, *foes[: len(foes) - len(down)]] if down else foes:
        if len(targets) == wanted:
            break
        if (harm := expected_harm(use, foe)) > 0:
            worth += harm
            targets.append(foe)
    return worth * use.count, targets


def expected_harm(use: Use, target: EncounterCombatant) -> float:
    """The damage that one use is expected to deal to the target, with its effects counted as damage."""
    use.fight.spend(_WORK_PER_ESTIMATE)
    action, creature = use.action, target.creature
    if not is_fit_target(use, target):
        return 0
    effects = sum(_effect_worth(effect, creature) for effect in action.effects) if action.effects else 0
    if action.attack:
        chance, bonus = _attack_estimate(use, action.attack, creature)
        own = _damage_worth(use.damage(), creature, bonus) if action.damage else float(max(bonus, 0))
        further = (
            _after_save(use, action.save, use.damage_on_failed_save(), effects, creature)
            if action.save
            else effects
        )
        return chance * (own + further)
    if action.effects and is_immune_to_charm(creature, conditions_of(action.effects)):
        return 0
    damage = use.damage() + use.damage_on_failed_save()
    if action.save:
        return _after_save(use, action.save, damage, effects, creature)
    return _damage_worth(damage, creature) + effects


def best_reaction(decision: Decision, offers: Sequence[TargetedUse]) -> TargetedUse | None:
    """The most useful of the uses on offer, with its targets. Of equals, the one that is listed first."""
    best: tuple[float, TargetedUse | None] = (0, None)
    for use, candidates in offers:
        if is_harmful(use.action) and targeting_of(use.action) is Targeting.FOES:
            worth, targets = rate_harm(use, in_order_of_focus(use.actor, candidates))
        else:
            hurt = sorted(candidates, key=lambda one: hit_points(one.creature))[: use.max_targets]
            worth, targets = _help_worth(use, hurt or [use.actor], decision), hurt
        worth /= use.action.resource_cost
        if worth > best[0]:
            best = worth, (use, targets)
    return best[1]


def _help_worth(use: Use, targets: Sequence[EncounterCombatant], decision: Decision) -> float:
    """What a triggered action that harms nobody is worth: armor only if it turns the hit."""
    action = use.action
    if decision.kind is DecisionKind.ABOUT_TO_BE_HIT:
        armor = sum(effect.armor_class for effect in action.self_effects)
        total, against = decision.total, decision.against
        if total is not None and against is not None and total < against + armor:
            return 2
        return 1 if action.halves_damage or (not armor and action.self_effects) else 0
    if action.healing:
        return sum(map(mean, use.healing())) * any(is_hurt(one.creature) for one in targets)
    return float(bool(action.effects or action.self_effects or action.temporary_hit_points))


def _attack_estimate(use: Use, details: ActionAttack, target: Creature) -> tuple[float, int]:
    """The chance to hit, and what the attacker adds to the damage."""
    bonus, added = use.bonuses(details)
    if not use.action.damage:
        punches = details.kind is AttackKind.UNARMED and target.status is Status.CONSCIOUS
        added = max(added + 1, 1) if punches else 0
    return min(max((21 + bonus - armor_class(target)) / 20, 0.05), 0.95), added


def _after_save(
    use: Use, save: ActionSave, damage: list[DamagePart], effects: float, target: Creature
) -> float:
    """The worth of damage and effects, weighed by the chance that the target fails its save."""
    proficiency = proficiency_bonus(target) if save.ability in target.saves else 0
    bonus = ability_modifier(target, save.ability) + proficiency
    fails = min(max((use.save_dc(save) - 1 - bonus) / 20, 0), 1)
    share = fails + (1 - fails) / 2 * (save.on_success is SaveEffect.HALF)
    return _damage_worth(damage, target) * share + effects * fails


def _damage_worth(parts: Sequence[DamagePart], target: Creature, bonus: int = 0) -> float:
    """The mean past the target's defenses. Stopping regeneration counts too, and is all once it is down."""
    defenses, dealt, types = defenses_of(target), 0.0, set()
    for part in parts:
        treatment = treatment_of(unrolled(part), defenses) if defenses else None
        dealt += max(mean(part.amount) + bonus, 0) * _SHARE_DEALT[treatment]
        if treatment is not Treatment.IMMUNITY:
            types.add(part.type)
        bonus = 0
    down, stopped = target.status is Status.STABLE, 0.0
    for effect in custom_effects(target):
        regrowth = effect.each_turn
        if regrowth and regrowth.healing and not regrowth.stopped and types.intersection(regrowth.stopped_by):
            stopped += max_hit_points(target) if down else mean(regrowth.healing)
    return stopped + (0 if down else dealt)


def _effect_worth(effect: Effect, target: Creature) -> float:
    condition = effect.condition
    immune = condition and is_immune(target, condition)
    if immune or target.status is not Status.CONSCIOUS or has_effect(target, effect):
        return 0
    strength = target.level if target.challenge_rating is None else target.challenge_rating + 1
    return _ROUNDS_DENIED.get(condition, _ROUNDS_DENIED_OTHERWISE) * _DAMAGE_PER_LEVEL * strength


def has_effect(creature: Creature, effect: Effect) -> bool:
    """Whether it already has what the effect would bring."""
    if effect.condition:
        return has(creature, effect.condition)
    return any(one.kind is effect.kind and one.name == effect.name for one in creature.effects)


def mean(dice: Expression) -> float:
    """About the mean of the dice."""
    return _mean_of(dice.text)


@lru_cache(maxsize=1024)
def _mean_of(text: str) -> float:
    dice = parse(text)
    if any(pool.modifiers for pool in dice.pools):
        return (dice.lowest + at_highest(dice)) / 2
    return (evaluate(dice.root, lambda pool: pool.count) + at_highest(dice)) / 2
