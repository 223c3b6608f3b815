import pytest

from service.core.batch import EXAMPLE
from tests.client import api

OGRE = {"id": "ogre", "armorClass": 11, "maxHitPoints": 59}
SWING = {"modifier": 7, "damage": [{"amount": "2k6 + 4", "type": "SLASHING"}]}
QUERY = "mutation ($input: BatchRequest!) { batch(input: $input) { seed answers } }"


def batch(*requests, **fields):
    response = api.post("/v1/batch", {"seed": "drak", "requests": requests, **fields})
    assert response.status == 200, response.json
    return response.json["answers"]


def roll(expression, *use, **fields):
    uses = [{"from": source, "to": target} for source, target in use]
    return {"operation": "dice/roll", "input": {"expression": expression, **fields}, "use": uses}


def test_a_chained_batch_equals_the_single_calls():
    def swing(number):
        use = [{"from": f"/{number - 1}/result/target", "to": "/target"}] if number else []
        return {"operation": "jad/attack", "input": {**SWING, "target": OGRE}, "use": use}

    singles, target = [], OGRE
    for number in range(3):
        singles.append(api.answer("jad/attack", {**SWING, "target": target, "seed": f"drak/{number}"}))
        target = singles[-1]["result"]["target"]
    assert batch(*map(swing, range(3))) == singles
    assert target["hitPoints"] == 59 - sum(single["result"]["damageDealt"] for single in singles) < 59


def test_graphql_gives_the_same():
    request = {**EXAMPLE, "requests": [*EXAMPLE["requests"], roll("1k")]}
    assert api.query(QUERY, {"input": request}) == {"data": {"batch": api.post("/v1/batch", request).json}}


def test_an_item_keeps_its_own_seed_and_language():
    own, inherited = batch(roll("k20", seed=42, lang="EN"), roll("k20"), lang="CS")
    assert (own["seed"], own["result"]["total"], inherited["seed"]) == ("42", 17, "drak/1")
    assert own["steps"][0]["text"].startswith("1k20: ")
    assert "padlo" in inherited["steps"][0]["text"]


def test_a_batch_without_a_seed_is_given_one_that_replays_it():
    first = api.post("/v1/batch", {"requests": [roll("10k20")]}).json
    assert batch(roll("10k20"), seed=first["seed"]) == first["answers"]


def test_a_failed_item_fails_only_itself_and_those_that_use_it():
    answers = batch(
        roll("1k"),
        roll("1", ("/0/result/total", "/repeat")),
        roll("1", ("/1/result/total", "/repeat")),
        {"operation": "dice/rol"},
        roll("7"),
    )
    codes = ["INVALID_INPUT", "FAILED_DEPENDENCY", "FAILED_DEPENDENCY", "NOT_FOUND", None]
    assert [answer.get("code") for answer in answers] == codes


@pytest.mark.parametrize(
    "source", ["", "0/result", "/1/result", "/00/result", "/0/result/nothing", "/0/rolls/9", "/0/~2"]
)
def test_a_source_that_is_not_there_is_pointed_at(source):
    _, answer = batch(roll("1k4"), roll("1", (source, "/repeat")))
    assert answer["errors"][0]["pointer"] == "/use/0/from"


@pytest.mark.parametrize("target", ["repeat", "/expression/deeper", "/faces/2"])
def test_a_target_that_cannot_be_is_pointed_at(target):
    _, answer = batch(roll("1k4"), roll("1", ("/0/result/total", target)))
    assert answer["errors"][0]["pointer"] == "/use/0/to"


def test_a_copy_makes_the_lists_on_its_way_and_may_append():
    uses = ("/0/rolls/1/face", "/faces/0"), ("/0/rolls/0/face", "/faces/-")
    _, answer = batch(roll("2k6", faces=[2, 5]), roll("2k6", *uses))
    assert [die["face"] for die in answer["rolls"]] == [5, 2]


def test_changing_a_copy_leaves_the_answer_that_it_came_from():
    hit = {"operation": "jad/damage", "input": {"damage": [{"amount": 9, "type": "FIRE"}], "target": OGRE}}
    copy = {"from": "/0/result/target", "to": "/target"}
    overwrite = {"from": "/0/result/damageDealt", "to": "/target/hitPoints"}
    answers = batch(hit, {**hit, "use": [copy, overwrite]}, {**hit, "use": [copy]})
    assert [answer["result"]["target"]["hitPoints"] for answer in answers] == [50, 0, 41]


def test_ten_thousand_dice_are_the_limit_however_they_are_split():
    answers = batch(*[roll("1000k2", explain=False)] * 11)
    assert [answer.get("code") for answer in answers] == [None] * 10 + ["TOO_MANY_DICE"]


def test_copies_cannot_grow_an_input_past_the_limit_of_a_body():
    _, answer = batch(roll("1000k6"), roll("1", *[("/0/rolls", f"/copy{n}") for n in range(40)]))
    assert answer["code"] == "BODY_TOO_LARGE"


@pytest.mark.parametrize(
    ("fields", "pointer"), [({"requests": [roll("1")] * 101}, "/requests"), ({"seed": "s" * 251}, "/seed")]
)
def test_the_limits_of_a_batch(fields, pointer):
    assert len(batch(*[roll("k6")] * 100, seed="s" * 250)) == 100
    response = api.post("/v1/batch", {"requests": [roll("1")], **fields})
    assert (response.status, response.json["errors"][0]["pointer"]) == (422, pointer)
