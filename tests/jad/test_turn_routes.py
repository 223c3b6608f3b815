"""Two routes to one rule of a turn give one answer, and no option is passed over in silence."""

from copy import deepcopy
from itertools import product

import pytest

from resolvers.engine.budget import Budget
from resolvers.engine.context import RuleContext
from resolvers.engine.dice_source import DiceSource
from resolvers.jad.combat.maneuvers.declarations import DeclaredManeuver
from resolvers.jad.combat.maneuvers.requirements import require_maneuver_possible
from resolvers.jad.combat.turns.plans import turn
from schema.engine.envelope import Language
from schema.jad.combat.maneuvers.maneuvers import ManeuverOptions
from schema.jad.combat.turns.plans import PlanStep, PlanStepKind, TurnRequest
from schema.jad.creature import Creature
from schema.jad.effects import Effect, EffectKind
from schema.jad.terms import Condition, Maneuver
from schema.refusals import Refusal, TooCostly
from service.core.catalogues import CATALOGUES
from tests.client import api

MOVERS = {
    "plain": {},
    "prone": {"conditions": ["PRONE"]},
    "squeezing": {"effects": [{"kind": "SQUEEZING"}]},
    "clinging": {"effects": [{"kind": "CLINGING"}]},
    "submerged": {"effects": [{"kind": "SUBMERGED"}]},
    "submerged swimmer": {"swimSpeed": 9, "effects": [{"kind": "SUBMERGED"}]},
    "tired climber": {"climbSpeed": 4, "exhaustion": 1},
    "flier": {"flySpeed": 12},
}


@pytest.mark.parametrize("creature", MOVERS.values(), ids=MOVERS)
def test_a_planned_move_costs_what_jad_movement_says(creature):
    gaits = ["WALK", "SWIM", "CLIMB", "CRAWL", *(["FLY"] if "flySpeed" in creature else [])]
    for gait, difficult, space in product(gaits, (False, True), (None, "SMALL")):
        stretch = {"distance": 2, "gait": gait, "difficult": difficult, "space": space}
        mover = {"creature": creature, "load": "MEDIUM"}
        moved = api.result("jad/movement", {**mover, "path": [stretch]})
        planned = api.result("jad/turn", {**mover, "plan": [{"kind": "MOVE", "move": stretch}]})
        assert planned["legal"] == moved["reached"], stretch
        if planned["legal"]:
            assert planned["spent"]["movement"] == moved["totalCost"], stretch
            assert planned["left"]["movement"] == moved["movementLeft"], stretch


@pytest.mark.parametrize(
    "aim",
    [
        {"cover": "HALF"},
        {"cover": "THREE_QUARTERS"},
        {"targetUnseen": True},
        {"attackerUnseen": True},
        {"targetUnseen": True, "attackerUnseen": True},
    ],
    ids=str,
)
@pytest.mark.parametrize("maneuver", ["SHOVE", "DISTRACT", "CALLED_SHOT"])
def test_cover_and_sight_bear_on_a_maneuver_as_on_an_attack(maneuver, aim):
    # The target's armor class equals its passive values.
    shared = {"target": {"id": "t", "armorClass": 10}, "seed": "drak"}
    attack = api.result("jad/attack", {**shared, **aim})
    made = api.result("jad/maneuver", {**shared, "maneuver": maneuver, "aim": aim})
    assert (made["dc"], made["roll"]["mode"]) == (attack["armorClass"], attack["mode"])


@pytest.mark.parametrize("maneuver", Maneuver)
@pytest.mark.parametrize("conditions", [[], [Condition.PRONE, Condition.GRAPPLED]], ids=["free", "pinned"])
def test_a_maneuver_is_refused_before_any_die_exactly_when_the_operation_refuses_it(maneuver, conditions):
    creatures = [Creature(id=one, armor_class=10, conditions=list(conditions)) for one in "at"]
    before, rule = deepcopy(creatures), None
    try:
        require_maneuver_possible(DeclaredManeuver(*creatures, [], ManeuverOptions(maneuver=maneuver)))
    except Refusal as refusal:
        rule = refusal.rule
    actor, target = (
        {"id": one, "armorClass": 10, "conditions": [c.value for c in conditions]} for one in "at"
    )
    answer = api.rest("jad/maneuver", {"maneuver": maneuver.value, "actor": actor, "target": target}).json
    assert (answer["errors"][0]["rule"] if "errors" in answer else None) == rule
    assert creatures == before


