"""Catching a disease, and its course."""

from resolvers.declarations import operation
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import Attempt, reconsider
from resolvers.jad.combat.damage import lose_hit_points
from resolvers.jad.combat.dying import Hit
from resolvers.jad.creature.effects import add_effect, effects_of, end_concentration, end_effects, fall_prone
from resolvers.jad.creature.influences import has, is_immune
from resolvers.jad.creature.inspiration import Decisions
from resolvers.jad.creature.vitality import (
    DEADLY_EXHAUSTION,
    add_exhaustion,
    hit_points,
    is_dead,
    require_alive,
    set_status,
)
from resolvers.play import Play
from schema.jad.checks.rolls import Circumstance, Outcome
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind, Weakening
from schema.jad.hardship.diseases import (
    Disease,
    DiseaseOccasion,
    DiseaseRequest,
    DiseaseResult,
    DiseaseSymptoms,
)
from schema.jad.terms import Condition, Status
from schema.refusals import Refusal
from schema.scalars import MAX_AMOUNT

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
    }
)
def disease(request: DiseaseRequest, play: Play) -> DiseaseResult:
    """Resolves one step of a disease that the caller describes: exposure, its course, or a remedy."""
    creature, name = request.creature, request.disease.name
    require_alive(creature)
    illness = next((one for one in effects_of(creature, EffectKind.DISEASE) if one.name == name), None)
    save, cured, decisions = None, False, Decisions(request.choices, play)
    if request.occasion is DiseaseOccasion.EXPOSURE:
        if illness:
            raise Refusal("jad.has-disease-already", request, "occasion", name=name)
        illness, save = _expose(request, decisions, play)
    elif illness is None:
        raise Refusal("jad.has-no-such-disease", request, "occasion", name=name)
    elif request.occasion is DiseaseOccasion.COURSE:
        save, cured = _run_course(request, illness, decisions, play)
    else:
        cured = True
    if cured:
        if creature.max_hit_points is not None:
            creature.hit_points = hit_points(creature)
        end_effects(creature, lambda one: one.kind is EffectKind.DISEASE and one.name == name, play)
    return DiseaseResult(
        infected=illness is not None and not cured,
        cured=cured,
        save=save,
        successes=(illness.amount or 0) if illness else 0,
        failures=illness.failures if illness else 0,
        creature=creature,
        choices=decisions.still_open(),
    )


def resists_disease(creature: Creature, play: Play) -> bool:
    if immune := has(creature, Condition.PETRIFIED):
        play.step("jad.immune-to-disease", creature.id)
    return immune


def _expose(
    request: DiseaseRequest, decisions: Decisions, play: Play
) -> tuple[Effect | None, Outcome | None]:
    creature, described = request.creature, request.disease
    if resists_disease(creature, play):
        return None, None
    save, loss = _save(request, described.dc, described.symptoms, decisions, play)
    if save.success:
        return None, save
    illness = Effect(kind=EffectKind.DISEASE, name=described.name, amount=0)
    add_effect(creature, illness, play)
    _waste(creature, loss, decisions, play)
    _suffer(creature, illness, described, described.symptoms, play)
    return illness, save


def _run_course(
    request: DiseaseRequest, illness: Effect, decisions: Decisions, play: Play
) -> tuple[Outcome | None, bool]:
    creature, described = request.creature, request.disease
    if resists_disease(creature, play):
        return None, False
    dc = described.dc if described.course_dc is None else described.course_dc
    save, loss = _save(request, dc, described.worsening, decisions, play)
    successes = illness.amount or 0
    if save.success:
        illness.amount = min(successes + 1, MAX_AMOUNT)
    else:
        illness.amount = 0 if described.in_a_row else successes
        illness.failures = min(illness.failures + 1, MAX_AMOUNT)
    play.step("jad.disease-course", creature.id, successes=illness.amount, failures=illness.failures)
    if save.success:
        return save, illness.amount >= described.successes_to_cure and not described.needs_remedy
    if described.failures_to_die and illness.failures >= described.failures_to_die:
        set_status(creature, Status.DEAD)
        play.step("jad.dies-of-disease", creature.id)
    else:
        _waste(creature, loss, decisions, play)
        _suffer(creature, illness, described, described.worsening, play)
    return save, False


def _save(
    request: DiseaseRequest, dc: int, at_stake: DiseaseSymptoms, decisions: Decisions, play: Play
) -> tuple[Outcome, int]:
    """With the hit points that a failure costs, which are rolled before any reroll."""
    test = d20.save_test(request.creature, request.disease.save_ability, "disease", request)
    if at_stake.exhaustion:
        test.circumstances.add(Circumstance.AGAINST_EXHAUSTION)
    made, loss = Attempt.make(test, play), 0
    if at_stake.hit_point_loss and not made.reaches(dc):
        loss = max(play.roll(at_stake.hit_point_loss, "damage", test.actor), 0)
    return reconsider([(made, dc)], play, decisions)[0], loss


def _waste(creature: Creature, loss: int, decisions: Decisions, play: Play) -> None:
    if loss:
        lose_hit_points(creature, loss, play, hit=Hit(decisions=decisions, merciless=True))


def _suffer(
    creature: Creature, illness: Effect, described: Disease, symptoms: DiseaseSymptoms, play: Play
) -> None:
    if is_dead(creature):
        return
    if symptoms.condition and not is_immune(creature, symptoms.condition):
        illness.condition = symptoms.condition
        play.step("jad.effect-gained", creature.id, effect=symptoms.condition)
        if symptoms.condition is Condition.UNCONSCIOUS:
            fall_prone(creature)
        if creature.concentrating and has(creature, Condition.INCAPACITATED):
            end_concentration(creature, play)
    if symptoms.weakening:
        illness.weakening = _added(illness.weakening or Weakening(), symptoms.weakening)
        play.step("jad.disease-weakens", creature.id)
        if creature.max_hit_points is not None:
            creature.hit_points = hit_points(creature)
    if symptoms.exhaustion:
        if described.holds_exhaustion:
            illness.exhaustion = min(illness.exhaustion + symptoms.exhaustion, DEADLY_EXHAUSTION)
        add_exhaustion(creature, symptoms.exhaustion, play)


def _added(borne: Weakening, more: Weakening) -> Weakening:
    if borne.ability and more.ability not in (None, borne.ability):
        raise Refusal("jad.disease-weakens-one-ability", more, "ability", ability=borne.ability)
    return Weakening(
        ability=borne.ability or more.ability,
        score_loss=min(borne.score_loss + more.score_loss, HIGHEST_SCORE),
        max_hit_point_loss=min(borne.max_hit_point_loss + more.max_hit_point_loss, MAX_AMOUNT),
        disadvantage_on=list(dict.fromkeys(borne.disadvantage_on + more.disadvantage_on)),
    )
