"""Moving, riding, readying, long castings and maneuvers."""

import pytest

from tests.jad.encounters.cast import condition, damage, weapon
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

CLUB = weapon("club", 0, 6, "BLUDGEONING")


def movement(table, id):
    return table.status(id)["left"]["movement"]


class TestMoving:
    def test_a_move_can_be_split_and_a_dash_adds_the_speed_again(self):
        table = Table(hero("a"), foe("x")).act(move("MOVE", path={"distance": 2, "difficult": True}))
        assert (movement(table, "a"), movement(table.act(move("DASH")), "a")) == (2, 8)

    def test_a_feature_can_dash_or_disengage_as_a_bonus_action(self):
        spur = action("spur", cost="BONUS_ACTION", dash=True)
        slip = action("slip", cost="BONUS_ACTION", maneuver="DISENGAGE")
        table = Table(hero("a", spur, slip), foe("x")).act(use("spur"))
        assert (movement(table, "a"), table.refusal(use("slip"))) == (12, "jad.action-spent")
        table.act(END_TURN, END_TURN, use("slip"), move("MOVE", "x"))
        assert (table.asked, table.status("a")["left"]["actions"]) == (None, 1)

    def test_an_overrun_opens_the_way_through_that_foe(self):
        through = move("MOVE", "x", otherIds=["x"], path={"distance": 2, "through": "MEDIUM"})
        table = Table(hero("a"), foe("x"))
        assert table.refusal(through) == "jad.foe-in-the-way"
        table.act(maneuver("OVERRUN", "x"), through, faces=[10])
        assert (table.asked, movement(table, "a")) == (None, 2)

    def test_the_frightened_cannot_approach_what_they_fear(self):
        table = Table(hero("a", effects=[condition("FRIGHTENED", sourceId="x")]), foe("x"))
        assert table.refusal(move("MOVE", otherIds=["x"])) == "jad.cannot-approach"

    def test_the_first_object_is_free_and_the_second_takes_the_action(self):
        table = Table(hero("a"), foe("x"))
        assert [table.act(move("INTERACT")).status("a")["left"]["actions"] for _ in range(2)] == [1, 0]


class TestRiding:
    def horse(self, training="TRAINED"):
        return hero("horse", CLUB, size="LARGE", speed=12, mountTraining=training)

    def mounted(self, training="TRAINED"):
        return Table(hero("a", mountId="horse"), foe("x", CLUB), self.horse(training))

    def test_getting_on_and_off_takes_half_of_the_speed_that_a_load_leaves(self):
        table = Table({**hero("a", speed=7), "load": "HEAVY"}, foe("x"), self.horse())
        assert movement(table.act(move("MOUNT", "horse")), "a") == 2
        assert movement(table.act(move("DISMOUNT")), "a") == 0

    def test_mounting_takes_half_the_speed_and_the_mount_moves_at_once(self):
        table = Table(hero("a"), foe("x"), self.horse()).act(move("MOUNT", "horse"))
        assert (movement(table, "a"), movement(table, "horse")) == (3, 12)
        assert table.refusal(move("MOVE")) == "jad.is-mounted"
        assert table.act(move("MOVE", actorId="horse"), END_TURN, END_TURN).next == "a"

    def test_a_mount_that_has_had_its_turn_gains_movement_but_no_second_action(self):
        table = Table(self.horse("WAR"), hero("a"), foe("x"))
        table.act(use("club", "x"), END_TURN, move("MOUNT", "horse"), faces=[2])
        assert movement(table, "horse") == 12
        assert table.refusal(use("club", "x", actorId="horse")) == "jad.action-spent"

    def test_a_trained_mount_dashes_but_never_attacks(self):
        table = self.mounted()
        assert table.refusal(use("club", "x", actorId="horse")) == "jad.beyond-mount-training"
        assert movement(table.act(move("DASH", actorId="horse")), "horse") == 24
        assert table.act(END_TURN, move("MOVE", "horse")).asked is None

    def test_a_war_mount_attacks_in_its_riders_turn(self):
        assert self.mounted("WAR").act(use("club", "x", actorId="horse"), faces=[10]).points("x") == 44

    def test_an_intelligent_mount_keeps_its_own_turn(self):
        table = self.mounted(None)
        assert table.refusal(move("MOVE", actorId="horse")) == "jad.not-own-turn"
        assert table.act(END_TURN, END_TURN).next == "horse"

    def test_an_opportunity_attack_takes_the_mount_or_the_rider_unless_the_mount_disengages(self):
        away = move("MOVE", "x", actorId="horse")
        assert self.mounted().act(away).result["options"][0]["targetIds"] == ["horse", "a"]
        assert self.mounted().act(maneuver("DISENGAGE", actorId="horse"), away).asked is None

    @pytest.mark.parametrize(("answer", "left"), [(move("CHOOSE"), []), (DECLINE, ["PRONE"])])
    def test_a_rider_whose_mount_falls_lands_on_its_feet_for_a_reaction(self, answer, left):
        table = self.mounted().change({"id": "horse", "add": ["PRONE"]})
        assert table.asked == ("a", "LANDING")
        assert (table.act(answer).conditions("a"), table.combatant("a")["mountId"]) == (left, None)
        assert table.status("a")["left"]["reaction"] == bool(left)

    @pytest.mark.parametrize(("face", "mount"), [(9, None), (10, "horse")])
    def test_a_shoved_mount_calls_for_a_save_at_10(self, face, mount):
        table = self.mounted().act(END_TURN, maneuver("SHOVE", "horse"), faces=[10, face])
        assert table.combatant("a")["mountId"] == mount

    @pytest.mark.parametrize(
        ("face", "mount", "left"), [(15, "horse", []), (14, "horse", ["PRONE"]), (9, None, ["PRONE"])]
    )
    def test_a_rider_who_hangs_on_has_no_control_until_acrobatics_at_15(self, face, mount, left):
        table = self.mounted().act(END_TURN, maneuver("KNOCK_DOWN", "a"), faces=[10, 10])
        table.act(END_TURN, faces=[face])
        assert (table.combatant("a")["mountId"], table.conditions("a")) == (mount, left)
        assert (movement(table, "horse") > 0) == (not left)