def test_a_forced_reroll_of_a_called_shot_moves_no_die_and_closes_with_a_choice_on_the_save():
    target = {
        "id": "t",
        "armorClass": 10,
        "inspiration": 2,
        "variants": {"inspirationChoices": ["FORCE_REROLL"]},
    }
    request = {
        "maneuver": "CALLED_SHOT",
        "actor": {"id": "a"},
        "target": target,
        "faces": [15, 2],
        "seed": "x",
    }
    first = api.answer("jad/maneuver", request)
    assert "FORCE_REROLL" in [choice["kind"] for choice in first["result"]["choices"]]

    forced = api.answer("jad/maneuver", {**request, "choices": [{"kind": "FORCE_REROLL"}]})
    assert [roll["face"] for roll in forced["rolls"][:-1]] == [roll["face"] for roll in first["rolls"]]

    rerolled = api.result("jad/maneuver", {**request, "choices": [{"kind": "REROLL", "actorId": "t"}]})
    assert "FORCE_REROLL" not in [choice["kind"] for choice in rerolled["choices"]]


FOES = {"actor": {"id": "a"}, "target": {"id": "t", "armorClass": 10}}
SIDE = [{"id": "a", "side": "s"}, {"id": "b", "side": "s", "advantage": True}]
UNARMED = {"id": "a", "declaration": {"actions": ["SPELL"], "weaponDice": "1k8"}}
DECLARED = {"id": "a", "declaration": {"moves": True}}


@pytest.mark.parametrize(
    ("operation", "request_", "field"),
    [
        ("maneuver", {"maneuver": "DODGE", "advantage": True}, "advantage"),
        ("maneuver", {**FOES, "maneuver": "CALLED_SHOT", "contest": True}, "contest"),
        ("maneuver", {**FOES, "maneuver": "LURE", "aim": {"cover": "HALF"}}, "aim.cover"),
        ("maneuver", {**FOES, "maneuver": "SHOVE", "aim": {"cover": "HALF"}, "dc": 9}, "aim.cover"),
        ("maneuver", {**FOES, "maneuver": "SHOVE", "aim": {"weapon": {}}}, "aim.weapon"),
        ("maneuver", {**FOES, "maneuver": "SHOVE", "handsFull": True}, "handsFull"),
        ("turn", {"plan": [{"kind": "ATTACK"}, {"kind": "READY", "using": "REACTION"}]}, "plan[1].using"),
        ("turn-start", {"creature": {}, "deathSave": {"advantage": True}}, "deathSave"),
        ("turn-end", {"creature": {"id": "a"}, "order": ["a", "b"], "endsRound": True}, "endsRound"),
        ("initiative", {"combatants": SIDE}, "advantage"),
        ("initiative", {"combatants": [{"id": "a", "total": 9, "modifier": 2}]}, "modifier"),
        ("initiative", {"system": "DICE", "combatants": [{**DECLARED, "bonusDice": "1k4"}]}, "bonusDice"),
        ("initiative", {"system": "DICE", "combatants": [UNARMED]}, "declaration.weaponDice"),
        ("surprise", {"ambushers": [{"id": "a"}], "targets": [{"id": "b"}], "hurried": True}, "hurried"),
        ("movement", {"hauling": True, "load": "HEAVY"}, "load"),
        ("mounted", {"situation": "MOUNTING", "modifier": 2}, "modifier"),
        ("mounted", {"situation": "REGAINING_SEAT", "useReaction": True}, "useReaction"),
    ],
)
def test_an_option_without_effect_is_named_in_a_step(operation, request_, field):
    steps = api.answer(f"jad/{operation}", {**request_, "seed": "drak"})["steps"]
    ignored = [step["text"] for step in steps if step["rule"] == "jad.field-ignored"]
    assert len(ignored) == 1
    assert f" {field} " in ignored[0]


def test_a_plan_is_paid_for_by_its_steps_times_the_effects_before_it_is_checked():
    effects = [Effect(kind=EffectKind.HAMPERED, source_id=str(number)) for number in range(200)]
    request = TurnRequest(
        creature=Creature(effects=effects), plan=[PlanStep(kind=PlanStepKind.INTERACT)] * 30
    )
    budget = Budget(work_units=200 * 30)
    context = RuleContext(DiceSource(request, budget, str), budget, CATALOGUES[Language.EN], explain=False)
    with pytest.raises(TooCostly):
        turn(request, context)
    assert not request.spent.interacted
