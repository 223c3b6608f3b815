"""Reading an answer, and playing on from it."""

import re

import pytest

from schema.cards.pack import Card
from service.core.registry import OPERATIONS
from tests.browser.playground import expect

pytestmark = pytest.mark.tools

CHECK = {"modifier": 5, "dc": 15, "advantage": True, "seed": "drak"}
TROLL = {"id": "troll", "hitPoints": 30, "maxHitPoints": 84}
HIT = {"damage": [{"amount": 12, "type": "FIRE"}], "target": TROLL}
ATTACK = {"modifier": 5, "damage": [{"amount": "1k8", "type": "FIRE"}], "target": TROLL | {"armorClass": 15}}


def test_dice_and_outcome_are_shown(playground):
    playground.replay("jad/check", CHECK)
    assert playground.dice() == ["d20: 14, dropped", "d20: 19"]
    expect(playground.outcome("total")).to_have_text("24")
    expect(playground.outcome("success")).to_have_text("yes")
    expect(playground(".verdict")).to_have_text("a great success")


def test_a_draw_is_not_called_a_failure(playground):
    playground.replay("drd2/conflict-action", OPERATIONS["drd2/conflict-action"].example)
    playground.sending(playground(".choice").click)
    expect(playground(".verdict")).to_have_text("Draw")


@pytest.mark.parametrize(("face", "verdict"), [(10, "Hit"), (9, "Miss")])
def test_an_attack_is_called_a_hit_or_a_miss(playground, face, verdict):
    playground.replay("jad/attack", ATTACK | {"faces": [face]})
    expect(playground(".verdict")).to_have_text(verdict)


def test_an_answer_under_the_masthead_is_scrolled_into_view(playground):
    playground.open("jad/attack").control("/seed").focus()
    playground(".answer").evaluate("answer => scrollBy(0, answer.getBoundingClientRect().top - 20)")
    playground.sending(lambda: playground.page.keyboard.press("Control+Enter"))
    assert playground(".answer").bounding_box()["y"] >= playground(".masthead").bounding_box()["height"]


def test_a_six_sided_die_has_as_many_pips_as_its_face(playground):
    playground.replay("dice/roll", {"expression": "6k6", "faces": [1, 2, 3, 4, 5, 6]})
    assert [die.locator("circle").count() for die in playground(".die").all()] == [1, 2, 3, 4, 5, 6]


def test_a_thousand_dice_are_not_all_drawn(playground):
    playground.replay("dice/roll", {"expression": "1000k2"})
    assert len(playground.dice()) == 60
    expect(playground(".tray")).to_contain_text("940 more")


def test_a_shuffle_is_drawn_as_cards(playground):
    playground.open("cards/deal").roll()
    expect(playground(".tray figcaption")).to_have_text("a shuffle of 52")
    assert playground.dice() == []


def test_played_cards_lie_on_the_table(playground):
    cards = {"TEN_OF_HEARTS": "10♥", "ACE_OF_CLUBS": "A♣", "TWO_OF_SPADES": "2♠", "RED_JOKER": "★★"}
    rest = [card for card in Card if card not in cards]
    state = {"endurance": 2, "magicScore": 1, "energy": 1, "jokers": 2, "leftover": rest[3:]}
    state |= {"stamina": {"hand": list(cards), "deck": rest[:2]}, "magic": {"deck": rest[2:3]}}
    state["values"] = [{"rank": "JOKER", "value": 15}]
    playground.replay("cards/play", {"state": state, "cards": list(cards)})
    drawn = playground(".tray .playing-card")
    assert [text.replace("\ufe0e", "") for text in drawn.all_text_contents()] == list(cards.values())
    expect(drawn.first).to_have_accessible_name("ten of hearts")
    expect(playground(".tray .red")).to_have_count(2)


def test_new_dice_come_from_a_new_seed(playground):
    playground.replay("jad/check", CHECK)
    sent, answer = playground.sending(playground.button("Roll new dice").click)
    assert sent == {"modifier": 5, "dc": 15, "advantage": True}
    assert answer["seed"] in playground.listings("curl")[0]


def test_the_odds_are_charted_with_the_roll_marked(playground):
    playground.replay("jad/check", {"modifier": 5, "dc": 15, "seed": "drak"})
    expect(playground(".bars > div")).to_have_text(["yes55%", "no45%"])
    expect(playground(".bars .rolled dt")).to_have_text("yes")
    expect(playground(".column")).to_have_count(20)
    expect(playground(".histogram figcaption")).to_have_text("19: 5% · 19 or more: 35%")
    playground(".plot").press("End")
    expect(playground(".histogram figcaption")).to_have_text("25: 5% · 25 or more: 5%")


