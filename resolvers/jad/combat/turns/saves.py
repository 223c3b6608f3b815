"""The saves and hazards that a creature meets as its turn starts or ends."""

from collections.abc import Mapping, Sequence

from resolvers.engine.context import RuleContext, Tentative
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll, roll_and_offer
from resolvers.jad.checks.saves import Save
from resolvers.jad.combat.damage.area import apply_peril, save_against
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.rolls import roll_damage
from resolvers.jad.creature.custom_effects import name_key
from resolvers.jad.creature.effects import conditions_of, end_effects, label
from resolvers.jad.creature.injuries import INJURY_DC
from resolvers.jad.creature.vitality import is_dead
from schema.jad.checks.rolls import RollOptions
from schema.jad.combat.damage.area import AreaTarget, Peril, PerilOutcome
from schema.jad.combat.turns.boundaries import TurnSave
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind
from schema.jad.injuries import InjuryKind
from schema.jad.terms import Ability, Circumstance, Condition

_WORK_PER_EFFECT = 10
"""For each roll, which goes through the creature's effects."""
MERCILESS = HitDetails(merciless=True)
"""Nobody deals this damage, so nobody can choose to spare its victim."""


def may_owe_saves(creature: Creature) -> bool:
    """False for most creatures, whose turn then needs no `TurnSaves`."""
    return bool(creature.injuries) or any(effect.save for effect in creature.effects)


class TurnSaves:
    """Rolls the saves and hazards of one end of a turn, and offers the choices on those that fail."""

    def __init__(
        self,
        creature: Creature,
        injuries: Mapping[InjuryKind, Ability],
        hazards: Sequence[Peril],
        context: RuleContext,
        *,
        start: bool,
    ) -> None:
        self._creature, self._context = creature, context
        rolls = len(injuries) + len(hazards) + sum(effect.save is not None for effect in creature.effects)
        context.budget.spend(rolls * len(creature.effects) * _WORK_PER_EFFECT, creature, "effects")
        self._injuries = {kind: self._save(kind, ability, INJURY_DC) for kind, ability in injuries.items()}
        self._effects = [
            (group, self._save(label(group[0]), save.ability, save.dc, save.magical, conditions_of(group)))
            for group in ([] if is_dead(creature) else _by_save(creature.effects, start))
            if (save := group[0].save)
        ]
        saves = [self._hazard_save(hazard) for hazard in hazards]
        self._hazards = [
            (hazard, save, roll_damage(hazard.damage, context))
            for hazard, save in zip(hazards, saves, strict=True)
        ]

    def _save(
        self,
        cause: object,
        ability: Ability,
        dc: int,
        magical: bool = False,
        conditions: Sequence[Condition] = (),
    ) -> PendingRoll:
        self._context.step("jad.save-demanded", self._creature.id, cause=cause)
        options = RollOptions(circumstances=[Circumstance.MAGICAL] * magical)
        test = d20.save_test(self._creature, ability, options=options)
        test.conditions = conditions
        return roll_and_offer(test, dc, self._context)

    def _hazard_save(self, hazard: Peril) -> Save | None:
        context = self._context
        if save := save_against(hazard, AreaTarget(creature=self._creature), context):
            context.choices.offer(lambda: [] if save.succeeds else save.options(context))
        return save

    def fails(self, injury: InjuryKind) -> bool:
        """Whether this injury demanded a save that is failing."""
        return injury in self._injuries and self._injuries[injury].fails

    def die_on_failure(self, injury: InjuryKind, sides: int, purpose: str) -> Tentative[int]:
        """Throws now the die that failing this injury's save calls for, so that no choice moves it."""
        context = self._context
        return context.tentative(
            lambda: context.die(sides, purpose, self._creature.id) if self.fails(injury) else 0
        )

    def judge(self) -> tuple[list[TurnSave], list[Effect]]:
        """Ends the effects whose saves succeeded. Returns all the saves, and those effects."""
        saves = [
            TurnSave(**roll.judge(self._context).outcome_fields(), injury=injury, effect=None)
            for injury, roll in self._injuries.items()
        ]
        shaken_off: set[int] = set()
        for group, roll in self._effects:
            saves.append(TurnSave(**roll.judge(self._context).outcome_fields(), injury=None, effect=group[0]))
            if saves[-1].success:
                shaken_off.update(map(id, group))
        return saves, end_effects(self._creature, lambda effect: id(effect) in shaken_off, self._context)

    def apply_hazards(self) -> list[PerilOutcome]:
        """Deals the hazards' damage and effects."""
        target = AreaTarget(creature=self._creature)
        return [
            apply_peril(hazard, target, save, damage, MERCILESS, self._context)
            for hazard, save, damage in self._hazards
        ]


def _by_save(effects: Sequence[Effect], start: bool) -> list[list[Effect]]:
    """The effects that call for a save now, in groups that one save ends, each led by its highest DC.

    The effects of one spell share a save, even if it was cast twice.
    """
    groups: dict[object, list[Effect]] = {}
    for effect in effects:
        if effect.save and effect.save.at_turn_start == start:
            spell = effect.spell or (effect.name if effect.kind is EffectKind.CUSTOM else None)
            key = (name_key(spell), effect.save.ability) if spell else id(effect)
            groups.setdefault(key, []).append(effect)
    return [sorted(group, key=lambda one: -one.save.dc if one.save else 0) for group in groups.values()]
