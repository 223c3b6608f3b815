"""The scenes of a travel montage."""

from dataclasses import dataclass

from resolvers.declarations import Table, operation
from resolvers.jad.checks import d20
from resolvers.jad.checks.attempts import group_degree
from resolvers.jad.combat.damage import hurt
from resolvers.jad.combat.damage_dice import Blow, roll_damage
from resolvers.jad.creature.effects import add_condition
from resolvers.jad.creature.sways import Sway
from resolvers.jad.creature.vitality import add_exhaustion, is_dead
from resolvers.jad.hardship.reserves import lose_hit_dice, lose_spell_slots
from resolvers.jad.travel.pace import PACES
from resolvers.jad.travel.party import (
    SUCCESSES,
    by_actor,
    check_by,
    living,
    members,
    roll_together,
    signed,
)
from resolvers.play import Play
from schema.jad.checks.rolls import Circumstance
from schema.jad.creature import Creature
from schema.jad.terms import Skill
from schema.jad.travel.party import PartyRoll, Respite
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


@operation(
    example={
        "party": [{"id": "Radka", "maxHitPoints": 24}, {"id": "Bořek", "maxHitPoints": 31}],
        "trouble": {"dc": 15, "skill": "ATHLETICS", "damage": [{"amount": "2k6", "type": "COLD"}]},
        "campfire": "CARD",
        "seed": "drak",
    }
)
def travel_scene(request: TravelSceneRequest, play: Play) -> TravelSceneResult:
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
    if request.encounter:
        _encounter(request.encounter, scene, play)
    if request.risk:
        _risk(request.risk, scene, play)
    if request.trouble and not scene.unnoticed and scene.threat_comes_true is not False:
        _trouble(request.trouble, scene, play)
    if request.campfire:
        scene.tales = _tales(living(party), request.campfire, play)
    return scene


def _encounter(encounter: RoadEncounter, scene: TravelSceneResult, play: Play) -> None:
    pace, party = PACES[encounter.pace], living(scene.party)
    if encounter.stealth_dc is not None:
        if not pace.stealth_allowed:
            raise Refusal("jad.too-fast-to-sneak", encounter, "stealth_dc")
        tests = [check_by(one, None, "stealth", skill=Skill.STEALTH) for one in party]
        degree, rolls = roll_together(tests, encounter.stealth_dc, play)
        scene.checks += rolls
        scene.success = scene.unnoticed = degree in SUCCESSES
        play.step("jad.party-unnoticed" if scene.unnoticed else "jad.party-noticed")
    order = _marching_order(encounter, scene.party, play)
    play.step("jad.marching-order", order=[one.id for one in order])
    for one in order:
        test = check_by(one, None, skill=Skill.PERCEPTION)
        if pace.passive_perception_modifier:
            test.sways.append((Sway.DISADVANTAGE, encounter.pace))
        scene.marching_order.append(
            MarchingPlace(actor_id=one.id, passive_perception=d20.passive(test, play))
        )


def _marching_order(encounter: RoadEncounter, party: list[Creature], play: Play) -> list[Creature]:
    first = members(party, [encounter.first_id] if encounter.first_id else [], encounter, "first_id")
    last = members(party, [encounter.last_id] if encounter.last_id else [], encounter, "last_id")
    if first and first == last:
        raise Refusal("request.repeated-id", encounter, "last_id", id=encounter.last_id)
    others = [one for one in living(party) if one.id not in (encounter.first_id, encounter.last_id)]
    return first + (others if encounter.formation else play.shuffle(others, "marching-order")) + last


def _risk(risk: RoadRisk, scene: TravelSceneResult, play: Play) -> None:
    if risk.chance is not None:
        face = play.die(100, "risk")
        play.step("jad.risk-by-chance", face=face, chance=risk.chance)
        scene.threat_comes_true = face <= risk.chance
    elif risk.dc is not None:
        rollers = members(scene.party, [one.actor_id for one in risk.approaches], risk, "approaches")
        tests = [check_by(one, how, "risk") for one, how in zip(rollers, risk.approaches, strict=True)]
        degree, rolls = roll_together(tests, risk.dc, play)
        scene.checks += rolls
        scene.threat_comes_true = degree not in SUCCESSES
    scene.success = scene.success and not scene.threat_comes_true
    play.step("jad.threat-comes-true" if scene.threat_comes_true else "jad.threat-averted")


def _trouble(trouble: RoadTrouble, scene: TravelSceneResult, play: Play) -> None:
    targets = members(scene.party, trouble.target_ids, trouble, "target_ids") or living(scene.party)
    approaches = by_actor(scene.party, trouble.approaches, trouble)
    rolls: list[PartyRoll] = []
    for target in targets:
        how = approaches.get(target.id)
        if trouble.save:
            test = d20.save_test(target, trouble.save, options=how)
        else:
            test = check_by(target, how, "check", trouble.ability, trouble.skill)
        if trouble.exhaustion:
            test.circumstances.add(Circumstance.AGAINST_EXHAUSTION)
        rolls.append(signed(d20.against(test, trouble.dc, play), target.id))
    failed = [target for target, roll in zip(targets, rolls, strict=True) if not roll.success]
    blows = roll_damage(trouble.damage, play) if failed else []
    for target in failed:
        _wear_down(target, trouble, blows, play)

    overcome = group_degree(rolls) in SUCCESSES
    scene.checks += rolls
    scene.failed_ids = [target.id for target in failed if target.id]
    scene.success = scene.success and overcome
    if overcome and trouble.earns_long_rest:
        scene.respite.long_rest = True
        play.step("jad.long-rest-earned")


def _wear_down(target: Creature, trouble: RoadTrouble, blows: list[Blow], play: Play) -> None:
    lose_hit_dice(target, trouble.hit_dice_lost, play)
    lose_spell_slots(target, trouble.spell_slots_lost, play)
    if trouble.condition:
        add_condition(target, trouble.condition, play, until=trouble.until)
    if blows:
        hurt(target, blows, play)
    if trouble.exhaustion and not is_dead(target):
        add_exhaustion(target, trouble.exhaustion, play)


def _tales(tellers: list[Creature], draw: TaleDraw, play: Play) -> list[CampfireTale]:
    """A card that is drawn stays out of the deck."""
    deck = [(theme, rank) for theme in THEMES for rank in range(1, CARDS_IN_SUIT + 1)]
    tales = []
    for teller in tellers:
        rank: int | None = None
        if draw is TaleDraw.CARD:
            theme, rank = deck.pop(play.die(len(deck), "tale", teller.id) - 1)
        else:
            theme = THEMES[play.die(len(THEMES), "tale", teller.id) - 1]
        name, summary = play.name(theme), play.summary(theme)
        tales.append(CampfireTale(actor_id=teller.id, code=theme, name=name, summary=summary, rank=rank))
        play.step("jad.campfire-tale", teller.id, suit=theme, theme=summary)
    return tales