def test_a_column_that_towers_over_the_rest_is_cut_short_and_labeled(playground):
    playground.replay("jad/attack", ATTACK)
    expect(playground(".column .cut")).to_have_text("45%")


def test_the_odds_of_any_field_can_be_asked_for(playground):
    playground.replay("jad/damage", {"damage": [{"amount": "1k4 + 26", "type": "FIRE"}], "target": TROLL})
    playground(".chart select").first.select_option("target.status")
    expect(playground(".bars dd")).to_have_text(["75%", "25%"])


@pytest.mark.parametrize("operation", ["jad/encounter-act", "jad/area-effect"])
def test_the_odds_of_a_whole_fight_or_of_many_throws_wait_for_a_field(playground, operation):
    playground.open(operation).roll()
    expect(playground(".odds .help")).to_have_text("Pick a field to see how the dice change it.")


def test_the_odds_of_a_long_sum_are_charted_at_once(playground):
    playground.replay("dice/roll", {"expression": "10k6"})
    expect(playground(".odds .help")).to_contain_text("mean 35")


def test_the_odds_of_a_roll_inside_a_list_are_charted(playground):
    march = {"route": [{"hexes": 9}], "forcedMarch": True, "travelers": [{"creature": {"id": "a"}}]}
    dc = playground.replay("jad/travel-day", march).roll()[1]["result"]["fatigueDcs"][0]
    expect(playground(".chart select").first).to_have_value("saves.0.success")
    expect(playground(".bars > div").filter(has_text="yes")).to_have_text(f"yes{(21 - dc) * 5}%")


def test_a_distribution_in_a_result_is_charted(playground):
    playground.replay("dice/odds", {"expression": "2k6"})
    expect(playground(".histogram figcaption")).to_have_text("7: 16.7% · 7 or more: 58.3%")


def test_only_what_changed_is_listed(playground):
    playground.replay("jad/damage", HIT)
    expect(playground(".changes h3")).to_have_text("troll")
    expect(playground(".changes dl > div")).to_have_text(["Hit points30 → 18−12"])
    assert float(playground(".gauge").evaluate("one => one.style.getPropertyValue('--after')")) == 18 / 84


def test_a_figure_that_was_left_out_changes_from_its_maximum(playground):
    targets = [{"creature": {"id": id, "maxHitPoints": 59}} for id in ("ogre", "imp")]
    targets[1]["creature"]["immunities"] = [{"type": "FIRE"}]
    playground.replay("jad/area-effect", {"damage": HIT["damage"], "dc": 30, "targets": targets})
    expect(playground(".changes dl > div")).to_have_text(["Hit points59 → 47−12"])
    expect(playground(".state > .help")).to_have_text("Unchanged: imp")


def test_a_change_inside_a_party_is_listed_under_its_owner_in_words(playground):
    playground.replay("jad/expedition-rest", OPERATIONS["jad/expedition-rest"].example)
    changes = playground(".changes").filter(has=playground("h3:text-is('Bořek')"))
    expect(changes.locator("dt")).to_have_text(["Hit points", "Hit dice (d8): spent"])
    expect(playground(".chart select")).to_have_value("gains.1.hitPointsRegained")


def test_a_condition_that_is_a_source_is_named(playground):
    playground.replay("jad/condition", {"creature": {"conditions": ["PRONE"], "exhaustion": 1}})
    expect(playground('[data-field="disadvantages"]')).to_contain_text("Prone")
    assert not re.search("[A-Z]{4}", playground(".outcome").text_content())


def test_a_fold_tells_the_deck_from_the_hand(playground):
    gist = playground.open("cards/play").field("/state/stamina").locator("> summary .gist")
    expect(gist).to_have_text("Deck: 4 · Hand: ace of clubs, six of diamonds")


def test_a_sum_of_dice_is_charted_by_its_total(playground):
    playground.replay("dice/roll", {"expression": "2k6 + 3"})
    expect(playground(".chart select")).to_have_value("total")
    expect(playground(".chart .help")).to_contain_text("mean 10")


@pytest.mark.parametrize(("expression", "last"), [("k101", "101: 1%"), ("k6 * 100", "600: 16.7%")])
def test_a_wide_chart_labels_only_what_can_occur(playground, expression, last):
    playground.replay("dice/odds", {"expression": expression})(".plot").press("End")
    expect(playground(".histogram figcaption")).to_have_text(re.compile(f"^{last}"))


def test_a_new_record_is_told_without_its_defaults(playground):
    grapple = {"maneuver": "GRAPPLE", "actor": {"id": "Radka"}, "target": TROLL, "faces": [20]}
    playground.replay("jad/maneuver", grapple)
    expect(playground(".changes ins.token")).to_contain_text("Grappled · Radka")
    expect(playground(".changes ins.token")).not_to_contain_text("0")


