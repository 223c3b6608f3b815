"""The moves that use a creature's actions: at once, over several turns, or readied for later."""

from collections.abc import Sequence
from dataclasses import replace

from resolvers.jad.combat.maneuvers.maneuvers import declare_with_attack
from resolvers.jad.combat.turns.actions import holds_spell, ready, release, require_ready, require_release
from resolvers.jad.combat.turns.moves import start_running
from resolvers.jad.encounters.actions.costs import (
    declared_as,
    require_resources,
    require_turn_cost,
    spend_resources,
    spend_turn_cost,
    use_at_slot,
)
from resolvers.jad.encounters.actions.resolution import announce, concentrate_on, resolve_action
from resolvers.jad.encounters.actions.targets import require_target
from resolvers.jad.encounters.actions.uses import Use
from resolvers.jad.encounters.fight.action_index import (
    UNARMED_STRIKE,
    is_long_casting,
    is_weapon_attack,
    needs_concentration,
)
from resolvers.jad.encounters.fight.consequences import drop_concentration
from resolvers.jad.encounters.fight.fight import Fight, id_of, is_able
from resolvers.jad.encounters.moves.base import MoveRule
from schema.engine.scalars import named
from schema.jad.actions import Action, ActionCost
from schema.jad.encounters.combatants import EncounterCombatant, HeldAction
from schema.jad.encounters.moves import Move, MoveKind
from schema.jad.terms import ActionKind, Maneuver
from schema.refusals import Refusal, needed

_SITUATION = (
    "distance",
    "cover",
    "covered_ids",
    "beside_ids",
    "threatened",
    "target_unseen",
    "attacker_unseen",
)


def action_of(fight: Fight, actor: EncounterCombatant, move: Move) -> Action:
    """The action that a move names. One that no move can use is refused."""
    if move.kind is MoveKind.UNARMED_STRIKE:
        return UNARMED_STRIKE
    action = named(
        fight.actions_of(actor).by_id, needed(move.action_id, move, "action_id"), move, "action_id"
    )
    if action.trigger:
        raise Refusal(
            "jad.action-needs-trigger", move, "action_id", action=action.name, trigger=action.trigger
        )
    if action.multiattack:
        raise Refusal("jad.multiattack-is-no-move", move, "action_id", action=action.name)
    return action


class AimedUse(MoveRule):
    """A move that ends in an action being resolved on targets."""

    use: Use

    def set_target_limits(self) -> None:
        use = self.use
        self.max_targets, self.repeats_targets = use.max_targets, use.count > 1
        self.min_targets = min(self.max_targets, 1)

    def candidates(self) -> Sequence[EncounterCombatant]:
        return self.use.candidates()

    def require_target(self, target: EncounterCombatant) -> None:
        require_target(self.use, target)


