"""The saves and hazards that a creature meets as its turn starts or ends."""

from dataclasses import dataclass

from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt
from resolvers.jad.combat.area import save_against, suffer
from resolvers.jad.combat.damage_dice import roll_damage
from resolvers.jad.combat.dying import Hit
from resolvers.jad.creature.effects import end_effects, label
from resolvers.jad.creature.injuries import INJURY_DC
from resolvers.jad.creature.inspiration import Decisions, Option
from resolvers.jad.creature.vitality import is_dead
from resolvers.play import Play
from schema.jad.checks.rolls import Circumstance, RollOptions
from schema.jad.combat.area import AreaTarget, PerilOutcome
from schema.jad.combat.turns import TurnBoundary, TurnSave
from schema.jad.effects import Effect
from schema.jad.injuries import InjuryKind
from schema.jad.terms import Ability
from schema.records import Term
from schema.scalars import distinct


@dataclass(slots=True)
class _Demand:
    """A save that an injury or an effect demands."""

    attempt: Attempt
    dc: int
    injury: InjuryKind | None = None
    effect: Effect | None = None

    @property
    def failed(self) -> bool:
        return not self.attempt.reaches(self.dc)


class Ordeal:
    """The saves and hazards of one end of a turn."""

    def __init__(
        self, request: TurnBoundary, injuries: dict[InjuryKind, Ability], start: bool, play: Play
    ) -> None:
        creature = request.creature
        distinct([one.id for one in (creature, *request.others)], request, "others")
        self.creature, self.play, self.decisions = creature, play, Decisions(request.choices, play)
        self.hit, self.target = Hit(decisions=self.decisions, merciless=True), AreaTarget(creature=creature)
        self.face, self._places = 0, range(0)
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
        saves = [save_against(peril, AreaTarget(creature=creature), play) for peril in request.hazards]
        self.hazards = [
            (peril, save, roll_damage(peril.damage, play))
            for peril, save in zip(request.hazards, saves, strict=True)
        ]

    def _save(self, ability: Ability, cause: Term | str, magical: bool = False) -> Attempt:
        self.play.step("jad.save-demanded", self.creature.id, cause=cause, ability=ability)
        options = RollOptions(circumstances=[Circumstance.MAGICAL] * magical)
        return Attempt.make(d20.save_test(self.creature, ability, options=options), self.play)

    def fails(self, kind: InjuryKind) -> bool:
        return any(demand.injury is kind and demand.failed for demand in self.demands)

    def die_on_failure(self, kind: InjuryKind, sides: int, purpose: str) -> None:
        """Throws now the die that failing this injury's save calls for, so that no choice moves it."""
        if self.fails(kind):
            first = self.play.thrown
            self.face = self.play.die(sides, purpose, self.creature.id)
            self._places = range(first, self.play.thrown)

    def face_if(self, applies: bool) -> int:
        """That die, or 0 if a choice has made it needless."""
        if not applies:
            self.play.discard(self._places)
        return self.face if applies else 0

    def options(self) -> list[Option]:
        """Of several saves, a choice goes to the first that failed."""
        found = [
            option for one in self.demands if one.failed for option in one.attempt.options(True, self.play)
        ]
        return found + [
            option
            for _, save, _ in self.hazards
            if save and not save.succeeds
            for option in save.options(self.play)
        ]

    def judge(self) -> tuple[list[TurnSave], list[Effect]]:
        """The saves, and the effects that they shook off."""
        saves = [
            TurnSave(
                **vars(d20.judge(one.attempt.test, one.attempt.rolled, one.dc, self.play)),
                injury=one.injury,
                effect=one.effect,
            )
            for one in self.demands
        ]
        shaken_off = {id(save.effect) for save in saves if save.success}
        return saves, end_effects(self.creature, lambda effect: id(effect) in shaken_off, self.play)

    def endure(self) -> list[PerilOutcome]:
        return [
            suffer(peril, self.target, save, blows, self.hit, self.play)
            for peril, save, blows in self.hazards
        ]