def test_cards_that_moved_are_listed_as_lost_and_gained(playground):
    _, answer = playground.open("cards/draw").roll()
    expect(playground(".changes del .playing-card")).to_have_count(len(answer["result"]["drawn"]))
    lost = playground(".changes del .playing-card").all_text_contents()
    assert playground(".changes ins .playing-card").all_text_contents() == lost


def test_a_wounded_target_is_carried_into_the_next_attack_and_into_healing(playground):
    playground.replay("jad/attack", ATTACK | {"faces": [10, 8]}).carry_into("jad/attack")
    sent, answer = playground.roll()
    assert sent == ATTACK | {"target": ATTACK["target"] | {"hitPoints": 30 - 8}}
    playground.carry_into("jad/heal")
    assert playground.roll()[0]["target"]["hitPoints"] == 30 - 8 - answer["result"]["damageDealt"]


def test_a_blank_record_that_differs_from_none_is_carried(playground):
    playground.replay("jad/damage", HIT | {"target": TROLL | {"variants": {}}}).carry_into("jad/damage")
    assert playground.roll()[0]["target"] == TROLL | {"hitPoints": 18, "variants": {}}


def test_state_is_carried_into_a_field_of_another_name(playground):
    playground.replay("jad/damage", HIT).carry_into("jad/long-rest")
    creature = playground.roll()[0]["creature"]
    assert (creature["id"], creature["hitPoints"]) == ("troll", 18)


def test_returned_state_is_offered_wherever_its_type_is_wanted(playground):
    playground.replay("jad/damage", HIT).open("jad/check").unfold()
    playground.field("/creature").locator(".shelf").select_option(index=1)
    expect(playground.control("/creature/hitPoints")).to_have_value("18")


def test_state_is_carried_into_a_record_that_adds_fields_to_it(playground):
    sides = {
        "attacker": {"id": "a", "level": 2, "effect": "RAISE_THREAT"},
        "defenders": [{"id": "b", "level": 1}],
    }
    playground.replay("drd2/contest", {**sides, "faces": [6, 6, 1, 1]})
    expect(playground(".changes dl > div")).to_have_text(["Threat2 → 3+1"])
    playground.carry_into("drd2/contest")
    assert playground.roll()[0]["defenders"] == [{"id": "b", "level": 1, "threat": 3}]


def test_a_list_that_shrank_is_carried_whole(playground):
    playground.replay("jad/travel-day", {"route": [{"hexes": 1}, {"hexes": 5, "difficult": True}]})
    playground.carry_into("jad/travel-day")
    assert playground.roll()[0]["route"] == [{"hexes": 5, "difficult": True}]


def test_state_that_an_answer_adds_is_carried_with_the_rest(playground):
    _, answer = playground.replay("jad/suffocation", {"creature": TROLL, "seed": "drak"}).roll()
    playground.carry_into("jad/suffocation")
    sent, _ = playground.roll()
    assert sent["breath"]
    assert sent["breath"].items() <= answer["result"]["breath"].items()


def test_a_pool_of_points_is_carried(playground):
    enemy = {"characteristic": 1, "limits": {"body": 5, "soul": 5, "influence": 5}}
    lost = {"enemy": enemy, "attribute": "BODY", "fate": 7, "faces": [1, 1], "choices": [{"kind": "PAY"}]}
    expect(playground.replay("drd2/test", lost)(".changes dl > div")).to_have_text(["Fate7 → 5−2"])
    playground.carry_into("drd2/challenge")
    expect(playground.control("/fate")).to_have_value("5")


def test_a_conflict_is_carried_to_whoever_is_on_turn(playground):
    playground.replay("drd2/conflict-start", {"participants": [{"id": "a"}, {"id": "b"}]})
    playground.carry_into("drd2/conflict-round")
    first = playground.roll()[1]["result"]["nextActorId"]
    playground.carry_into("drd2/conflict-defer")
    expect(playground.control("/actorId")).to_have_value(first)


def test_a_choice_repeats_the_roll_with_its_seed_and_can_be_taken_back(playground):
    playground.open("drd2/test").button("JSON").click()
    playground("textarea").fill('{"level": 1, "threat": 3, "faces": [1]}')
    _, declined = playground.roll()
    expect(playground(".verdict")).to_have_text("Failure")
    expect(playground(".choice .price")).to_have_text("price 3")

    sent, paid = playground.sending(playground(".choice").click)
    assert (sent["seed"], paid["rolls"]) == (declined["seed"], declined["rolls"])
    expect(playground(".verdict")).to_have_text("Success")
    assert playground.sending(playground.button("Take back the last").click)[1] == declined
