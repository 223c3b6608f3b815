"""Whatever is played, the ledger accounts for every change to experience and wounds."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.core.registry import GAMES
from tests.client import api
from tests.promises import assert_state_is_accepted_back

PLAYERS = ["anna", "bruno", "cyril"]
TRACKS = ["physical", "social", "mental"]
WOUNDS = ["bashing", "lethal", "aggravated"]
TRAITS = {"Šerm": "SKILL", "Historie": "KNOWLEDGE"}


def character(id, random):
    def wounds():
        return {wound: random.randint(0, 2) for wound in WOUNDS}

    return {
        "id": id,
        "npc": id not in PLAYERS,
        "composure": 3,
        "freeXp": random.randint(0, 2),
        "fixedXp": random.randint(0, 5),
        "traits": [
            {"name": name, "kind": kind, "lockedXp": 1, "costs": [2, 9]} for name, kind in TRAITS.items()
        ],
        "emotions": [{"kind": "OTHER", "targetId": "matka", **wounds()}],
        "motivations": {"chapter": {"text": "a"}, "book": {"text": "b"}},
        **{track: {"size": 8, **wounds()} for track in TRACKS},
    }


def moves(characters, random):
    """A likely request for each operation. Some are against the rules."""
    one, other, third = order = random.sample(PLAYERS, 3)
    target, few = random.choice([other, other, "hostinský"]), random.randint(1, 3)
    held = next(sheet["freeXp"] + sheet["fixedXp"] for sheet in characters if sheet["id"] == one)
    demand = {"outcome": random.choice(["MET", "REFUSED", "FADED"]), "keepPoint": random.random() < 0.4}
    training = [{"trait": "Historie", "amount": few}]
    burn = {"kind": "JOIN", "actorId": other, "canceledByIds": order[: few - 1]}
    shares = [{"trait": random.choice(list(TRAITS)), "amount": held}] if held else []
    return {
        "book-start": {},
        "chapter-start": {"contributions": [{"actorId": one, "journalXp": few}], "seed": few},
        "background-action": {"actions": [{"actorId": one, "cap": 2, "physical": few, "training": training}]},
        "scene-start": {"order": order, "burns": [burn], "backstage": [{"actorId": third}]},
        "flashback": {"actorId": one},
        "scene-reward": {
            "actorId": one,
            "practice": [{"trait": "Šerm", "successes": 3 + few}],
            "dangerXp": few,
        },
        "emotional-demand": {"demands": [{"actorId": one, "targetId": target, **demand}]},
        "dramatic-pole": {"actorId": one, "expressed": random.sample(["FIRST", "SECOND"], min(few, 2))},
        "motivation": {
            "actorId": one,
            random.choice(["chapter", "book"]): random.choice([{"outcome": "MET"}, {"new": str(few)}]),
        },
        "emotional-request": {
            "actorId": one,
            "targetId": target,
            "answer": random.choice(["REFUSE", "DEFER", "GRANT"]),
        },
        "best-player": {"votes": [{"actorId": one, "targetId": other}], "prizes": few, "tieBreakIds": order},
        "spend-experience": {"actorId": one, "allocations": shares},
    }


def balances(characters):
    """Experience counts for a character, and wounds against them."""
    accounts = Counter()
    for sheet in characters:
        accounts[sheet["id"], "FREE_XP", None] = sheet["freeXp"]
        accounts[sheet["id"], "FIXED_XP", None] = sheet["fixedXp"]
        for trait in sheet["traits"]:
            accounts[sheet["id"], "LOCKED_XP", trait["name"]] = trait["lockedXp"]
        for track in TRACKS:
            for wound in WOUNDS:
                accounts[sheet["id"], wound.upper(), track.upper()] = -sheet[track][wound]
    return accounts


def assert_balanced(before, result):
    accounts = balances(before)
    for entry in result["ledger"]:
        assert entry["amount"]
        accounts[entry["actorId"], entry["currency"], entry["trait"] or entry["track"]] += entry["amount"]
    assert accounts == balances(result["characters"])
    assert sum(entry["amount"] for entry in result["ledger"] if entry["counterpartId"]) == 0


def test_the_ledger_balances_against_the_characters_in_any_sequence():
    operations = [entry.name for entry in GAMES["rosa"].operations]
    played = set()

    @settings(max_examples=30)
    @given(st.randoms(use_true_random=True), st.lists(st.sampled_from(operations), min_size=15, max_size=30))
    def play(random, sequence):
        characters = [character(id, random) for id in [*PLAYERS, "hostinský"]]
        for name in sequence:
            response = api.rest(f"rosa/{name}", {"characters": characters, **moves(characters, random)[name]})
            assert response.status in (200, 409), response.json
            if response.status == 200:
                result = response.json["result"]
                assert_balanced(characters, result)
                assert_state_is_accepted_back(f"rosa/{name}", result)
                characters = result["characters"]
                played.add(name)

    play()
    assert played == set(operations)


def test_twenty_players_are_all_ordered_and_rewarded():
    ids = [f"player-{number}" for number in range(20)]
    result = api.result("rosa/chapter-start", {"characters": [{"id": id} for id in ids], "seed": "drak"})
    assert sorted(result["order"][:20]) == sorted(ids)
    assert [(entry["actorId"], entry["amount"]) for entry in result["ledger"]] == [(id, 1) for id in ids]
    request = {"characters": result["characters"], "order": result["order"], "invitedIds": ids}
    assert api.result("rosa/scene-start", request)["participantIds"] == ids


@pytest.mark.parametrize(
    "full",
    [
        {"emotions": [{"kind": "OTHER", "targetId": "matka"}] * 50},
        {"requests": [{"targetId": "matka", "stage": "INITIATED", "carriedOver": True}] * 50},
    ],
    ids=["emotions", "requests"],
)
def test_a_request_never_makes_a_list_too_long_to_send_back(full):
    characters = [{"id": "anna", "composure": 1, **full}, {"id": "bruno"}]
    request = {"characters": characters, "actorId": "anna", "targetId": "bruno", "answer": "DEFER"}
    assert api.refusal("rosa/emotional-request", request) == "rosa.too-many"
