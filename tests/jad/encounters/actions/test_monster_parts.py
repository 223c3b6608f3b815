"""The parts of the action model that monsters need: limits on targets, auras, bursts, drains and charges."""

import json

import pytest

from tests.client import api
from tests.jad.encounters.cast import condition, custom, damage, weapon
from tests.jad.encounters.table import AUTO, END_TURN, Table, action, foe, hero, use

HOLD = condition("GRAPPLED", escapeDc=12)
MORTAL = {"maxHitPoints": 5, "variants": {"failuresToDie": 0}}
SWORD = weapon("sword", 0, 5)


def targets_of(table, name):
    return [option["targetIds"] for option in table.result["options"] if option["name"] == name]


class TestRequiredState:
    def test_only_the_prone_are_offered_accepted_and_chosen(self):
        stomp = weapon("stomp", 0, 20, requires={"conditions": ["PRONE"]})
        table = Table(foe("x", stomp, SWORD), hero("a", hitPoints=30), hero("b", conditions=["PRONE"]))
        assert targets_of(table, "stomp") == [["b"]]
        assert table.refusal(use("stomp", "a")) == "jad.target-lacks-condition"
        table.act(AUTO, faces=[10, 10])
        assert (table.points("a"), table.points("b")) == (30, 50 - 20)

    def test_with_no_fit_target_the_action_is_no_option_and_the_tactics_take_another(self):
        table = Table(foe("x", weapon("bite", 0, 20, requires={"held": True}), SWORD), hero("a"))
        assert "bite" not in table.options
        assert table.refusal(use("bite", "a")) == "jad.target-not-held"
        assert table.act(AUTO, faces=[10]).points("a") == 50 - 5

    def test_a_hold_must_be_the_users_own_and_a_condition_may_stand_in_for_it(self):
        bite = weapon("bite", 0, 1, requires={"held": True, "conditions": ["INCAPACITATED"]})
        tail = weapon("tail", 0, 1, requires={"notHeld": True, "upToSize": "MEDIUM"})
        table = Table(
            foe("x", bite, tail),
            hero("mine", effects=[{**HOLD, "sourceId": "x"}]),
            hero("theirs", effects=[{**HOLD, "sourceId": "big"}]),
            hero("stunned", conditions=["STUNNED"]),
            hero("big", size="LARGE"),
        )
        assert targets_of(table, "bite") == [["mine", "stunned"]]
        assert targets_of(table, "tail") == [["theirs", "stunned"]]
        assert table.refusal(use("bite", "theirs")) == "jad.target-lacks-hold-or-condition"
        assert table.refusal(use("tail", "mine")) == "jad.target-held"
        assert table.refusal(use("tail", "big")) == "jad.target-over-size"

    def test_a_touch_for_others_is_not_for_its_user(self):
        touch = action("touch", healing=9, requires={"notSelf": True})
        table = Table(hero("a", touch, SWORD, hitPoints=1), hero("b"), foe("x"))
        assert (targets_of(table, "touch"), table.refusal(use("touch", "a"))) == (
            [["b"]],
            "jad.target-is-user",
        )


class TestLimitOnHolds:
    def holding_one(self, **more):
        jaws = weapon("jaws", 0, 3, effects=[HOLD], maxHeld=1, **more)
        table = Table(foe("x", jaws, action("two", multiattack=[{"count": 2}])), hero("a"), hero("b"))
        return table.act(use("jaws", "a"), faces=[10])

    def test_a_further_target_is_hurt_but_not_held(self):
        table = self.holding_one().act(use("jaws", "b"), faces=[10])
        assert (table.conditions("a"), table.conditions("b"), table.points("b")) == (["GRAPPLED"], [], 47)

    def test_full_jaws_bite_only_their_catch_until_it_drops(self):
        table = self.holding_one(requires={"holdable": True})
        assert table.refusal(use("jaws", "b")) == "jad.holds-too-many"
        assert targets_of(table, "jaws") == [["a"]]
        table.change({"id": "a", "damage": damage(47)})
        assert table.act(use("jaws", "b"), faces=[10]).conditions("b") == ["GRAPPLED"]


