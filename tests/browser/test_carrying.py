"""Carrying returned state into the next request."""

import json

import pytest

from tests.browser.playground import expect
from tests.server import http

pytestmark = pytest.mark.tools

GOBLIN = {"id": "goblin", "armorClass": 10, "hitPoints": 4, "maxHitPoints": 12}
FIRE = [{"amount": 4, "type": "FIRE"}]
FELLING = {"damage": FIRE, "attacker": {"id": "Radka", "maxHitPoints": 9}, "target": GOBLIN, "faces": [15]}
HERO = {"body": {"limit": 7, "free": 2}, "soul": {"limit": 4}, "influence": {"limit": 5}}
ENEMY = {"characteristic": 5, "limits": {"body": 5, "soul": 5, "influence": 5}}
FOES = [{"id": "Vlk", "hero": HERO}, {"id": "drak", "enemy": ENEMY}]

# Runs the page's own modules over every example, which through the form would take minutes.
OVER_EVERY_EXAMPLE = """async (everywhere) => {
  const load = (name) => import(`./playground/scripts/${name}.js`);
  const [{ loadGames }, { post }, { returnedState }, { takersOf, plansFor }, { suggestedPlans }] =
    await Promise.all(["api/catalog", "api/http", "state", "carry/plans", "carry/trial"].map(load));
  const carried = [];
  for (const operation of (await loadGames()).flatMap((game) => game.operations)) {
    const request = operation.example;
    const answer = await post(operation.path, request);
    const round = { operation, request, answer, pieces: returnedState(operation, request, answer.result) };
    const takers = takersOf(round);
    if (takers.length === 0) continue;
    const plans = everywhere ? takers.flatMap((one) => plansFor(round, one)) : await suggestedPlans(round);
    for (const plan of everywhere ? plans : [plans.find(({ refusal }) => !refusal) ?? plans[0]])
      carried.push([operation.id, plan.operation.id, plan.request]);
  }
  return JSON.stringify(carried);
}"""


def refusals(playground, *, everywhere):
    """The problem, or `None`, of each request that an example's state is carried into."""
    carried = json.loads(playground.go("").page.evaluate(OVER_EVERY_EXAMPLE, everywhere))
    found = []
    for start in range(0, len(carried), 25):
        some = carried[start : start + 25]
        requests = [{"operation": taker, "input": request} for _, taker, request in some]
        answers = http.post(f"{playground.url}/v1/batch", json={"seed": "drak", "requests": requests}).json()
        for (giver, taker, _), answer in zip(some, answers["answers"], strict=True):
            found.append((f"{giver} > {taker}", None if "result" in answer else answer))
    return found


def test_the_suggested_next_step_is_accepted_after_every_example(playground):
    found = dict(refusals(playground, everywhere=False))
    assert {pair: problem["errors"] for pair, problem in found.items() if problem} == {}
    assert {"drd2/conflict-start > drd2/conflict-round", "cards/draw > cards/play"} <= found.keys()


def test_state_goes_from_every_operation_into_each_that_offers_to_take_it(playground):
    """The rules may refuse the next request, or it may have a blank to fill in, but it is never malformed."""
    found = refusals(playground, everywhere=True)
    invalid = [(pair, problem["errors"]) for pair, problem in found if problem and problem["status"] != 409]
    blank = ("but got null.", "but got [].")
    assert [
        (pair, one) for pair, errors in invalid for one in errors if not one["detail"].endswith(blank)
    ] == []
    accepted = {pair for pair, problem in found if not problem}
    assert {"jad/damage > jad/long-rest", "cards/deal > cards/draw"} <= accepted


def test_a_death_save_is_suggested_for_whoever_fell(playground):
    playground.replay("jad/attack", FELLING).settled()
    expect(playground(".next-operation")).to_have_value("jad/death-save")
    playground.carry_into()
    expect(playground.control("/creature/id")).to_have_value("goblin")


