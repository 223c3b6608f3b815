"""One use of an action: its numbers at the chosen slot, and whom it may be aimed at."""

from dataclasses import dataclass

from resolvers.jad.combat.attacks.aiming import IN_MELEE, SPELLS, Attack, best_ability
from resolvers.jad.combat.attacks.hit_damage import damage_bonus
from resolvers.jad.combat.turns.action_budget import ActionBudget
from resolvers.jad.creature.abilities import ability_modifier, proficiency_bonus
from resolvers.jad.creature.vitality import is_hurt
from resolvers.jad.encounters.fight.action_index import UNARMED_STRIKE, is_long_casting, targeting_of
from resolvers.jad.encounters.fight.fight import Fight, id_of, is_able
from resolvers.jad.ignored_fields import ROLL_OPTIONS
from schema.jad.actions import Action, ActionAttack, ActionCost, ActionSave, Targeting
from schema.jad.checks.rolls import InspirationUse, RollOptions
from schema.jad.damage import DamagePart
from schema.jad.encounters.combatants import ActionUse, EncounterCombatant
from schema.jad.encounters.moves import Move, MoveKind, MoveOption
from schema.jad.terms import MAX_CREATURES, ActionKind, Circumstance, Cover, DamageProperty
from schema.jad.variants import OptionalRules
from schema.jad.weapons import Aim, AttackKind, AttackResolution, Weapon
from schema.notation.syntax import Expression
from schema.refusals import needed

_PAID_WITH = {
    ActionCost.ACTION: ActionKind.ACTION,
    ActionCost.BONUS_ACTION: ActionKind.BONUS_ACTION,
    ActionCost.REACTION: ActionKind.REACTION,
    ActionCost.FREE: None,
}
_WITH_A_WEAPON = (AttackKind.MELEE, AttackKind.RANGED, AttackKind.THROWN)
_PLAIN_WEAPON = Weapon()
SPELL_DC_BASE = 8


