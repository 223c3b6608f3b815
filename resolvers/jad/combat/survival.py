"""Healing, death saves and first aid."""

from dataclasses import dataclass

from resolvers.declarations import operation
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt, attempt
from resolvers.jad.combat.dying import fail_death_saves
from resolvers.jad.creature.actions import require_able
from resolvers.jad.creature.influences import has, variants_of
from resolvers.jad.creature.injury_risks import risk_injury
from resolvers.jad.creature.inspiration import Decisions, Option, spend_inspiration
from resolvers.jad.creature.recovery import treat_with_magic
from resolvers.jad.creature.vitality import require_alive, restore_hit_points, set_status
from resolvers.play import Play
from schema.jad.checks.rolls import InspirationUse, RollOptions
from schema.jad.combat.survival import (
    DeathSaveOptions,
    DeathSaveOutcome,
    DeathSaveRequest,
    DeathSaveResult,
    HealRequest,
    HealResult,
    KeptPoints,
    StabilizeRequest,
    StabilizeResult,
)
from schema.jad.creature import Creature
from schema.jad.injuries import InjuryRisk, InjuryTrigger
from schema.jad.terms import ActionKind, Condition, Skill, Status
from schema.refusals import Refusal, needed
from schema.scalars import distinct

SUCCESSES_TO_LIVE = 3
FIRST_AID_DC = 10

_DYING = {"id": "Bořek", "hitPoints": 0, "maxHitPoints": 24, "status": "DYING"}


@operation(example={"target": _DYING, "amount": "2k4 + 2", "seed": "drak"})
def heal(request: HealRequest, play: Play) -> HealResult:
    """Restores hit points, which wakes the dying, or grants temporary ones, which does not."""
    target, regained = request.target, 0
    require_alive(target)
    was_down = target.status is not Status.CONSCIOUS
    if request.amount or not request.temporary:
        dice = needed(request.amount, request, "amount")
        amount = play.roll(dice, "healing", target.id)
        if dice.pools:
            play.step("jad.healing-roll", target.id, dice=dice, amount=amount)
        regained = restore_hit_points(target, amount, play)
        if request.magical:
            treat_with_magic(target, regained, play)
    if request.temporary:
        old, new = target.temporary_hit_points, max(play.roll(request.temporary, "temporary", target.id), 0)
        kept = {KeptPoints.HIGHER: max(old, new), KeptPoints.NEW: new, KeptPoints.OLD: old or new}
        target.temporary_hit_points = kept[request.keep]
        play.step("jad.temporary-granted", target.id, offered=new, points=target.temporary_hit_points)
    return HealResult(hit_points_regained=regained, woke=was_down and regained > 0, target=target)


@operation(example={"creature": _DYING, "seed": "drak"})
def death_save(request: DeathSaveRequest, play: Play) -> DeathSaveResult:
    """Rolls a death save: three successes stabilize, three failures kill, a 20 wakes, a 1 counts twice."""
    creature = request.creature
    require_alive(creature)
    if creature.status is not Status.DYING:
        raise Refusal("jad.not-dying", creature, "status", status=creature.status)
    save = make_death_save(creature, request, play)
    decisions = Decisions(request.choices, play)
    decisions.settle(lambda: save.options(play))
    return DeathSaveResult(**vars(save.apply(play)), creature=creature, choices=decisions.still_open())


@dataclass(slots=True)
class DeathSave:
    creature: Creature
    attempt: Attempt | None
    """None for a success without a roll."""
    passes_out: bool = False

    @property
    def succeeds(self) -> bool:
        if self.attempt is None or self.attempt.rolled.natural == 20:
            return True
        return self.attempt.rolled.natural != 1 and self.attempt.reaches(
            variants_of(self.creature).death_save_dc
        )

    def options(self, play: Play) -> list[Option]:
        return self.attempt.options(not self.succeeds, play) if self.attempt else []

    def apply(self, play: Play) -> DeathSaveOutcome:
        creature = self.creature
        rolled = self.attempt.rolled if self.attempt else d20.no_roll()
        if self.attempt:
            play.step(
                "jad.death-save", creature.id, total=rolled.total, dc=variants_of(creature).death_save_dc
            )
        if not self.succeeds:
            risk_injury(creature, InjuryRisk(trigger=InjuryTrigger.FAILED_DEATH_SAVE), play)
            fail_death_saves(creature, 2 if rolled.natural == 1 else 1, play)
        elif rolled.natural != 20 or not restore_hit_points(creature, 1, play):
            if self.passes_out or creature.death_save_successes + 1 == SUCCESSES_TO_LIVE:
                _make_stable(creature, play)
            else:
                creature.death_save_successes += 1
                play.step("jad.death-save-success", creature.id, total=creature.death_save_successes)
        return DeathSaveOutcome(**vars(rolled), success=self.succeeds)


def make_death_save(creature: Creature, options: DeathSaveOptions, play: Play) -> DeathSave:
    if options.pass_out:
        if has(creature, Condition.UNCONSCIOUS):
            raise Refusal("jad.cannot-pass-out", options, "pass_out")
        return DeathSave(creature, None, passes_out=True)
    if InspirationUse.PASS_DEATH_SAVE in options.inspiration:
        spend_inspiration(creature, InspirationUse.PASS_DEATH_SAVE, play)
        return DeathSave(creature, None)
    roll = RollOptions(
        advantage=options.advantage, disadvantage=options.disadvantage, inspiration=options.inspiration
    )
    return DeathSave(creature, Attempt.make(d20.save_test(creature, None, "death-save", roll), play))


@operation(example={"modifier": 3, "target": _DYING, "seed": "drak"})
def stabilize(request: StabilizeRequest, play: Play) -> StabilizeResult:
    """Gives first aid to the dying, and rolls the hours until a stable creature wakes by itself."""
    target, check, hours = request.target, None, None
    require_alive(target)
    if target.status is Status.CONSCIOUS:
        raise Refusal("jad.not-dying", target, "status", status=target.status)
    decisions = Decisions(request.choices, play)
    if target.status is Status.DYING:
        if request.creature:
            distinct([request.creature.id, target.id], request, "target")
            require_able(request.creature, ActionKind.ACTION, InspirationUse.ADVANTAGE in request.inspiration)
        check = attempt(
            d20.check_test(request, "first-aid", skill=Skill.MEDICINE), FIRST_AID_DC, play, decisions
        )
        if check.success:
            _make_stable(target, play)
    if target.status is Status.STABLE:
        hours = play.die(4, "hours", target.id)
        play.step("jad.hours-until-waking", target.id, hours=hours)
        if request.wait:
            restore_hit_points(target, 1, play)
    return StabilizeResult(
        success=hours is not None,
        check=check,
        hours_until_waking=hours,
        creature=request.creature,
        target=target,
        choices=decisions.still_open(),
    )


def _make_stable(creature: Creature, play: Play) -> None:
    set_status(creature, Status.STABLE)
    play.step("jad.stable", creature.id)
