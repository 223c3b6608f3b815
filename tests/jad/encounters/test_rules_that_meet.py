"""Rules that change each other in a fight: the table's optional ones, immunities and overlapping effects."""

import pytest

from tests.client import api
from tests.jad.encounters.cast import condition, custom, damage, weapon
from tests.jad.encounters.sample_actions import CLUB, STING
from tests.jad.encounters.table import END_TURN, Table, action, caster, foe, hero, maneuver, move, use


@pytest.mark.parametrize(
    ("rules", "faces", "dealt"), [({"averageDamage": True}, [], 7), ({"underwater": True}, [6, 3], 9 // 2)]
)
@pytest.mark.parametrize("at_end", [False, True])
def test_the_tables_rules_reach_damage_over_time(rules, faces, dealt, at_end):
    burning = custom("burning", eachTurn={"damage": damage("2k6", "FIRE"), "atTurnEnd": at_end})
    table = Table(hero("a"), foe("x", effects=[burning]), **rules)
    for turn_is_over in (False, True):
        table.act(END_TURN, faces=faces if turn_is_over is at_end else [])
    assert table.points("x") == 50 - dealt


def test_the_proficiency_die_replaces_the_bonus_in_a_save():
    shout = action("shout", save={"ability": "WISDOM", "dc": 14}, damage=damage(4))
    table = Table(hero("a", shout), foe("x", saves=["WISDOM"]), proficiencyDie=True)
    assert table.act(use("shout", "x"), faces=[10, 4]).events("SAVE", "amount") == [14]


def test_the_proficiency_die_replaces_the_bonus_in_a_called_shot():
    table = Table(hero("a"), foe("x"), proficiencyDie=True)
    assert table.act(maneuver("CALLED_SHOT", "x"), faces=[5, 4]).events("MANEUVER", "amount") == [9]


def test_the_proficiency_die_goes_only_to_the_proficient_side_of_a_contest_and_needs_no_remark():
    wrestler = foe("x", skills=[{"skill": "ATHLETICS"}])
    table = Table(hero("a"), wrestler, proficiencyDie=True, maneuverContests=True)
    assert table.act(maneuver("GRAPPLE", "x"), faces=[13, 10, 4]).events("MANEUVER", "success") == [False]
    assert "jad.field-ignored" not in table.rules


def test_a_critical_called_shot_with_a_weapon_that_deals_no_damage_deals_none():
    table = Table(hero("a", action("net", attack={"bonus": 0})), foe("x"))
    assert table.act(maneuver("CALLED_SHOT", "x"), faces=[20, 20]).points("x") == 50


SABER = action("saber", attack={"bonus": 0}, damage=[{"amount": "1k8", "type": "SLASHING"}])


def test_a_called_shot_with_a_slashing_weapon_has_disadvantage_in_a_fight_under_water():
    table = Table(hero("a", SABER), foe("x"), underwater=True)
    assert table.act(maneuver("CALLED_SHOT", "x"), faces=[18, 3]).events("MANEUVER", "amount") == [3]


def test_a_critical_called_shot_deals_the_average_where_the_table_plays_so():
    table = Table(hero("a", SABER), foe("x"), averageDamage=True)
    assert table.act(maneuver("CALLED_SHOT", "x"), faces=[20, 20]).points("x") == 50 - 4


def test_a_climber_may_reroll_its_side_of_the_contest_that_would_shake_it_off():
    climber = hero(
        "a",
        effects=[{"kind": "CLINGING", "targetId": "x"}],
        inspiration=1,
        variants={"inspirationChoices": ["REROLL"]},
    )
    table = Table(foe("x", size="HUGE"), climber, maneuverContests=True)
    assert table.act(maneuver("SHAKE_OFF", "a"), faces=[12, 5]).asked == ("a", "ROLL")
    assert table.act(move("CHOOSE", choice="REROLL"), faces=[15]).events("MANEUVER", "success") == [False]


@pytest.mark.parametrize(
    "parts",
    [
        {"effects": [condition("CHARMED"), condition("INCAPACITATED")]},
        {"effects": [custom("daze", condition="CHARMED", speed=-6)]},
        {"effects": [condition("CHARMED")], "damage": damage(5), "save": {"ability": "WISDOM", "dc": 30}},
    ],
)
def test_immunity_to_charm_keeps_off_all_that_comes_with_a_charm(parts):
    table = Table(
        hero("a", action("song", targets="FOES", **parts)), foe("x", conditionImmunities=["CHARMED"])
    )
    table.act(use("song", "x"))
    assert (table.points("x"), table.effects("x"), table.conditions("x")) == (50, [], [])


def test_immunity_to_charm_keeps_off_the_damage_of_an_area_effect_too():
    target = {"creature": {"maxHitPoints": 9, "conditionImmunities": ["CHARMED"]}}
    request = {"damage": damage(5), "effect": condition("CHARMED"), "targets": [target]}
    assert api.result("jad/area-effect", request)["damageDealt"] == 0


def test_a_chain_that_cannot_restrain_a_creature_does_not_hurt_it_each_turn():
    chain = custom("chain", condition="RESTRAINED", escapeDc=14, eachTurn={"damage": damage(7)})
    ghost = hero("a", conditionImmunities=["RESTRAINED"])
    table = Table(foe("x", action("chain", targets="FOES", effects=[chain])), ghost)
    assert table.act(use("chain", "a"), END_TURN).points("a") == 50


@pytest.mark.parametrize(("turns", "left"), [(10, 0), (100, 0), (600, 1)])
def test_an_hours_poisoning_outlasts_the_fight_but_not_an_hours_rest(turns, left):
    poisoned = hero("a", effects=[condition("POISONED", until="OWN_TURN_END", turns=turns)])
    creature = Table(poisoned, foe("x")).end()["creatures"][0]
    assert len(creature["effects"]) == left
    assert api.result("jad/short-rest", {"creature": creature})["creature"]["effects"] == []


def test_a_short_poisoning_does_not_cut_a_long_one_short():
    def poison(id, turns, **more):
        poisoned = condition("POISONED", until="OWN_TURN_END", turns=turns)
        return action(id, targets="FOES", effects=[poisoned], **more)

    table = Table(hero("a", poison("long", 10), poison("short", 1, cost="BONUS_ACTION")), foe("x"))
    table.act(use("long", "x"), use("short", "x"), END_TURN, END_TURN)
    assert [effect["turns"] for effect in table.creature("x")["effects"]] == [9]


def test_a_spell_from_a_lower_slot_does_not_replace_the_same_from_a_higher_one():
    bless = action("bless", spell={"level": 1}, effects=[custom("bless", armorClass=1)])
    table = Table(caster("a", bless), foe("x"))
    table.act(use("bless", "a", slotLevel=3), END_TURN, END_TURN, use("bless", "a", slotLevel=1))
    assert max(effect["spellLevel"] for effect in table.creature("a")["effects"]) == 3
    assert table.status("a")["armorClass"] == 11


def test_a_burning_body_burns_the_one_who_kills_it():
    heat = action("heat", cost="FREE", trigger="DAMAGED", automatic=True, damage=damage(5, "FIRE"))
    table = Table(hero("a", CLUB), foe("x", heat, maxHitPoints=3)).act(use("club", "x"), faces=[15])
    assert (table.points("a"), table.result["winner"]) == (45, "party")


def test_poison_after_a_hit_is_a_hit_of_its_own_for_one_whom_the_first_has_felled():
    table = Table(foe("x", STING), hero("a", hitPoints=4), hero("b")).act(
        use("sting", "a"), faces=[15, 3, 1, 1]
    )
    assert (table.creature("a")["status"], table.creature("a")["deathSaveFailures"]) == ("DYING", 1)


@pytest.mark.parametrize(("effects", "seen_by"), [([], ["party", "foes"]), ([{"kind": "HIDDEN"}], ["foes"])])
def test_a_view_tells_who_has_left_unless_that_one_was_hiding_from_the_side(effects, seen_by):
    table = Table(hero("a"), foe("x"), foe("y", effects=effects)).change(leaveIds=["y"])
    events = {side: [event["kind"] for event in table.view(side)["events"]] for side in ("party", "foes")}
    assert [side for side in events if "LEFT" in events[side]] == seen_by


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        (use("swrd", "goblin"), "The nearest is sword."),
        (use("sword", "Goblin"), "The nearest is goblin."),
        (move("ATTACK"), "DELAY."),
    ],
)
def test_a_mistyped_move_is_told_what_would_do(wrong, told):
    table = Table(hero("a", weapon("sword", 0, 1)), foe("goblin"))
    problem = api.rest("jad/encounter-act", {"encounter": table.state, "moves": [wrong]}).json
    assert problem["detail"].endswith(told)


def test_a_mistyped_later_move_stops_play():
    table = Table(hero("a", CLUB), foe("goblin")).act(move("INTERACT"), use("club", "Goblin"))
    assert (table.result["movesPlayed"], table.rules[-1]) == (1, "jad.move-not-played")
