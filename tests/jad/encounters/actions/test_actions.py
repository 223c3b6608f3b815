"""Attacks, reactions and the recipes of the docs, with figures worked out from the books."""

import json
import re
from pathlib import Path

import pytest

from tests.client import api
from tests.jad.encounters.cast import condition, custom, damage, weapon
from tests.jad.encounters.sample_actions import CLUB, STING, SWORD, TWO_ATTACKS, WARD
from tests.jad.encounters.table import END_TURN, Table, action, caster, foe, hero, maneuver, move, use

ROOT = Path(__file__).parents[4]


class TestSeveralAttacks:
    def test_an_extra_attack_is_a_move_of_its_own_and_may_take_another_target(self):
        table = Table(hero("a", SWORD, TWO_ATTACKS), foe("x"), foe("y"))
        table.act(use("sword", "x"), faces=[5, 4])
        assert (table.status("a")["left"]["actions"], table.status("a")["left"]["attacks"]) == (0, 1)
        table.act(use("sword", "y"), faces=[5, 8])
        assert (table.points("x"), table.points("y")) == (50 - 7, 50 - 11)
        assert table.refusal(use("sword", "x")) == "jad.action-spent"

    @pytest.mark.parametrize("order", ["bite claw claw", "claw bite claw", "claw claw bite"])
    def test_a_bite_and_two_claws_come_in_any_order_but_no_second_bite(self, order):
        both = action("all", multiattack=[{"actionIds": ["bite"]}, {"actionIds": ["claw"], "count": 2}])
        table = Table(foe("x", weapon("bite", 0, 7), weapon("claw", 0, 2), both), hero("a"))
        for attack in order.split():
            table.act(use(attack, "a"), faces=[10])
            if attack == "bite":
                assert table.refusal(use("bite", "a")) == "jad.action-spent"
        assert table.points("a") == 50 - 7 - 2 - 2
        assert table.refusal(use("claw", "a")) == "jad.action-spent"

    def test_a_second_action_holds_all_the_attacks_again_once_between_rests(self):
        surge = action("surge", cost="FREE", resourceId="surge", extraActions=1)
        resources = [{"id": "surge", "total": 1, "recovery": "SHORT_REST"}]
        table = Table(hero("a", CLUB, TWO_ATTACKS, surge, resources=resources), foe("x"))
        strike = use("club", "x")
        table.act(strike, strike, use("surge"), strike, strike, END_TURN, END_TURN, faces=[10] * 4)
        assert table.points("x") == 50 - 4 * 6
        assert table.refusal(use("surge")) == "jad.resource-spent"
        rested = api.result("jad/short-rest", {"creature": table.end()["creatures"][0]})
        assert rested["creature"]["resources"][0]["spent"] == 0

    def test_an_attack_maneuver_takes_the_place_of_one_attack(self):
        table = Table(hero("a", CLUB, TWO_ATTACKS), foe("x"))
        table.act(maneuver("KNOCK_DOWN", "x"), use("club", "x"), faces=[10, 2, 10])
        assert (table.conditions("x"), table.points("x")) == (["PRONE"], 44)

    def test_a_second_light_weapon_takes_the_bonus_action_and_adds_no_ability(self):
        dagger = action("dagger", attack={"weapon": {"properties": ["LIGHT"]}}, damage=damage("1k4"))
        table = Table(hero("a", dagger, abilities={"strength": 16}), foe("x"))
        assert table.refusal(use("dagger", "x", secondWeapon=True)) == "jad.second-weapon-needs-first"
        table.act(use("dagger", "x"), use("dagger", "x", secondWeapon=True), faces=[5, 2, 5, 2])
        assert table.events("DAMAGE", "amount") == [2 + 3, 2]
        assert not table.status("a")["left"]["bonusAction"]

    def test_a_loading_weapon_shoots_once_in_an_action(self):
        crossbow = {**CLUB, "attack": {"kind": "RANGED", "weapon": {"properties": ["LOADING"]}}}
        table = Table(hero("a", crossbow, TWO_ATTACKS), foe("x")).act(use("club", "x"), faces=[2])
        assert table.refusal(use("club", "x")) == "jad.loading-weapon"

    def test_a_shot_that_disarms_is_the_one_shot_of_a_loading_weapon(self):
        crossbow = {**CLUB, "attack": {"kind": "RANGED", "weapon": {"properties": ["LOADING"]}}}
        shot, disarm = use("club", "x"), maneuver("DISARM", "x", actionId="club")
        for first, faces, second in (disarm, [2, 2], shot), (shot, [2], disarm):
            table = Table(hero("a", crossbow, TWO_ATTACKS), foe("x")).act(first, faces=faces)
            assert table.refusal(second) == "jad.loading-weapon"

    def test_disarming_with_a_light_weapon_allows_a_second_one(self):
        dagger = {**CLUB, "attack": {"weapon": {"properties": ["LIGHT"]}}}
        table = Table(hero("a", dagger), foe("x")).act(maneuver("DISARM", "x"), faces=[2, 2])
        table.act(use("club", "x", secondWeapon=True), faces=[2])
        assert not table.status("a")["left"]["bonusAction"]

    @pytest.mark.parametrize(("made", "faces"), [("DISARM", [2, 2]), ("CALLED_SHOT", [2])])
    def test_a_maneuver_spends_the_slot_or_the_resource_of_its_attack(self, made, faces):
        ray, rock = (
            {**CLUB, "id": "ray", "spell": {"level": 1}},
            {**CLUB, "id": "rock", "resourceId": "rocks"},
        )
        slots, rocks = [{"level": 1, "total": 1}], [{"id": "rocks", "total": 1}]
        for id, rule in ("ray", "jad.no-spell-slot"), ("rock", "jad.resource-spent"):
            table = Table(hero("a", ray, rock, spellSlots=slots, resources=rocks), foe("x"))
            table.act(maneuver(made, "x", actionId=id), END_TURN, END_TURN, faces=faces)
            assert table.refusal(use(id, "x")) == table.refusal(maneuver(made, "x", actionId=id)) == rule

    def test_a_sweep_at_several_targets_is_a_whole_action_and_no_opportunity_attack(self):
        sweep = weapon("sweep", 0, 3, maxTargets=2)
        table = Table(hero("a", sweep, CLUB, TWO_ATTACKS), foe("x"), foe("y"))
        table.act(use("sweep", "x", "y"), faces=[10, 10])
        assert table.refusal(use("club", "x")) == "jad.action-spent"
        assert table.act(END_TURN, move("MOVE", "a")).options[:-2] == ["club"]


