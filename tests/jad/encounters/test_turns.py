"""The order of a fight, what it does by itself, and how it ends."""

import pytest

from tests.client import api
from tests.jad.encounters.cast import condition, custom, damage, weapon
from tests.jad.encounters.table import AUTO, END_TURN, Table, action, caster, foe, hero, maneuver, move, use

CLUB = weapon("club", 0, 6, "BLUDGEONING")
MORTAL = {"failuresToDie": 0}


def declare(*actions, **more):
    return move("DECLARE", declaration={"actions": actions, **more})


class TestInitiative:
    def test_each_rolls_a_dexterity_check_and_a_tie_is_rolled_off(self):
        quick = hero("a", abilities={"dexterity": 14})
        table = Table(quick, hero("b"), foe("x"), rolled=True, faces=[10, 15, 12, 3, 4])
        assert (table.state["order"], table.next) == (["b", "x", "a"], "b")

    def test_copies_are_numbered_and_a_group_shares_one_roll(self):
        goblins = foe("goblin", name="Goblin", count=2, initiativeGroup="goblins")
        table = Table(hero("a"), goblins, rolled=True, faces=[5, 9])
        assert table.state["order"] == ["goblin-1", "goblin-2", "a"]
        assert table.creature("goblin-2")["name"] == "Goblin 2"

    @pytest.mark.parametrize(("system", "order"), [("SIDES", "xyab"), ("ALTERNATING", "xayb")])
    def test_sides_roll_once_and_an_ally_may_go_first(self, system, order):
        table = Table(hero("a"), hero("b"), foe("x"), foe("y"), rolled=True, faces=[5, 9], initiative=system)
        assert table.state["order"] == list(order)
        assert table.refusal(move("DELAY", "a")) == "jad.cannot-delay-turn"
        table.act(move("DELAY", "y"))
        turns = [table.next, *(table.act(END_TURN).next for _ in range(3))]
        assert "".join(turns) == order.translate(str.maketrans("xy", "yx"))

    def test_a_turn_that_has_begun_cannot_wait(self):
        shout = action("shout", cost="FREE", temporaryHitPoints=1, targets="SELF")
        table = Table(hero("a", shout), hero("b"), foe("x"), initiative="SIDES").act(use("shout"))
        assert table.refusal(move("DELAY", "b")) == "jad.cannot-delay-turn"

    def by_dice(self):
        """A k8 and a k6 come to 7 for a, and a k6 to 3 for x."""
        table = Table(hero("a", CLUB), foe("x", CLUB), rolled=True, initiative="DICE")
        return table.act(declare("MELEE_ATTACK", moves=True), declare("OTHER"), faces=[5, 2, 3])

    def test_under_dice_the_lowest_goes_first_and_is_bound_by_its_declaration(self):
        table = self.by_dice()
        assert table.events("INITIATIVE", "actorId", "amount") == [("a", 7), ("x", 3)]
        assert table.next == "x"
        assert table.refusal(use("club", "a")) == table.refusal(move("MOVE")) == "jad.not-declared"

    @pytest.mark.parametrize(
        ("declared", "made", "weapon_id", "legal"),
        [
            ("MELEE_ATTACK", "GRAPPLE", None, True),
            ("RANGED_ATTACK", "GRAPPLE", None, False),
            ("RANGED_ATTACK", "DISARM", "club", False),
            ("RANGED_ATTACK", "DISARM", "bow", True),
            ("MELEE_ATTACK", "DISARM", "bow", False),
            ("RANGED_ATTACK", "CALLED_SHOT", None, False),
            ("RANGED_ATTACK", "CALLED_SHOT", "bow", True),
        ],
    )
    def test_under_dice_a_maneuver_is_bound_by_the_declaration_as_an_attack_is(
        self, declared, made, weapon_id, legal
    ):
        bow = action("bow", attack={"kind": "RANGED", "bonus": 0}, damage=damage(6))
        table = Table(hero("a", CLUB, bow), foe("x"), rolled=True, initiative="DICE")
        table.act(declare(declared), declare("SPELL"), faces=[1, 9])
        request = {"encounter": table.state, "moves": [maneuver(made, "x", actionId=weapon_id)], "seed": "a"}
        errors = api.rest("jad/encounter-act", request).json.get("errors", [])
        assert [error["rule"] for error in errors] == ([] if legal else ["jad.not-declared"])

    def test_under_dice_each_round_begins_with_declarations(self):
        table = self.by_dice().act(END_TURN, END_TURN)
        assert (table.state["round"], table.refusal(use("club", "x"))) == (2, "jad.declarations-first")

    def test_under_dice_a_turn_can_wait_for_the_others(self):
        table = self.by_dice().act(move("DELAY"))
        assert (table.next, table.act(END_TURN).next, table.state["round"]) == ("a", "x", 1)

    def test_under_dice_what_lasts_until_the_next_turn_ends_with_the_round(self):
        table = self.by_dice().act(maneuver("DODGE"), END_TURN)
        assert (len(table.effects("x")), table.act(END_TURN).effects("x")) == (1, [])

    def test_under_dice_a_second_weapon_can_be_declared(self):
        dagger = {**CLUB, "attack": {"weapon": {"properties": ["LIGHT"]}}}
        options = Table(hero("a", dagger), foe("x"), rolled=True, initiative="DICE").result["options"]
        assert "MELEE_ATTACK" in [option["move"]["declaration"]["bonusAction"] for option in options[:-1]]


