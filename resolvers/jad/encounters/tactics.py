"""The built-in tactics for a turn: the fallen first, then lasting help early on, then the best damage."""

from collections.abc import Callable, Iterator

from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.vitality import is_hurt, speed
from resolvers.jad.encounters.actions.costs import continues_action, declared_as, require_resources, slots_for
from resolvers.jad.encounters.actions.estimates import has_effect, in_order_of_focus, rate_harm
from resolvers.jad.encounters.actions.targets import is_fit_target
from resolvers.jad.encounters.actions.uses import TargetedUse, Use
from resolvers.jad.encounters.fight.action_index import (
    UNARMED_STRIKE,
    is_harmful,
    is_long_casting,
    is_melee,
    needs_concentration,
    targeting_of,
)
from resolvers.jad.encounters.fight.fight import Fight, id_of
from resolvers.jad.encounters.moves.base import MoveRule
from resolvers.jad.encounters.moves.checking import check_move
from schema.jad.actions import Action, ActionCost, Targeting
from schema.jad.checks.rolls import RollOptions
from schema.jad.combat.turns.initiative import Declaration, DeclaredAction
from schema.jad.creature import Creature
from schema.jad.encounters.combatants import EncounterCombatant, HeldAction
from schema.jad.encounters.moves import Move, MoveKind
from schema.jad.terms import Circumstance, Condition, Maneuver, Status
from schema.refusals import Refusal, allowed

LAST_ROUND_FOR_BUFFS = 2
FAILURES_THAT_CALL_FOR_FIRST_AID = 2
_USE, _USE_OF_SECOND_WEAPON = Move(kind=MoveKind.USE), Move(kind=MoveKind.USE, second_weapon=True)


def next_move(fight: Fight, actor: EncounterCombatant) -> MoveRule | None:
    """The best move that the rules allow the actor or its mount; None if the turn should end."""
    for mover in filter(None, (actor, fight.controlled_mount(actor))):
        for move in _Tactics(fight, mover).moves():
            try:
                return check_move(fight, mover, move)
            except Refusal as refusal:
                if type(refusal) is not Refusal:
                    raise
    return None


def declaration_for(fight: Fight, actor: EncounterCombatant) -> Declaration:
    """Under initiative dice: the kinds of its best action and bonus action, and a move if it is prone."""
    tactics = _Tactics(fight, actor)
    uses = [use for use, _ in (*tactics.rescues(), *tactics.buffs(), *tactics.attacks())]
    actions = [declared_as(use.action)[0] for use in uses if use.action.cost is ActionCost.ACTION]
    bonus = [declared_as(use.action)[0] for use in uses if use.action.cost is ActionCost.BONUS_ACTION]
    if actor.casting:
        actions = [DeclaredAction.SPELL]
    times = 2 if any(action.extra_actions for action in tactics.actions) else 1
    planned = (actions or [DeclaredAction.MELEE_ATTACK])[:1] * times
    if actor.mount_training and fight.rider_of(actor):
        # It acts on its rider's initiative, so its plan must not keep it from dashing or dodging.
        planned = [planned[0], DeclaredAction.OTHER]
    return Declaration(
        actions=planned,
        bonus_action=next(iter(bonus), None),
        moves=has(actor.creature, Condition.PRONE) or actor.mount_training is not None,
    )


