"""Spells, areas and concentration in a fight, with figures worked out from the books."""

import pytest

from tests.client import api
from tests.jad.encounters.cast import condition, custom, damage, weapon
from tests.jad.encounters.sample_actions import BLAST, CLUB, COMFORT, FAVOR, HOLD, SPARK, TWO_ATTACKS, WARD
from tests.jad.encounters.table import END_TURN, Table, action, caster, foe, hero, move, use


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


def test_full_cover_keeps_off_an_area_that_has_no_save_and_no_damage():
    glare = action("glare", spell={}, area={}, targets="FOES", effects=[condition("BLINDED")])
    table = Table(caster("a", glare), foe("x"), foe("y"))
    table.act(use("glare", "x", "y", cover="FULL", coveredIds=["y"]))
    assert (table.conditions("x"), table.conditions("y")) == (["BLINDED"], [])