class TestASaveAfterAHit:
    TOUCH = weapon(
        *("touch", 0, 4, "COLD"),
        save={"ability": "CONSTITUTION", "dc": 11, "repeats": "TURN_END"},
        effects=[condition("PARALYZED", until="OWN_TURN_END", turns=10)],
    )
    TAIL = weapon("tail", 0, 4, effects=[condition("RESTRAINED", escapeDc=14)], effectsUpToSize="MEDIUM")

    def test_paralysis_skips_turns_until_the_repeated_save_succeeds(self):
        table = Table(foe("x", self.TOUCH), hero("a")).act(use("touch", "a"), faces=[10, 10])
        assert table.conditions("a") == ["INCAPACITATED", "STUNNED", "PARALYZED"]
        table.act(END_TURN, faces=[10])
        assert (table.events("TURN_SKIPPED", "actorId"), table.next) == (["a"], "x")
        assert table.act(END_TURN, faces=[11]).conditions("a") == []

    @pytest.mark.parametrize(("faces", "points"), [([9], 50), ([10, 11], 46)])
    def test_a_miss_demands_no_save_and_a_success_keeps_off_the_effect_alone(self, faces, points):
        table = Table(foe("x", self.TOUCH), hero("a")).act(use("touch", "a"), faces=faces)
        assert (table.points("a"), table.conditions("a")) == (points, [])

    @pytest.mark.parametrize(("save", "poison"), [(11, 7), (12, 3)])
    def test_the_save_halves_the_poison_and_not_the_sting(self, save, poison):
        table = Table(foe("x", STING), hero("a")).act(use("sting", "a"), faces=[10, save, 3, 4])
        assert table.events("DAMAGE", "amount", "damageType") == [(4, "SLASHING"), (poison, "POISON")]

    def test_a_critical_hit_does_not_raise_the_poison(self):
        table = Table(foe("x", STING), hero("a")).act(use("sting", "a"), faces=[20, 2, 1, 1])
        assert table.points("a") == 50 - 4 - 2

    def test_one_who_is_knocked_down_stands_up_for_half_its_speed(self):
        bite = weapon("bite", 0, 4, save={"ability": "STRENGTH", "dc": 11}, effects=[condition("PRONE")])
        table = Table(foe("x", bite), hero("a")).act(use("bite", "a"), END_TURN, faces=[10, 10])
        assert table.conditions("a") == ["PRONE"]
        table.act(move("STAND_UP"))
        assert (table.conditions("a"), table.status("a")["left"]["movement"]) == ([], 3)

    @pytest.mark.parametrize("contests", [False, True])
    @pytest.mark.parametrize(("face", "left"), [(13, ["GRAPPLED", "RESTRAINED"]), (14, [])])
    def test_a_hold_is_escaped_against_its_own_dc(self, face, left, contests):
        table = Table(foe("x", self.TAIL), hero("a"), maneuverContests=contests)
        table.act(use("tail", "a"), END_TURN, faces=[10])
        assert table.status("a")["speed"] == 0
        assert table.act(maneuver("ESCAPE", "x"), faces=[face]).conditions("a") == left

    def test_a_hold_ends_when_the_holder_is_incapacitated_or_the_fight_is_closed(self):
        table = Table(foe("x", self.TAIL), hero("a")).act(use("tail", "a"), faces=[10])
        assert table.end()["creatures"][1]["effects"] == []
        assert table.change({"id": "x", "add": ["STUNNED"]}).conditions("a") == []

    def test_a_target_that_is_too_large_takes_only_the_damage(self):
        table = Table(foe("x", self.TAIL), hero("a", size="LARGE")).act(use("tail", "a"), faces=[10])
        assert (table.points("a"), table.conditions("a")) == (46, [])