class _Tactics:
    """Proposes one combatant's moves from the best down. The first that is legal is played."""

    def __init__(self, fight: Fight, actor: EncounterCombatant) -> None:
        self.fight, self.actor, self.index = fight, actor, fight.actions_of(actor)
        spent = actor.spent
        self.has_action = spent.actions <= actor.extra_actions
        self.actions = [action for action in self.index.usable if self._has_time_for(action)]

    def moves(self) -> Iterator[Move]:
        actor = self.actor
        if actor.casting and self.has_action:
            yield self._move_for(self._going_on_casting(actor.casting))
        if has(actor.creature, Condition.PRONE):
            yield Move(kind=MoveKind.STAND_UP)
        if not (self.actions or self.has_action or actor.spent.light_weapon):
            return
        yield from map(self._move_for, self.rescues())
        yield from self._first_aid()
        yield from map(self._move_for, self.buffs())
        yield from map(self._move_for, self.attacks())
        for action in self.actions:
            if action.extra_actions and not (self.has_action or is_harmful(action)):
                yield Move(kind=MoveKind.USE, action_id=action.id)
        yield from map(self._move_for, self._healing(is_hurt))
        yield from self._last_resorts()

    def rescues(self) -> Iterator[TargetedUse]:
        """Healing for allies who are down, as a bonus action if it can be."""
        return self._healing(lambda creature: creature.status is not Status.CONSCIOUS)

    def buffs(self) -> Iterator[TargetedUse]:
        """Effects that its side does not have yet, and cures. Only early on is an effect worth an action."""
        early = self.fight.state.round <= LAST_ROUND_FOR_BUFFS
        for action in self.actions:
            if is_harmful(action) or action.healing or is_long_casting(action):
                continue
            if self.actor.creature.concentrating and needs_concentration(action):
                continue
            if early or action.removes or action.cost is not ActionCost.ACTION:
                for use in self._uses(action)[:1]:
                    fit = [one for one in self._in_need_of(action) if is_fit_target(use, one)]
                    if targets := fit[: use.max_targets or 1]:
                        yield use, targets if use.max_targets else []

    def attacks(self) -> list[TargetedUse]:
        """Harmful actions by their expected worth, in which the rest of a multiattack counts too."""
        foes, rated = self._foes(), []
        uses = [use for action in self.actions if is_harmful(action) for use in self._uses(action)]
        if self.actor.spent.light_weapon and not self.actor.spent.bonus_action:
            uses += [
                use for action in self.index.weapon_attacks for use in self._uses(action, second_weapon=True)
            ]
        for use in uses:
            if targeting_of(use.action) is Targeting.FOES and not is_long_casting(use.action):
                worth, targets = rate_harm(use, foes)
                if worth > 0:
                    rated.append((worth, use, targets))
        if self.index.charges and any(self._is_charge(use.action) for _, use, _ in rated):
            rated = [one for one in rated if self._is_charge(one[1].action) or not is_melee(one[1].action)]
        if len(rated) > 1:
            best = {use.action.id: worth for worth, use, _ in sorted(rated, key=lambda one: one[0])}
            rated.sort(
                key=lambda one: (
                    not self._continues(one[1]),
                    -one[0] - self._rest_of_action(one[1], best),
                    -one[0],
                )
            )
        return [(use, targets) for _, use, targets in rated]

    def _is_charge(self, action: Action) -> bool:
        """Whether this would be its first melee attack, with a run before it that an action waits for."""
        creature = self.actor.creature
        if self.actor.made_melee_attack or not (self.index.charges and is_melee(action)):
            return False
        fastest = max(creature.speed, creature.fly_speed or 0, creature.swim_speed or 0)
        return speed(creature, fastest) > 0 and any(
            not charge.with_action_ids or action.id in charge.with_action_ids for charge in self.index.charges
        )

    def _continues(self, use: Use) -> bool:
        return not use.move.second_weapon and continues_action(self.fight, self.actor, use.action.id)

    def _rest_of_action(self, use: Use, worths: dict[str, float]) -> float:
        """What the best attacks are worth that the same action could still hold after this one."""
        if use.move.second_weapon or not self.index.multiattacks:
            return 0
        made = [*(self.actor.attacks_made if self._continues(use) else ()), use.action.id]
        total, by_worth = 0.0, sorted(worths, key=worths.__getitem__, reverse=True)
        while self.index.room_after(made):
            self.fight.context.budget.spend(len(by_worth) * len(made))
            following = next((id for id in by_worth if self.index.room_after([*made, id]) is not None), None)
            if following is None:
                break
            made.append(following)
            total += worths[following]
        return total

    def _healing(self, needs_it: Callable[[Creature], bool]) -> Iterator[TargetedUse]:
        """Healing for the allies who need it, the worst off first, and by the quickest action."""
        healing = [action for action in self.actions if action.healing and not is_harmful(action)]
        patients = [
            one
            for one in (self._allies() if healing else ())
            if needs_it(one.creature) and not any(effect.no_healing for effect in one.creature.effects)
        ]
        if not patients:
            return
        patients.sort(key=lambda one: (-one.creature.death_save_failures, one.creature.hit_points))
        for action in sorted(healing, key=lambda action: action.cost is ActionCost.ACTION):
            for use in self._uses(action)[:1]:
                if use.max_targets:
                    yield use, [one for one in patients if is_fit_target(use, one)][: use.max_targets]
                elif any(one is self.actor for one in patients):
                    yield use, []

    def _first_aid(self) -> Iterator[Move]:
        for one in self._allies() if self.has_action else ():
            if one.creature.death_save_failures >= FAILURES_THAT_CALL_FOR_FIRST_AID:
                yield Move(kind=MoveKind.FIRST_AID, target_ids=[id_of(one)])

    def _last_resorts(self) -> Iterator[Move]:
        """With an action and nothing to spend it on, it breaks free or strikes with its bare hands."""
        if not self.has_action:
            return
        for effect in self.actor.creature.effects:
            if effect.condition is Condition.RESTRAINED and effect.holds_by_itself:
                yield Move(kind=MoveKind.MANEUVER, maneuver=Maneuver.ESCAPE)
            elif effect.condition is Condition.RESTRAINED and effect.source_id in self.fight.by_id:
                yield Move(kind=MoveKind.MANEUVER, maneuver=Maneuver.ESCAPE, target_ids=[effect.source_id])
        punch = Use(self.fight, self.actor, UNARMED_STRIKE, Move(kind=MoveKind.UNARMED_STRIKE))
        _, targets = rate_harm(punch, self._foes())
        for foe in targets:
            yield Move(kind=MoveKind.UNARMED_STRIKE, target_ids=[id_of(foe)])

    def _in_need_of(self, action: Action) -> list[EncounterCombatant]:
        """Those whom the action would give something that they lack."""
        actor, targeting = self.actor, targeting_of(action)
        lacks_own = any(not has_effect(actor.creature, effect) for effect in action.self_effects)
        if targeting is Targeting.FOES:
            pool = self._foes()
        else:
            pool = [actor] if targeting is Targeting.SELF else self._allies()
        return [
            one
            for one in pool
            if one.creature.status is Status.CONSCIOUS
            and (
                lacks_own
                or any(not has_effect(one.creature, effect) for effect in action.effects)
                or any(has(one.creature, condition) for condition in action.removes)
                or (action.temporary_hit_points and not one.creature.temporary_hit_points)
            )
        ]

    def _going_on_casting(self, held: HeldAction) -> TargetedUse:
        action = self.index.by_id[held.action_id or ""]
        use = Use(self.fight, self.actor, action, _USE, held.slot_level)
        last = action.spell is None or held.turns + 1 >= action.spell.casting_turns
        hostile = targeting_of(action) is Targeting.FOES
        pool = self._foes() if hostile else self._allies()
        return use, pool[: use.max_targets if last else 0]

    def _has_time_for(self, action: Action) -> bool:
        """A quick look at what is left of the turn, which spares most of the full checks."""
        if action.cost is ActionCost.ACTION:
            return self.has_action or continues_action(self.fight, self.actor, action.id)
        return action.cost is ActionCost.FREE or (
            action.cost is ActionCost.BONUS_ACTION and not self.actor.spent.bonus_action
        )

    def _uses(self, action: Action, second_weapon: bool = False) -> list[Use]:
        """The action at each slot that it could be paid with, from the lowest."""
        move = _USE_OF_SECOND_WEAPON if second_weapon else _USE
        slots = slots_for(self.actor.creature, action)
        uses = [Use(self.fight, self.actor, action, move, slot) for slot in slots]
        return [use for use in uses if allowed(require_resources, use)]

    def _foes(self) -> list[EncounterCombatant]:
        return in_order_of_focus(self.actor, self.fight.combatants)

    def _allies(self) -> list[EncounterCombatant]:
        return self.fight.allies_of(self.actor)

    def _move_for(self, aimed: TargetedUse) -> Move:
        use, targets = aimed
        return Move(
            kind=MoveKind.USE,
            action_id=use.action.id,
            slot_level=use.slot_level,
            second_weapon=use.move.second_weapon,
            target_ids=[id_of(target) for target in targets],
            roll=RollOptions(circumstances=[Circumstance.CHARGING]) if self._is_charge(use.action) else None,
        )
