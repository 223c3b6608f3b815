"""Catching a disease, and its course."""

from enum import auto

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll, settle_rolls
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import lose_hit_points
from resolvers.jad.creature.condition_rules import has, is_immune
from resolvers.jad.creature.custom_effects import is_named
from resolvers.jad.creature.effect_steps import explain_gained
from resolvers.jad.creature.effects import add_effect, after_condition_gained, effects_of, end_effects
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.vitality import (
    DEADLY_EXHAUSTION,
    add_exhaustion,
    is_dead,
    kill,
    require_alive,
    store_hit_points,
)
from resolvers.jad.ignored_fields import ROLL_OPTIONS, note_ignored
from resolvers.jad.operation import operation
from schema.engine.scalars import MAX_AMOUNT
from schema.jad.checks.rolls import Outcome
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Weakening
from schema.jad.hardship.diseases import (
    Disease,
    DiseaseOccasion,
    DiseaseRequest,
    DiseaseResult,
    DiseaseSymptoms,
)
from schema.jad.terms import Circumstance, Condition
from schema.records import Term
from schema.refusals import Refusal

HIGHEST_SCORE = 30


class HealingPlace(Term):
    """The benefits of a stronghold that give advantage against a disease."""

    HOSPITAL = auto()
    SANCTUARY = auto()
    SOURCE_OF_LIFE = auto()


@operation(
    example={
        "creature": {"id": "Radka", "maxHitPoints": 24},
        "disease": {
            "name": "Bahenní zimnice",
            "dc": 15,
            "symptoms": {"condition": "POISONED"},
            "worsening": {"exhaustion": 1},
            "successesToCure": 3,
        },
        "seed": "drak",
    },
    followed_by=["long-rest"],
)
def disease(request: DiseaseRequest, context: RuleContext) -> DiseaseResult:
    """Resolves one step of a disease that the caller describes: exposure, its course, or a remedy."""
    creature, name, occasion = request.creature, request.disease.name, request.occasion
    require_alive(creature)
    infection = next((one for one in effects_of(creature, EffectKind.DISEASE) if is_named(one, name)), None)
    if infection and occasion is DiseaseOccasion.EXPOSURE:
        raise Refusal("jad.has-disease-already", request, "occasion", name=name)
    if not infection and occasion is not DiseaseOccasion.EXPOSURE:
        raise Refusal("jad.has-no-such-disease", request, "occasion", name=name)
    save, cured = None, occasion is DiseaseOccasion.REMEDY
    if cured:
        unused = [*ROLL_OPTIONS, "hospital", "sanctuary", "source_of_life"]
        note_ignored(request, unused, "jad.ignored-because-no-save", context)
    elif not resists_disease(creature, context):
        symptoms = request.disease.worsening if infection else request.disease.symptoms
        save, loss = _roll_save(request, infection is not None, symptoms, context)
        if infection:
            cured = _count_save(creature, request.disease, infection, save.success, context)
        elif not save.success:
            infection = Effect(kind=EffectKind.DISEASE, name=name, amount=0)
            add_effect(creature, infection, context)
        if infection and not save.success and not is_dead(creature):
            _apply_symptoms(request, infection, symptoms, loss, context)
    if cured:
        store_hit_points(creature)
        end_effects(creature, lambda one: one.kind is EffectKind.DISEASE and is_named(one, name), context)
    return DiseaseResult(
        infected=infection is not None and not cured,
        cured=cured,
        save=save,
        successes=(infection.amount or 0) if infection else 0,
        failures=infection.failures if infection else 0,
        creature=creature,
    )


def resists_disease(creature: Creature, context: RuleContext) -> bool:
    """Tells whether the creature is immune to disease, with a step if it is."""
    if immune := has(creature, Condition.PETRIFIED):
        context.step("jad.immune-to-disease", creature.id)
    return immune


def _roll_save(
    request: DiseaseRequest, ill: bool, at_stake: DiseaseSymptoms, context: RuleContext
) -> tuple[Outcome, int]:
    """Rolls a save and the hit points that its failure costs, whose dice come before any reroll."""
    disease = request.disease
    dc = disease.course_dc if ill and disease.course_dc is not None else disease.dc
    test = d20.save_test(request.creature, disease.save_ability, "disease", request)
    if not ill:
        note_ignored(request, ["hospital"], "jad.ignored-because-not-ill", context)
    places = {
        HealingPlace.HOSPITAL: request.hospital and ill,
        HealingPlace.SANCTUARY: request.sanctuary,
        HealingPlace.SOURCE_OF_LIFE: request.source_of_life,
    }
    test.roll_effects += [(RollEffect.ADVANTAGE, place) for place in places if places[place]]
    if at_stake.exhaustion:
        test.circumstances.add(Circumstance.AGAINST_EXHAUSTION)
    roll, loss = PendingRoll.make(test, context, dc), 0
    if at_stake.hit_point_loss and roll.fails:
        loss = max(context.roll(at_stake.hit_point_loss, "damage", test.actor), 0)
    return settle_rolls([roll], context)[0], loss


def _count_save(
    creature: Creature, disease: Disease, infection: Effect, success: bool, context: RuleContext
) -> bool:
    """Counts one save in the course of a disease, and tells whether it cures. Too many failures kill."""
    successes = infection.amount or 0
    if success:
        infection.amount = min(successes + 1, MAX_AMOUNT)
    else:
        infection.amount = 0 if disease.in_a_row else successes
        infection.failures = min(infection.failures + 1, MAX_AMOUNT)
    context.step("jad.disease-course", creature.id, successes=infection.amount, failures=infection.failures)
    if not success and disease.failures_to_die and infection.failures >= disease.failures_to_die:
        kill(creature, "jad.dies-of-disease", context)
    return success and infection.amount >= disease.successes_to_cure and not disease.needs_remedy


def _apply_symptoms(
    request: DiseaseRequest, infection: Effect, symptoms: DiseaseSymptoms, loss: int, context: RuleContext
) -> None:
    """Deals a failed save's `loss` of hit points and symptoms, and notes lasting ones on the infection."""
    creature = request.creature
    if loss:
        lose_hit_points(creature, loss, context, hit=HitDetails(merciless=True))
    if is_dead(creature):
        return
    if symptoms.condition and not is_immune(creature, symptoms.condition):
        infection.condition = symptoms.condition
        explain_gained(creature, symptoms.condition, context)
        after_condition_gained(creature, symptoms.condition, context)
    if symptoms.weakening:
        infection.weakening = _add_weakening(infection.weakening or Weakening(), symptoms.weakening)
        context.step("jad.disease-weakens", creature.id)
        store_hit_points(creature)
    if symptoms.exhaustion:
        gained = add_exhaustion(creature, symptoms.exhaustion, context)
        if request.disease.holds_exhaustion:
            infection.exhaustion = min(infection.exhaustion + gained, DEADLY_EXHAUSTION)


def _add_weakening(borne: Weakening, more: Weakening) -> Weakening:
    """Adds a new weakening to the one already borne. Both must be of the same ability."""
    if borne.ability and more.ability not in (None, borne.ability):
        raise Refusal("jad.disease-weakens-one-ability", more, "ability", ability=borne.ability)
    return Weakening(
        ability=borne.ability or more.ability,
        score_loss=min(borne.score_loss + more.score_loss, HIGHEST_SCORE),
        max_hit_point_loss=min(borne.max_hit_point_loss + more.max_hit_point_loss, MAX_AMOUNT),
        disadvantage_on=list(dict.fromkeys(borne.disadvantage_on + more.disadvantage_on)),
    )