@dataclass(slots=True)
class Use:
    """An action as one combatant uses it in one move."""

    fight: Fight
    actor: EncounterCombatant
    action: Action
    move: Move
    slot_level: int | None = None
    as_reaction: bool = False
    """It is an opportunity attack or was readied, whatever the action itself costs."""
    opportunity: bool = False

    @property
    def name(self) -> str:
        unarmed = self.action is UNARMED_STRIKE
        return self.fight.context.name(MoveKind.UNARMED_STRIKE) if unarmed else self.action.name

    @property
    def label(self) -> str:
        """What a button calls it: its name, with the slot or the second weapon."""
        text, slot = self.fight.context.text, self.slot_level
        if self.move.second_weapon:
            return text("jad.option-second-weapon", action=self.name)
        return text("jad.option-with-slot", action=self.name, level=slot) if slot else self.name

    @property
    def key(self) -> ActionUse:
        return ActionUse(actor_id=id_of(self.actor), action_id=self.action.id)

    @property
    def paid_with(self) -> ActionKind | None:
        """What of the round it takes; None if it is free."""
        if self.as_reaction:
            return ActionKind.REACTION
        return ActionKind.BONUS_ACTION if self.move.second_weapon else _PAID_WITH[self.action.cost]

    @property
    def budget(self) -> ActionBudget:
        """The actor's. Inspiration counts in it only if an attack or a maneuver will take the point."""
        action, move = self.action, self.move
        if action.maneuver:
            return self.fight.budget_of(self.actor, move.roll or move.maneuver_options)
        attacks = move.roll and action.attack and not is_long_casting(action)
        return self.fight.budget_of(self.actor, move.roll if attacks else None)

    @property
    def inspiration(self) -> list[InspirationUse]:
        return list(self.move.roll.inspiration) if self.move.roll else []

    @property
    def is_magical(self) -> bool:
        return self.action.magical or self.action.spell is not None

    @property
    def levels_above(self) -> int:
        """By how many levels the slot exceeds the spell."""
        spell = self.action.spell
        return max(self.slot_level - spell.level, 0) if spell and self.slot_level else 0

    @property
    def count(self) -> int:
        """How many rays or darts it has at this slot."""
        return self.action.count + self._extra_targets if self.action.count > 1 else 1

    @property
    def max_targets(self) -> int:
        action = self.action
        if targeting_of(action) is Targeting.SELF:
            return 0
        if action.area:
            return MAX_CREATURES
        most = self.count if action.count > 1 else action.max_targets + self._extra_targets
        return min(most, MAX_CREATURES)

    @property
    def _extra_targets(self) -> int:
        return self.levels_above * self.action.spell.targets_per_level if self.action.spell else 0

    def candidates(self) -> list[EncounterCombatant]:
        """Whom options list for it. A move may name anyone who is alive."""
        targeting, actor = targeting_of(self.action), self.actor
        if targeting is Targeting.SELF:
            return []
        if targeting is Targeting.ALLIES:
            return self.fight.allies_of(actor)
        allies = [one for one in self.fight.allies_of(actor) if one is not actor] if self.action.area else []
        return self.fight.foes_of(actor) + allies

    def damage(self) -> list[DamagePart]:
        """The action's damage, with what a higher slot adds."""
        return self._scaled_by_slot(self.action.wounded_damage if self.is_weakened else self.action.damage)

    @property
    def is_weakened(self) -> bool:
        """Whether the action's damage for a wounded user applies."""
        return bool(self.action.wounded_damage) and is_hurt(self.actor.creature)

    def damage_on_failed_save(self) -> list[DamagePart]:
        """The damage that the save carries itself. A higher slot adds to it if the action has no other."""
        parts = self.action.save.damage if self.action.save else []
        return self._marked_if_magical(parts) if self.action.damage else self._scaled_by_slot(parts)

    def healing(self) -> list[Expression]:
        return [self.action.healing, *self._healing_per_level()] if self.action.healing else []

    def temporary_hit_points(self) -> list[Expression]:
        dice = self.action.temporary_hit_points
        return [dice, *([] if self.action.healing else self._healing_per_level())] if dice else []

    def save_dc(self, save: ActionSave) -> int:
        """The action's own DC, or else the caster's."""
        creature = self.actor.creature
        if save.dc is not None:
            return save.dc
        ability = needed(creature.spellcasting_ability, creature, "spellcasting_ability")
        return SPELL_DC_BASE + proficiency_bonus(creature) + ability_modifier(creature, ability)

    def cover_of(self, target: EncounterCombatant) -> Cover:
        covered = not self.move.covered_ids or target.creature.id in self.move.covered_ids
        return self.move.cover if covered else Cover.NONE

    def form(self, details: ActionAttack) -> tuple[AttackKind, Weapon | None]:
        """The attack's kind and weapon. Without a whole bonus, it counts the creature's own."""
        kind = details.kind
        if self.action.spell:
            kind = AttackKind.MELEE_SPELL if kind in IN_MELEE else AttackKind.RANGED_SPELL
        by_weapon = kind in _WITH_A_WEAPON and details.bonus is None
        return kind, details.weapon or (_PLAIN_WEAPON if by_weapon else None)

    def bonuses(self, details: ActionAttack) -> tuple[int, int]:
        """What the attack adds to its d20 and to its damage, before effects and the situation."""
        if details.bonus is not None:
            return details.bonus, 0
        creature, (kind, weapon) = self.actor.creature, self.form(details)
        ability = details.ability or best_ability(kind, weapon, creature)
        modifier = ability_modifier(creature, ability) if ability else 0
        to_hit = modifier + (weapon.bonus if weapon else 0)
        if ability and (weapon is None or weapon.proficient):
            to_hit += proficiency_bonus(creature)
        return to_hit, 0 if kind in SPELLS else damage_bonus(modifier, weapon, self.move.second_weapon)

    def add_figures(self, option: MoveOption) -> None:
        """Puts the bonuses and the DC on the option for this use, so that no client works them out."""
        action = self.action
        if action.attack:
            option.attack_bonus, to_damage = self.bonuses(action.attack)
            option.damage_bonus = to_damage if action.damage else None
        if action.save:
            option.save_dc = self.save_dc(action.save)

    def aim(self, details: ActionAttack, cover: Cover) -> Aim:
        """How the attack is made."""
        action, move = self.action, self.move
        kind, weapon = self.form(details)
        return Aim(
            kind=kind,
            weapon=weapon,
            ability=details.ability,
            distance=move.distance,
            reach=details.reach,
            range=action.range,
            long_range=action.long_range,
            cover=cover,
            target_unseen=move.target_unseen,
            attacker_unseen=move.attacker_unseen,
            threatened=move.threatened,
            critical_range=details.critical_range,
            underwater_rule=self.fight.rules.underwater_rule,
        )

    def attack_on(self, target: EncounterCombatant, details: ActionAttack) -> Attack:
        """The attack that the single operation would be given for the same situation."""
        rules, roll = self.fight.rules, RollOptions()
        copy_roll_options(self.move.roll, roll)
        roll.modifier += details.bonus or 0
        note_ally_beside(self.fight, self.actor, target, self.move, roll)
        return Attack(
            aim=self.aim(details, self.cover_of(target)),
            roll=roll,
            damage=self.damage(),
            rules=self.rules_against(target),
            using=self.paid_with or ActionKind.ACTION,
            opportunity=self.opportunity,
            second_weapon=self.move.second_weapon,
            whole_bonus=details.bonus is not None,
            already_paid=True,
            knock_out=self.move.knock_out,
            underwater=rules.underwater,
        )

    def rules_against(self, target: EncounterCombatant | None) -> OptionalRules:
        """The table's rules. Where players' sides are named, the rolls that are turned round are theirs."""
        rules = self.fight.rules
        if not rules.player_sides:
            return rules
        defends = target is not None and target.side in rules.player_sides
        by_foe = rules.attack_resolution is AttackResolution.DEFENSE_ROLL and not defends
        return OptionalRules(
            critical_rule=rules.critical_rule,
            average_damage=rules.average_damage,
            attack_resolution=AttackResolution.ATTACK_ROLL if by_foe else rules.attack_resolution,
            reversed_saves=rules.reversed_saves and self.actor.side in rules.player_sides,
        )

    def _scaled_by_slot(self, parts: list[DamagePart]) -> list[DamagePart]:
        spell = self.action.spell
        if parts and spell and spell.damage_per_level:
            extra = DamagePart(
                amount=spell.damage_per_level, type=parts[0].type, properties=parts[0].properties
            )
            parts = [*parts, *[extra] * self.levels_above]
        return self._marked_if_magical(parts)

    def _marked_if_magical(self, parts: list[DamagePart]) -> list[DamagePart]:
        if not self.is_magical:
            return parts
        return [
            DamagePart(
                amount=part.amount, type=part.type, properties=[*part.properties, DamageProperty.MAGICAL]
            )
            for part in parts
        ]

    def _healing_per_level(self) -> list[Expression]:
        dice = self.action.spell.healing_per_level if self.action.spell else None
        return [dice] * self.levels_above if dice else []


TargetedUse = tuple[Use, list[EncounterCombatant]]
"""A use with whom it could take while it is on offer, or with whom it does take once it is chosen."""


def copy_roll_options(given: RollOptions | None, into: RollOptions) -> None:
    """Copies what a move adds to a roll. Rules change their options, but a pause has to replay the move."""
    if given:
        for name in ROLL_OPTIONS:
            setattr(into, name, getattr(given, name))
        into.circumstances, into.inspiration = list(given.circumstances), list(given.inspiration)


def note_ally_beside(
    fight: Fight, actor: EncounterCombatant, target: EncounterCombatant, move: Move, roll: RollOptions
) -> None:
    """Tells an attack roll if an able ally of the actor's stands next to its target."""
    for one in fight.combatants:
        if one.side == actor.side and one is not actor and one is not target:  # noqa: SIM102
            if (move.beside_ids is None or one.creature.id in move.beside_ids) and is_able(one.creature):
                roll.circumstances.append(Circumstance.ALLY_BESIDE_TARGET)
                return
