"""A web holds by itself, apart from its spinner ("Stavy a nemoci", "Stavy")."""

import pytest

from tests.client import api
from tests.jad.encounters.cast import condition, damage
from tests.jad.encounters.table import AUTO, END_TURN, Table, action, foe, hero, maneuver, use

WEB = condition("RESTRAINED", escapeDc=12, holdsByItself=True)
SPIN = action("spin", cost="BONUS_ACTION", targets="FOES", effects=[WEB])
GRIP = action("grip", targets="FOES", effects=[condition("GRAPPLED", escapeDc=16)])


def webbed(*moves):
    table = Table(foe("spider", SPIN, GRIP), hero("a"), foe("x"))
    return table.act(use("spin", "a"), *moves, END_TURN)


@pytest.mark.parametrize(
    "change",
    [
        {"changes": [{"id": "spider", "damage": damage(100)}]},
        {"changes": [{"id": "spider", "add": ["STUNNED"]}]},
        {"leaveIds": ["spider"]},
    ],
)
@pytest.mark.parametrize(("face", "held"), [(11, True), (12, False)])
def test_it_outlasts_its_spinner_and_is_escaped_with_no_target(change, face, held):
    table = webbed().change(*change.get("changes", ()), leaveIds=change.get("leaveIds"))
    [escape] = [one for one in table.result["options"] if one["move"]["maneuver"] == "ESCAPE"]
    assert (escape["minTargets"], escape["targetIds"]) == (0, [])
    assert ("RESTRAINED" in table.act(escape["move"], faces=[face]).conditions("a")) is held


@pytest.mark.parametrize(("targets", "face", "left"), [([], 12, "Grappled"), (["spider"], 16, "Restrained")])
def test_it_and_its_spinners_grip_are_escaped_one_at_a_time(targets, face, left):
    table = webbed(use("grip", "a")).act(maneuver("ESCAPE", *targets), faces=[face])
    assert table.effects("a") == [left]


def test_its_spinner_does_not_hold_the_victim():
    table = Table(foe("spider", SPIN), hero("a")).act(use("spin", "a"))
    assert table.refusal(maneuver("THROW", "a")) == "jad.not-held"


def test_the_tactics_break_out_of_it():
    assert webbed().act(AUTO, faces=[12]).effects("a") == []


def test_the_single_maneuver_escapes_it_too():
    request = {"maneuver": "ESCAPE", "actor": {"effects": [WEB]}, "faces": [12]}
    result = api.result("jad/maneuver", request)
    assert (result["dc"], result["actor"]["effects"]) == (12, [])
