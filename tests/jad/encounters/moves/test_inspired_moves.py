"""Inspiration that is spent on a move's roll wins back what an injury has taken."""

import pytest

from tests.jad.encounters.cast import damage, weapon
from tests.jad.encounters.table import DECLINE, Table, action, foe, hero, maneuver, move, use

INSPIRED = {"roll": {"inspiration": ["ADVANTAGE"]}}
ACTIONS = (
    weapon("club", 0, 6),
    weapon("maul", 0, 6, attack={"weapon": {"properties": ["TWO_HANDED"]}}),
    weapon("dagger", 0, 6, attack={"weapon": {"properties": ["LIGHT"]}}),
    action("trip", maneuver="KNOCK_DOWN"),
    action("zap", damage=damage(3)),
    action("rite", spell={"castingTurns": 2}, attack={"bonus": 0}),
)


def injured(injury, faces):
    """The turn of a hero who has not spent its point as the turn started, and has failed any save."""
    hurt = hero("a", *ACTIONS, inspiration=1, injuries=[{"kind": injury}])
    dying = hero("b", hitPoints=0, status="DYING")
    return Table(hurt, foe("x"), dying, faces=faces, maneuversWithAttacks=True).act(DECLINE)


@pytest.mark.parametrize(
    ("injury", "save", "made", "rule"),
    [
        ("ARM", [], use("maul", "x"), "jad.too-few-hands"),
        ("TORSO", [1], use("club", "x"), "jad.cannot-act"),
        ("TORSO", [1], use("trip", "x"), "jad.cannot-act"),
        ("TORSO", [1], maneuver("SHOVE", "x"), "jad.cannot-act"),
        ("TORSO", [1], move("FIRST_AID", "b"), "jad.cannot-act"),
        ("AGONY", [1], use("club", "x", maneuver="SHOVE"), "jad.cannot-act"),
    ],
)
def test_a_move_that_an_injury_forbids_is_made_with_advantage_for_a_point(injury, save, made, rule):
    table = injured(injury, save)
    assert table.refusal(made) == rule
    assert table.act(made | INSPIRED, faces=[2, 15]).creature("a")["inspiration"] == 0


def test_a_hurt_torso_leaves_the_second_weapon_to_the_inspired_too():
    table = injured("TORSO", [1]).act(use("dagger", "x", secondWeapon=True, **INSPIRED), faces=[2, 15])
    assert table.points("x") == 44


@pytest.mark.parametrize("made", [use("zap", "x"), use("rite"), move("DASH")])
def test_a_move_with_no_roll_to_pay_the_point_wins_nothing_back(made):
    assert injured("TORSO", [1]).refusal(made | INSPIRED) == "jad.cannot-act"
