"""When a creature that is played with injuries comes to owe a save against one."""

from resolvers.engine.context import RuleContext
from schema.jad.creature import Creature
from schema.jad.injuries import MAX_INJURIES, InjuryRisk, InjuryRules, InjurySystem, InjuryTrigger
from schema.refusals import Refusal

_IN_A_FIGHT = [InjuryTrigger.CRITICAL_HIT, InjuryTrigger.FUMBLED_SAVE]


def triggers_of(creature: Creature) -> list[InjuryTrigger]:
    rules = creature.variants.injuries if creature.variants else None
    return triggers_under(rules) if rules else []


def triggers_under(rules: InjuryRules) -> list[InjuryTrigger]:
    return rules.triggers or (
        [InjuryTrigger.WAKING] if rules.system is InjurySystem.LINGERING else _IN_A_FIGHT
    )


def risk_injury(creature: Creature, risk: InjuryRisk, context: RuleContext) -> None:
    if risk.trigger in triggers_of(creature):
        _owe(creature, risk)
        context.step("jad.injury-owed", creature.id, trigger=risk.trigger)


def remember_being_down(creature: Creature) -> None:
    """The failed death saves are wiped on stabilizing, but the save on waking still needs them."""
    if InjuryTrigger.WAKING in triggers_of(creature):
        risk = next((one for one in creature.injury_risks if one.trigger is InjuryTrigger.WAKING), None)
        if risk is None:
            _owe(creature, risk := InjuryRisk(trigger=InjuryTrigger.WAKING))
        risk.death_save_failures = max(risk.death_save_failures, creature.death_save_failures)


def _owe(creature: Creature, risk: InjuryRisk) -> None:
    if len(creature.injury_risks) >= MAX_INJURIES:
        raise Refusal("jad.list-full", creature, "injury_risks", limit=MAX_INJURIES)
    creature.injury_risks.append(risk)
