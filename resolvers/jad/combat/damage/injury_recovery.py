"""Treating injuries, and when they heal."""

from dataclasses import replace

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.ignored_options import note_unused_in_check
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.creature.actions import require_able
from resolvers.jad.creature.condition_rules import has
from resolvers.jad.creature.recovery import (
    COMBAT_KINDS,
    SCENE_KINDS,
    end_rest,
    end_scene,
    heal_injuries,
    is_fresh,
    treat,
    treat_with_magic,
)
from resolvers.jad.creature.vitality import require_alive
from resolvers.jad.operation import operation
from schema.jad.checks.rolls import Outcome, Roller
from schema.jad.combat.damage.injury_recovery import (
    HealingTime,
    InjuryOutlook,
    InjuryRecoveryRequest,
    InjuryRecoveryResult,
)
from schema.jad.creature import Creature
from schema.jad.injuries import Injury, InjuryKind
from schema.jad.terms import ActionKind, Condition, Skill
from schema.refusals import Refusal

COMBAT_TREATMENT_DC = 10
LINGERING_TREATMENT_DC = 15


@operation(
    example={
        "creature": {"id": "Bořek", "injuries": [{"kind": "ARM"}, {"kind": "LAME_LEG"}]},
        "healer": {"id": "Cyril", "modifier": 3},
        "after": "SHORT_REST",
        "seed": "drak",
    },
    followed_by=["long-rest"],
)
def injury_recovery(request: InjuryRecoveryRequest, context: RuleContext) -> InjuryRecoveryResult:
    """Treats injuries with a healer's kit or magic, lets time heal them, and says what others need."""
    creature = request.creature
    require_alive(creature)
    check, treated, healed = None, [], []
    if request.healer:
        check = _roll_treatment(request.healer, request, context)
        total = check.total or 0
        treated += treat(creature, total >= COMBAT_TREATMENT_DC, total >= LINGERING_TREATMENT_DC, context)
    if request.magic_healing is not None:
        treated += treat_with_magic(creature, request.magic_healing, context)
    if request.restoration:
        healed += heal_injuries(creature, lambda injury: True, context)
    if request.after:
        healed += _heal_with_time(creature, request.after, context)
    for one in creature.injuries:
        _explain_outlook(creature, one, context)
    return InjuryRecoveryResult(
        check=check,
        kit_uses=int(check is not None),
        treated=treated,
        healed=healed,
        remaining=[
            InjuryOutlook(
                code=one.kind,
                name=context.name(one.kind),
                summary=context.summary(one.kind),
                heals_after=_outlook(one),
            )
            for one in creature.injuries
        ],
        creature=creature,
        healer=replace(request.healer, inspiration=[]) if request.healer else None,
    )


def _roll_treatment(healer: Roller, request: InjuryRecoveryRequest, context: RuleContext) -> Outcome:
    """Rolls the healer's check: against the easiest injury, but open to a reroll if it misses the hardest."""
    patient = request.creature
    dcs = [_dc(injury) for injury in patient.injuries if not injury.treated]
    if not dcs:
        raise Refusal("jad.nothing-to-treat", request, "healer")
    if healer.creature and patient.id and healer.creature.id == patient.id:
        healer.creature = patient
    if healer.creature and has(healer.creature, Condition.INCAPACITATED):
        require_able(healer.creature, ActionKind.ACTION)
    test = d20.check_test(healer, "treatment", skill=Skill.MEDICINE)
    note_unused_in_check(healer, test, context, "healer.")
    attempt = PendingRoll.make(test, context)
    context.choices.settle(lambda: attempt.options(not attempt.reaches(max(dcs)), context))
    return d20.judge(attempt.test, attempt.rolled, min(dcs), context)


def _dc(injury: Injury) -> int:
    return COMBAT_TREATMENT_DC if injury.kind in COMBAT_KINDS else LINGERING_TREATMENT_DC


def _heal_with_time(creature: Creature, time: HealingTime, context: RuleContext) -> list[InjuryKind]:
    if time is HealingTime.SCENE_END:
        return end_scene(creature, context)
    fresh = time is HealingTime.FRESH_LONG_REST or is_fresh(creature)
    passed = end_scene(creature, context)
    return passed + end_rest(creature, time is not HealingTime.SHORT_REST, fresh, context)


def _outlook(injury: Injury) -> HealingTime | None:
    if injury.kind in SCENE_KINDS:
        return HealingTime.SCENE_END
    if injury.kind in COMBAT_KINDS:
        return HealingTime.SHORT_REST if injury.treated else HealingTime.LONG_REST
    return HealingTime.FRESH_LONG_REST if injury.treated else None


def _explain_outlook(creature: Creature, injury: Injury, context: RuleContext) -> None:
    if time := _outlook(injury):
        context.step("jad.injury-awaits", creature.id, injury=injury.kind, time=context.name(time).lower())
    else:
        context.step("jad.injury-needs-care", creature.id, injury=injury.kind)
