"""Whole fights, and what must hold however the dice fall."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schema.jad.variants import Lethality
from tests.client import api
from tests.promises import assert_holds


class Fight:
    """A client that knows no rule: it keeps what comes back and sends it on."""

    def __init__(self, *creatures):
        self.state = {creature["id"]: creature for creature in creatures}
        self.order = []

    def play(self, operation, *faces, **request):
        for role in ("creature", "attacker", "actor", "target"):
            if role in request:
                request[role] = self.state[request[role]]
        result = api.result(f"jad/{operation}", {**request, "faces": list(faces), "facesOnly": True})
        self.keep(result)
        return result

    def keep(self, value):
        if isinstance(value, dict) and "deathSaveFailures" in value and "status" in value:
            self.state[value["id"]] = value
        elif isinstance(value, dict | list):
            for part in value.values() if isinstance(value, dict) else value:
                self.keep(part)

    def entries(self, *ids):
        return [{"creature": self.state[one]} for one in ids]

    def others(self, actor):
        return [creature for one, creature in self.state.items() if one != actor]

    def start(self, actor, *faces):
        return self.play("turn-start", *faces, creature=actor, others=self.others(actor))

    def end(self, actor):
        result = self.play("turn-end", creature=actor, others=self.others(actor), order=self.order)
        return result["nextActorId"]


def test_a_fight_from_surprise_to_the_last_death_save():
    fight = Fight(
        {"id": "hero", "armorClass": 14, "maxHitPoints": 12, "abilities": {"strength": 16}},
        {"id": "orc", "armorClass": 13, "maxHitPoints": 15, "abilities": {"strength": 14}},
    )
    axe = {
        "attacker": "orc",
        "target": "hero",
        "weapon": {},
        "damage": [{"amount": "1k12", "type": "SLASHING"}],
    }
    sword = {
        "attacker": "hero",
        "target": "orc",
        "weapon": {},
        "damage": [{"amount": "1k8", "type": "SLASHING"}],
    }

    ambush = fight.play("surprise", 15, 9, ambushers=fight.entries("orc"), targets=fight.entries("hero"))
    assert ambush["surprisedIds"] == ["hero"]
    fight.order = fight.play("initiative", 17, 4, combatants=fight.entries("hero", "orc"))["order"]

    assert_holds(fight.start("hero"), {"canAct": False, "canReact": False, "speed": 0})
    assert fight.end("hero") == "orc"
    fight.start("orc")
    assert fight.play("maneuver", 11, maneuver="GRAPPLE", actor="orc", target="hero")["success"]
    assert fight.end("orc") == "hero"

    assert_holds(fight.start("hero"), {"canAct": True, "speed": 0})
    assert_holds(fight.play("attack", 8, 4, **sword), {"total": 13, "target": {"hitPoints": 15 - 4 - 3}})
    fight.end("hero")
    fight.start("orc")
    assert fight.play("maneuver", 11, maneuver="KNOCK_DOWN", actor="orc", target="hero")["success"]
    fight.end("orc")

    fight.start("hero")
    assert not fight.play("turn", creature="hero", plan=[{"kind": "STAND_UP"}])["legal"]
    assert_holds(fight.play("attack", 19, 2, **sword), {"mode": "DISADVANTAGE", "hit": False})
    fight.end("hero")
    fight.start("orc")
    assert_holds(fight.play("attack", 3, 10, 11, **axe), {"mode": "ADVANTAGE", "target": {"status": "DYING"}})
    fight.end("orc")

    for face, status in [(12, "DYING"), (1, "DYING"), (9, "DEAD")]:
        assert fight.start("hero", face)["creature"]["status"] == status
        fight.end("hero")
        fight.start("orc")
        following = fight.end("orc")
    assert following == "orc"


def duel(**hero):
    fight = Fight(
        {"id": "hero", "armorClass": 14, "maxHitPoints": 30, **hero},
        {"id": "orc", "armorClass": 13, "maxHitPoints": 30},
    )
    fight.order = ["hero", "orc"]
    return fight


def test_a_lure_that_is_taken_serves_the_first_attack_of_the_next_turn():
    fight = duel()
    fight.play("maneuver", 10, maneuver="LURE", actor="hero", target="orc")
    fight.end("hero")
    fight.start("orc")
    fight.play("attack", 2, attacker="orc", target="hero")
    fight.end("orc")
    fight.start("hero")
    assert_holds(fight.play("attack", 3, 18, attacker="hero", target="orc"), {"critical": True})
    assert_holds(fight.play("attack", 18, attacker="hero", target="orc"), {"critical": False})


def test_a_readied_shot_is_planned_released_and_rolled_as_one_reaction():
    fight = duel(exhaustion=1)
    fight.play("turn", creature="hero", plan=[{"kind": "READY"}])
    fight.end("hero")
    fight.start("orc")
    release = [{"kind": "RELEASE", "attack": "RANGED"}]
    assert fight.play("turn", creature="hero", ownTurn=False, plan=release)["legal"]
    shot = fight.play("attack", 19, 3, attacker="hero", target="orc", kind="RANGED", using="REACTION")
    assert_holds(shot, {"mode": "DISADVANTAGE", "attacker": {"effects": [{"kind": "REACTION_SPENT"}]}})


def test_reeling_that_starts_in_its_own_turn_slows_the_next_one():
    fight = duel(variants={"injuries": {"system": "HARSH_UNIFORM"}})
    fight.start("hero")
    damage = [{"amount": 2, "type": "SLASHING"}]
    fight.play("attack", 20, attacker="orc", target="hero", opportunity=True, damage=damage)
    fight.play("injury", 14, 10, creature="hero")
    assert_holds(fight.play("turn", creature="hero")["left"], {"movement": 6, "reaction": False})
    fight.end("hero")
    assert_holds(fight.start("hero"), {"speed": 3, "canReact": True})
    fight.end("hero")
    assert_holds(fight.start("hero", 15), {"speed": 6, "creature": {"injuries": [{"kind": "TRAUMA"}]}})


def test_an_injury_that_is_held_off_tells_again_once_the_turn_is_over():
    fight = duel(inspiration=1, injuries=[{"kind": "DAZZLING"}])
    fight.play("turn-start", 14, creature="hero", choices=[{"kind": "DEFY_INJURIES"}])
    assert fight.play("attack", 2, attacker="hero", target="orc")["mode"] == "NORMAL"
    fight.end("hero")
    assert fight.play("attack", 2, 2, attacker="orc", target="hero")["mode"] == "ADVANTAGE"


def test_no_hold_and_no_readied_spell_outlasts_the_scene():
    fight = duel()
    fight.play("maneuver", 10, maneuver="GRAPPLE", actor="orc", target="hero")
    fight.play("turn", creature="hero", plan=[{"kind": "READY", "spell": {}}])
    after = fight.play("condition", creature="hero", endScene=True)
    assert_holds(after, {"speed": 6, "creature": {"effects": [], "concentrating": False}})


@pytest.mark.parametrize(("modifier", "armor_class"), [(0, 10), (6, 14), (2, 21), (3, 30), (12, 5)])
def test_the_defense_roll_hits_exactly_as_often_as_the_attack_roll(modifier, armor_class):
    def verdicts(resolution):
        request = {"modifier": modifier, "target": {"armorClass": armor_class}, "resolution": resolution}
        results = [api.result("jad/attack", {**request, "faces": [face]}) for face in range(1, 21)]
        return Counter((result["hit"], result["critical"]) for result in results)

    hits = min(max(21 - (armor_class - modifier), 1), 19)
    expected = Counter({(True, True): 1, (True, False): hits - 1, (False, False): 20 - hits})
    assert verdicts("DEFENSE_ROLL") == verdicts("ATTACK_ROLL") == expected


def test_a_reversed_save_mirrors_the_plain_one():
    for dc, face in product((8, 17), range(1, 21)):
        plain = api.result("jad/saving-throw", {"modifier": 3, "dc": dc, "faces": [face]})
        turned = api.result(
            "jad/saving-throw", {"modifier": 3, "dc": dc, "reversed": True, "faces": [21 - face]}
        )
        assert (turned["success"], turned["degree"]) == (plain["success"], plain["degree"])


AMOUNTS = st.integers(0, 25)
DAMAGE = st.builds(lambda amount: [{"amount": amount, "type": "FIRE"}], AMOUNTS)
EVENTS = st.one_of(
    st.tuples(st.just("damage"), st.fixed_dictionaries({"damage": DAMAGE, "knockOut": st.booleans()})),
    st.tuples(st.just("attack"), st.fixed_dictionaries({"damage": DAMAGE})),
    st.tuples(st.just("heal"), st.fixed_dictionaries({"amount": AMOUNTS, "temporary": st.integers(0, 5)})),
    st.tuples(st.just("condition"), st.fixed_dictionaries({"exhaustionChange": st.integers(-2, 4)})),
    st.tuples(st.just("stabilize"), st.fixed_dictionaries({"wait": st.booleans()})),
    st.tuples(st.sampled_from(["death-save", "turn-start", "turn-end", "injury"]), st.just({})),
)


@settings(max_examples=60)
@given(
    st.integers(1, 20),
    st.sampled_from(Lethality),
    st.lists(EVENTS, min_size=5, max_size=15),
    st.integers(0, 999),
)
def test_hit_points_stay_in_bounds_and_the_dead_stay_dead(maximum, lethality, events, seed):
    creature = {"armorClass": 5, "hitPoints": maximum, "maxHitPoints": maximum, "status": "CONSCIOUS"}
    creature["variants"] = {"lethality": lethality}
    for turn, (operation, request) in enumerate(events):
        role = "target" if operation in ("damage", "attack", "heal", "stabilize") else "creature"
        response = api.rest(f"jad/{operation}", {**request, role: creature, "seed": f"{seed}-{turn}"})
        assert response.status in (200, 409), response.json
        if response.status == 200:
            before, creature = creature, response.json["result"][role]
            assert 0 <= creature["hitPoints"] <= maximum
            assert (creature["hitPoints"] > 0) == (creature["status"] == "CONSCIOUS")
            assert before["status"] != "DEAD" or creature["status"] == "DEAD"
