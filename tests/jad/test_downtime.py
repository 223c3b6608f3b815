"""Downtime as it is played: one request's state goes into the next."""

from hypothesis import given
from hypothesis import strategies as st

from tests.client import api


def ask(operation, **request):
    return api.result(f"jad/{operation}", request)


def test_two_characters_live_through_a_winter():
    jitka = {"id": "Jitka", "level": 7, "abilities": {"intelligence": 16}}
    borek = {"id": "Bořek", "level": 7}
    winter = ask(
        "downtime-period",
        kind="WINTER",
        days=90,
        characters=[
            {
                "id": "Jitka",
                "lifestyle": "COMFORTABLE",
                "strongholds": [{"seats": [{"type": "LABORATORY", "rating": 3}]}],
                "apprentices": [{"creature": {"id": "Vít"}, "seatType": "LABORATORY"}],
            },
            {"id": "Bořek", "lifestyle": "POOR"},
        ],
        autumn=[{"actorId": actor, "preparation": {"dc": 12}} for actor in ("Jitka", "Bořek")],
        faces=[15, 6],
    )
    assert [entry["amount"] for entry in winter["ledger"]] == [-180, -18, -18]
    hers, his = (character["downtime"] for character in winter["characters"])
    [home], [vit] = winter["characters"][0]["strongholds"], winter["characters"][0]["apprentices"]

    # A rare item takes three scenes, and her laboratory saves one.
    plan = ask("enchanting", rarity="RARE", creature=jitka, stronghold=home)
    assert plan["scenesLeft"] == 2
    state = {"project": plan["project"], "downtime": hers, "stronghold": home}
    for faces in ([3, 12], [2, 4]):
        roll = {"creature": jitka, "skill": "ARCANA", "dc": 15, "useStronghold": True, "faces": faces}
        scene = ask("downtime-scene", **state, **roll)
        state = {name: scene[name] for name in state}
    project = state.pop("project")
    assert (project["complete"], project["successes"], project["failures"]) == (True, 1, 1)

    # Left alone, her apprentice rolls a 1. The laboratory allows another roll, which brings chaos.
    neglect = ask("apprentice-neglect", apprentice=vit, **state, choices=[{"kind": "REROLL"}], faces=[1, 4])
    state = {name: neglect[name] for name in state}
    assert ask("stronghold", stronghold=state["stronghold"])["seats"] == []
    amends = ask("downtime-scene", project={"activity": "AMENDS"}, trouble="CHAOS", **state)
    assert ask("stronghold", stronghold=amends["stronghold"])["seats"][0]["advantagesLeft"] == 1
    lesson = ask("apprentice", apprentice=neglect["apprentice"], downtime=amends["downtime"])
    assert lesson["apprentice"]["rating"] == 2
    hers = lesson["downtime"]
    assert api.refusal("jad/downtime-scene", {"downtime": hers}) == "jad.no-scenes-left"

    # His autumn failed, so only one scene of four is his own. It turns out productive.
    spree = ask("carousing", lifestyle="POOR", creature=borek, downtime=his, dc=10, faces=[10, 10])
    his = spree["downtime"]
    assert api.refusal("jad/network-build", {"downtime": his}) == "jad.survival-first"
    built = ask("network-build", downtime=his, creditedScenes=spree["creditedScenes"], newTraits=["SPYING"])
    spying = ask(
        "network-action", network=built["network"], task="SECRET_INFORMATION", challengeRating=2, faces=[11]
    )
    assert spying["success"]
    for face in (12, 12, 3):
        his = ask("downtime-scene", project={"activity": "SURVIVAL"}, downtime=his, dc=12, faces=[face])[
            "downtime"
        ]
    assert (his["scenesUsed"], his["survivalScenes"]) == (4, 0)

    # Each had three scenes go well and one badly, which is +4.
    characters = [{"creature": jitka, "downtime": hers}, {"creature": borek, "downtime": his}]
    spring = ask("downtime-spring", characters=characters, dc=12, faces=[8, 2])
    assert (spring["morale"], spring["degree"]) == (4, "SUCCESS")
    assert [character["creature"]["inspiration"] for character in spring["characters"]] == [1, 1]


def test_disgrace_from_a_spree_spoils_social_rolls():
    spree = ask("carousing", lifestyle="POOR", creature={}, success=False, faces=[10])
    assert ask("check", creature=spree["creature"], skill="PERSUASION")["mode"] == "DISADVANTAGE"


def test_a_network_built_to_be_profitable_is_a_domain():
    built = ask("network-build", creditedScenes=6, newTraits=["PROFITABLE"])
    assert ask("domain", network=built["network"])["rating"] == built["domainRating"] == 2


def test_a_palace_serves_a_networks_scenes_and_actions_from_one_stock():
    palace = {"seats": [{"type": "PALACE", "rating": 1}]}
    built = ask("network-build", network={"scenesDone": 1}, stronghold=palace, useStronghold=True)
    action = {name: built[name] for name in ("network", "stronghold")} | {"challengeRating": 0}
    assert api.refusal("jad/network-action", action | {"useStronghold": True}) == "jad.seat-advantages-spent"


def test_a_search_played_in_scenes_makes_a_better_apprentice():
    project = {"activity": "APPRENTICE_SEARCH"}
    for success in (False, True):
        project = ask("downtime-scene", project=project, success=success)["project"]
    found = ask("apprentice-find", project=project, weakAbility="STRENGTH", strongAbility="WISDOM")
    assert found["apprentice"]["abilityPoints"] == 2


def test_a_towers_bolt_is_an_attack():
    tower = {"seats": [{"type": "TOWER", "rating": 2, "benefits": ["LIGHTNING"]}]}
    [lightning] = ask("stronghold", stronghold=tower)["benefits"]
    bolt = {"modifier": lightning["rollBonus"], "damage": lightning["damage"]}
    assert ask("attack", **bolt, target={"armorClass": 14}, faces=[10, 3, 5])["damageDealt"] == 8


@given(st.lists(st.integers(0, 3), max_size=4))
def test_credited_scenes_build_as_much_in_parts_as_at_once(parts):
    network = {}
    for scenes in [*parts, 0]:
        network = ask("network-build", network=network, creditedScenes=scenes)["network"]
    assert network == ask("network-build", creditedScenes=sum(parts))["network"]