class TestAuras:
    REEK = action(
        "reek",
        cost="FREE",
        trigger="OTHER_TURN_START",
        automatic=True,
        save={"ability": "CONSTITUTION", "dc": 12, "immuneOnSuccess": True},
        effects=[condition("POISONED", until="OWN_TURN_START")],
    )

    def test_a_foe_saves_as_each_turn_starts_until_it_succeeds_and_an_ally_never(self):
        table = Table(foe("x", self.REEK), foe("y"), hero("a")).act(END_TURN, END_TURN, faces=[11])
        assert table.conditions("a") == ["POISONED"]
        assert table.act(*[END_TURN] * 3, faces=[12]).conditions("a") == []
        assert table.act(*[END_TURN] * 3).events("SAVE", "actorId") == []

    def test_the_owner_of_one_that_is_not_automatic_says_whether_the_other_is_near(self):
        table = Table(foe("x", {**self.REEK, "automatic": False}), hero("a"), hero("b")).act(END_TURN)
        assert (table.asked, targets_of(table, "reek")) == (("x", "OTHER_TURN_START"), [["a"]])

    @pytest.mark.parametrize(("cost", "asked"), [("FREE", ("x", "OTHER_TURN_START")), ("REACTION", None)])
    def test_a_stunned_owner_keeps_an_aura_but_has_no_reaction(self, cost, asked):
        aura = {**self.REEK, "automatic": False, "cost": cost}
        assert Table(hero("a"), foe("x", aura, conditions=["STUNNED"])).asked == asked

    def test_a_hidden_owner_stays_hidden_and_out_of_the_view(self):
        table = Table(hero("a"), foe("x", self.REEK, effects=[{"kind": "HIDDEN"}]), faces=[1])
        view = table.view("party")
        assert [(one["id"], one["conditions"]) for one in view["combatants"]] == [("a", ["POISONED"])]
        assert not any(secret in json.dumps(view) for secret in ('"x"', "reek"))

    def test_one_for_allies_reaches_the_ally_whose_turn_starts(self):
        balm = action("balm", cost="FREE", trigger="OTHER_TURN_START", automatic=True, healing=4)
        table = Table(hero("a", balm, hitPoints=1), hero("b", hitPoints=1), foe("x", hitPoints=1))
        table.act(END_TURN, END_TURN)
        assert [table.points(id) for id in "abx"] == [1, 1 + 4, 1]


class TestBursts:
    BURST = action(
        "burst", cost="FREE", trigger="DIES", automatic=True, area={"expectedTargets": 1}, damage=damage(7)
    )

    def test_the_last_foe_bursts_on_whoever_has_the_turn_before_the_fight_is_won(self):
        table = Table(hero("a"), hero("b", SWORD), foe("x", self.BURST, **MORTAL))
        table.act(END_TURN, use("sword", "x"), faces=[10])
        assert (table.points("a"), table.points("b"), table.result["winner"]) == (50, 50 - 7, "party")

    def test_a_burst_sets_off_the_next_and_may_leave_no_winner(self):
        table = Table(
            hero("a", SWORD, self.BURST, **MORTAL), foe("x", self.BURST, **MORTAL), foe("y", **MORTAL)
        )
        table.act(use("sword", "x"), faces=[10])
        assert table.events("STATUS", "targetId") == ["x", "a", "y"]
        assert (table.next, table.result["winner"]) == (None, None)

    def test_one_that_is_not_automatic_waits_for_its_targets(self):
        table = Table(hero("a", SWORD), hero("b"), foe("x", {**self.BURST, "automatic": False}, **MORTAL))
        table.act(use("sword", "x"), faces=[10])
        assert (table.asked, table.result["winner"]) == (("x", "DIES"), None)
        table.act(use("burst", "b"))
        assert (table.points("a"), table.points("b"), table.result["winner"]) == (50, 43, "party")

    def test_each_of_several_deaths_by_the_game_masters_word_is_asked_about(self):
        burst = {**self.BURST, "automatic": False}
        table = Table(hero("a"), foe("x", burst, **MORTAL), foe("y", burst, **MORTAL))
        table.change(*({"id": id, "damage": damage(5)} for id in "xy"))
        assert (table.asked, table.act(use("burst", "a")).asked) == (("x", "DIES"), ("y", "DIES"))
        assert (table.act(use("burst", "a")).points("a"), table.result["winner"]) == (50 - 14, "party")

    def test_it_does_not_spare_the_one_who_had_charmed_its_owner(self):
        charmed = foe("x", self.BURST, effects=[condition("CHARMED", sourceId="a")], **MORTAL)
        assert Table(hero("a"), charmed).change({"id": "x", "damage": damage(5)}).points("a") == 50 - 7

    def test_a_death_by_the_game_masters_word_sets_it_off_once(self):
        table = Table(hero("a"), foe("x", self.BURST, **MORTAL), foe("y"))
        table.change({"id": "x", "damage": damage(5)}).act(END_TURN, END_TURN)
        assert table.points("a") == 43


