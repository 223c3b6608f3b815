"""Limits on targets, holds, drains, auras, bursts and their like, as either format words them."""

import pytest

from tests.jad.encounters.table import AUTO, Table, hero
from tests.jad.monsters.samples import actions_named, attack, damage, from_json, from_text, unread_of
from tests.promises import assert_holds

HIT, RANA = "6 (1d4 + 4) piercing damage", "1k4 + 4 (6) Bodný"
SAVE, ZACHRANA = (
    "must succeed on a DC 13 Constitution saving throw or",
    "musí uspět v ZH na ODL se SO 13, jinak",
)
HELD, DRZI = f"{HIT}, and it is grappled (escape DC 12).", f"{RANA} a Cíl je Chycený (SO úniku je 12)."
LOSS = "its hit point maximum is reduced by the damage taken"
RESTORED = "The reduction lasts until it finishes a long rest."
PRONE = {"conditions": ["PRONE"], "held": False}


def strike(hit, target="one target"):
    return {"actions": [attack("Probe", hit, f"Melee Weapon Attack: +6 to hit, reach 5 ft., {target}")]}


def english(section, desc):
    return {section: [{"name": "Probe", "desc": desc}]}


def read_probe(source):
    """Reads Czech lines, or fields of JSON, that hold an entry named Probe."""
    if isinstance(source, str):
        return from_text(source)
    others = {key: value for key, value in source.items() if key != "actions"}
    return from_json(*source.get("actions", ()), **others)


def assert_reads(source, actions, unread=()):
    result = read_probe(source)
    assert_holds(actions_named(result, "Probe"), actions)
    assert unread_of(result, "Probe") == list(unread)


@pytest.mark.parametrize(
    ("source", "requires", "unread"),
    [
        (strike(HIT, "one prone target"), PRONE, []),
        (strike(HIT, "one Small or smaller target"), {"upToSize": "SMALL"}, []),
        (
            strike(HIT, "one creature that isn't grappled by the hulk"),
            {"notHeld": True, "conditions": []},
            [],
        ),
        (
            strike(HIT, "one humanoid that is stunned or grappled by it"),
            {"held": True, "conditions": ["STUNNED"]},
            ["humanoid"],
        ),
        (strike(HIT, "one creature wearing iron"), None, ["wearing iron."]),
        (f"Probe: +8, 1 Ležící tvor, {RANA}.", PRONE, []),
        (f"Probe: +8, {RANA}, pouze proti Ležícímu Cíli.", PRONE, []),
        (f"Probe: +8, {RANA}. Cíl musí být Ležící.", PRONE, []),
        (f"Probe (jen na Ležícího): +8, {RANA}.", PRONE, []),
        (f"Probe: +8, Malý či menší tvor, {RANA}.", {"upToSize": "SMALL"}, []),
        (f"Probe: +8, 1 Cíl, který není Chycený, {RANA}.", {"notHeld": True, "held": False}, []),
        (f"Probe: +8, Omráčený nebo Chycený tvor, {RANA}.", {"held": True, "conditions": ["STUNNED"]}, []),
    ],
)
def test_an_attack_keeps_its_limit_on_targets(source, requires, unread):
    assert_reads(source, [{"requires": requires, "damage": [damage("1k4 + 4", "PIERCING")]}], unread)


@pytest.mark.parametrize(
    "source",
    [
        strike(HIT, "one creature that is not prone"),
        strike(HIT, "one stunned creature grappled by the hulk"),
        f"Probe: +8, Cíl, který není Ležící, {RANA}.",
    ],
)
def test_an_attack_whose_limit_cannot_be_said_is_unread_whole(source):
    result = read_probe(source)
    assert (actions_named(result, "Probe"), len(unread_of(result, "Probe"))) == ([], 1)


def test_a_limit_on_further_damage_is_not_put_on_the_attack():
    further = "1k6 (3) Drtivý proti Ležícímu Cíli."
    expected = {"requires": None, "damage": [damage("1k4 + 4", "PIERCING")]}
    assert_reads(f"Probe: +8, {RANA} plus {further}", [expected], [further])


@pytest.mark.parametrize(
    "source",
    [
        english("actions", f"A creature grappled by the hulk {SAVE} take 3 (1d6) fire damage."),
        f"Akce: Probe: Chycený tvor {ZACHRANA} utrpí Ohnivý zásah 1k6 (3).",
    ],
)
def test_a_save_may_be_for_the_held_alone(source):
    assert_reads(source, [{"requires": {"held": True}, "area": None, "save": {"dc": 13}}])


@pytest.mark.parametrize(
    "source",
    [
        strike(
            f"{HIT}, or 2 (1d4) piercing damage if it has half its hit points or less, plus 2 acid damage."
        ),
        f"Probe: +8, {RANA} (nebo 1k4 (2), pokud má polovinu BV či méně) plus 2 Kyselinový.",
    ],
)
def test_a_wounded_swarm_changes_its_first_damage_and_keeps_the_rest(source):
    assert_reads(source, [{"woundedDamage": [damage("1k4", "PIERCING"), damage("2", "ACID")]}])