class TestReactions:
    @pytest.mark.parametrize(("face", "points"), [(14, 50), (15, 44), (20, 44)])
    def test_armor_after_the_roll_turns_a_hit_but_no_critical(self, face, points):
        table = Table(foe("x", CLUB), caster("a", WARD)).act(use("club", "a"), faces=[face])
        assert (table.asked, table.result["decision"]["total"]) == (("a", "ABOUT_TO_BE_HIT"), face)
        table.act(use("ward"))
        assert (table.points("a"), table.slots_spent("a")) == (points, [1, 0, 0, 0])

    def test_that_armor_lasts_until_the_turn_which_gives_the_reaction_back(self):
        table = Table(foe("x", CLUB, TWO_ATTACKS), caster("a", WARD)).act(use("club", "a"), faces=[10])
        table.act(use("ward"), use("club", "a"), faces=[15])
        assert (table.asked, table.status("a")["armorClass"], table.points("a")) == (None, 15, 44)
        status = table.act(END_TURN).status("a")
        assert (status["armorClass"], status["left"]["reaction"]) == (10, True)

    def test_a_hit_is_halved_before_resistance_and_rounded_down(self):
        dodge = action("dodge", cost="REACTION", trigger="ABOUT_TO_BE_HIT", halvesDamage=True)
        table = Table(foe("x", SWORD), hero("a", dodge, resistances=[{"type": "SLASHING"}]))
        table.act(use("sword", "a"), faces=[10]).act(use("dodge"), faces=[8])
        assert table.points("a") == 50 - 11 // 2 // 2

    def test_a_parry_is_for_one_attack_in_melee(self):
        guard = custom("parry", armorClass=2, until="NEXT_ATTACK")
        parry = action(
            "parry", cost="REACTION", trigger="ABOUT_TO_BE_HIT", when=["MELEE"], selfEffects=[guard]
        )
        bow = action("bow", attack={"kind": "RANGED", "bonus": 0}, damage=damage(1))
        table = Table(foe("x", CLUB, bow, TWO_ATTACKS), hero("a", parry))
        assert table.act(use("bow", "a"), faces=[11]).asked is None
        table.act(use("club", "a"), faces=[11]).act(use("parry"))
        assert (table.points("a"), table.status("a")["armorClass"]) == (49, 10)

    def test_damage_can_be_answered(self):
        rebuke = action("rebuke", cost="REACTION", trigger="DAMAGED", damage=damage("1k10", "FIRE"))
        table = Table(foe("x", CLUB), foe("y"), hero("a", rebuke)).act(use("club", "a"), faces=[10])
        assert (table.points("a"), table.result["options"][0]["targetIds"]) == (44, ["x"])
        assert table.act(use("rebuke"), faces=[7]).points("x") == 43

    def test_an_opportunity_attack_is_one_attack_for_the_reaction(self):
        table = Table(hero("a"), foe("x", CLUB, TWO_ATTACKS)).act(move("MOVE", "x", distance=2))
        assert table.asked == ("x", "OPPORTUNITY_ATTACK")
        table.act(use("club", "a"), move("MOVE", "x", distance=2), faces=[10])
        assert (table.points("a"), table.asked, table.events("MOVED", "amount")) == (44, None, [2, 2])

    def test_disengaging_provokes_none(self):
        assert Table(hero("a"), foe("x", CLUB)).act(maneuver("DISENGAGE"), move("MOVE", "x")).asked is None

    def test_one_who_is_struck_down_gets_nowhere_and_provokes_no_more(self):
        table = Table(hero("a", hitPoints=6), hero("b"), foe("x", CLUB, auto=True), foe("y", CLUB, auto=True))
        table.act(move("MOVE", "x", "y"), faces=[10])
        assert (table.events("ATTACK", "actorId"), table.events("MOVED", "amount")) == (["x"], [])

    @pytest.mark.parametrize("extra", [{"maneuver": "KNOCK_DOWN"}, {"secondWeapon": True}], ids=str)
    def test_a_reaction_carries_nothing_that_belongs_to_an_action(self, extra):
        table = Table(hero("a"), foe("x", CLUB)).act(move("MOVE", "x"))
        assert table.refusal(use("club", "a", **extra)) == "jad.decision-awaited"


