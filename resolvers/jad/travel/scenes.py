"""The scenes of a travel montage."""

from dataclasses import dataclass, field

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.combat.damage.dying import HitDetails
from resolvers.jad.combat.damage.hit_points import apply_damage
from resolvers.jad.combat.damage.rolls import RolledDamage, roll_damage
from resolvers.jad.creature.effects import add_condition
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.creature.vitality import add_exhaustion, is_dead
from resolvers.jad.hardship.reserves import lose_hit_dice, lose_spell_slots
from resolvers.jad.operation import operation
from resolvers.jad.travel.open_rolls import OpenRoll, OpenRolls, failed, group_fails, judge_together, to_blame
from resolvers.jad.travel.pace import PACES
from resolvers.jad.travel.party import SUCCESSES, by_actor, living, members
from schema.jad.creature import Creature
from schema.jad.terms import Circumstance, Skill
from schema.jad.travel.party import Respite
from schema.jad.travel.scenes import (
    CampfireTale,
    MarchingPlace,
    RoadEncounter,
    RoadRisk,
    RoadTrouble,
    TaleDraw,
    TaleTheme,
    TravelSceneRequest,
    TravelSceneResult,
)
from schema.refusals import Refusal

CARDS_IN_SUIT = 13
THEMES = list(TaleTheme)


@dataclass(frozen=True)
class ThemeRow:
    code: TaleTheme
    face: int


TALE_THEMES = Table("campfire-tales", [ThemeRow(theme, face) for face, theme in enumerate(THEMES, 1)])


@dataclass(slots=True)
class SceneDice:
    """All that a scene throws, as it would go if nobody spent inspiration."""

    stealth: list[OpenRoll] = field(default_factory=list)
    order: list[Creature] = field(default_factory=list)
    risk: list[OpenRoll] = field(default_factory=list)
    risk_face: int | None = None
    trouble: list[OpenRoll] = field(default_factory=list)
    rolled_damage: list[RolledDamage] = field(default_factory=list)
    tales: list[CampfireTale] = field(default_factory=list)


@operation(
    example={
        "party": [{"id": "Radka", "maxHitPoints": 24}, {"id": "Bořek", "maxHitPoints": 31}],
        "trouble": {"dc": 15, "skill": "ATHLETICS", "damage": [{"amount": "2k6", "type": "COLD"}]},
        "campfire": "CARD",
        "seed": "drak",
    },
    followed_by=["long-rest"],
)
def travel_scene(request: TravelSceneRequest, context: RuleContext) -> TravelSceneResult:
    """Plays a scene of a travel montage: an encounter, a risk, trouble on the way, or campfire tales."""
    party = request.party
    if not living(party):
        raise Refusal("jad.party-dead", request, "party")
    scene = TravelSceneResult(
        success=True,
        unnoticed=None,
        threat_comes_true=None,
        marching_order=[],
        checks=[],
        failed_ids=[],
        tales=[],
        party=party,
        respite=Respite(short_rest=True),
    )
    rolls = OpenRolls(party, context)
    dice = _throw(request, rolls, scene, context)

    def changeable() -> list[OpenRoll]:
        trouble = [] if _spared(request, dice) else failed(dice.trouble)
        return to_blame(dice.stealth) + to_blame(dice.risk) + trouble

    rolls.settle(changeable)
    if request.trouble and not _spared(request, dice):
        _trouble(request.trouble, dice, scene, HitDetails(merciless=True), context)
    else:
        for roll in dice.trouble:
            roll.take_back(context)
    tellers = {one.id for one in living(party)}
    scene.tales = [tale for tale in dice.tales if tale.actor_id in tellers]
    for tale in scene.tales:
        context.step("jad.campfire-tale", tale.actor_id, suit=tale.code, theme=tale.summary)
    return scene


def _throw(
    request: TravelSceneRequest, rolls: OpenRolls, scene: TravelSceneResult, context: RuleContext
) -> SceneDice:
    party, dice = request.party, SceneDice()
    if encounter := request.encounter:
        if encounter.stealth_dc is not None:
            dice.stealth = rolls.throw(_stealth_tests(encounter, party), encounter.stealth_dc)
        dice.order = _marching_order(encounter, party, context)
        rolls.then(lambda: _encounter(encounter, dice, scene, context))
    if risk := request.risk:
        if risk.chance is not None:
            dice.risk_face = context.die(100, "risk")
        elif risk.dc is not None:
            rollers = members(party, [one.actor_id for one in risk.approaches], risk, "approaches")
            tests = [check_by(one, how, "risk") for one, how in zip(rollers, risk.approaches, strict=True)]
            dice.risk = rolls.throw(tests, risk.dc)
        rolls.then(lambda: _risk(risk, dice, scene, context))
    if (trouble := request.trouble) and not _spared(request, dice):
        dice.trouble = rolls.throw(_trouble_tests(trouble, party), trouble.dc)
        dice.rolled_damage = roll_damage(trouble.damage, context) if failed(dice.trouble) else []
    if request.campfire:
        dice.tales = _tales(living(party), request.campfire, context)
    return dice


def _spared(request: TravelSceneRequest, dice: SceneDice) -> bool:
    """Whether the party slipped by the encounter or averted the risk."""
    unnoticed = bool(dice.stealth) and not group_fails(dice.stealth)
    return unnoticed or (request.risk is not None and not _comes_true(request.risk, dice))