def test_damage_to_a_wounded_target_is_not_that_of_a_wounded_swarm():
    words = "or 9 (2d8) piercing damage if the target has half its hit points or less"
    assert_reads(strike(f"{HIT}, {words}"), [{"woundedDamage": []}], [words])
    words = "nebo 2k8 (9), pokud má Cíl polovinu BV"
    assert_reads(f"Probe: +8, {RANA}, {words}", [{"woundedDamage": []}], [words])


@pytest.mark.parametrize(
    ("source", "most", "requires"),
    [
        (strike(f"{HELD} The hulk has three hooks, each of which can grapple one creature."), 3, None),
        (strike(f"{HELD} The hulk can't grapple another creature."), 1, None),
        (strike(f"{HELD} Until the grapple ends, the hulk can't gnaw other targets."), 1, {"holdable": True}),
        (f"Probe: +8, {DRZI} Každý ze 3 spárů může držet jen jednoho tvora.", 3, None),
        (f"Probe: +8, {DRZI} Saň může držet naráz pouze 1 Cíl.", 1, None),
        (f"Probe: +8, {DRZI} Saň nemůže Hryzat dalšího tvora.", 1, {"holdable": True}),
    ],
)
def test_a_limit_on_holds(source, most, requires):
    assert_reads(source, [{"maxHeld": most, "requires": requires}])


def test_a_limit_for_each_of_an_unknown_number_of_limbs_is_unread():
    words = "Každý spár může držet jen 1 Cíl."
    assert_reads(f"Probe: +8, {DRZI} {words}", [{"maxHeld": None}], [words])


@pytest.mark.parametrize(
    "source",
    [
        strike(f"{HIT}. Instead of dealing damage, it can grapple the target (escape DC 12)."),
        f"Probe: +8, {RANA}. Místo Zásahu může Chytit Cíl (SO úniku 12).",
    ],
)
def test_a_hold_in_place_of_damage_is_a_second_attack(source):
    hold = {"damage": [], "effects": [{"condition": "GRAPPLED", "escapeDc": 12}]}
    assert_reads(source, [{"damage": [damage("1k4 + 4", "PIERCING")], "effects": []}, hold])


@pytest.mark.parametrize(
    "source",
    [
        strike(
            "It is restrained by a net. It can use its action to make a DC 14 Strength check, "
            "breaking out on a success."
        ),
        "Probe: +8, (4/8), Cíl je Zadržený sítí. Akcí provede Ověření SIL se SO 14 a při úspěchu unikne.",
    ],
)
def test_a_web_holds_by_itself(source):
    web = {"condition": "RESTRAINED", "escapeDc": 14, "holdsByItself": True, "until": None}
    assert_reads(source, [{"effects": [web]}])


@pytest.mark.parametrize(
    ("source", "expected", "unread"),
    [
        (
            strike(f"{HIT}. It {SAVE} {LOSS}. {RESTORED}"),
            {"save": {"dc": 13}, "drain": {"permanent": False}},
            [],
        ),
        (
            strike(f"{HIT}, and {LOSS}. The reduction lasts until removed by a smith."),
            {"save": None, "drain": {"permanent": True}},
            ["removed by a smith."],
        ),
        (
            f"Probe: +8, {RANA} plus 1k6 (3) Chladný. Maximum výdrže Cíle klesne o Chladný zásah "
            "a Saň si obnoví stejně BV. Snížení trvá do Dlouhého odpočinku.",
            {"drain": {"type": "COLD", "heals": True, "permanent": False}},
            [],
        ),
        (strike(f"{HIT}. It {SAVE} {LOSS}."), {"save": None, "drain": None}, [f"It {SAVE} {LOSS}."]),
        (
            strike(f"{HIT}. It {SAVE} be knocked prone. Its{LOSS[3:]}. {RESTORED}"),
            {"effects": [{"condition": "PRONE"}], "drain": None},
            [f"Its{LOSS[3:]}. {RESTORED}"],
        ),
    ],
)
def test_a_drain_is_read_if_its_end_is_known_and_it_hangs_on_any_save(source, expected, unread):
    assert_reads(source, [expected], unread)


@pytest.mark.parametrize(
    ("source", "waking"),
    [
        (
            english(
                "actions",
                f"Each creature within 10 feet {SAVE} fall unconscious for 3 minutes, "
                "or until it takes damage or someone kicks it.",
            ),
            "or someone kicks it.",
        ),
        (
            f"Akce: Probe: Každý tvor do 2 sáhů {ZACHRANA} upadne na 3 minuty do Bezvědomí. "
            "Probudí se, když utrpí Zásah nebo ho někdo nakopne.",
            "nebo ho někdo nakopne.",
        ),
    ],
)
def test_sleep_ends_with_damage(source, waking):
    assert_reads(
        source, [{"effects": [{"condition": "UNCONSCIOUS", "turns": 30, "endsOnDamage": True}]}], [waking]
    )


