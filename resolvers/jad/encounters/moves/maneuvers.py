"""Maneuvers as moves."""

from collections.abc import Sequence
from dataclasses import replace

from resolvers.jad.combat.maneuvers.attempts import ManeuverAttempt
from resolvers.jad.combat.maneuvers.maneuvers import resolve_maneuver
from resolvers.jad.combat.maneuvers.requirements import require_maneuver_possible
from resolvers.jad.combat.maneuvers.table import MANEUVERS, ManeuverCost
from resolvers.jad.combat.turns.attack_costs import require_maneuver, require_retreat, spend_maneuver
from resolvers.jad.creature.effects import escape_dc, snare_on
from resolvers.jad.encounters.actions.costs import (
    budget_for_attack,
    planned_attack,
    require_resources,
    require_turn_cost,
    spend_one_attack,
    spend_resources,
    spend_turn_cost,
    use_at_slot,
)
from resolvers.jad.encounters.actions.resolution import announce, offer_opportunity_attack
from resolvers.jad.encounters.actions.uses import Use, copy_roll_options, note_ally_beside
from resolvers.jad.encounters.fight.action_index import ANY_ATTACK_ID, UNARMED_STRIKE
from resolvers.jad.encounters.fight.consequences import after_maneuver, settle_consequences
from resolvers.jad.encounters.fight.fight import id_of, is_able
from resolvers.jad.encounters.moves.base import MoveRule
from resolvers.jad.encounters.moves.use_action import action_of
from schema.engine.scalars import distinct
from schema.jad.actions import Action, ActionAttack
from schema.jad.combat.maneuvers.maneuvers import ManeuverOptions
from schema.jad.creature import Creature
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.moves import MoveKind
from schema.jad.terms import MAX_CREATURES, ActionKind, Maneuver
from schema.jad.weapons import Aim
from schema.refusals import Refusal, needed

WITHOUT_TARGET = (Maneuver.DODGE, Maneuver.DISENGAGE)
_WITH_WEAPON = (Maneuver.DISARM, Maneuver.CALLED_SHOT)
_ON_FOOT = (Maneuver.STAND_UP, Maneuver.LURE, Maneuver.OVERRUN, Maneuver.TUMBLE, Maneuver.CLIMB_ON)
_PLAIN_AIM = Aim()
_WORK_PER_TARGET = 60


