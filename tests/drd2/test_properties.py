"""What holds throughout random legal play of a conflict."""

from collections import Counter

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from schema.drd2.actions import Effect
from tests.client import api
from tests.drd2.cast import SOLDIER, TAS, enemy, hero

ATTRIBUTES = ["BODY", "SOUL", "INFLUENCE"]
MOVES = 12


def points(conflict):
    """All that the ledger accounts for, by whose it is and what it is."""
    held = Counter({"fate": conflict["fate"]})
    for who in conflict["participants"]:
        if sheet := who["hero"]:
            held[who["id"], None] = sheet["edge"]
            held.update({(who["id"], name): sheet[name.lower()]["free"] for name in ATTRIBUTES})
    return held


def boxes(conflict):
    """Those that are left and those that scars crossed out."""
    return [
        sheet[name.lower()]["limit"]
        + sum(scar["level"] for scar in sheet["scars"] if scar["attribute"] == name)
        for who in conflict["participants"]
        if (sheet := who["hero"])
        for name in ATTRIBUTES
    ]


def assert_sound(before, result):
    after = result["conflict"]
    for who in after["participants"]:
        assert who["threat"] >= 1
        if sheet := who["hero"]:
            assert all(sheet[name.lower()]["free"] <= sheet[name.lower()]["limit"] for name in ATTRIBUTES)
    assert min(points(after).values()) >= 0
    assert boxes(after) == boxes(before)

    expected = points(before)
    scar_points = 0
    for entry in result.get("ledger", []):
        if entry["currency"] == "SCAR":
            scar_points += entry["amount"]
        else:
            expected["fate" if entry["currency"] == "FATE" else (entry["actorId"], entry["attribute"])] += (
                entry["amount"]
            )
    assert (points(after), scar_points) == (expected, 0)


def counteraction(random, who, actor_id, target_ids, fate):
    """One that the rules allow this participant, or None."""
    attribute, targeted = random.choice(ATTRIBUTES), who["id"] in target_ids
    defense = who["status"] in ("ACTED", "REACTED")
    purse = who["hero"][attribute.lower()]["free"] + who["hero"]["edge"] if who["hero"] else fate
    if who["id"] == actor_id or (defense and not (targeted and purse)):
        return None
    declared = {"actorId": who["id"], "attribute": attribute, "defense": defense}
    covered = random.choice(target_ids)
    if covered != actor_id and random.random() < 0.3:
        return {**declared, "protects": "TARGET", "targetId": covered}
    return {
        **declared,
        "effect": random.choice([effect for effect in Effect if targeted or not effect.helps]),
        "protects": random.choice(["SELF", "EVERYONE"]) if targeted else "EVERYONE",
    }


def next_move(random, conflict, actor_id):
    active = [who for who in conflict["participants"] if who["status"] != "OUT"]
    target_ids = [who["id"] for who in random.sample(active, random.randint(1, min(3, len(active))))]
    if actor_id is None:
        resisting = [{"actorId": who, "attribute": "BODY"} for who in target_ids if random.random() < 0.3]
        return "round", {"environment": {"targetIds": target_ids, "challenges": resisting}}
    if random.random() < 0.1:
        return random.choice(["defer", "edge"]), {"actorId": actor_id}
    # Enough fate for every enemy's defense at once.
    fate = conflict["fate"] >= len(active)
    answers = [
        counteraction(random, who, actor_id, target_ids, fate) for who in active if random.random() < 0.5
    ]
    return "action", {
        "actorId": actor_id,
        "attribute": random.choice(ATTRIBUTES),
        "effect": random.choice(list(Effect)),
        "targetIds": target_ids,
        "counteractions": list(filter(None, answers)),
    }


def purchase(choice):
    return choice["actorId"], choice["targetId"], choice["draw"]


def play_with_payments(random, operation, request):
    """Sends open choices back as they are, each one due later than the last."""
    answer, made, passed = api.answer(operation, request), [], []
    while fresh := [
        choice for choice in answer["result"].get("choices", []) if purchase(choice) not in passed
    ]:
        passed.append(purchase(fresh[0]))
        if random.random() < 0.6:
            made.append(fresh[0])
            paid = api.answer(operation, {**request, "choices": made})
            assert paid["rolls"] == answer["rolls"]
            assert purchase(fresh[0]) not in map(purchase, paid["result"]["choices"])
            assert_sound(request["conflict"], paid["result"])
            answer = paid
    return answer["result"]


