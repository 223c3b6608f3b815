"""Traits, legendary actions and lairs in a fight, with figures worked out from the books."""

import pytest

from tests.jad.encounters.cast import custom, damage, weapon
from tests.jad.encounters.sample_actions import BLAST, CLUB, HOLD, STING
from tests.jad.encounters.table import DECLINE, END_TURN, Table, action, caster, foe, hero, move, use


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
        table = Table(caster("a", HOLD, STING), foe("x", effects=[wary]))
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
