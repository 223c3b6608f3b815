"""A creature's actions, sorted once by what they are for."""

from collections.abc import Sequence

from resolvers.engine.budget import Budget
from resolvers.jad.combat.attacks.aiming import IN_MELEE
from schema.jad.actions import Action, ActionAttack, ActionCost, MultiattackPart, Targeting, Trigger
from schema.jad.terms import Circumstance
from schema.jad.weapons import AttackKind

ANY_ATTACK_ID = "*"
"""Stands for a maneuver or an unarmed strike among the attacks that an action has held."""
UNARMED_STRIKE = Action(id=ANY_ATTACK_ID, name=ANY_ATTACK_ID, attack=ActionAttack(kind=AttackKind.UNARMED))
_WORK_PER_PLACE = 2


def is_harmful(action: Action) -> bool:
    return bool(action.attack or action.save or action.damage)


def is_melee(action: Action) -> bool:
    return action.attack is not None and action.attack.kind in IN_MELEE


def is_aura(action: Action) -> bool:
    """Whether it surrounds its owner, who has to do nothing for it."""
    return action.trigger is Trigger.OTHER_TURN_START and action.cost is ActionCost.FREE


def targeting_of(action: Action) -> Targeting:
    """Whom the action is meant for, by its own word or else by its parts."""
    if action.targets:
        return action.targets
    if is_harmful(action) or action.marks_target or (action.trigger is Trigger.HITS and action.effects):
        return Targeting.FOES
    helps = action.healing or action.temporary_hit_points or action.effects or action.removes
    return Targeting.ALLIES if helps else Targeting.SELF


def is_weapon_attack(action: Action) -> bool:
    """Whether it is one attack on one target that costs an action and is no spell."""
    single = action.count == action.max_targets == 1 and not action.area
    return bool(action.attack) and action.cost is ActionCost.ACTION and not action.spell and single


def is_long_casting(action: Action) -> bool:
    """Whether it is a spell that takes several turns to cast."""
    return action.spell is not None and action.spell.casting_turns > 1


def needs_concentration(action: Action) -> bool:
    """Whether its spell says so, or one of its effects, as those of a feature may."""
    if action.spell and action.spell.concentration:
        return True
    effects = action.effects + action.self_effects
    return bool(effects) and any(effect.concentration for effect in effects)


class ActionIndex:
    """Actions never change during a fight, so this is worked out once for each list of them."""

    def __init__(self, actions: Sequence[Action], budget: Budget) -> None:
        self.actions, self._budget = actions, budget
        self.by_id = {action.id: action for action in actions}
        self.multiattacks = [action.multiattack for action in actions if action.multiattack]
        self.usable = [action for action in actions if not (action.trigger or action.multiattack)]
        """Those that a move can use."""
        self.by_trigger: dict[Trigger, list[Action]] = {}
        for action in actions:
            if action.trigger:
                self.by_trigger.setdefault(action.trigger, []).append(action)
        self.weapon_attacks = [action for action in self.usable if is_weapon_attack(action)]
        self.melee_attacks = list(filter(is_melee, self.weapon_attacks))
        self.followed_ids = {action.after_action_id for action in actions if action.after_action_id}
        """Of those whose use another action waits for."""
        self.charges = [
            one for one in self.by_trigger.get(Trigger.HITS, ()) if Circumstance.CHARGING in one.when
        ]
        self._room: dict[tuple[str, ...], int | None] = {}

    def room_after(self, made: Sequence[str]) -> int | None:
        """How many more attacks an action may hold after these; None if no multiattack holds them all."""
        key = tuple(made)
        if key not in self._room:
            fitting = [parts for parts in self.multiattacks if self._can_hold(parts, made)]
            self._room[key] = max(
                (sum(part.count for part in parts) - len(made) for parts in fitting), default=None
            )
        return self._room[key]

    def accepts(self, part: MultiattackPart, action_id: str) -> bool:
        """Whether this may be one of the part's attacks. A maneuver may replace any attack in melee."""
        if action_id == ANY_ATTACK_ID:
            return not part.action_ids or any(one.id in part.action_ids for one in self.melee_attacks)
        if part.action_ids:
            return action_id in part.action_ids
        return action_id in self.by_id and is_weapon_attack(self.by_id[action_id])

    def _can_hold(self, parts: Sequence[MultiattackPart], made: Sequence[str]) -> bool:
        """Matches each attack to a place of its own, moving earlier ones aside where that makes room."""
        places = [part for part in parts for _ in range(part.count)]
        holders: dict[int, str] = {}

        def seat(action_id: str, tried: set[int]) -> bool:
            self._budget.spend(len(places) * _WORK_PER_PLACE)
            for number, part in enumerate(places):
                if number not in tried and self.accepts(part, action_id):
                    tried.add(number)
                    if number not in holders or seat(holders[number], tried):
                        holders[number] = action_id
                        return True
            return False

        return all(seat(action_id, set()) for action_id in made)