class TestSurprise:
    def test_the_surprised_lose_their_first_turn_and_react_only_after_it(self):
        table = Table(hero("a"), foe("x", CLUB, surprised=True), hero("b"))
        assert table.act(move("MOVE", "x")).asked is None
        assert (table.act(END_TURN).next, table.events("TURN_SKIPPED", "actorId")) == ("b", ["x"])
        assert table.act(move("MOVE", "x")).asked == ("x", "OPPORTUNITY_ATTACK")

    def test_an_ambush_is_stealth_against_each_ones_perception(self):
        ambush = {"side": "foes", "passivePerception": True}
        table = Table(hero("a"), hero("b", abilities={"wisdom": 18}), foe("x"), ambush=ambush, faces=[12])
        assert (table.events("SURPRISED", "targetId"), table.next) == (["a"], "b")


class TestTheGameMaster:
    def in_second_turn(self):
        return Table(hero("a", initiative=15), hero("b", initiative=10), foe("x", initiative=5)).act(END_TURN)

    @pytest.mark.parametrize(
        ("face", "order", "following"), [(18, "yabx", "x"), (12, "aybx", "x"), (7, "abyx", "y")]
    )
    def test_a_latecomer_acts_in_this_round_only_if_its_place_is_still_to_come(self, face, order, following):
        table = self.in_second_turn().change(join=[foe("y")], faces=[face])
        assert (table.state["order"], table.next) == (list(order), "b")
        assert table.act(END_TURN).next == following

    def test_a_place_has_passed_even_if_the_actor_leaves_at_the_same_time(self):
        assert self.in_second_turn().change(leaveIds=["b"], join=[foe("y")], faces=[18]).next == "x"

    def test_a_latecomer_shares_its_sides_initiative(self):
        table = Table(hero("a"), foe("x"), initiative="SIDES").change(join=[hero("b")])
        assert table.state["order"] == ["a", "b", "x"]

    def test_a_new_place_gives_no_second_turn(self):
        table = self.in_second_turn().change({"id": "a", "place": 2}).act(END_TURN, END_TURN)
        assert (table.state["order"], table.state["round"], table.next) == (["b", "x", "a"], 2, "b")

    def test_damage_meets_defenses_and_healing_the_maximum(self):
        table = Table(hero("a", hitPoints=45), foe("x", resistances=[{"type": "FIRE"}]))
        table.change({"id": "x", "damage": damage("2k6", "FIRE")}, {"id": "a", "healing": 9}, faces=[4, 5])
        assert (table.points("x"), table.events("HEALING", "amount")) == (46, [5])

    def test_a_new_creature_takes_the_tables_variants_as_a_newcomer_does(self):
        table = Table(hero("a"), foe("x"), variants=MORTAL).change(
            {"id": "x", "creature": foe("y")["creature"]}
        )
        assert table.change({"id": "x", "damage": damage(50)}).status("x")["status"] == "DEAD"

    def test_a_fight_that_was_won_goes_on_when_a_foe_joins(self):
        table = Table(hero("a"), foe("x")).change(leaveIds=["x"])
        assert (table.result["winner"], table.next) == ("party", None)
        assert (table.change(join=[foe("y")], faces=[3]).result["winner"], table.next) == (None, "a")


