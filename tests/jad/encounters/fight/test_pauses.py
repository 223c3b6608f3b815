"""Decisions that pause a fight."""

import pytest

from tests.client import api
from tests.jad.encounters.cast import custom, damage, weapon
from tests.jad.encounters.table import AUTO, DECLINE, END_TURN, Table, action, foe, hero, move, use

SWORD = weapon("sword", 0, "1k8")
TWO_ATTACKS = action("two", multiattack=[{"count": 2}])
DODGE = action("dodge", cost="REACTION", trigger="ABOUT_TO_BE_HIT", halvesDamage=True)


def paused(*later):
    """The roll of 12 is on the table, and its damage is not."""
    return Table(foe("x", SWORD, TWO_ATTACKS), hero("a", DODGE)).act(use("sword", "a"), *later, faces=[12])


def inspired(id, *choices, **more):
    return hero(id, SWORD, inspiration=1, variants={"inspirationChoices": choices}, **more)


def test_a_pause_comes_before_the_next_die_and_drops_the_later_moves():
    table = paused(END_TURN)
    assert (table.next, table.result["movesPlayed"], table.status("x")["left"]["actions"]) == ("a", 1, 0)
    assert [option["move"]["kind"] for option in table.result["options"]] == ["USE", "DECLINE", "AUTO"]
    assert table.act(DECLINE, faces=[7]).next == "x"


@pytest.mark.parametrize("seed", ["one", "two", "three"])
def test_it_goes_on_under_any_seed_and_repeats_no_roll_event_or_step(seed):
    answer = api.answer("jad/encounter-act", {"encounter": paused().state, "moves": [DECLINE], "seed": seed})
    [roll], [event] = answer["rolls"], answer["result"]["events"]
    assert (roll["sides"], event["kind"], event["amount"]) == (8, "DAMAGE", roll["face"])
    assert "jad.attack" not in [step["rule"] for step in answer["steps"]]


def test_a_request_without_moves_shows_the_same_pause():
    table = paused()
    state, options = table.state, table.options
    assert (table.act().state, table.options, table.result["events"]) == (state, options, [])


@pytest.mark.parametrize("other", [END_TURN, use("sword", "a"), {**DECLINE, "actorId": "x"}], ids=str)
def test_only_its_owners_answer_is_accepted(other):
    assert paused().refusal(other) == "jad.decision-awaited"


def test_auto_leaves_one_decision_to_the_tactics():
    assert paused().act(AUTO, faces=[7]).points("a") == 47


def test_odds_go_on_from_the_pause():
    request = {"encounter": paused().state, "moves": [DECLINE], "odds": ["statuses.1.hitPoints"], "seed": "s"}
    assert api.answer("jad/encounter-act", request)["odds"][0]["mean"] == 50 - 4.5


def test_a_pause_that_no_longer_replays_is_dropped_with_a_step():
    table = paused()
    table.creature("a")["armorClass"] = 13
    table.act(DECLINE)
    assert "jad.pause-dropped" in table.rules
    assert (table.asked, table.next, table.result["movesPlayed"], table.points("a")) == (None, "x", 0, 50)


def test_a_change_or_the_end_declines_first():
    assert paused().change({"id": "a", "healing": 2}, faces=[7]).points("a") == 50 - 7 + 2
    assert paused().end(faces=[7])["creatures"][1]["hitPoints"] == 43


def test_an_answer_can_stand_for_all_of_its_kind_until_it_is_taken_back():
    table = paused().act({**DECLINE, "always": True}, use("sword", "a"), faces=[7, 12, 7])
    assert (table.asked, table.points("a")) == (None, 36)
    table.change({"id": "a", "standingAnswers": []}).act(END_TURN, END_TURN, use("sword", "a"), faces=[12])
    assert table.asked == ("a", "ABOUT_TO_BE_HIT")


def test_a_standing_answer_keeps_the_choice_and_not_the_situation():
    table = Table(hero("a"), foe("x", SWORD)).act(move("MOVE", "x"))
    table.act(use("sword", "a", always=True, roll={"advantage": True}), faces=[2, 2])
    assert table.act(END_TURN, END_TURN, move("MOVE", "x"), faces=[10, 3]).points("a") == 47


def test_one_move_can_pause_for_several_owners():
    table = Table(inspired("b", "REROLL", side="foes"), hero("a", DODGE)).act(use("sword", "a"), faces=[3])
    assert table.asked == ("b", "ROLL")
    assert table.act(move("CHOOSE", choice="REROLL"), faces=[12]).asked == ("a", "ABOUT_TO_BE_HIT")
    assert (table.act(use("dodge"), faces=[8]).points("a"), table.creature("b")["inspiration"]) == (46, 0)


def test_one_who_declined_is_asked_again_after_a_forced_reroll():
    table = Table(inspired("a", "PLUS_TWO"), inspired("x", "FORCE_REROLL", side="foes"))
    table.act(use("sword", "x"), faces=[12]).act(DECLINE).act(
        move("CHOOSE", choice="FORCE_REROLL"), faces=[9]
    )
    assert table.act(move("CHOOSE", choice="PLUS_TWO"), faces=[5]).points("x") == 45


@pytest.mark.parametrize(("face", "asked"), [(9, ("a", "ROLL")), (10, None)])
def test_a_save_is_worth_a_pause_only_if_it_fails(face, asked):
    gas = action("gas", save={"ability": "CONSTITUTION", "dc": 10}, damage=damage(4))
    assert Table(foe("x", gas), inspired("a", "PLUS_TWO")).act(use("gas", "a"), faces=[face]).asked == asked


def test_staying_up_at_0_is_a_decision():
    table = Table(foe("x", SWORD), inspired("a", "STAY_UP", level=5, hitPoints=2))
    assert table.act(use("sword", "a"), faces=[10, 5]).asked == ("a", "ZERO_HIT_POINTS")
    assert (table.act(move("CHOOSE", choice="STAY_UP")).points("a"), table.result["winner"]) == (3, None)


class TestViews:
    def test_a_side_sees_its_own_numbers_and_not_its_foes(self):
        table = paused()
        assert table.view("party")["decision"] == {**table.result["decision"], "total": None, "against": None}
        assert (table.view("foes")["decision"], table.view("foes")["options"]) == (None, [])
        table.act(DECLINE, faces=[7])
        assert [table.view(side)["events"][0]["amount"] for side in ("party", "foes")] == [7, None]

    def test_a_player_sees_the_roll_that_it_may_change(self):
        view = Table(inspired("a", "REROLL"), foe("x")).act(use("sword", "x"), faces=[3]).view("party")
        assert (view["decision"]["total"], view["decision"]["against"]) == (3, None)

    def test_a_hidden_foe_is_not_even_the_next_actor_until_it_attacks(self):
        table = Table(foe("x", SWORD, effects=[{"kind": "HIDDEN"}]), hero("a"))
        view = table.view("party")
        assert (view["order"], view["nextActorId"], view["over"]) == (["a"], None, False)
        assert table.act(use("sword", "a"), faces=[2, 2]).view("party")["nextActorId"] == "x"

    def test_a_foes_effects_lose_their_names_and_still_count(self):
        curses = [custom("rust", armorClass=-2, sourceId="x"), custom("lead", speed=-3, sourceId="x")]
        [status] = Table(hero("a", effects=curses), foe("x")).view("party")["statuses"]
        assert (status["armorClass"], status["speed"]) == (8, 3)
        assert not {"rust", "lead"} & {effect["name"] for effect in status["effects"]}
