"""The saves and hazards that a creature meets as its turn starts or ends."""

from dataclasses import dataclass

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext, Tentative
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.combat.damage.area import save_against, suffer
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.rolls import roll_damage
from resolvers.jad.creature.effects import end_effects, label
from resolvers.jad.creature.injuries import INJURY_DC
from resolvers.jad.creature.vitality import is_dead
from schema.engine.scalars import distinct
from schema.jad.checks.rolls import RollOptions
from schema.jad.combat.area import AreaTarget, PerilOutcome
from schema.jad.combat.turns import TurnBoundary, TurnSave
from schema.jad.effects import Effect
from schema.jad.injuries import InjuryKind
from schema.jad.terms import Ability, Circumstance


@dataclass(slots=True)
class _Demand:
    """A save that an injury or an effect demands."""

    attempt: PendingRoll
    dc: int
    injury: InjuryKind | None = None
    effect: Effect | None = None

    @property
    def failed(self) -> bool:
        return not self.attempt.reaches(self.dc)


class TurnSaves:
    """The saves and hazards of one end of a turn."""

    def __init__(
        self, request: TurnBoundary, injuries: dict[InjuryKind, Ability], start: bool, context: RuleContext
    ) -> None:
        creature = request.creature
        distinct([one.id for one in (creature, *request.others)], request, "others")
        self.creature, self.context = creature, context
        self.hit, self.target = (
            HitDetails(merciless=True),
            AreaTarget(creature=creature),
        )
        self._die = Tentative(0)
        self.demands = [
            _Demand(self._save(ability, kind), INJURY_DC, kind) for kind, ability in injuries.items()
        ]
        self.demands += [
            _Demand(
                self._save(effect.save.ability, label(effect), effect.save.magical),
                effect.save.dc,
                effect=effect,
            )
            for effect in creature.effects
            if effect.save and effect.save.at_turn_start == start and not is_dead(creature)
        ]
        saves = [save_against(peril, AreaTarget(creature=creature), context) for peril in request.hazards]
        self.hazards = [
            (peril, save, roll_damage(peril.damage, context))
            for peril, save in zip(request.hazards, saves, strict=True)
        ]

    def _save(self, ability: Ability, cause: object, magical: bool = False) -> PendingRoll:
        self.context.step("jad.save-demanded", self.creature.id, cause=cause, ability=ability)
        options = RollOptions(circumstances=[Circumstance.MAGICAL] * magical)
        return PendingRoll.make(d20.save_test(self.creature, ability, options=options), self.context)

    def fails(self, kind: InjuryKind) -> bool:
        return any(demand.injury is kind and demand.failed for demand in self.demands)

    def die_on_failure(self, kind: InjuryKind, sides: int, purpose: str) -> None:
        """Throws now the die that failing this injury's save calls for, so that no choice moves it."""
        if self.fails(kind):
            self._die = self.context.tentative(lambda: self.context.die(sides, purpose, self.creature.id))

    def face_if(self, applies: bool) -> int:
        """That die, or 0 if a choice has made it needless."""
        if not applies:
            self._die.discard()
        return self._die.value if applies else 0

    def options(self) -> list[Option]:
        """Of several saves, a choice goes to the first that failed."""
        found = [
            option for one in self.demands if one.failed for option in one.attempt.options(True, self.context)
        ]
        return found + [
            option
            for _, save, _ in self.hazards
            if save and not save.succeeds
            for option in save.options(self.context)
        ]

    def judge(self) -> tuple[list[TurnSave], list[Effect]]:
        """The saves, and the effects that they shook off."""
        saves = [
            TurnSave(
                **vars(d20.judge(one.attempt.test, one.attempt.rolled, one.dc, self.context)),
                injury=one.injury,
                effect=one.effect,
            )
            for one in self.demands
        ]
        shaken_off = {id(save.effect) for save in saves if save.success}
        return saves, end_effects(self.creature, lambda effect: id(effect) in shaken_off, self.context)

    def endure(self) -> list[PerilOutcome]:
        return [
            suffer(peril, self.target, save, rolled_damage, self.hit, self.context)
            for peril, save, rolled_damage in self.hazards
        ]