class TestByItself:
    def dying(self, **more):
        return Table(hero("a"), hero("b", hitPoints=0, **more), foe("x"))

    @pytest.mark.parametrize(
        ("faces", "status"), [([10, 10, 19], "STABLE"), ([9, 10, 1], "DEAD"), ([9, 9, 10], "DYING")]
    )
    def test_the_dying_save_on_each_of_their_turns(self, faces, status):
        assert self.dying().act(*[END_TURN] * 6, faces=faces).status("b")["status"] == status

    def test_a_20_gives_the_dying_their_turn(self):
        table = self.dying().act(END_TURN, faces=[20])
        assert (table.next, table.points("b"), table.conditions("b")) == ("b", 1, ["PRONE"])

    def test_a_hit_from_next_to_the_dying_is_critical_and_costs_two_failures(self):
        table = Table(foe("x", CLUB), hero("a"), hero("b", hitPoints=0)).act(use("club", "b"), faces=[2, 10])
        assert table.creature("b")["deathSaveFailures"] == 2

    @pytest.mark.parametrize(("face", "status"), [(9, "DYING"), (10, "STABLE")])
    def test_first_aid_takes_an_action_and_medicine_at_10(self, face, status):
        table = self.dying().act(move("FIRST_AID", "b"), faces=[face])
        assert (table.status("b")["status"], table.status("a")["left"]["actions"]) == (status, 0)

    def test_an_owed_injury_is_rolled_at_once(self):
        table = Table(foe("x", CLUB), hero("a"), variants={"injuries": {"system": "COMBAT"}})
        table.act(use("club", "a"), faces=[20, 14, 2])
        assert table.events("SAVE", "against", "success") == [(15, False)]
        assert (table.status("a")["speed"], table.creature("a")["injuryRisks"]) == (3, [])

    def test_what_the_dead_caused_runs_out_as_their_place_goes_by(self):
        fear = condition("FRIGHTENED", sourceId="x", until="SOURCE_TURN_START")
        table = Table(hero("a", effects=[fear]), foe("x"), foe("y")).change(
            {"id": "x", "damage": damage(100)}
        )
        assert (table.conditions("a"), table.act(END_TURN).conditions("a"), table.next) == (
            ["FRIGHTENED"],
            [],
            "y",
        )

    def test_it_plays_those_marked_auto_and_the_rest_of_a_turn_on_request(self):
        table = Table(hero("a", CLUB), foe("x", CLUB, auto=True)).act(AUTO, faces=[10, 10])
        assert (table.points("a"), table.points("x"), table.next, table.state["round"]) == (44, 44, "a", 2)

    def test_it_halts_after_a_round_in_which_nobody_was_asked(self):
        table = Table(hero("a", CLUB, auto=True), foe("x", CLUB, auto=True), faces=[2, 2])
        assert (table.state["round"], table.next, table.result["options"][0]["move"]["kind"]) == (
            2,
            "a",
            "AUTO",
        )
        assert table.act(AUTO, faces=[2, 2]).state["round"] == 3

    def test_it_halts_when_the_only_player_cannot_act(self):
        table = Table(hero("a", conditions=["STUNNED"]), foe("x", CLUB, auto=True), faces=[2, 2])
        assert (table.state["round"], table.next, len(table.options)) == (2, "a", 1)


class TestMovesPlayed:
    def two_attacks(self):
        two = action("two", multiattack=[{"count": 2}])
        return Table(hero("a", CLUB, two), foe("x", hitPoints=6, variants=MORTAL), foe("y"))

    @pytest.mark.parametrize(("faces", "played", "following"), [([10], 1, "a"), ([2, 2], 3, "x")])
    def test_play_stops_before_a_move_that_the_dice_have_made_illegal(self, faces, played, following):
        table = self.two_attacks().act(use("club", "x"), use("club", "x"), END_TURN, faces=faces)
        assert (table.result["movesPlayed"], table.next) == (played, following)
        assert ("jad.move-not-played" in table.rules) == (played < 3)

    def test_a_move_never_falls_to_the_next_actor_because_its_own_has_dropped(self):
        table = Table(hero("a", hitPoints=6), hero("b"), foe("x", CLUB, auto=True))
        table.act(move("MOVE", "x"), END_TURN, faces=[10])
        assert (table.result["movesPlayed"], table.next) == (1, "b")

    @pytest.mark.parametrize(
        ("illegal", "rule"),
        [
            (move("UNARMED_STRIKE", "a", actorId="y"), "jad.not-own-turn"),
            (move("END_TURN", actorId="y"), "jad.not-own-turn"),
            (use("club", "x"), "jad.dead"),
            (use("club", "y", distance=2), "jad.too-far"),
            (use("club", "y", cover="FULL"), "jad.full-cover"),
            (use("club"), "jad.wrong-target-count"),
            (use("club", "nobody"), "request.unknown-id"),
            (use("axe", "y"), "request.unknown-id"),
            (use("two", "y"), "jad.multiattack-is-no-move"),
            (use("club", "y", maneuver="SHOVE"), "jad.rule-not-in-play"),
            (move("DECLINE"), "jad.no-decision-awaited"),
            (move("MOVE", distance=7), "jad.too-little-movement"),
            (move("RELEASE", "y"), "jad.nothing-readied"),
            (move("DELAY"), "jad.cannot-delay-turn"),
        ],
        ids=lambda value: value if isinstance(value, str) else value["kind"],
    )
    def test_an_illegal_first_move_is_refused_by_its_rule(self, illegal, rule):
        assert self.two_attacks().act(use("club", "x"), faces=[10]).refusal(illegal) == rule


