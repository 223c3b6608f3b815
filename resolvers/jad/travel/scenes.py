"""The scenes of a travel montage."""

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from resolvers.jad.checks import d20
from resolvers.jad.checks.approaches import check_by
from resolvers.jad.checks.pending_rolls import PendingRoll
from resolvers.jad.creature.roll_modifiers import RollEffect
from resolvers.jad.ignored_fields import note_ignored
from resolvers.jad.operation import operation
from resolvers.jad.travel.pace import PACES
from resolvers.jad.travel.party import (
    approaches_by_id,
    checks_of,
    find_members,
    living,
    require_fit_to_travel,
)
from resolvers.jad.travel.party_rolls import SUCCESSES, PartyRolls, decisive_failures, failed, group_fails
from resolvers.jad.travel.trouble import RolledTrouble, apply_trouble, roll_trouble, take_back_trouble
from schema.jad.creature import Creature
from schema.jad.hardship.rests import AllowedRests
from schema.jad.terms import Skill
from schema.jad.travel.pace import Pace
from schema.jad.travel.scenes import (
    CampfireTale,
    MarchingPlace,
    RoadEncounter,
    RoadRisk,
    TaleDraw,
    TaleTheme,
    TravelSceneRequest,
    TravelSceneResult,
)
from schema.refusals import Refusal

CARDS_IN_SUIT = 13
THEMES = list(TaleTheme)


TALE_THEMES = Table.from_columns("campfire-tales", code=THEMES, face=range(1, len(THEMES) + 1))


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
    party, encounter, risk, trouble = request.party, request.encounter, request.risk, request.trouble
    if not living(party):
        raise Refusal("jad.party-dead", request, "party")
    if encounter or risk or trouble:
        require_fit_to_travel(living(party))
    scene = TravelSceneResult(
        success=True,
        unnoticed=None,
        threat_comes_true=None,
        marching_order=[],
        checks=[],
        failed_ids=[],
        tales=[],
        party=party,
        respite=AllowedRests(short_rest=True),
    )
    rolls = PartyRolls(party, context)
    stealth = _roll_encounter(encounter, scene, rolls, context) if encounter else []
    risk_checks = _roll_risk(risk, scene, rolls, context) if risk else []

    def spared() -> bool:
        """Tells whether, as the dice stand, the party slips by the encounter or averts the risk."""
        passed = any(checks and not group_fails(checks) for checks in (stealth, risk_checks))
        return passed or scene.threat_comes_true is False

    rolled = RolledTrouble([], [], {})
    if trouble and not spared():
        rolled = roll_trouble(trouble, party, rolls, context)
    tales = _draw_tales(living(party), request.campfire, context) if request.campfire else []
    rolls.settle(
        lambda: (
            decisive_failures(stealth)
            + decisive_failures(risk_checks)
            + ([] if spared() else failed(rolled.rolls))
        )
    )
    if trouble and not spared():
        apply_trouble(trouble, rolled, scene, rolls, context)
    elif trouble:
        take_back_trouble(rolled, rolls, context)
    survivors = {one.id for one in living(party)}
    scene.tales = [tale for tale in tales if tale.actor_id in survivors]
    for tale in scene.tales:
        context.step("jad.campfire-tale", tale.actor_id, suit=tale.code, theme=tale.summary)
    return scene


def _roll_encounter(
    encounter: RoadEncounter, scene: TravelSceneResult, rolls: PartyRolls, context: RuleContext
) -> list[PendingRoll]:
    """Rolls the party's stealth and its marching order, and returns the checks."""
    stealth = []
    if encounter.stealth_dc is None:
        note_ignored(encounter, ["approaches"], "jad.ignored-because-no-stealth", context, path="encounter.")
    else:
        stealth = [rolls.roll(test, encounter.stealth_dc) for test in _stealth_tests(encounter, scene.party)]
    order = _marching_order(encounter, scene.party, context)

    def conclude() -> None:
        if stealth:
            degree, checks = rolls.group_outcome(stealth)
            scene.checks += checks
            scene.success = scene.unnoticed = degree in SUCCESSES
            context.step("jad.party-unnoticed" if scene.unnoticed else "jad.party-noticed")
        context.step("jad.marching-order", order=[one.id for one in order])
        scene.marching_order = [_marching_place(one, encounter.pace, context) for one in order]

    rolls.when_final(conclude)
    return stealth


def _stealth_tests(encounter: RoadEncounter, party: list[Creature]) -> list[d20.D20Test]:
    if not PACES[encounter.pace].stealth_allowed:
        raise Refusal("jad.too-fast-to-sneak", encounter, "stealth_dc")
    approaches = approaches_by_id(party, encounter.approaches, encounter)
    return [check_by(one, approaches.get(one.id), "stealth", skill=Skill.STEALTH) for one in living(party)]


def _marching_order(encounter: RoadEncounter, party: list[Creature], context: RuleContext) -> list[Creature]:
    """Puts the named members first and last, and shuffles the others unless they keep formation."""
    first = find_members(party, [encounter.first_id] if encounter.first_id else [], encounter, "first_id")
    last = find_members(party, [encounter.last_id] if encounter.last_id else [], encounter, "last_id")
    if first and first == last:
        raise Refusal("request.repeated-id", encounter, "last_id", id=encounter.last_id)
    others = [one for one in living(party) if one.id not in (encounter.first_id, encounter.last_id)]
    return first + (others if encounter.formation else context.shuffle(others, "marching-order")) + last


def _marching_place(creature: Creature, pace: Pace, context: RuleContext) -> MarchingPlace:
    test = check_by(creature, None, skill=Skill.PERCEPTION)
    if PACES[pace].passive_perception_modifier:
        test.roll_effects.append((RollEffect.DISADVANTAGE, pace))
    return MarchingPlace(actor_id=creature.id, passive_perception=d20.passive(test, context))


def _roll_risk(
    risk: RoadRisk, scene: TravelSceneResult, rolls: PartyRolls, context: RuleContext
) -> list[PendingRoll]:
    """Rolls a risk's checks and returns them, or rolls its k100, which nothing can change."""
    checks, face = [], None
    if risk.chance is not None:
        note_ignored(risk, ["dc", "approaches"], "jad.ignored-because-by-chance", context, path="risk.")
        face = context.die(100, "risk")
        scene.threat_comes_true = face <= risk.chance
    elif risk.dc is not None:
        checks = [rolls.roll(test, risk.dc) for test in checks_of(scene.party, risk.approaches, risk, "risk")]

    def conclude() -> None:
        if checks:
            scene.checks += rolls.group_outcome(checks)[1]
            scene.threat_comes_true = group_fails(checks)
        else:
            context.step("jad.risk-by-chance", face=face, chance=risk.chance)
        scene.success = scene.success and not scene.threat_comes_true
        context.step("jad.threat-comes-true" if scene.threat_comes_true else "jad.threat-averted")

    rolls.when_final(conclude)
    return checks


def _draw_tales(tellers: list[Creature], draw: TaleDraw, context: RuleContext) -> list[CampfireTale]:
    """Draws a theme for each teller. A card that is drawn stays out of the deck."""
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