def test_an_attack_is_suggested_again_with_both_sides_while_nobody_is_dying(playground):
    playground.replay("jad/attack", FELLING | {"faces": [2]}).carry_into()
    sent, _ = playground.roll()
    assert (sent["attacker"]["id"], sent["target"]["id"]) == ("Radka", "goblin")


def test_the_visitor_chooses_who_is_carried_and_is_warned_of_a_refusal(playground):
    playground.replay("jad/attack", FELLING).settled()
    playground(".cast").select_option(label="Creature: Radka")
    expect(playground(".carry [role=status]")).to_contain_text("would be refused")
    playground.carry_into()
    expect(playground.control("/creature/id")).to_have_value("Radka")


def test_the_dying_one_of_an_areas_targets_is_the_default(playground):
    targets = [{"creature": {"id": "ogre", "maxHitPoints": 59}}, {"creature": GOBLIN}]
    playground.replay("jad/area-effect", {"damage": FIRE, "dc": 30, "targets": targets})
    playground.carry_into("jad/death-save")
    expect(playground.control("/creature/id")).to_have_value("goblin")


def test_a_carried_sheet_gives_the_bonus_in_place_of_the_examples_figure(playground):
    playground.replay("drd2/conflict-end", {"conflict": {"participants": FOES}}).carry_into("drd2/contest")
    sent, _ = playground.roll()
    assert (sent["defenders"][0]["enemy"], sent["defenders"][0].get("level")) == (ENEMY, None)
    playground.replay("jad/damage", {"damage": FIRE, "target": GOBLIN}).carry_into("jad/check")
    assert playground.roll()[0].keys() == {"dc", "advantage", "creature"}


def test_state_picked_in_the_form_replaces_the_examples_figure_too(playground):
    playground.replay("drd2/test", {"enemy": ENEMY, "attribute": "BODY"}).open("drd2/contest")
    playground.unfold("/defenders/0")
    playground.field("/defenders/0/enemy").locator(".shelf").select_option(index=1)
    [defender] = playground.roll()[0]["defenders"]
    assert defender == {"id": "Tas", "attribute": "INFLUENCE", "enemy": ENEMY}


def test_a_hero_goes_from_a_conflicts_end_into_recovery(playground):
    playground.replay("drd2/conflict-end", {"conflict": {"participants": FOES}}).carry_into()
    sent, answer = playground.roll()
    assert sent["hero"]["body"] == HERO["body"]
    assert answer["result"]["hero"]["body"]["free"] > 2


def test_a_conflict_is_played_on_by_carrying_and_rolling(playground):
    def play_on(faces):
        playground.carry_into().control("/faces").fill(faces)
        sent, answer = playground.roll()
        assert "result" in answer
        return playground(".kicker code").text_content().rpartition("/")[2], sent

    playground.replay("drd2/conflict-start", {"participants": FOES})
    assert play_on("1 1 6 6")[0] == "conflict-round"
    operation, sent = play_on("6 6 1 1")
    assert (operation, sent["actorId"], sent["targetIds"]) == ("conflict-action", "drak", ["Vlk"])
    following = [play_on("")[0] for _ in range(2)]
    assert "conflict-round" in following


def test_the_cards_to_play_come_from_the_hand(playground):
    playground.open("cards/deal").roll()
    playground.carry_into("cards/draw")
    hand = playground.roll()[1]["result"]["view"]["staminaHand"]
    playground.carry_into()
    sent, answer = playground.roll()
    assert sent["cards"] == hand[:2]
    assert "result" in answer


def test_what_the_rules_now_refuse_is_left_out_with_a_notice(playground):
    battle = {"flags": [{"id": "gate"}, {"id": "wall"}], "flagsToWin": 2}
    playground.replay("jad/battle", {"battle": battle, "outcomes": [{"flagId": "gate", "outcome": "WON"}]})
    expect(playground.carry_into()(".table > header .notice")).to_contain_text("fields: Outcomes")
    sent, answer = playground.roll()
    assert (sent.keys(), "result" in answer) == ({"battle"}, True)
