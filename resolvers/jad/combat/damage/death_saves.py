"""Death saves, and first aid for the dying."""

from dataclasses import dataclass

from resolvers.engine.choices import Option
from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.ignored_options import CHECK_OPTIONS, note_unused_in_check
from resolvers.jad.checks.pending_rolls import PendingRoll, roll_with_choices
from resolvers.jad.combat.damage.dying import fail_death_saves
from resolvers.jad.combat.damage.healing import DYING_EXAMPLE
from resolvers.jad.creature.actions import require_able
from resolvers.jad.creature.condition_rules import has, variants_of
from resolvers.jad.creature.effects import effects_of
from resolvers.jad.creature.injury_risks import risk_injury
from resolvers.jad.creature.inspiration import spend_inspiration
from resolvers.jad.creature.vitality import require_alive, restore_hit_points, set_status
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct
from schema.jad.checks.rolls import InspirationUse, Outcome, Roller, RollOptions
from schema.jad.combat.damage.death_saves import (
    DeathSaveOptions,
    DeathSaveOutcome,
    DeathSaveRequest,
    DeathSaveResult,
    StabilizeRequest,
    StabilizeResult,
)
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind
from schema.jad.injuries import InjuryRisk, InjuryTrigger
from schema.jad.terms import ActionKind, Condition, Skill, Status
from schema.refusals import Refusal

SUCCESSES_TO_LIVE = 3
FIRST_AID_DC = 10


@operation(example={"creature": DYING_EXAMPLE, "seed": "drak"}, followed_by=["death-save", "heal"])
def death_save(request: DeathSaveRequest, context: RuleContext) -> DeathSaveResult:
    """Rolls a death save: three successes stabilize, three failures kill, a 20 wakes, a 1 counts twice."""
    creature = request.creature
    require_alive(creature)
    if creature.status is not Status.DYING:
        raise Refusal("jad.not-dying", creature, "status", status=creature.status)
    save = make_death_save(creature, request, context)
    context.choices.settle(lambda: save.options(context))
    outcome = save.apply(context)
    return DeathSaveResult(**outcome.roll_fields(), success=outcome.success, creature=creature)


@dataclass(slots=True)
class DeathSave:
    """A death save that a choice may still change."""

    creature: Creature
    pending: PendingRoll | None
    """None for a success without a roll."""
    passes_out: bool = False

    @property
    def succeeds(self) -> bool:
        if self.pending is None or self.pending.rolled.natural == 20:
            return True
        return self.pending.rolled.natural != 1 and not self.pending.fails

    def options(self, context: RuleContext) -> list[Option]:
        return self.pending.options(not self.succeeds, context) if self.pending else []

    def apply(self, context: RuleContext) -> DeathSaveOutcome:
        """Counts the success or the failure, with all that follows from it."""
        creature = self.creature
        rolled = self.pending.rolled if self.pending else d20.no_roll()
        if self.pending:
            context.step(
                "jad.death-save",
                creature.id,
                total=rolled.total,
                dc=variants_of(creature).death_save_dc,
                success=self.succeeds,
            )
        if not self.succeeds:
            risk_injury(creature, InjuryRisk(trigger=InjuryTrigger.FAILED_DEATH_SAVE), context)
            fail_death_saves(creature, 2 if rolled.natural == 1 else 1, context)
        elif rolled.natural != 20 or not restore_hit_points(creature, 1, context):
            if self.passes_out or creature.death_save_successes + 1 == SUCCESSES_TO_LIVE:
                _make_stable(creature, context)
            else:
                creature.death_save_successes += 1
                context.step("jad.death-save-success", creature.id, total=creature.death_save_successes)
        return DeathSaveOutcome(**rolled.roll_fields(), success=self.succeeds)


def make_death_save(creature: Creature, options: DeathSaveOptions, context: RuleContext) -> DeathSave:
    """Rolls a death save, unless the creature passes out or pays inspiration for a success."""
    if options.pass_out:
        if has(creature, Condition.UNCONSCIOUS):
            raise Refusal("jad.cannot-pass-out", options, "pass_out")
        unused = ["advantage", "disadvantage", "inspiration"]
        note_ignored(options, unused, "jad.ignored-because-no-save", context, creature.id)
        return DeathSave(creature, None, passes_out=True)
    if InspirationUse.PASS_DEATH_SAVE in options.inspiration:
        note_ignored(
            options, ["advantage", "disadvantage"], "jad.ignored-because-no-save", context, creature.id
        )
        spend_inspiration(creature, InspirationUse.PASS_DEATH_SAVE, context)
        return DeathSave(creature, None)
    roll = RollOptions(
        advantage=options.advantage, disadvantage=options.disadvantage, inspiration=options.inspiration
    )
    return DeathSave(
        creature,
        PendingRoll.make(
            d20.save_test(creature, None, "death-save", roll), context, variants_of(creature).death_save_dc
        ),
    )


@operation(
    example={"modifier": 3, "target": DYING_EXAMPLE, "seed": "drak"}, followed_by=["death-save", "heal"]
)
def stabilize(request: StabilizeRequest, context: RuleContext) -> StabilizeResult:
    """Gives first aid to the dying, and rolls the hours until a stable creature wakes by itself."""
    target, check, hours = request.target, None, None
    require_alive(target)
    if target.status is Status.CONSCIOUS:
        raise Refusal("jad.not-dying", target, "status", status=target.status)
    if target.status is Status.DYING:
        if request.creature:
            distinct([request.creature.id, target.id], request, "target")
        check = give_first_aid(request, target, context)
    else:
        note_ignored(request, CHECK_OPTIONS, "jad.ignored-because-already-stable", context)
    stable = target.status is Status.STABLE
    if stable and effects_of(target, EffectKind.SUFFOCATING):
        context.step("jad.no-healing-without-breath", target.id)
    elif stable:
        hours = context.die(4, "hours", target.id)
        context.step("jad.hours-until-waking", target.id, hours=hours)
        if request.wait:
            restore_hit_points(target, 1, context)
    return StabilizeResult(
        success=stable,
        check=check,
        hours_until_waking=hours,
        creature=request.creature,
        target=target,
    )


def give_first_aid(helper: Roller, target: Creature, context: RuleContext) -> Outcome:
    """Rolls the Medicine check that makes a dying creature stable."""
    if helper.creature:
        require_able(helper.creature, ActionKind.ACTION, InspirationUse.ADVANTAGE in helper.inspiration)
    test = d20.check_test(helper, "first-aid", skill=Skill.MEDICINE)
    note_unused_in_check(helper, test, context)
    check = roll_with_choices(test, FIRST_AID_DC, context)
    if check.success:
        _make_stable(target, context)
    return check


def _make_stable(creature: Creature, context: RuleContext) -> None:
    set_status(creature, Status.STABLE)
    context.step("jad.stable", creature.id)
