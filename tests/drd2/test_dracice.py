"""The book's three rounds on the Dračice, move by move. It tells who wins each roll, but not the dice."""

from tests.client import api
from tests.drd2.cast import CAPTAIN, LUNAK, SOLDIER, STAVRO, TAS, left_with
from tests.promises import assert_holds

ACTOR_WINS, ACTOR_LOSES = [5, 5, 1, 2], [1, 2, 5, 5]
HARM = {"effect": "RAISE_THREAT"}
BODY = {"attribute": "BODY"}


class Deck:
    """A client with no rules of its own: it only passes the conflict along."""

    def __init__(self, *participants):
        self.conflict = api.result("drd2/conflict-start", {"participants": participants})["conflict"]

    def peek(self, operation, move):
        return api.result(f"drd2/conflict-{operation}", {"conflict": self.conflict, **move})

    def play(self, operation, move):
        result = self.peek(operation, move)
        self.conflict, self.on_turn = result["conflict"], result["nextActorId"]
        return result

    def pay_and_play(self, move, expected):
        choices = self.peek("action", move)["choices"]
        assert_holds(choices, [expected])
        return self.play("action", {**move, "choices": choices})

    def refusal(self, move):
        return api.refusal("drd2/conflict-action", {"conflict": self.conflict, **move})

    def new_round(self, *order):
        totals = [12 - order.index(participant["id"]) for participant in self.conflict["participants"]]
        self.play("round", {"faces": [face for total in totals for face in (6, total - 6)]})
        assert self.conflict["order"] == list(order)

    def __getitem__(self, name):
        return next(participant for participant in self.conflict["participants"] if participant["id"] == name)

    def threats(self):
        return [participant["threat"] for participant in self.conflict["participants"]]


def action(actor, targets, how, reactor, reaction, faces):
    counteractions = [{"actorId": reactor, **reaction}]
    return {"actorId": actor, "targetIds": targets, **how, "counteractions": counteractions, "faces": faces}


def first_round(deck):
    deck.new_round("Luňák", "mladý", "hejtman", "Stavro", "Tas", "starý")

    swing, slash = {"skills": ["MELEE"], **HARM}, {**BODY, **HARM, "protects": "EVERYONE"}
    deck.play("action", action("Luňák", ["hejtman", "mladý", "starý"], swing, "mladý", slash, ACTOR_WINS))
    assert (deck.threats(), deck.on_turn) == ([2, 2, 2, 3, 3, 3], "hejtman")

    rally, knife = {"attribute": "INFLUENCE", "effect": "LOWER_THREAT"}, {"skills": ["THROWING"], **HARM}
    deck.play("action", action("hejtman", ["mladý", "starý"], rally, "Stavro", knife, ACTOR_LOSES))
    assert (deck.threats(), deck.on_turn) == ([2, 2, 2, 4, 3, 3], "Tas")

    press, feint = {"skills": ["MELEE"], **HARM}, {**BODY, **HARM}
    assert deck.refusal(action("Tas", ["hejtman"], press, "hejtman", feint, [])) == "drd2.needs-defense"
    move = action("Tas", ["hejtman"], press, "hejtman", {**feint, "defense": True}, ACTOR_LOSES)
    assert deck.pay_and_play(move, {"actorId": "Tas", "price": 2, **BODY})["outcome"] == "DRAW"
    assert (deck.conflict["fate"], deck["Tas"]["hero"]["body"]["free"], deck.on_turn) == (7, 5, "starý")

    barrels = {"skills": ["MOBILITY"], "effect": "LOWER_THREAT", "defense": True}
    deck.play("action", action("starý", ["Stavro"], {**BODY, **HARM}, "Stavro", barrels, ACTOR_LOSES))
    assert deck["Stavro"]["hero"]["body"]["free"] == 1
    assert (deck.threats(), deck.on_turn) == ([2, 2, 1, 4, 3, 3], None)


def second_round(deck):
    deck.new_round("starý", "Tas", "mladý", "Stavro", "hejtman", "Luňák")

    move = action(
        "starý", ["Stavro"], {**BODY, **HARM}, "Stavro", {"skills": ["THROWING"], **HARM}, ACTOR_WINS
    )
    assert deck.pay_and_play(move, {"actorId": "Stavro", "price": 1, **BODY})["outcome"] == "DRAW"
    assert (deck["Stavro"]["hero"]["body"]["free"], deck.on_turn) == (0, "Tas")

    deck.play("defer", {"actorId": "Tas"})

    stun = {**BODY, "effect": "TAKE_OUT"}
    for attribute in ("BODY", "INFLUENCE"):
        move = action("mladý", ["Stavro"], stun, "Stavro", {"attribute": attribute, "defense": True}, [])
        assert deck.refusal(move) == "drd2.beyond-means"
    move = action("mladý", ["Stavro"], stun, "Stavro", {"attribute": "SOUL", "defense": True}, ACTOR_WINS)
    assert_holds(deck.peek("action", move)["ledger"], [{"amount": -1, "attribute": "SOUL"}])
    move = action("mladý", ["Stavro"], stun, "Tas", {"skills": ["MELEE"], **HARM}, ACTOR_WINS)
    assert deck.pay_and_play(move, {"actorId": "Tas", "price": 2, **BODY})["outcome"] == "DRAW"
    assert (deck["Stavro"]["status"], deck.on_turn) == ("REACTED", "hejtman")

    deck.play("edge", {"actorId": "Luňák"})
    deck.play("action", action("hejtman", ["Tas"], BODY, "Luňák", {"skills": ["MELEE"], **HARM}, ACTOR_LOSES))
    assert (deck.threats(), deck["Luňák"]["hero"]["edge"], deck.on_turn) == ([2, 2, 1, 5, 3, 3], 1, None)


def third_round(deck):
    deck.new_round("Luňák", "hejtman", "Tas", "Stavro", "mladý", "starý")

    demand = {"skills": ["INTIMIDATING_PEOPLE"], "effect": "TAKE_OUT"}
    move = action("Luňák", ["hejtman"], demand, "hejtman", BODY, ACTOR_WINS)
    assert deck.refusal({**move, "choices": [{"kind": "PAY"}]}) == "drd2.threat-over-limit"
    result = deck.play("action", move)
    cannot = {"actorId": "hejtman", "price": 5, "attribute": "INFLUENCE", "reason": "THREAT_OVER_LIMIT"}
    assert_holds(result, {"success": True, "choices": [], "cannotPay": [cannot], "conflict": {"fate": 7}})
    assert deck["hejtman"]["status"] == "OUT"


def test_the_pirates_win_when_the_captain_cannot_pay():
    deck = Deck(
        {"id": "Tas", "hero": TAS},
        {"id": "Luňák", "hero": LUNAK},
        {"id": "Stavro", "hero": left_with(STAVRO, body=2, influence=0)},
        {"id": "hejtman", "enemy": CAPTAIN},
        {"id": "mladý", "enemy": SOLDIER},
        {"id": "starý", "enemy": SOLDIER},
    )
    assert (deck.conflict["fate"], deck.threats()) == (8, [2] * 6)

    first_round(deck)
    second_round(deck)
    third_round(deck)

    tas, lunak, *_ = deck.peek("end", {})["participants"]
    assert (tas["hero"]["body"], lunak["hero"]["edge"]) == ({"limit": 7, "free": 3}, 0)
