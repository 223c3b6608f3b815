"""The order of turns as combatants die, leave, join and mount."""

import pytest

from tests.jad.encounters.cast import condition, damage
from tests.jad.encounters.sample_actions import CLUB
from tests.jad.encounters.table import END_TURN, Table, action, foe, hero, move, use


def next_turns(table, count):
    """Whose turns follow the one under way."""
    return [table.act(END_TURN).next for _ in range(count)]


def alternating(*combatants):
    return Table(*combatants, rolled=True, faces=[15, 10], initiative="ALTERNATING")


def test_sides_go_on_alternating_after_a_death():
    table = alternating(hero("a", CLUB), hero("b"), hero("c"), foe("x", maxHitPoints=1), foe("y"))
    table.act(use("club", "x"), faces=[15])
    assert next_turns(table, 7) == list("ybcaybc")


def test_sides_go_on_alternating_after_the_first_of_all_has_left():
    table = alternating(hero("a"), hero("b"), hero("c"), foe("x"), foe("y"))
    table.act(END_TURN).change(leaveIds=["a"])
    assert next_turns(table, 7) == list("bycbxcy")


def test_a_trained_mount_does_not_cost_its_side_a_place_among_alternating_sides():
    horse = hero("horse", size="LARGE", mountTraining="TRAINED")
    table = alternating(hero("a", mountId="horse"), horse, hero("b"), foe("x"), foe("y"))
    assert next_turns(table, 4) == list("xbya")


def test_a_latecomer_does_not_reopen_a_tie_between_sides():
    table = Table(hero("a"), foe("x"), foe("y"), rolled=True, faces=[10, 10, 15, 3], initiative="SIDES")
    assert table.change(join=[hero("b")]).state["order"] == list("abxy")


@pytest.mark.parametrize(("moved", "place", "order"), [("x", 3, "abnyx"), ("y", 0, "yabxn")])
def test_a_latecomer_is_not_misplaced_by_one_whom_the_game_master_has_moved(moved, place, order):
    table = Table(hero("a"), hero("b"), foe("x"), foe("y", initiative=3))
    table.change({"id": moved, "place": place}).change(join=[foe("n", initiative=10)])
    assert table.state["order"] == list(order)


@pytest.mark.parametrize("until", ["SOURCE_TURN_START", "SOURCE_TURN_END"])
@pytest.mark.parametrize("turns_before_leaving", [1, 2])
def test_a_stun_until_a_leavers_next_turn_costs_exactly_one_turn(until, turns_before_leaving):
    # The end of the turn under way counts too.
    stun = condition("STUNNED", until=until, turns=2 if until == "SOURCE_TURN_END" else 1)
    table = Table(hero("a", action("stun", targets="FOES", effects=[stun])), hero("b"), foe("x"), hero("c"))
    table.act(use("stun", "x"))
    turns = next_turns(table, turns_before_leaving)
    table.change(leaveIds=["a"])
    assert turns + next_turns(table, 5 - turns_before_leaving) == list("bcbxc")


def test_under_initiative_dice_a_trained_mount_can_still_dash_dodge_and_disengage():
    horse = hero("horse", size="LARGE", mountTraining="TRAINED")
    table = Table(hero("a", mountId="horse"), horse, foe("x"), rolled=True, initiative="DICE")
    melee = move("DECLARE", declaration={"actions": ["MELEE_ATTACK"]})
    table.act(melee, melee, faces=[1, 2, 3, 8])
    assert {"horse: Dash", "horse: Dodge", "horse: Disengage"} <= set(table.options)


def test_under_initiative_dice_a_declared_spell_can_be_one_that_a_multiattack_holds():
    both = action("both", multiattack=[{"actionIds": ["spark"]}, {}])
    spark = action("spark", spell={}, damage=damage(4, "FIRE"))
    table = Table(hero("a", CLUB, spark, both), foe("x", initiative=30), initiative="DICE")
    table.act(move("DECLARE", declaration={"actions": ["SPELL"]}), move("DECLARE", declaration={}))
    assert table.act(use("spark", "x")).points("x") == 46
    assert table.refusal(use("club", "x")) == "jad.not-declared"
