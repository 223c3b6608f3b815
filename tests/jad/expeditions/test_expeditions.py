"""Each degree of preparation and of arrival, and whole expeditions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.client import api
from tests.promises import assert_holds

NAMES = ["Radka", "Bořek", "Lída", "Vít"]
PARTY = [
    {"id": name, "level": 4, "maxHitPoints": 30, "hitDice": [{"sides": 8, "total": 4}]} for name in NAMES
]
PREPARERS = [
    {"role": role, "actorId": name}
    for role, name in zip(["PLANNER", "QUARTERMASTER", "SCOUT"], NAMES, strict=False)
]
ROLES = [
    {"role": role, "actorId": name}
    for role, name in zip(["LEADER", "PATHFINDER", "HUNTER", "GUARD"], NAMES, strict=True)
]
# The faces at the edges of the four degrees, against DC 10.
DESPERATE, POOR, SOUND, GREAT = 4, 5, 14, 15


def prepare(**request):
    plan = {"length": "LONG", "party": PARTY, "preparers": PREPARERS, "roles": ROLES}
    return api.result("jad/expedition-prepare", plan | request)


def step(name, expedition, **request):
    return api.result(f"jad/expedition-{name}", {"expedition": expedition, **request})


def mode_in(event, expedition):
    return step("event", expedition, event=event, seed="drak")["checks"][0]["mode"]


@pytest.mark.parametrize(
    ("face", "degree", "events", "delays", "choices"),
    [
        (DESPERATE, "DESPERATE_FAILURE", 6, 1, ["HARDER_WAY", "CALL_OFF"]),
        (POOR, "FAILURE", 6, 1, []),
        (SOUND, "SUCCESS", 5, 0, []),
        (GREAT, "GREAT_SUCCESS", 4, -1, []),
    ],
)
def test_the_planner_sets_the_events_and_the_delay(face, degree, events, delays, choices):
    result = prepare(events=5, faces=[face, SOUND, SOUND])
    assert_holds(
        result["expedition"], {"readiness": {"planning": degree}, "eventsLeft": events, "delays": delays}
    )
    assert [choice["kind"] for choice in result["choices"]] == choices


@pytest.mark.parametrize(
    ("face", "mode", "exhausting_events"),
    [
        (DESPERATE, "DISADVANTAGE", [1, 3, 5]),
        (POOR, "DISADVANTAGE", [3, 6]),
        (SOUND, "NORMAL", [3, 6]),
        (GREAT, "ADVANTAGE", [3, 6]),
    ],
)
def test_the_quartermaster_bears_on_the_environment_and_on_exhaustion(face, mode, exhausting_events):
    expedition = prepare(events=6, faces=[SOUND, face, SOUND])["expedition"]
    assert (mode_in("STORM", expedition), mode_in("AMBUSH", expedition)) == (mode, "NORMAL")
    fell = []
    for number in range(1, 7):
        event = step("event", expedition, event="AMBUSH", seed=number)
        fell += [number] * event["exhaustionGained"]
        expedition = step("morale", event["expedition"], actorId="Radka", seed=number)["expedition"]
    assert fell == exhausting_events
    assert {member["exhaustion"] for member in expedition["party"]} == {len(fell)}


@pytest.mark.parametrize(
    ("face", "mode", "state"),
    [
        (DESPERATE, "DISADVANTAGE", {"eventsLeft": 6, "pursued": True, "looksAhead": 0}),
        (POOR, "DISADVANTAGE", {"eventsLeft": 5, "pursued": False, "looksAhead": 0}),
        (SOUND, "NORMAL", {"eventsLeft": 5, "pursued": False, "looksAhead": 0}),
        (GREAT, "NORMAL", {"eventsLeft": 5, "pursued": False, "looksAhead": 2}),
    ],
)
def test_the_scout_bears_on_encounters(face, mode, state):
    expedition = prepare(events=5, faces=[SOUND, SOUND, face])["expedition"]
    assert_holds(expedition, state)
    assert (mode_in("AMBUSH", expedition), mode_in("STORM", expedition)) == (mode, "NORMAL")


def arrive(face, length="SHORT"):
    party = [{"id": "Radka", "level": 4, "exhaustion": 1, "hitPoints": 5, "maxHitPoints": 30}]
    return step("arrive", {"length": length, "dc": 10, "eventsLeft": 0, "party": party}, faces=[face])


@pytest.mark.parametrize(
    ("face", "degree", "exhaustion", "inspiration", "effects", "rest_heals"),
    [
        (DESPERATE, "DESPERATE_FAILURE", 2, 0, ["FRUITLESS_REST"], False),
        (POOR, "FAILURE", 1, 0, ["FRUITLESS_REST"], False),
        (SOUND, "SUCCESS", 1, 1, [], True),
        (GREAT, "GREAT_SUCCESS", 0, 1, ["RENOWN"], True),
    ],
)
def test_arrival_has_four_degrees(face, degree, exhaustion, inspiration, effects, rest_heals):
    result = arrive(face)
    (traveler,) = result["expedition"]["party"]
    assert result["degree"] == degree
    kinds = [{"kind": kind} for kind in effects]
    assert_holds(traveler, {"exhaustion": exhaustion, "inspiration": inspiration, "effects": kinds})
    rested = api.result("jad/long-rest", {"creature": traveler})["creature"]
    assert_holds(rested, {"hitPoints": 30 if rest_heals else 5, "effects": []})


@pytest.mark.parametrize(
    ("length", "until", "level"), [("SHORT", "LONG_REST", None), ("MEDIUM", "LEVEL", 5), ("LONG", "LEVEL", 6)]
)
def test_renown_gives_advantage_for_longer_after_a_longer_expedition(length, until, level):
    (traveler,) = arrive(GREAT, length)["expedition"]["party"]
    assert_holds(traveler["effects"], [{"until": until, "amount": level}])
    boast = {"creature": traveler, "skill": "PERSUASION", "circumstances": ["RECALLS_EXPEDITION"], "seed": 1}
    assert api.result("jad/check", boast)["mode"] == "ADVANTAGE"


def test_a_party_of_four_goes_through_a_long_expedition():
    def then(name, **request):
        nonlocal expedition
        result = step(name, expedition, facesOnly=True, **request)
        expedition = result["expedition"]
        return result

    def refused(name, **request):
        return api.refusal(f"jad/expedition-{name}", {"expedition": expedition, **request})

    def each(field):
        return [member[field] for member in expedition["party"]]

    # Four events by the die, one more for a poor plan, and a stop; short supplies; a great scout.
    expedition = prepare(difficultTerrain=True, stops=1, faces=[2, 11, 8, 17])["expedition"]
    assert_holds(expedition, {"dc": 12, "eventsLeft": 5, "stopsLeft": 1, "delays": 1, "looksAhead": 2})

    # 1. The scout sees a hunt coming, and that advantage cancels the poor supplies.
    then("look-ahead", faces=[9])
    assert then("event", faces=[11, 12, 3, 12, 12])["checks"][0]["mode"] == "NORMAL"
    assert each("exhaustion") == [0, 1, 0, 0]
    assert refused("event") == "jad.morale-is-due"
    then("morale", actorId="Lída", skill="SURVIVAL", faces=[15, 4])

    # 2. The hunter is mauled, and spends a hit die.
    claws = {
        "kind": "CONSEQUENCE",
        "consequence": "MAULED",
        "damage": [{"amount": "2k6", "type": "SLASHING"}],
    }
    then("event", faces=[12, 5, 6, 6], choices=[claws])
    then("morale", actorId="Radka", skill="PERFORMANCE", faces=[13])
    then("rest", plans=[{"actorId": "Lída", "spendHitDice": 1}], faces=[5])
    assert each("hitPoints")[2] == 30 - 12 + 5
    assert refused("rest") == "jad.short-rest-not-open"

    # 3. The planned stop is the third event, so everyone tires.
    assert then("event", stop={})["exhaustionGained"]
    assert each("exhaustion") == [1, 2, 1, 1]
    then("morale", actorId="Vít", skill="INSIGHT", faces=[2, 12])

    # An interruption buys a long rest with a delay.
    then("change", interruption={"approaches": [{"actorId": "Vít", "skill": "SURVIVAL"}]}, faces=[12])
    then("morale", actorId="Vít", skill="SURVIVAL", faces=[12])
    then("rest", longRest=True)
    assert (each("exhaustion"), each("hitPoints")) == ([0, 1, 0, 0], [30] * 4)
    assert refused("change", interruption={"found": True}) == "jad.interruptions-in-a-row"

    # 4. The scout steers round a monster, into a quarrel that ends well.
    then("look-ahead", faces=[20], choices=[{"kind": "AVOID", "event": "QUARREL"}])
    then("event", faces=[12])
    then("morale", actorId="Radka", skill="PERSUASION", faces=[3])
    assert refused("look-ahead") == "jad.no-looks-ahead"
    assert refused("arrive") == "jad.not-there-yet"

    # 5. and 6. A storm, in which concord cancels the poor supplies, and an ambush.
    then("event", faces=[14, 2, 12, 12, 12, 2])
    assert [dice[0]["spent"] for dice in each("hitDice")] == [2, 2, 2, 4]
    then("morale", actorId="Lída", skill="MEDICINE", faces=[12, 13])
    assert then("event", faces=[13, 18])["exhaustionGained"]
    then("morale", actorId="Vít", skill="SURVIVAL", faces=[19])
    assert refused("rest") == "jad.short-rest-not-open"

    # Five good morale rolls and two bad make +6. Bořek rolls at disadvantage, as he will in the next fight.
    assert then("arrive", faces=[6, 20, 1, 6, 2])["degree"] == "SUCCESS"
    assert_holds(expedition, {"status": "ARRIVED", "morale": 6, "delays": 2, "eventsPlayed": 7})
    assert (each("exhaustion"), each("inspiration")) == ([1, 2, 1, 1], [1] * 4)
    shove = {"creature": expedition["party"][1], "skill": "ATHLETICS", "faces": [20, 1]}
    assert api.result("jad/check", shove)["natural"] == 1
    assert refused("event") == "jad.expedition-over"


def next_step(expedition):
    """What a party that only wants to get there does next."""
    alive = [member for member in expedition["party"] if member["status"] != "DEAD"]
    someone = alive[0]["id"]
    if expedition["moraleDue"]:
        return "morale", {"actorId": someone}
    if expedition["respite"]["longRest"]:
        return "rest", {"longRest": True}
    if not (expedition["eventsLeft"] or expedition["stopsLeft"]):
        return "arrive", {}
    if any(member["exhaustion"] == 5 for member in alive):
        if expedition["justInterrupted"]:
            return "change", {"abandonment": {"kind": "STAY"}}
        return "change", {"interruption": {"approaches": [{"actorId": someone}]}}
    if expedition["stopsLeft"]:
        return "event", {"stop": {}}
    if expedition["looksAhead"] and not expedition["nextEvent"]:
        return "look-ahead", {}
    return "event", {"actorIds": [someone], "ability": "WISDOM"}


@settings(max_examples=40)
@given(
    st.integers(0, 10**6),
    st.sampled_from(["SHORT", "MEDIUM", "LONG"]),
    st.integers(-5, 14),
    st.integers(0, 2),
)
def test_every_seeded_expedition_ends(seed, length, harder, stops):
    expedition = prepare(length=length, dcModifier=harder, stops=stops, seed=seed)["expedition"]
    for number in range(100):
        name, request = next_step(expedition)
        expedition = step(name, expedition, **request, seed=f"{seed}/{number}", explain=False)["expedition"]
        if expedition["status"] != "UNDERWAY":
            break
    assert expedition["status"] in ("ARRIVED", "ABANDONED", "FAILED")


@pytest.mark.parametrize(("lang", "text"), [("EN", 'the effect "A cold".'), ("CS", "účinek „Nachlazení“.")])
def test_a_cold_has_one_name_in_the_state_and_a_translated_one_in_the_steps(lang, text):
    expedition = prepare(events=2, faces=[SOUND] * 3)["expedition"]
    request = {"expedition": expedition, "event": "CAMPSITE", "targetIds": ["Radka"], "faces": [POOR, POOR]}
    answer = api.answer("jad/expedition-event", request | {"lang": lang})
    assert answer["result"]["expedition"]["party"][0]["effects"][0]["name"] == "Nachlazení"
    assert any(one["text"].endswith(text) for one in answer["steps"])


def test_morale_is_told_with_one_kind_of_minus():
    expedition = prepare(events=2, faces=[SOUND] * 3)["expedition"] | {"moraleDue": {"involvedIds": ["Vít"]}}
    answer = api.answer(
        "jad/expedition-morale", {"expedition": expedition, "actorId": "Vít", "faces": [POOR]}
    )
    assert answer["steps"][-1]["text"] == "The expedition's morale changes by −2, and is now −2."