@pytest.mark.parametrize(("kind", "left"), [("FIRE", 1), ("COLD", 0)])
def test_sleep_ends_with_damage_that_gets_through(kind, left):
    sleep = condition("UNCONSCIOUS", endsOnDamage=True)
    target = {
        "maxHitPoints": 9,
        "temporaryHitPoints": 5,
        "immunities": [{"type": "FIRE"}],
        "effects": [sleep],
    }
    assert (
        len(api.result("jad/damage", {"target": target, "damage": damage(1, kind)})["target"]["effects"])
        == left
    )


def test_the_damage_that_brings_sleep_does_not_end_it():
    sting = weapon("sting", 0, 2, effects=[condition("UNCONSCIOUS", until="SCENE_END", endsOnDamage=True)])
    table = Table(foe("x", sting), foe("y", action("dart", damage=damage(1))), hero("a"), hero("b"))
    assert "UNCONSCIOUS" in table.act(use("sting", "a"), faces=[10]).conditions("a")
    assert table.act(END_TURN, use("dart", "a")).conditions("a") == ["PRONE"]


class TestDrain:
    TOUCH = weapon("touch", 0, 8, "NECROTIC", save={"ability": "CONSTITUTION", "dc": 12}, drain={})

    def test_failed_saves_add_up_until_a_long_rest(self):
        table = Table(foe("x", self.TOUCH, action("three", multiattack=[{"count": 3}])), hero("a"))
        table.act(*[use("touch", "a")] * 3, faces=[10, 11, 10, 12, 10, 11])
        assert (table.points("a"), table.status("a")["maxHitPoints"]) == (50 - 24, 50 - 16)
        drained = table.end()["creatures"][1]
        assert api.result("jad/heal", {"target": drained, "amount": 99})["target"]["hitPoints"] == 34
        assert api.result("jad/long-rest", {"creature": drained})["creature"]["hitPoints"] == 50

    def test_only_the_named_type_counts_after_resistance_and_heals_the_user(self):
        bite = {**SWORD, "damage": damage(5) + damage(9, "NECROTIC")}
        bite["drain"] = {"type": "NECROTIC", "heals": True, "permanent": True}
        table = Table(foe("x", bite, hitPoints=10), hero("a", resistances=[{"type": "NECROTIC"}]))
        table.act(use("sword", "a"), faces=[10])
        assert (table.points("x"), table.points("a"), table.status("a")["maxHitPoints"]) == (14, 41, 46)
        assert [effect["until"] for effect in table.creature("a")["effects"]] == [None]

    def test_without_an_attack_a_save_halves_it_with_the_damage(self):
        table = Table(foe("x", {**self.TOUCH, "attack": None}), hero("a")).act(use("touch", "a"), faces=[12])
        assert table.status("a")["maxHitPoints"] == 50 - 4

    @pytest.mark.parametrize(("maximum", "status"), [(8, "DEAD"), (9, "DYING")])
    def test_a_maximum_of_zero_kills(self, maximum, status):
        table = Table(foe("x", self.TOUCH), hero("a", maxHitPoints=maximum, hitPoints=8), hero("b"))
        assert table.act(use("touch", "a"), faces=[10, 1]).creature("a")["status"] == status


@pytest.mark.parametrize(("points", "dealt"), [(26, 8), (25, 3)])
def test_a_swarm_at_half_its_hit_points_deals_its_other_damage(points, dealt):
    table = Table(foe("x", weapon("bites", 0, 8, woundedDamage=damage(3)), hitPoints=points), hero("a"))
    assert table.act(use("bites", "a"), faces=[10]).points("a") == 50 - dealt