@settings(max_examples=50)
@given(st.randoms(use_true_random=True))
def test_random_legal_play_keeps_the_bounds_the_accounts_and_the_dice(random):
    def sheet():
        limits = [random.randint(0, 6) for _ in ATTRIBUTES]
        return random.choice([{"hero": hero(*limits)}, {"enemy": enemy(random.randint(1, 5), *limits)}])

    cast = [
        {"id": name, "threat": random.randint(1, 4), **sheet()} for name in "abcdef"[: random.randint(2, 6)]
    ]
    result = api.result("drd2/conflict-start", {"participants": cast})
    for _ in range(MOVES):
        conflict = result["conflict"]
        if all(who["status"] == "OUT" for who in conflict["participants"]):
            break
        operation, move = next_move(random, conflict, result["nextActorId"])
        request = {"conflict": conflict, **move, "seed": random.getrandbits(32)}
        result = play_with_payments(random, f"drd2/conflict-{operation}", request)
        assert_sound(conflict, result)


@given(st.integers(0, 4), st.integers(0, 4), st.integers(0, 3), st.integers(1, 14))
def test_a_hero_can_pay_up_to_free_resources_edge_and_the_largest_scar(free, spent, edge, threat):
    limit = free + spent
    sheet = {**TAS, "body": {"limit": limit, "free": free}, "edge": edge}
    request = {"hero": sheet, "threat": threat, "attribute": "BODY", "faces": [1, 1]}
    choices = api.result("drd2/test", request)["choices"]
    assert bool(choices) == (threat <= free + edge + (limit + 2 if limit else 0))
    assert api.result("drd2/test", {**request, "choices": choices})["success"] == bool(choices)


@given(st.integers(0, 6), st.integers(0, 6), st.integers(0, 3), st.integers(0, 2), st.integers(1, 9))
def test_paying_for_ones_own_treatment_is_open_if_any_way_leaves_enough(body, free, spent, edge, threat):
    def left_after(level):
        rest = max(0, threat - (level + 2 if level else 0))
        soul = min(max(0, free - rest), free + spent - level)
        return body + soul + edge - max(0, rest - free) if rest <= free + edge else 0

    assume(body + free + edge >= 5)
    sheet = {**hero(body, 0, 0), "soul": {"limit": free + spent, "free": free}, "edge": edge}
    request = {"hero": {**sheet, "scars": [{"attribute": "BODY"}]}, "threat": threat, "faces": [1, 1]}
    choices = api.result("drd2/heal-scar", request)["choices"]
    assert bool(choices) == any(left_after(level) >= 5 for level in range(free + spent + 1))
    assert api.result("drd2/heal-scar", {**request, "choices": choices})["healedLevels"] == len(choices)


@given(st.integers(0, 2**32))
def test_paying_for_a_surprise_only_adds_the_challenges_dice(seed):
    request = {"attacker": {"id": "a"}, "target": {"id": "t"}, "seed": seed}
    declined = api.answer("drd2/surprise", request)
    paid = api.answer("drd2/surprise", {**request, "choices": declined["result"]["choices"]})
    assert paid["rolls"][: len(declined["rolls"])] == declined["rolls"]
    assert len(paid["rolls"]) == 4


def test_fifty_can_fight_and_no_more():
    crowd = [{"id": str(number), "enemy": SOLDIER} for number in range(50)]
    conflict = api.result("drd2/conflict-start", {"participants": crowd})["conflict"]
    assert conflict["fate"] == 6 + 49
    late = {"conflict": conflict, "participants": [{"id": "late"}]}
    assert api.refusal("drd2/conflict-start", late) == "drd2.too-many-participants"

    conflict = api.result("drd2/conflict-round", {"conflict": conflict, "seed": "dav"})["conflict"]
    initiative = {who["id"]: who["initiative"] for who in conflict["participants"]}
    assert [initiative[who] for who in conflict["order"]] == sorted(initiative.values(), reverse=True)

    first, *rest = conflict["order"]
    dodges = [{"actorId": who, "attribute": "BODY", "protects": "SELF"} for who in rest]
    blast = {"actorId": first, "attribute": "BODY", "targetIds": rest, "counteractions": dodges}
    result = api.result("drd2/conflict-action", {"conflict": conflict, **blast, "seed": "výbuch"})
    beaten = [roll["actorId"] for roll in result["counteractions"] if roll["total"] <= result["total"]]
    assert (result["affectedIds"], result["nextActorId"]) == (beaten, None)