class UseAction(AimedUse):
    """`USE` and `UNARMED_STRIKE`. A long casting is used once in each of its turns."""

    reads = ("action_id", "slot_level", "second_weapon", "maneuver", "roll", "knock_out", *_SITUATION)

    def require(self) -> None:
        fight, actor, move = self.fight, self.actor, self.move
        action = action_of(fight, actor, move)
        casting = actor.casting if actor.casting and actor.casting.action_id == action.id else None
        slot = move.slot_level or (casting.slot_level if casting else None)
        self.use = use_at_slot(fight, actor, action, move, slot)
        require_turn_cost(self.use)
        require_resources(self.use)
        if casting and casting.round == fight.state.round:
            raise Refusal("jad.once-per-turn", action=action.name)
        if action.dash:
            self.require_on_foot()
        if move.maneuver:
            self._require_added_maneuver()
        self._turns_cast = (casting.turns if casting else 0) + 1
        self._turns_left = max(action.spell.casting_turns - self._turns_cast, 0) if action.spell else 0
        if not self._turns_left:
            self.set_target_limits()

    def _require_added_maneuver(self) -> None:
        """Refuses a maneuver that cannot go with this attack as a bonus action."""
        if not self.fight.rules.maneuvers_with_attacks:
            raise Refusal("jad.rule-not-in-play", self.move, "maneuver", rule_name="maneuversWithAttacks")
        if not is_weapon_attack(self.use.action) or self.move.second_weapon:
            raise Refusal("jad.maneuver-needs-attack-action", self.move, "maneuver")
        strike = self.use.action if self.move.maneuver is Maneuver.DISARM else UNARMED_STRIKE
        self.use.budget.require(ActionKind.BONUS_ACTION, declared_as(strike))

    def require_target(self, target: EncounterCombatant) -> None:
        super().require_target(target)
        if self.move.maneuver and (attack := self.use.action.attack):
            aim = self.use.aim(attack, self.use.cover_of(target))
            declare_with_attack(
                self.move.maneuver,
                self.actor.creature,
                target.creature,
                aim,
                self.use.inspiration,
                self.context,
            )

    def name(self) -> str:
        if maneuver := self.move.maneuver:
            return self.context.text("jad.option-with-maneuver", action=self.use.label, maneuver=maneuver)
        return self.use.label

    def carry_out(self) -> None:
        use, actor = self.use, self.actor
        if not self._turns_left or self._turns_cast == 1:
            announce(use, self.targets)
        spend_turn_cost(use)
        if self.move.maneuver:
            self.budget.spend(ActionKind.BONUS_ACTION)
        if self._turns_left:
            self._go_on_casting()
            return
        if self._turns_cast > 1:
            drop_concentration(self.fight, actor)
        spend_resources(use)
        resolve_action(use, self.targets)
        if use.action.dash and is_able(actor.creature):
            start_running(self.budget, self.context)

    def _go_on_casting(self) -> None:
        """Gives this turn to a long casting that it does not yet complete."""
        use, fight = self.use, self.fight
        if self._turns_cast == 1:
            concentrate_on(fight, self.actor, use.action.name)
        self.actor.casting = HeldAction(
            action_id=use.action.id,
            slot_level=use.slot_level,
            turns=self._turns_cast,
            round=fight.state.round,
        )
        self.context.step("jad.casting-goes-on", id_of(self.actor), action=use.name, left=self._turns_left)


class Ready(MoveRule):
    """`READY`: an action, or without one a dash. A spell spends its slot now."""

    reads = ("action_id", "slot_level")

    def require(self) -> None:
        self.use, actor, move = None, self.actor, self.move
        if move.action_id:
            action = action_of(self.fight, actor, move)
            changes_turn = action.maneuver or action.dash or action.extra_actions
            if action.cost is not ActionCost.ACTION or is_long_casting(action) or changes_turn:
                raise Refusal("jad.cannot-ready", move, "action_id", action=action.name)
            self.use = use_at_slot(self.fight, actor, action, move, move.slot_level)
            require_resources(self.use)
        else:
            self.require_on_foot()
        self._spell = self.use.action.spell if self.use else None
        require_ready(self.budget, self._spell.level if self._spell else None)

    def name(self) -> str:
        return self.context.text("jad.option-ready", action=self._what())

    def _what(self) -> str:
        return self.use.label if self.use else self.context.name(MoveKind.DASH)

    def carry_out(self) -> None:
        use = self.use
        self.log()
        self.context.step("jad.readies", id_of(self.actor), action=self._what())
        if use and self._spell:
            drop_concentration(self.fight, self.actor)
            spend_resources(use)
            ready(self.budget, self.context, self._spell.level, use.action.name)
        else:
            ready(self.budget, self.context)
        self.actor.readied = HeldAction(
            action_id=use.action.id if use else None, slot_level=use.slot_level if use else None
        )


class ReleaseAction(AimedUse):
    """`RELEASE` of a readied action, in anyone's turn."""

    reads = ("roll", "knock_out", *_SITUATION)

    def require(self) -> None:
        require_release(self.budget)
        held = self.actor.readied
        if not (held and held.action_id):
            raise Refusal("jad.nothing-readied")
        action = self.fight.actions_of(self.actor).by_id[held.action_id]
        if action.spell and not holds_spell(self.actor.creature):
            raise Refusal("jad.nothing-readied")
        move = replace(self.move, second_weapon=False, maneuver=None)
        self.use = Use(self.fight, self.actor, action, move, held.slot_level, as_reaction=True)
        if not action.spell:
            require_resources(self.use)
        self.set_target_limits()

    def name(self) -> str:
        return self.context.text("jad.option-release", action=self.use.label)

    def carry_out(self) -> None:
        spell = self.use.action.spell
        self.actor.readied, goes_on = None, spell is not None and needs_concentration(self.use.action)
        announce(self.use, self.targets)
        release(self.budget, self.context, concentration=goes_on)
        if not spell:
            spend_resources(self.use)
        resolve_action(self.use, self.targets, concentrating=goes_on)
