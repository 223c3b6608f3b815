"""Catching a disease, and its course."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.checks.pending_rolls import PendingRoll, settle_rolls
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import lose_hit_points
from resolvers.jad.creature.effects import add_effect, effects_of, end_concentration, end_effects, fall_prone
from resolvers.jad.creature.status_rules import has, is_immune
from resolvers.jad.creature.vitality import (
    DEADLY_EXHAUSTION,
    add_exhaustion,
    hit_points,
    is_dead,
    require_alive,
    set_status,
)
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
from schema.jad.terms import Circumstance, Condition, Status
from schema.refusals import Refusal

HIGHEST_SCORE = 30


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
    creature, name = request.creature, request.disease.name
    require_alive(creature)
    illness = next((one for one in effects_of(creature, EffectKind.DISEASE) if one.name == name), None)
    save, cured = None, False
    if request.occasion is DiseaseOccasion.EXPOSURE:
        if illness:
            raise Refusal("jad.has-disease-already", request, "occasion", name=name)
        illness, save = _expose(request, context)
    elif illness is None:
        raise Refusal("jad.has-no-such-disease", request, "occasion", name=name)
    elif request.occasion is DiseaseOccasion.COURSE:
        save, cured = _run_course(request, illness, context)
    else:
        cured = True
    if cured:
        if creature.max_hit_points is not None:
            creature.hit_points = hit_points(creature)
        end_effects(creature, lambda one: one.kind is EffectKind.DISEASE and one.name == name, context)
    return DiseaseResult(
        infected=illness is not None and not cured,
        cured=cured,
        save=save,
        successes=(illness.amount or 0) if illness else 0,
        failures=illness.failures if illness else 0,
        creature=creature,
    )


def resists_disease(creature: Creature, context: RuleContext) -> bool:
    if immune := has(creature, Condition.PETRIFIED):
        context.step("jad.immune-to-disease", creature.id)
    return immune


def _expose(request: DiseaseRequest, context: RuleContext) -> tuple[Effect | None, Outcome | None]:
    creature, described = request.creature, request.disease
    if resists_disease(creature, context):
        return None, None
    save, loss = _save(request, described.dc, described.symptoms, context)
    if save.success:
        return None, save
    illness = Effect(kind=EffectKind.DISEASE, name=described.name, amount=0)
    add_effect(creature, illness, context)
    _waste(creature, loss, context)
    _suffer(creature, illness, described, described.symptoms, context)
    return illness, save


def _run_course(
    request: DiseaseRequest, illness: Effect, context: RuleContext
) -> tuple[Outcome | None, bool]:
    creature, described = request.creature, request.disease
    if resists_disease(creature, context):
        return None, False
    dc = described.dc if described.course_dc is None else described.course_dc
    save, loss = _save(request, dc, described.worsening, context)
    successes = illness.amount or 0
    if save.success:
        illness.amount = min(successes + 1, MAX_AMOUNT)
    else:
        illness.amount = 0 if described.in_a_row else successes
        illness.failures = min(illness.failures + 1, MAX_AMOUNT)
    context.step("jad.disease-course", creature.id, successes=illness.amount, failures=illness.failures)
    if save.success:
        return save, illness.amount >= described.successes_to_cure and not described.needs_remedy
    if described.failures_to_die and illness.failures >= described.failures_to_die:
        set_status(creature, Status.DEAD)
        context.step("jad.dies-of-disease", creature.id)
    else:
        _waste(creature, loss, context)
        _suffer(creature, illness, described, described.worsening, context)
    return save, False


def _save(
    request: DiseaseRequest, dc: int, at_stake: DiseaseSymptoms, context: RuleContext
) -> tuple[Outcome, int]:
    """With the hit points that a failure costs, which are rolled before any reroll."""
    test = d20.save_test(request.creature, request.disease.save_ability, "disease", request)
    if at_stake.exhaustion:
        test.circumstances.add(Circumstance.AGAINST_EXHAUSTION)
    made, loss = PendingRoll.make(test, context, dc), 0
    if at_stake.hit_point_loss and made.fails:
        loss = max(context.roll(at_stake.hit_point_loss, "damage", test.actor), 0)
    return settle_rolls([made], context)[0], loss


def _waste(creature: Creature, loss: int, context: RuleContext) -> None:
    if loss:
        lose_hit_points(creature, loss, context, hit=HitDetails(merciless=True))


def _suffer(
    creature: Creature, illness: Effect, described: Disease, symptoms: DiseaseSymptoms, context: RuleContext
) -> None:
    if is_dead(creature):
        return
    if symptoms.condition and not is_immune(creature, symptoms.condition):
        illness.condition = symptoms.condition
        context.step("jad.effect-gained", creature.id, effect=symptoms.condition)
        if symptoms.condition is Condition.UNCONSCIOUS:
            fall_prone(creature)
        if creature.concentrating and has(creature, Condition.INCAPACITATED):
            end_concentration(creature, context)
    if symptoms.weakening:
        illness.weakening = _added(illness.weakening or Weakening(), symptoms.weakening)
        context.step("jad.disease-weakens", creature.id)
        if creature.max_hit_points is not None:
            creature.hit_points = hit_points(creature)
    if symptoms.exhaustion:
        if described.holds_exhaustion:
            illness.exhaustion = min(illness.exhaustion + symptoms.exhaustion, DEADLY_EXHAUSTION)
        add_exhaustion(creature, symptoms.exhaustion, context)


def _added(borne: Weakening, more: Weakening) -> Weakening:
    if borne.ability and more.ability not in (None, borne.ability):
        raise Refusal("jad.disease-weakens-one-ability", more, "ability", ability=borne.ability)
    return Weakening(
        ability=borne.ability or more.ability,
        score_loss=min(borne.score_loss + more.score_loss, HIGHEST_SCORE),
        max_hit_point_loss=min(borne.max_hit_point_loss + more.max_hit_point_loss, MAX_AMOUNT),
        disadvantage_on=list(dict.fromkeys(borne.disadvantage_on + more.disadvantage_on)),
    )