class TestTheEnd:
    def test_a_win_leaves_the_dying_as_they_are_and_allows_no_more_moves(self):
        table = Table(hero("a", CLUB), hero("b", hitPoints=0), foe("x", hitPoints=6))
        table.act(use("club", "x"), END_TURN, faces=[10])
        assert (table.result["winner"], table.next, table.options) == ("party", None, [])
        assert [table.status(id)["status"] for id in "bx"] == ["DYING", "DYING"]
        assert table.refusal(END_TURN) == "jad.fight-is-over"

    def test_a_foe_can_be_spared(self):
        table = Table(hero("a", CLUB), foe("x", hitPoints=6, variants=MORTAL))
        assert table.act(use("club", "x", knockOut=True), faces=[10]).status("x")["status"] == "STABLE"

    def test_it_is_a_draw_when_the_rounds_run_out(self):
        table = Table(hero("a"), foe("x"), maxRounds=2).act(*[END_TURN] * 3)
        assert (table.next, table.act(END_TURN).next, table.result["winner"]) == ("x", None, None)
        assert table.events("FIGHT_ENDED", "name") == [None]

    @pytest.mark.parametrize(
        ("effect", "stands"),
        [
            (condition("UNCONSCIOUS"), False),
            (condition("UNCONSCIOUS", fromInjury=True), False),
            (condition("UNCONSCIOUS", until="OWN_TURN_END", turns=10), True),
            (condition("PETRIFIED", until="LONG_REST"), False),
            (condition("PETRIFIED", save={"ability": "CONSTITUTION", "dc": 10}), True),
            (condition("PARALYZED"), True),
        ],
        ids=str,
    )
    def test_only_one_who_can_rise_unaided_keeps_its_side_in_the_fight(self, effect, stands):
        table = Table(hero("a"), foe("x")).change({"id": "x", "addEffects": [effect]})
        assert table.result["winner"] == (None if stands else "party")

    def test_experience_counts_the_beaten_and_not_those_who_fled(self):
        foes = [foe("x", challengeRating=0.25), foe("y", challengeRating=5), foe("z", challengeRating=2)]
        table = Table(hero("a"), *foes).change(*({"id": id, "damage": damage(50)} for id in "xy"))
        assert (table.end()["experience"], table.end()["sides"][0]["experience"]) == (0, 50 + 1800)
        assert table.change(leaveIds=["x", "z"]).end()["experience"] == 50 + 1800

    def test_closing_ends_what_lasts_for_turns_and_keeps_the_rest(self):
        short = custom("short", until="SOURCE_TURN_START", turns=10)
        spell = action("spell", spell={"level": 1, "concentration": True}, effects=[short])
        lasting = [custom("trait"), custom("long", until="LONG_REST")]
        resources = [
            {"id": kind, "total": 1, "spent": 1, "recovery": kind} for kind in ("RECHARGE", "SHORT_REST")
        ]
        table = Table(caster("a", spell, effects=lasting), foe("x", resources=resources)).act(
            use("spell", "a")
        )
        mage, other = table.end()["creatures"]
        assert [effect["name"] for effect in mage["effects"]] == ["trait", "long"]
        assert (mage["concentrating"], mage["spellSlots"][0]["spent"]) == (False, 1)
        assert [resource["spent"] for resource in other["resources"]] == [0, 1]


def test_a_move_has_odds():
    state = Table(hero("a", CLUB), foe("x", hitPoints=6)).state
    request = {"encounter": state, "moves": [use("club", "x")], "odds": ["winner"], "seed": "drak"}
    [odds] = api.answer("jad/encounter-act", request)["odds"]
    chances = {outcome["value"]: outcome["probability"] for outcome in odds["outcomes"]}
    assert (odds["exact"], chances) == (True, {"party": 11 / 20, None: 9 / 20})


@pytest.mark.parametrize(("language", "last"), [("EN", "End the turn"), ("CS", "Ukončit tah")])
def test_options_are_named_in_the_requests_language_and_steps_use_names(language, last):
    combatants = [hero("a", name="Bořek", initiative=9), foe("x", name="Skřet", initiative=5)]
    answer = api.answer("jad/encounter-start", {"combatants": combatants, "lang": language})
    assert answer["result"]["options"][-2]["name"] == last
    assert any("Bořek, Skřet" in step["text"] for step in answer["steps"])
