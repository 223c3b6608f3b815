"""What attacks and maneuvers take from a turn. They are rolled apart, after they are paid for.

Each `require_...` makes the refusals of its rule and changes nothing.
"""

from typing import NamedTuple

from resolvers.engine.context import RuleContext
from resolvers.jad.combat.attacks.aiming import IN_MELEE
from resolvers.jad.combat.maneuvers.table import MANEUVERS, ManeuverCost
from resolvers.jad.combat.turns.action_budget import OTHER_ACTION, ActionBudget
from resolvers.jad.combat.turns.actions import interact, require_interact
from resolvers.jad.combat.turns.moves import pay_to_stand_up, require_stand_up
from resolvers.jad.creature.actions import require_free_to_attack, sees
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.injuries import suffers, usable_hands
from resolvers.jad.movement.mobility import SHORTEST_RETREAT, require_mobile
from schema.jad.combat.turns.initiative import DeclaredAction
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.injuries import InjuryKind
from schema.jad.movement.stretches import Stretch
from schema.jad.terms import ActionKind, Maneuver
from schema.jad.weapons import AttackKind, Weapon, WeaponProperty
from schema.refusals import Refusal

ACTION, BONUS_ACTION, REACTION = ActionKind


class PlannedAttack(NamedTuple):
    """An attack, as far as the turn cares. What is left out is taken on trust."""

    kind: AttackKind | None = None
    weapon: Weapon | None = None
    target_id: str | None = None
    maneuver: Maneuver | None = None
    """The maneuver that is made in its place."""

    def has(self, quality: WeaponProperty) -> bool:
        return self.weapon is not None and quality in self.weapon.properties

    @property
    def cost(self) -> ManeuverCost:
        return MANEUVERS[self.maneuver].cost if self.maneuver else ManeuverCost.ONE_ATTACK

    @property
    def is_light(self) -> bool:
        """Whether it counts for fighting with two weapons."""
        wielded = self.kind in (None, AttackKind.MELEE, AttackKind.THROWN)
        return wielded and (self.weapon is None or self.has(WeaponProperty.LIGHT))

    @property
    def declared_as(self) -> tuple[DeclaredAction, ...]:
        """The declarations that allow it under initiative dice."""
        if self.kind is None:
            return DeclaredAction.MELEE_ATTACK, DeclaredAction.RANGED_ATTACK
        return (DeclaredAction.MELEE_ATTACK if self.kind in IN_MELEE else DeclaredAction.RANGED_ATTACK,)


def require_attack(budget: ActionBudget, attack: PlannedAttack, using: ActionKind = ACTION) -> None:
    """Refuses an attack that neither the attack action under way nor a new action has room for."""
    require_able_to_strike(budget.able_creature, attack)
    if using is ACTION and _continues_action(budget, attack):
        budget.require_declared(ACTION, attack.declared_as)
    elif using is ACTION and budget.attacks_left and not budget.remaining(ACTION):
        raise Refusal("jad.loading-weapon")
    else:
        budget.require(using, attack.declared_as)


def spend_attack(budget: ActionBudget, attack: PlannedAttack, using: ActionKind = ACTION) -> None:
    """Spends one attack of the action under way, or starts a new one. Only an action holds several."""
    spent = budget.spent
    if using is not ACTION:
        budget.spend(using)
        return
    if not _continues_action(budget, attack):
        budget.spend(ACTION)
        spent.attacks_left = budget.attacks_per_action
    spent.attacks_left, spent.attacked = spent.attacks_left - 1, True
    spent.loading_fired |= attack.has(WeaponProperty.LOADING)
    spent.light_weapon |= attack.is_light


def require_second_weapon(budget: ActionBudget, attack: PlannedAttack) -> None:
    """Refuses a second weapon that is not light, or that follows no attack with another light one."""
    creature = budget.creature
    require_able_to_strike(budget.able_creature, attack, both_hands=True)
    if not attack.is_light:
        raise Refusal("jad.second-weapon-not-light")
    # An injured torso takes the action, but leaves this attack.
    excused = suffers(creature, InjuryKind.TORSO) and has(creature, EffectKind.NO_ACTION)
    if not (budget.spent.light_weapon or excused):
        raise Refusal("jad.second-weapon-needs-first")
    budget.require(BONUS_ACTION, attack.declared_as)


def pay_for_opportunity_attack(budget: ActionBudget, attack: PlannedAttack) -> None:
    """Spends the reaction on a melee attack, which the blind cannot make."""
    require_able_to_strike(budget.able_creature, attack)
    if attack.kind not in (None, AttackKind.MELEE, AttackKind.UNARMED):
        raise Refusal("jad.opportunity-needs-melee")
    if not sees(budget.creature, None):
        raise Refusal("jad.opportunity-needs-sight")
    budget.pay(REACTION)


def require_maneuver(budget: ActionBudget, attack: PlannedAttack, using: ActionKind = ACTION) -> None:
    """Refuses the maneuver that is made in an attack's place, if the turn cannot pay for it."""
    maneuver, cost = attack.maneuver, attack.cost
    if maneuver is Maneuver.STAND_UP:
        require_stand_up(budget)
    elif cost is ManeuverCost.NO_ACTION:
        require_interact(budget, using)
    elif maneuver is Maneuver.LURE:
        require_mobile(budget.able_creature)
        budget.require(using)
        require_retreat(budget)
    elif maneuver is Maneuver.CALLED_SHOT:
        budget.require(using, OTHER_ACTION + attack.declared_as)
        require_able_to_strike(budget.able_creature, attack)
    elif cost is ManeuverCost.ACTION:
        budget.require(using)
    elif using is BONUS_ACTION and not budget.spent.attacked:
        raise Refusal("jad.maneuver-needs-attack-action")
    else:
        require_attack(budget, attack, using)


def spend_maneuver(
    budget: ActionBudget, attack: PlannedAttack, context: RuleContext, using: ActionKind = ACTION
) -> None:
    """Spends what `require_maneuver` has allowed: an action, one attack, movement or the use of an object."""
    if attack.maneuver is Maneuver.STAND_UP:
        pay_to_stand_up(budget, context)
    elif attack.cost is ManeuverCost.NO_ACTION:
        interact(budget, using)
    elif attack.cost is ManeuverCost.ACTION:
        budget.spend(using)
        budget.spent.disengaged |= attack.maneuver in (Maneuver.DISENGAGE, Maneuver.BREAK_AWAY)
    else:
        spend_attack(budget, attack, using)


def require_retreat(budget: ActionBudget) -> None:
    """Refuses a lure without the movement for its retreat, which is a move of its own."""
    mobility = budget.mobility
    price = mobility.price(Stretch(distance=SHORTEST_RETREAT, gait=mobility.fastest_gait))
    budget.require_movement(SHORTEST_RETREAT * price.per_sah, price.gait)


def _continues_action(budget: ActionBudget, attack: PlannedAttack) -> bool:
    """Whether the attack action under way has room for it. A loading weapon shoots once in an action."""
    return budget.attacks_left > 0 and not (budget.spent.loading_fired and attack.has(WeaponProperty.LOADING))


def require_able_to_strike(creature: Creature, attack: PlannedAttack, both_hands: bool = False) -> None:
    """Refuses an attack on the creature's charmer, or one that takes more hands than it can use."""
    require_free_to_attack(creature, attack.target_id)
    both_hands = both_hands or attack.has(WeaponProperty.TWO_HANDED)
    hands = 2 if both_hands else int(attack.weapon is not None or attack.maneuver is Maneuver.GRAPPLE)
    if usable_hands(creature) < hands:
        raise Refusal("jad.too-few-hands")