@pytest.mark.parametrize(("bar", "expected"), [("noHealing", (2, 4)), ("noTemporaryHitPoints", (5, 0))])
def test_an_effect_can_bar_healing_or_temporary_hit_points(bar, expected):
    target = {"hitPoints": 2, "maxHitPoints": 9, "effects": [custom("swarm", **{bar: True})]}
    healed = api.result("jad/heal", {"target": target, "amount": 3, "temporary": 4})["target"]
    assert (healed["hitPoints"], healed["temporaryHitPoints"]) == expected


class TestCharges:
    LEAP = action(
        "leap",
        cost="FREE",
        trigger="HITS",
        automatic=True,
        when=["CHARGING"],
        withActionIds=["claw"],
        effects=[condition("PRONE")],
    )
    MAUL = weapon("maul", 0, 7, cost="BONUS_ACTION", afterActionId="leap", requires={"conditions": ["PRONE"]})
    CAT = (SWORD, weapon("claw", 0, 2), LEAP, MAUL)

    def test_the_tactics_open_with_the_charge_and_what_follows_it_and_never_charge_again(self):
        table = Table(foe("x", *self.CAT), hero("a")).act(AUTO, faces=[10, 10, 10])
        assert table.events("ACTION", "actionId") == ["claw", "leap", "maul"]
        assert table.points("a") == 50 - 2 - 7
        assert table.act(END_TURN, AUTO, faces=[10, 10]).events("ACTION", "actionId") == ["sword"]

    def test_one_that_cannot_move_does_not_charge(self):
        table = Table(foe("x", *self.CAT, conditions=["GRAPPLED"]), hero("a")).act(AUTO, faces=[10])
        assert table.events("ACTION", "actionId") == ["sword"]

    def test_what_follows_a_charge_is_refused_without_it(self):
        table = Table(foe("x", *self.CAT), hero("a", conditions=["PRONE"]))
        assert table.refusal(use("maul", "a")) == "jad.only-after-action"


class TestSavesAgainstConditions:
    BRAVE = custom("brave", modifiers=[{"rolls": ["SAVE"], "advantage": True, "conditions": ["FRIGHTENED"]}])

    @pytest.mark.parametrize(("imposed", "dice"), [("FRIGHTENED", 2), ("CHARMED", 1)])
    def test_the_first_save_and_the_repeated_one_have_advantage(self, imposed, dice):
        save = {"ability": "WISDOM", "dc": 12, "repeats": "TURN_END"}
        table = Table(
            foe("x", action("howl", save=save, effects=[condition(imposed)])), hero("a", effects=[self.BRAVE])
        )
        assert table.act(use("howl", "a"), faces=[3] * dice).conditions("a") == [imposed]
        assert table.act(END_TURN, END_TURN, faces=[3, 12][-dice:]).conditions("a") == []

    def test_so_has_a_save_against_an_area_effect(self):
        request = {
            "dc": 12,
            "effect": condition("FRIGHTENED"),
            "targets": [{"creature": {"effects": [self.BRAVE]}}],
        }
        assert api.result("jad/area-effect", {**request, "faces": [3, 12]})["successes"] == 1


@pytest.mark.parametrize(
    "parts",
    [
        {"trigger": "DIES", "cost": "REACTION"},
        {"trigger": "DIES", "cost": "FREE", "attack": {}},
        {"trigger": "OTHER_TURN_START", "cost": "FREE", "area": {}},
        {"requires": {"holdable": True}},
        {"requires": {"held": True, "notHeld": True}},
        {"woundedDamage": damage(1)},
        {"drain": {}},
        {"maxHeld": 1},
        {"attack": {}, "save": {"ability": "WISDOM", "dc": 10, "immuneOnSuccess": True}},
    ],
)
def test_a_part_that_could_not_work_is_refused(parts):
    request = {"combatants": [foe("x", action("odd", **parts)), hero("a")]}
    assert (
        api.rest("jad/encounter-start", request).json["errors"][0]["rule"] == "jad.field-does-not-fit-action"
    )