class MakeManeuver(MoveRule):
    """`MANEUVER`, and the `USE` of an action that is a maneuver for a cost of its own.

    To disarm or call a shot, `actionId` names the weapon; by default it is the creature's first.
    """

    reads = (
        *("maneuver", "maneuver_options", "other_ids", "action_id", "slot_level", "roll", "knock_out"),
        *("distance", "cover", "beside_ids", "threatened", "target_unseen", "attacker_unseen"),
    )

    def require(self) -> None:
        fight, actor, move = self.fight, self.actor, self.move
        self._use, self.budget = None, fight.budget_of(actor, move.roll or move.maneuver_options)
        if move.kind is MoveKind.USE:
            self._use = use_at_slot(fight, actor, action_of(fight, actor, move), move, move.slot_level)
        named = move.maneuver or (move.maneuver_options.maneuver if move.maneuver_options else None)
        self.kind: Maneuver = needed(self._use.action.maneuver if self._use else named, move, "maneuver")
        self._weapon = self._find_weapon()
        self._planned = planned_attack(self._as_strike())._replace(maneuver=self.kind)
        if self.kind in _ON_FOOT:
            self.require_on_foot()
        if self._use:
            require_turn_cost(self._use)
            require_resources(self._use)
            if self.kind is Maneuver.LURE:
                require_retreat(self.budget)
        elif self._planned.cost is ManeuverCost.ONE_ATTACK:
            require_maneuver(budget_for_attack(self.budget, fight, actor, ANY_ATTACK_ID), self._planned)
        else:
            require_maneuver(self.budget, self._planned)
        if self._weapon:
            require_resources(self._weapon)
        self._others = [fight.combatant(id, move, "other_ids") for id in dict.fromkeys(move.other_ids)]
        if self.kind is Maneuver.HIDE:
            self.max_targets = MAX_CREATURES
            self._attempt_on([])
        elif self.kind in WITHOUT_TARGET:
            self._attempt_on([])
        elif self.kind is Maneuver.ESCAPE and snare_on(actor.creature):
            self.max_targets = 1
            self._attempt_on([])
        else:
            self.min_targets = self.max_targets = 1

    def candidates(self) -> Sequence[EncounterCombatant]:
        if self.kind is Maneuver.HELP and not self._others:
            return [one for one in self.fight.allies_of(self.actor) if one is not self.actor]
        return self.fight.foes_of(self.actor)

    def require_target(self, target: EncounterCombatant) -> None:
        self.fight.spend(_WORK_PER_TARGET)
        self._attempt_on([target])

    def name(self) -> str:
        if self.kind is Maneuver.HELP and self._others:
            ally = self._others[0].creature
            return self.context.text("jad.option-help-attack", ally=ally.name or ally.id)
        return self._use.label if self._use else self.context.name(self.kind)

    def carry_out(self) -> None:
        fight, actor = self.fight, self.actor
        target, attempt = self._attempt_on(self.targets)
        self._pay()
        resolve_maneuver(attempt)
        after_maneuver(fight, actor, target, self.kind, attempt.outcome)
        settle_consequences(fight)
        if target and attempt.outcome.provokes:
            offer_opportunity_attack(fight, target, actor)

    def _pay(self) -> None:
        if use := self._use:
            announce(use)
            # The maneuver itself spends a reaction.
            if use.paid_with is not ActionKind.REACTION:
                spend_turn_cost(use)
            spend_resources(use)
        elif self._planned.cost is ManeuverCost.ONE_ATTACK:
            spend_one_attack(self.budget, self.fight, self.actor, self._as_strike())
        else:
            spend_maneuver(self.budget, self._planned, self.context)
        if self._weapon:
            spend_resources(self._weapon)

    def _attempt_on(
        self, targets: Sequence[EncounterCombatant]
    ) -> tuple[EncounterCombatant | None, ManeuverAttempt]:
        """Sorts the creatures into the maneuver's roles, and refuses it if it cannot be made so."""
        actor, others = self.actor.creature, self._others
        if self.kind is Maneuver.HIDE and not targets:
            foes = self.fight.foes_of(self.actor)
            targets = [foe for foe in foes if is_able(foe.creature)] or foes
        if self.kind is Maneuver.HELP and not others:
            targets, others = [], list(targets)
        target, others = next(iter(targets), None), [*targets[1:], *others]
        involved = [id_of(one) for one in (self.actor, target, *others) if one]
        distinct(involved, self.move, "target_ids")
        opponent, creatures = target.creature if target else None, [one.creature for one in others]
        options, setting = self._options(opponent), self.fight.setting
        attempt = ManeuverAttempt(
            actor, opponent, creatures, options, self.context, setting=setting, knock_out=self.move.knock_out
        )
        if self._weapon and (attack := self._weapon.action.attack):
            options.modifier += attack.bonus or 0
            attempt.whole_bonus, attempt.weapon_damage = attack.bonus is not None, self._weapon.damage()
        if target and attempt.rolls_attack:
            note_ally_beside(self.fight, self.actor, target, self.move, options)
        require_maneuver_possible(attempt)
        return target, attempt

    def _options(self, target: Creature | None) -> ManeuverOptions:
        """The move's own details, with what the table's rules and the creature's weapon add to them."""
        move, rules, kind = self.move, self.fight.rules, self.kind
        given = move.maneuver_options
        options = replace(given, maneuver=kind) if given else ManeuverOptions(maneuver=kind)
        copy_roll_options(move.roll or given, options)
        options.using = (self._use and self._use.paid_with) or ActionKind.ACTION
        options.aim = replace(options.aim) if options.aim else self._aim()
        dc = options.dc
        if kind is Maneuver.ESCAPE and dc is None:
            dc = escape_dc(target, self.actor.creature)
        if MANEUVERS[kind].resisted_with:
            options.contest |= rules.maneuver_contests and dc is None
        return options

    def _find_weapon(self) -> Use | None:
        """The creature's attack that it is made with, unless it takes none or the move brings an aim."""
        fight, actor, move = self.fight, self.actor, self.move
        if self.kind not in _WITH_WEAPON or (move.maneuver_options and move.maneuver_options.aim):
            return None
        if move.action_id and not self._use:
            return use_at_slot(fight, actor, action_of(fight, actor, move), move, move.slot_level)
        return Use(fight, actor, next(iter(fight.actions_of(actor).weapon_attacks), UNARMED_STRIKE), move)

    def _as_strike(self) -> Action:
        """The attack that it counts as: an unarmed strike to a multiattack, but with its weapon's limits."""
        if self._weapon:
            return replace(UNARMED_STRIKE, attack=self._weapon.action.attack)
        given = self.move.maneuver_options
        if self.kind in _WITH_WEAPON and given and given.aim:
            return replace(UNARMED_STRIKE, attack=ActionAttack(kind=given.aim.kind, weapon=given.aim.weapon))
        return UNARMED_STRIKE

    def _aim(self) -> Aim | None:
        """Where the actor stands, and the weapon of a maneuver that is an attack with one."""
        move, weapon = self.move, self._weapon
        if weapon is None:
            aim = Aim(
                distance=move.distance,
                cover=move.cover,
                target_unseen=move.target_unseen,
                attacker_unseen=move.attacker_unseen,
            )
            return None if aim == _PLAIN_AIM else aim
        if weapon.action.attack is None:
            raise Refusal("jad.maneuver-needs-weapon", move, "action_id", action=weapon.name)
        return weapon.aim(weapon.action.attack, move.cover)