class TestOnceATurn:
    WEAK_SPOT = action(
        "weak spot",
        cost="FREE",
        trigger="HITS",
        automatic=True,
        oncePerTurn=True,
        when=["WITH_ADVANTAGE", "ALLY_BESIDE_TARGET"],
        unless=["WITH_DISADVANTAGE"],
        damage=damage("2k6", "BLUDGEONING"),
    )

    def rogue(self, **ally):
        return Table(hero("a", CLUB, TWO_ATTACKS, self.WEAK_SPOT), foe("x"), hero("b", **ally))

    @pytest.mark.parametrize(
        ("situation", "faces", "dealt"),
        [
            ({}, [10, 3, 4], 13),
            ({"besideIds": ["b"]}, [10, 3, 4], 13),
            ({"besideIds": []}, [10], 6),
            ({"besideIds": [], "roll": {"advantage": True}}, [2, 10, 3, 4], 13),
            ({"roll": {"disadvantage": True}}, [10, 10], 6),
            ({"besideIds": [], "roll": {"advantage": True, "disadvantage": True}}, [10], 6),
        ],
        ids=str,
    )
    def test_extra_damage_takes_advantage_or_an_ally_beside_the_target(self, situation, faces, dealt):
        assert self.rogue().act(use("club", "x", **situation), faces=faces).points("x") == 50 - dealt

    def test_an_incapacitated_ally_does_not_count(self):
        assert self.rogue(conditions=["STUNNED"]).act(use("club", "x"), faces=[10]).points("x") == 44

    def test_it_comes_once_in_a_turn_and_again_in_anothers(self):
        table = self.rogue().act(use("club", "x"), use("club", "x"), faces=[10, 1, 1, 10])
        assert table.events("DAMAGE", "amount") == [8, 6]
        table.act(END_TURN, move("MOVE", "a")).act(use("club", "x"), faces=[10, 2, 2])
        assert table.events("DAMAGE", "amount") == [10]

    def test_a_slot_is_spent_after_a_hit_and_a_critical_raises_its_dice_too(self):
        spell = {"level": 1, "damagePerLevel": "1k8"}
        wrath = action("wrath", cost="FREE", trigger="HITS", spell=spell, damage=damage("2k8", "RADIANT"))
        table = Table(caster("a", SWORD, TWO_ATTACKS, wrath), foe("x"))
        assert table.act(use("sword", "x"), faces=[2]).asked is None
        assert table.act(use("sword", "x"), faces=[20]).asked == ("a", "HITS")
        table.act(use("wrath", slotLevel=2), faces=[5])
        assert (table.points("x"), table.slots_spent("a")) == (50 - (8 + 3 + 5) - 3 * 8, [0, 1, 0, 0])

    def test_what_a_hit_gives_goes_to_whom_it_is_meant_for(self):
        feed = action("feed", cost="FREE", trigger="HITS", automatic=True, targets="SELF", healing=3)
        trip = action("trip", cost="FREE", trigger="HITS", effects=[condition("PRONE")])
        table = Table(hero("a", CLUB, feed, trip, hitPoints=10), foe("x")).act(use("club", "x"), faces=[10])
        table.act(use("trip", "x"))
        assert (table.points("a"), table.points("x"), table.conditions("x")) == (13, 44, ["PRONE"])


RECIPES = re.findall(
    r"\n\n```json\n(.*?)```", (ROOT / "docs/games/jad-actions.md").read_text("utf-8"), re.DOTALL
)


@pytest.mark.parametrize("place", range(12))
def test_a_recipe_in_the_docs_is_a_creature_that_can_fight(place):
    combatants = [hero("a", auto=True), foe("x", CLUB, auto=True)]
    combatants[0]["creature"] |= json.loads(RECIPES[place])
    assert api.result("jad/encounter-start", {"combatants": combatants, "seed": "drak"})["events"]