def _comes_true(risk: RoadRisk, dice: SceneDice) -> bool:
    return group_fails(dice.risk) if dice.risk_face is None else dice.risk_face <= (risk.chance or 0)


def _stealth_tests(encounter: RoadEncounter, party: list[Creature]) -> list[d20.D20Test]:
    if not PACES[encounter.pace].stealth_allowed:
        raise Refusal("jad.too-fast-to-sneak", encounter, "stealth_dc")
    approaches = by_actor(party, encounter.approaches, encounter)
    return [check_by(one, approaches.get(one.id), "stealth", skill=Skill.STEALTH) for one in living(party)]


def _encounter(
    encounter: RoadEncounter, dice: SceneDice, scene: TravelSceneResult, context: RuleContext
) -> None:
    pace, order = PACES[encounter.pace], dice.order
    if dice.stealth:
        degree, checks = judge_together(dice.stealth, context)
        scene.checks += checks
        scene.success = scene.unnoticed = degree in SUCCESSES
        context.step("jad.party-unnoticed" if scene.unnoticed else "jad.party-noticed")
    context.step("jad.marching-order", order=[one.id for one in order])
    for one in order:
        test = check_by(one, None, skill=Skill.PERCEPTION)
        if pace.passive_perception_modifier:
            test.roll_effects.append((RollEffect.DISADVANTAGE, encounter.pace))
        scene.marching_order.append(
            MarchingPlace(actor_id=one.id, passive_perception=d20.passive(test, context))
        )


def _marching_order(encounter: RoadEncounter, party: list[Creature], context: RuleContext) -> list[Creature]:
    first = members(party, [encounter.first_id] if encounter.first_id else [], encounter, "first_id")
    last = members(party, [encounter.last_id] if encounter.last_id else [], encounter, "last_id")
    if first and first == last:
        raise Refusal("request.repeated-id", encounter, "last_id", id=encounter.last_id)
    others = [one for one in living(party) if one.id not in (encounter.first_id, encounter.last_id)]
    return first + (others if encounter.formation else context.shuffle(others, "marching-order")) + last


def _risk(risk: RoadRisk, dice: SceneDice, scene: TravelSceneResult, context: RuleContext) -> None:
    if dice.risk:
        scene.checks += judge_together(dice.risk, context)[1]
    else:
        context.step("jad.risk-by-chance", face=dice.risk_face, chance=risk.chance)
    scene.threat_comes_true = _comes_true(risk, dice)
    scene.success = scene.success and not scene.threat_comes_true
    context.step("jad.threat-comes-true" if scene.threat_comes_true else "jad.threat-averted")


def _trouble_tests(trouble: RoadTrouble, party: list[Creature]) -> list[d20.D20Test]:
    targets = members(party, trouble.target_ids, trouble, "target_ids") or living(party)
    approaches, tests = by_actor(party, trouble.approaches, trouble), []
    for target in targets:
        how = approaches.get(target.id)
        if trouble.save_ability:
            test = d20.save_test(target, trouble.save_ability, options=how)
        else:
            test = check_by(target, how, "check", trouble.ability, trouble.skill)
        if trouble.exhaustion:
            test.circumstances.add(Circumstance.AGAINST_EXHAUSTION)
        tests.append(test)
    return tests


def _trouble(
    trouble: RoadTrouble, dice: SceneDice, scene: TravelSceneResult, hit: HitDetails, context: RuleContext
) -> None:
    scene.checks += [roll.judge(context) for roll in dice.trouble]
    for roll in failed(dice.trouble):
        if (target := roll.attempt.test.creature) and target.id:
            fumbled = trouble.save_ability is not None and roll.attempt.rolled.natural == 1
            _wear_down(target, trouble, dice.rolled_damage, hit._replace(fumbled_save=fumbled), context)
            scene.failed_ids.append(target.id)
    overcome = not group_fails(dice.trouble)
    scene.success = scene.success and overcome
    if overcome and trouble.earns_long_rest:
        scene.respite.long_rest = True
        context.step("jad.long-rest-earned")


def _wear_down(
    target: Creature,
    trouble: RoadTrouble,
    rolled_damage: list[RolledDamage],
    hit: HitDetails,
    context: RuleContext,
) -> None:
    lose_hit_dice(target, trouble.hit_dice_lost, context)
    lose_spell_slots(target, trouble.spell_slots_lost, context)
    if trouble.condition:
        add_condition(target, trouble.condition, context, until=trouble.until)
    if rolled_damage:
        apply_damage(target, rolled_damage, context, hit=hit)
    if trouble.exhaustion and not is_dead(target):
        add_exhaustion(target, trouble.exhaustion, context)


def _tales(tellers: list[Creature], draw: TaleDraw, context: RuleContext) -> list[CampfireTale]:
    """A card that is drawn stays out of the deck."""
    deck = [(theme, rank) for theme in THEMES for rank in range(1, CARDS_IN_SUIT + 1)]
    tales = []
    for teller in tellers:
        rank: int | None = None
        if draw is TaleDraw.CARD:
            theme, rank = deck.pop(context.die(len(deck), "tale", teller.id) - 1)
        else:
            theme = THEMES[context.die(len(THEMES), "tale", teller.id) - 1]
        name, summary = context.name(theme), context.summary(theme)
        tales.append(CampfireTale(actor_id=teller.id, code=theme, name=name, summary=summary, rank=rank))
    return tales