class TestReadying:
    BOLT = action("bolt", spell={"level": 1}, damage=damage(7, "FORCE"))

    def test_a_readied_attack_is_offered_after_each_turn_and_takes_the_reaction(self):
        table = Table(hero("a", CLUB), foe("x"), foe("y")).act(
            move("READY", actionId="club"), END_TURN, END_TURN
        )
        assert table.asked == ("a", "READIED_ACTION")
        table.act(DECLINE, END_TURN).act(move("RELEASE", "y"), faces=[10])
        assert table.points("y") == 44

    def test_it_can_be_released_in_the_middle_of_anothers_turn(self):
        table = Table(hero("a", CLUB), foe("x")).act(move("READY", actionId="club"), END_TURN)
        table.act(move("RELEASE", "x", actorId="a"), faces=[10])
        assert (table.points("x"), table.next, table.status("a")["left"]["reaction"]) == (44, "x", False)

    def test_another_reaction_loses_it(self):
        table = Table(hero("a", CLUB), foe("x")).act(
            move("READY", actionId="club"), END_TURN, move("MOVE", "a")
        )
        table.act(use("club", "x"), faces=[2])
        assert table.refusal(move("RELEASE", "x", actorId="a")) == "jad.nothing-readied"

    @pytest.mark.parametrize(("save", "held"), [(9, False), (10, True)])
    def test_a_spell_spends_its_slot_at_once_and_is_held_by_concentration(self, save, held):
        table = Table(caster("a", self.BOLT), foe("x", CLUB)).act(move("READY", actionId="bolt"), END_TURN)
        table.act(use("club", "a"), END_TURN, faces=[10, save])
        assert bool(table.asked) == held
        if held:
            assert table.act(move("RELEASE", "x")).points("x") == 43
        assert (table.slots_spent("a"), table.creature("a")["concentrating"]) == ([1, 0, 0, 0], False)

    def test_a_readied_dash_is_one_move_past_foes_who_exist(self):
        table = Table(hero("a"), foe("x")).act(move("READY"), END_TURN)
        astray = move("RELEASE", actorId="a", path={"distance": 1, "leavesIds": ["nobody"]})
        assert table.refusal(astray) == "request.unknown-id"
        assert table.act(move("RELEASE", actorId="a")).events("MOVED", "amount") == [6]


class TestALongCasting:
    def begun(self):
        rite = action("rite", spell={"level": 1, "castingTurns": 3}, damage=damage(7, "FORCE"))
        return Table(caster("a", rite), foe("x", CLUB)).act(use("rite"), END_TURN)

    def test_it_takes_the_action_of_each_turn_and_the_slot_at_the_end(self):
        table = self.begun().act(END_TURN, use("rite"), END_TURN, END_TURN)
        assert table.slots_spent("a") == [0, 0, 0, 0]
        table.act(use("rite", "x"))
        assert (table.points("x"), table.slots_spent("a")) == (43, [1, 0, 0, 0])
        assert not table.creature("a")["concentrating"]

    @pytest.mark.parametrize(("moves", "faces"), [([use("club", "a")], [10, 9]), ([END_TURN, END_TURN], [])])
    def test_lost_concentration_or_a_turn_without_it_breaks_it_off_and_takes_no_slot(self, moves, faces):
        table = self.begun().act(*moves, faces=faces)
        assert "jad.casting-fails" in table.rules
        assert (table.combatant("a")["casting"], table.slots_spent("a")) == (None, [0, 0, 0, 0])


class TestManeuvers:
    def test_a_dodge_gives_attacks_disadvantage_until_the_next_turn(self):
        table = Table(hero("a"), foe("x", CLUB)).act(
            maneuver("DODGE"), END_TURN, use("club", "a"), faces=[18, 9]
        )
        assert (table.points("a"), table.act(END_TURN).effects("a")) == (50, [])

    def test_help_gives_advantage_to_an_allys_first_attack(self):
        table = Table(hero("a"), hero("b", CLUB), foe("x"))
        table.act(maneuver("HELP", "x", otherIds=["b"]), END_TURN, use("club", "x"), faces=[2, 10])
        assert (table.points("x"), table.effects("b")) == (44, [])

    def test_a_grapple_is_rolled_against_the_better_passive_value(self):
        table = Table(hero("a"), foe("x", abilities={"dexterity": 16})).act(
            maneuver("GRAPPLE", "x"), faces=[13]
        )
        assert (table.events("MANEUVER", "against", "success"), table.status("x")["speed"]) == (
            [(13, True)],
            0,
        )

    @pytest.mark.parametrize(("face", "left"), [(14, []), (15, ["PRONE"])])
    def test_a_maneuver_with_an_attack_takes_the_bonus_action_and_5_over_the_armor(self, face, left):
        table = Table(hero("a", CLUB), foe("x"), maneuversWithAttacks=True)
        table.act(use("club", "x", maneuver="KNOCK_DOWN"), faces=[face])
        assert (table.conditions("x"), table.status("a")["left"]["bonusAction"]) == (left, False)

    def test_an_unarmed_strike_deals_strength_and_one(self):
        table = Table(hero("a", abilities={"strength": 16}), foe("x"))
        assert table.act(move("UNARMED_STRIKE", "x"), faces=[5]).points("x") == 46