def test_a_wound_may_bar_healing():
    bar = {"noHealing": True, "until": "SOURCE_TURN_START"}
    assert_reads(
        strike(f"{HIT}, and it can't regain hit points until the start of the hulk's next turn."),
        [{"effects": [bar]}],
    )


@pytest.mark.parametrize(
    "source",
    [
        english(
            "special_abilities",
            f"Each creature that starts its turn within 15 feet of the hulk {SAVE} be deafened "
            "until the end of its next turn. On a success, it is immune to the din for 1 day.",
        ),
        f"SCH: Probe: Tvor, který začne Tah do 3 sáhů, {ZACHRANA} je do konce svého příštího Tahu Ohlušený. "
        "Po úspěšném ZH je 1 den Imunní.",
    ],
)
def test_an_aura_is_asked_about_and_its_targets_turn_is_already_under_way(source):
    expected = {"cost": "FREE", "trigger": "OTHER_TURN_START", "automatic": False, "range": 3, "area": None}
    effect = {"condition": "DEAFENED", "until": "OWN_TURN_END", "turns": 2}
    assert_reads(source, [{**expected, "save": {"immuneOnSuccess": True}, "effects": [effect]}])


@pytest.mark.parametrize(
    "source",
    [
        english(
            "special_abilities",
            f"When the hulk dies, it bursts. Each creature within 10 feet {SAVE} take 3 (1d6) fire damage.",
        ),
        f"SCH: Probe: Když Saň zemře, pukne a tvor do 2 sáhů {ZACHRANA} utrpí Ohnivý zásah žlučí za 1k6 (3).",
    ],
)
def test_a_death_burst_is_an_area(source):
    expected = {"trigger": "DIES", "automatic": False, "area": {"expectedTargets": 2}}
    assert_reads(source, [{**expected, "damage": [damage("1k6", "FIRE")]}])


@pytest.mark.parametrize(
    "desc",
    [
        f"While it glows, each creature that starts its turn within 5 feet {SAVE} take 2 fire damage.",
        f"When the hulk dies, each creature within 5 feet {SAVE} be blinded until the end of its next turn.",
        f"Each creature within 5 feet {SAVE} take 2 fire damage.",
    ],
)
def test_a_trait_with_a_save_is_unread_unless_its_moment_and_its_end_are_clear(desc):
    assert_reads(english("special_abilities", desc), [], [desc])


@pytest.mark.parametrize(
    "source",
    [
        english(
            "special_abilities",
            "It has advantage on Wisdom saving throws against being stunned or knocked prone.",
        ),
        "SCH: Probe: Výhoda k ZH na MDR proti Omráčení a Sražení.",
    ],
)
def test_advantage_on_saves_against_conditions(source):
    modifier = {
        "rolls": ["SAVE"],
        "abilities": ["WISDOM"],
        "conditions": ["STUNNED", "PRONE"],
        "advantage": True,
    }
    assert_holds(read_probe(source)["creature"]["effects"][:1], [{"modifiers": [modifier]}])


def test_only_a_swarm_whose_block_says_so_cannot_be_healed():
    source = english("special_abilities", "It can't regain hit points or gain temporary hit points.")
    assert_holds(
        read_probe(source)["creature"]["effects"], [{"noHealing": True, "noTemporaryHitPoints": True}]
    )
    assert from_text("SCH: Hejno.")["creature"]["effects"] == []


RUSH = f"If it moves at least 15 ft. straight toward one and hits it with its hook, it {SAVE} fall prone."
ROZBEH = f"SCH: Probe: Když se rozběhne přímo k Cíli a Zasáhne ho Spáry, Cíl {ZACHRANA} je Sražený"


@pytest.mark.parametrize(
    ("source", "used", "dealt"),
    [
        (
            english(
                "special_abilities",
                f"{RUSH} If that target is prone, it can make a maw attack against it as a bonus action.",
            ),
            ["hook", "probe", "probe-maw"],
            (1 + 4) + (2 + 4),
        ),
        (
            f"{ROZBEH}. Když Cíl leží, může na něj jako Bonusovou akci zaútočit Tlamou.",
            ["spary", "probe", "probe-tlama"],
            (1 + 5) + (2 + 5),
        ),
    ],
)
def test_a_charge_that_fells_its_target_is_followed_by_the_named_attack(source, used, dealt):
    result = read_probe(source)
    table = Table({"creature": result["creature"], "side": "foes"}, hero("a"))
    table.act(AUTO, faces=[10, 1, 2, 10, 10, 1, 1])
    assert (table.events("ACTION", "actionId"), table.points("a")) == (used, 50 - dealt)
    assert unread_of(result, "Probe") == []


def test_a_follow_up_with_an_attack_that_the_creature_lacks_is_unread():
    words = "Saň může zaútočit Rohem jako Bonusovou akcí."
    assert_reads(f"{ROZBEH} a {words}", [{"trigger": "HITS"}], [words])
