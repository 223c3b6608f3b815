"""What creatures can do as data, with figures worked out from the books."""

import json
import re
from pathlib import Path

import pytest

from tests.client import api
from tests.jad.encounters.cast import condition, custom, damage, weapon
from tests.jad.encounters.table import (
    DECLINE,
    END_TURN,
    Table,
    action,
    caster,
    foe,
    hero,
    maneuver,
    move,
    use,
)

ROOT = Path(__file__).parents[3]
SWORD = weapon("sword", 5, "1k8 + 3")
CLUB = weapon("club", 0, 6, "BLUDGEONING")
TWO_ATTACKS = action("two", multiattack=[{"count": 2}])
BLAST = action(
    "blast",
    spell={"level": 3, "damagePerLevel": "1k6"},
    area={},
    save={"ability": "DEXTERITY"},
    damage=damage("8k6", "FIRE"),
)
FAVOR = action(
    "favor",
    spell={"level": 1, "concentration": True, "targetsPerLevel": 1},
    maxTargets=3,
    effects=[custom("favor", modifiers=[{"rolls": ["ATTACK", "SAVE"], "bonus": "1k4"}])],
)
HOLD = action(
    "hold",
    spell={"level": 2, "concentration": True},
    save={"ability": "WISDOM", "repeats": "TURN_END"},
    effects=[condition("PARALYZED")],
)
WARD = action(
    "ward",
    cost="REACTION",
    trigger="ABOUT_TO_BE_HIT",
    spell={"level": 1},
    selfEffects=[custom("ward", armorClass=5, until="OWN_TURN_START")],
)
COMFORT = action(
    "comfort", cost="BONUS_ACTION", spell={"level": 1, "healingPerLevel": "1k4"}, healing="1k4 + 4"
)
SPARK = action("spark", spell={}, attack={"kind": "RANGED"}, damage=damage("1k10", "FIRE"))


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
    STING = weapon(
        "sting", 0, 4, save={"ability": "CONSTITUTION", "dc": 12, "damage": damage("2k6", "POISON")}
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
        table = Table(foe("x", self.STING), hero("a")).act(use("sting", "a"), faces=[10, save, 3, 4])
        assert table.events("DAMAGE", "amount", "damageType") == [(4, "SLASHING"), (poison, "POISON")]

    def test_a_critical_hit_does_not_raise_the_poison(self):
        table = Table(foe("x", self.STING), hero("a")).act(use("sting", "a"), faces=[20, 2, 1, 1])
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


class TestAreas:
    @pytest.mark.parametrize(("face", "recharged"), [(4, False), (5, True), (6, True)])
    def test_a_breath_recharges_on_5_or_6_as_the_turn_starts(self, face, recharged):
        save = {"ability": "CONSTITUTION", "dc": 12}
        breath = action("breath", resourceId="breath", area={}, save=save, damage=damage("2k8", "COLD"))
        resources = [{"id": "breath", "total": 1, "recovery": "RECHARGE"}]
        table = Table(foe("x", breath, resources=resources), hero("a"), hero("b"))
        table.act(use("breath", "a", "b"), faces=[11, 12, 7, 8])
        assert (table.points("a"), table.points("b")) == (50 - 15, 50 - 7)
        table.act(END_TURN, END_TURN, END_TURN, faces=[face])
        assert ("breath" in table.options) == recharged

    def test_a_ball_of_fire_grows_with_its_slot_and_takes_the_casters_dc(self):
        table = Table(caster("a", BLAST), foe("x"), foe("y"), foe("z", resistances=[{"type": "FIRE"}]))
        table.act(use("blast", "x", "y", "z", slotLevel=4), faces=[14, 15, 15, *[3] * 9])
        assert table.events("DAMAGE", "amount") == [27, 13, 6]
        assert table.slots_spent("a") == [0, 0, 0, 1]

    def test_cover_helps_only_those_who_have_it(self):
        table = Table(caster("a", BLAST), foe("x"), foe("y"))
        table.act(use("blast", "x", "y", cover="HALF", coveredIds=["y"]), faces=[13, 13, *[1] * 8])
        assert table.events("DAMAGE", "amount") == [8, 4]

    def test_a_caster_in_its_own_area_saves_with_its_own_effects(self):
        table = Table(caster("a", BLAST, effects=FAVOR["effects"]), foe("x"))
        assert table.act(use("blast", "a"), faces=[12, 3, *[1] * 8]).points("a") == 50 - 4

    def test_darts_share_one_roll_and_rays_roll_apart(self):
        darts = action("darts", spell={"level": 1, "targetsPerLevel": 1}, count=3, damage=damage("1k4 + 1"))
        table = Table(caster("a", darts, {**SPARK, "count": 2}), foe("x"), foe("y"))
        table.act(use("darts", "x", "y", slotLevel=2), faces=[2])
        assert (table.points("x"), table.points("y")) == (44, 44)
        table.act(END_TURN, END_TURN, END_TURN, use("spark", "x"), faces=[3, 9, 3, 1])
        assert table.events("DAMAGE", "amount") == [9, 1]

    def test_a_frightful_presence_meets_each_creature_once(self):
        save = {"ability": "WISDOM", "dc": 12}
        dread = action("dread", oncePerTarget=True, area={}, save=save, effects=[condition("FRIGHTENED")])
        table = Table(foe("x", dread), hero("a")).act(use("dread", "a"), END_TURN, END_TURN, faces=[12])
        assert table.refusal(use("dread", "a")) == "jad.once-per-target"


class TestConcentration:
    def blessed(self, *more):
        party = [caster("a", FAVOR, HOLD), hero("b", CLUB), hero("c"), hero("d")]
        return Table(*party, foe("x", *more)).act(use("favor", "b", "c", "d"))

    def test_three_allies_add_a_die_after_the_d20(self):
        table = self.blessed().act(END_TURN, use("club", "x"), faces=[7, 3])
        assert [table.effects(id) for id in "abcd"] == [[], ["favor"], ["favor"], ["favor"]]
        assert table.events("ATTACK", "amount", "success") == [(10, True)]

    def test_a_fourth_ally_takes_a_higher_slot(self):
        table = Table(caster("a", FAVOR), hero("b"), hero("c"), hero("d"), foe("x"))
        assert table.refusal(use("favor", *"abcd")) == "jad.wrong-target-count"
        assert table.act(use("favor", *"abcd", slotLevel=2)).effects("a") == ["favor"]

    @pytest.mark.parametrize(
        ("amount", "face", "kept"), [(3, 9, False), (21, 10, True), (25, 11, False), (25, 12, True)]
    )
    def test_damage_calls_for_a_save_at_half_of_it_and_at_least_10(self, amount, face, kept):
        table = self.blessed(weapon("rock", 0, amount)).act(
            *[END_TURN] * 4, use("rock", "a"), faces=[10, face]
        )
        assert (table.creature("a")["concentrating"], table.effects("b")) == (kept, ["favor"] * kept)

    def test_another_spell_ends_the_first_even_if_it_fails(self):
        table = self.blessed().act(*[END_TURN] * 5, use("hold", "x"), faces=[15])
        assert table.effects("b") == table.effects("x") == []

    def test_it_can_be_dropped_in_anyones_turn(self):
        assert self.blessed().act(END_TURN, move("END_CONCENTRATION", actorId="a")).effects("b") == []

    def test_a_hold_ends_on_a_repeated_save_and_the_concentration_with_it(self):
        table = Table(caster("a", HOLD), foe("x")).act(use("hold", "x"), END_TURN, faces=[14, 14])
        assert "PARALYZED" in table.conditions("x")
        assert table.act(END_TURN, faces=[15]).conditions("x") == []
        assert not table.act(END_TURN).creature("a")["concentrating"]

    @pytest.mark.parametrize(
        "request_", [{"changes": [{"id": "a", "damage": damage(50)}]}, {"leaveIds": ["a"]}], ids=str
    )
    def test_a_hold_ends_when_its_caster_falls_or_leaves(self, request_):
        table = Table(caster("a", HOLD), hero("b"), foe("x")).act(use("hold", "x"), faces=[1])
        assert table.change(**request_).conditions("x") == []

    def test_a_mark_adds_damage_against_one_foe(self):
        mark = action(
            "mark",
            cost="BONUS_ACTION",
            spell={"level": 1, "concentration": True},
            marksTarget=True,
            selfEffects=[custom("mark", extraDamage=[{"amount": "1k6"}])],
        )
        table = Table(caster("a", mark, CLUB, TWO_ATTACKS), foe("x"), foe("y"))
        table.act(use("mark", "x"), use("club", "x"), use("club", "y"), faces=[10, 5, 10])
        assert table.events("DAMAGE", "amount") == [6 + 5, 6]

    def test_a_feature_that_is_no_spell_can_need_it_too(self):
        trance = action("trance", selfEffects=[custom("calm", armorClass=2, concentration=True)])
        table = Table(hero("a", trance), foe("x")).act(use("trance"), END_TURN)
        assert (table.status("a")["armorClass"], table.creature("a")["concentratingOn"]) == (12, "trance")


class TestSpells:
    def test_a_spell_attack_adds_the_ability_to_the_roll_and_not_to_the_damage(self):
        table = Table(caster("a", SPARK), foe("x")).act(use("spark", "x"), faces=[3, 6])
        assert (table.events("ATTACK", "amount"), table.points("x")) == ([10], 44)
        assert table.slots_spent("a") == [0, 0, 0, 0]

    def test_healing_grows_with_the_slot_and_wakes_the_dying(self):
        table = Table(caster("a", COMFORT), hero("b", hitPoints=0), foe("x"))
        table.act(use("comfort", "b", slotLevel=3), faces=[1, 2, 3])
        assert (table.points("b"), table.conditions("b")) == (1 + 4 + 2 + 3, ["PRONE"])

    def test_a_bonus_spell_leaves_a_cantrip_and_a_reaction_outside_the_turn(self):
        table = Table(caster("a", COMFORT, BLAST, SPARK, WARD), foe("x", CLUB))
        table.act(use("comfort", "a"), faces=[1])
        assert table.refusal(use("blast", "x")) == "jad.bonus-spell"
        table.act(use("spark", "x"), END_TURN, use("club", "a"), faces=[2, 10])
        assert table.asked == ("a", "ABOUT_TO_BE_HIT")

    def test_a_spell_among_several_attacks_is_bound_by_that_rule_too(self):
        both = action("both", multiattack=[{"actionIds": ["blast"]}, {}])
        for first, second, faces in [
            (use("comfort", "a"), use("blast", "x"), [1]),
            (use("blast", "x"), use("comfort", "a"), [1] * 9),
        ]:
            table = Table(caster("a", COMFORT, BLAST, both), foe("x")).act(first, faces=faces)
            assert table.refusal(second) == "jad.bonus-spell"

    def test_a_slot_must_be_left_and_high_enough(self):
        table = Table(caster("a", BLAST), foe("x"))
        assert table.refusal(use("blast", "x", slotLevel=2)) == "jad.slot-too-low"
        assert table.refusal(use("blast", "x", slotLevel=5)) == "jad.no-spell-slot"

    @pytest.mark.parametrize(("level", "price"), list(enumerate([2, 3, 5, 6, 7, 9, 10, 11, 13], 1)))
    def test_spell_points_make_a_slot_and_a_high_one_only_once(self, level, price):
        rite, points = action("rite", spell={"level": 1}), {"total": 133, "highestLevel": 9}
        table = Table(caster("a", rite, spellSlots=[], spellPoints=points), foe("x"))
        table.act(use("rite", slotLevel=level), END_TURN, END_TURN)
        assert table.creature("a")["spellPoints"]["spent"] == price
        assert (f"rite (level {level})" in table.options) == (level < 6)

    def test_the_charmed_may_hold_their_charmer_but_not_harm_it(self):
        table = Table(caster("a", HOLD, BLAST, effects=[condition("CHARMED", sourceId="x")]), foe("x"))
        assert table.refusal(use("blast", "x")) == "jad.charmed"
        assert "PARALYZED" in table.act(use("hold", "x"), faces=[1]).conditions("x")

    @pytest.mark.parametrize("spell", [BLAST, SPARK], ids=["a DC", "an attack"])
    def test_a_spell_that_takes_the_casters_numbers_needs_a_spellcasting_ability(self, spell):
        assert api.refusal("jad/encounter-start", {"combatants": [hero("a", spell)]}) == "request.needed"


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


class TestTraits:
    REGROWTH = custom("regrowth", eachTurn={"healing": 10, "stoppedBy": ["FIRE"], "revives": True})
    TORCH = weapon("torch", 0, 6, "FIRE")

    def troll(self, points):
        troll = foe("x", hitPoints=points, effects=[self.REGROWTH], variants={"failuresToDie": 0})
        return Table(hero("a", CLUB, self.TORCH), troll)

    def test_fire_stops_regeneration_for_one_turn(self):
        table = self.troll(20).act(use("torch", "x"), END_TURN, faces=[10])
        assert table.points("x") == 14
        assert table.act(END_TURN, END_TURN).points("x") == 24

    def test_one_who_regenerates_still_stands_at_0_and_rises(self):
        table = self.troll(6).act(use("club", "x"), faces=[10])
        assert (table.points("x"), table.status("x")["standing"], table.result["winner"]) == (0, True, None)
        assert (table.act(END_TURN).points("x"), table.next) == (10, "x")

    def test_fire_at_0_ends_it(self):
        table = self.troll(6).act(use("torch", "x"), faces=[10])
        assert (table.result["winner"], table.end()["creatures"][1]["status"]) == ("party", "DEAD")

    def test_fire_does_not_stop_it_in_the_next_fight(self):
        [effect] = self.troll(20).act(use("torch", "x"), faces=[10]).end()["creatures"][1]["effects"]
        assert not effect["eachTurn"]["stopped"]

    @pytest.mark.parametrize(("beside", "faces"), [(None, [2, 10]), (["y"], [2, 10]), (["b"], [10])])
    def test_pack_tactics_take_an_ally_beside_the_target(self, beside, faces):
        pack = custom(
            "pack", modifiers=[{"rolls": ["ATTACK"], "advantage": True, "when": ["ALLY_BESIDE_TARGET"]}]
        )
        table = Table(foe("x", CLUB, effects=[pack]), foe("y"), hero("a"), hero("b"))
        assert table.act(use("club", "a", besideIds=beside), faces=faces).points("a") == 44

    def test_advantage_against_magic_holds_for_a_spell_and_its_repeated_save_but_not_for_poison(self):
        wary = custom("wary", modifiers=[{"rolls": ["SAVE"], "advantage": True, "when": ["MAGICAL"]}])
        table = Table(caster("a", HOLD, TestASaveAfterAHit.STING), foe("x", effects=[wary]))
        table.act(use("hold", "x"), END_TURN, faces=[3, 14, 3, 15])
        assert table.events("SAVE", "amount", "success") == [(14, False), (15, True)]
        assert table.act(use("sting", "x"), faces=[10, 3, 1, 1]).events("SAVE", "amount") == [3]

    @pytest.mark.parametrize(
        ("traits", "dealt"), [([], 0), ([custom("magic", damageProperties=["MAGICAL"])], 6)]
    )
    def test_magical_weapons_pass_an_immunity_to_plain_ones(self, traits, dealt):
        table = Table(hero("a", CLUB, effects=traits), foe("x", immunities=[{"unless": ["MAGICAL"]}]))
        assert table.act(use("club", "x"), faces=[10]).points("x") == 50 - dealt

    def test_a_rage_adds_damage_and_resists_it_until_it_runs_out(self):
        fury = custom(
            "rage",
            extraDamage=[{"amount": 2, "when": ["MELEE"]}],
            resistances=[{"type": "BLUDGEONING"}],
            until="OWN_TURN_END",
            turns=2,
        )
        rage = action("rage", cost="BONUS_ACTION", resourceId="rage", selfEffects=[fury])
        table = Table(hero("a", CLUB, rage, resources=[{"id": "rage", "total": 2}]), foe("x", CLUB))
        table.act(use("rage"), use("club", "x"), END_TURN, use("club", "a"), END_TURN, faces=[10, 10])
        assert (table.events("DAMAGE", "amount"), table.effects("a")) == ([8, 3], ["rage"])
        assert table.act(END_TURN).effects("a") == []


class TestLegends:
    SWIPE = weapon("swipe", 0, 4, cost="FREE", trigger="OTHER_TURN_END", resourceId="legendary")
    GUST = action(
        "gust",
        cost="FREE",
        trigger="OTHER_TURN_END",
        resourceId="legendary",
        resourceCost=2,
        damage=damage(9),
    )
    TREMOR = action("tremor", cost="FREE", trigger="LAIR", area={}, damage=damage(1))

    def legend(self, *actions, **more):
        resources = [
            {"id": "legendary", "total": 3, "recovery": "TURN_START"},
            {"id": "defiance", "total": 1, "passesSave": True},
        ]
        return foe("x", *actions, resources=resources, **more)

    def test_one_legendary_action_follows_each_other_turn_and_three_return_with_its_own(self):
        table = Table(hero("a"), hero("b"), hero("c"), self.legend(self.SWIPE, self.GUST)).act(END_TURN)
        assert (table.asked, table.options[:-2]) == (("x", "OTHER_TURN_END"), ["swipe", "gust"])
        assert (table.act(use("gust", "a")).next, table.points("a")) == ("b", 41)
        assert table.act(END_TURN).options[:-2] == ["swipe"]
        assert table.act(use("swipe", "a"), faces=[10]).status("x")["left"]["reaction"]
        assert (table.act(END_TURN).asked, table.events("RESOURCE_REGAINED", "amount")) == (None, [3])
        assert (table.act(END_TURN).asked, table.next) == (None, "a")

    @pytest.mark.parametrize("automatic", [False, True])
    def test_the_surprised_have_no_legendary_or_lair_action_before_their_first_turn(self, automatic):
        actions = [{**one, "automatic": automatic} for one in (self.GUST, self.TREMOR)]
        table = Table(hero("a"), hero("b"), self.legend(*actions, surprised=True)).act(END_TURN)
        assert (table.next, table.points("a"), table.points("b")) == ("b", 50, 50)

    def test_legendary_resistance_passes_a_failed_save_even_when_surprised(self):
        table = Table(caster("a", HOLD), self.legend(surprised=True)).act(use("hold", "x"), faces=[2])
        assert table.asked == ("x", "FAILED_SAVE")
        assert table.act(move("CHOOSE", choice="PASS_SAVE")).conditions("x") == []
        table.act(END_TURN, use("hold", "x"), faces=[2])
        assert (table.asked, "PARALYZED" in table.conditions("x")) == (None, True)

    def test_legendary_resistance_is_asked_about_before_the_damage_is_rolled(self):
        table = Table(caster("a", BLAST), self.legend()).act(use("blast", "x"), faces=[2])
        assert table.act(move("CHOOSE", choice="PASS_SAVE"), faces=[2] * 8).points("x") == 50 - 8

    def test_a_lair_acts_at_initiative_20_and_loses_ties(self):
        table = Table(
            hero("a", initiative=20), hero("b", initiative=19), self.legend(self.TREMOR, initiative=5)
        )
        assert (table.next, table.act(END_TURN).asked) == ("a", ("x", "LAIR"))
        assert (table.act(use("tremor", "a", "b")).next, table.points("b")) == ("b", 49)
        assert table.act(END_TURN, END_TURN, END_TURN).asked == ("x", "LAIR")
        assert table.act(DECLINE).next == "b"


RECIPES = re.findall(
    r"\n\n```json\n(.*?)```", (ROOT / "docs/games/jad-actions.md").read_text("utf-8"), re.DOTALL
)


@pytest.mark.parametrize("place", range(8))
def test_a_recipe_in_the_docs_is_a_creature_that_can_fight(place):
    combatants = [hero("a", auto=True), foe("x", CLUB, auto=True)]
    combatants[0]["creature"] |= json.loads(RECIPES[place])
    assert api.result("jad/encounter-start", {"combatants": combatants, "seed": "drak"})["events"]
