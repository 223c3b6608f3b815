"""Creatures of our own that use every part of the model between them, and random fights of them."""

from random import Random

import pytest

from resolvers.jad.encounters.examples import FIGHT
from tests.client import api
from tests.contract.variations import SEED

MOST_MOVES = 1500

FIGHTER, ROGUE, WIZARD, CLERIC, REGENERATING, PARALYZING, BREATHING = (one["creature"] for one in FIGHT)


def damage(amount, kind="SLASHING"):
    return [{"amount": amount, "type": kind}]


def weapon(id, bonus, amount, kind="SLASHING", **more):
    return {"id": id, "name": id, "attack": {"bonus": bonus}, "damage": damage(amount, kind), **more}


def condition(name, **more):
    return {"kind": "CONDITION", "condition": name, **more}


def custom(name, **more):
    return {"kind": "CUSTOM", "name": name, **more}


LEGEND = {
    "id": "legend",
    "challengeRating": 5,
    "proficiencyBonus": 3,
    "size": "HUGE",
    "armorClass": 13,
    "maxHitPoints": 60,
    "data": {"secret": "hoard"},
    "variants": {"failuresToDie": 0},
    "resources": [
        {"id": "legendary", "total": 3, "recovery": "TURN_START"},
        {"id": "defiance", "total": 2, "passesSave": True},
    ],
    "actions": [
        weapon(
            "tail", 5, "1k8 + 2", effects=[condition("RESTRAINED", escapeDc=12)], effectsUpToSize="MEDIUM"
        ),
        {
            "id": "dread",
            "name": "dread",
            "oncePerTarget": True,
            "area": {},
            "save": {"ability": "WISDOM", "dc": 12, "repeats": "TURN_END"},
            "effects": [condition("FRIGHTENED", until="OWN_TURN_END", turns=10)],
        },
        {"id": "all", "name": "all", "multiattack": [{"actionIds": ["dread"]}, {"count": 2}]},
        weapon(
            "swipe", 5, "1k4", cost="FREE", trigger="OTHER_TURN_END", resourceId="legendary", resourceCost=2
        ),
        {
            "id": "tremor",
            "name": "tremor",
            "cost": "FREE",
            "trigger": "LAIR",
            "area": {},
            "save": {"ability": "DEXTERITY", "dc": 11},
            "effects": [condition("PRONE")],
        },
        {
            "id": "heat",
            "name": "heat",
            "cost": "FREE",
            "trigger": "DAMAGED",
            "automatic": True,
            "when": ["MELEE"],
            "damage": damage("1k4", "FIRE"),
        },
    ],
}

KNIGHT = {
    "id": "knight",
    "level": 3,
    "abilities": {"strength": 16, "charisma": 14},
    "spellcastingAbility": "CHARISMA",
    "armorClass": 15,
    "maxHitPoints": 26,
    "inspiration": 3,
    "variants": {
        "inspirationChoices": ["REROLL", "PLUS_TWO", "FORCE_REROLL", "STAY_UP"],
        "injuries": {"system": "COMBAT"},
    },
    "spellPoints": {"total": 8, "highestLevel": 2},
    "actions": [
        {"id": "lance", "name": "lance", "attack": {}, "damage": damage("1k12", "PIERCING")},
        {
            "id": "crossbow",
            "name": "crossbow",
            "attack": {"kind": "RANGED", "weapon": {"properties": ["LOADING", "TWO_HANDED"]}},
            "damage": damage("1k8", "PIERCING"),
        },
        {"id": "two", "name": "two", "multiattack": [{"count": 2}]},
        {
            "id": "wrath",
            "name": "wrath",
            "cost": "FREE",
            "trigger": "HITS",
            "when": ["MELEE"],
            "spell": {"level": 1, "damagePerLevel": "1k8"},
            "damage": damage("2k8", "RADIANT"),
        },
        {
            "id": "parry",
            "name": "parry",
            "cost": "REACTION",
            "trigger": "ABOUT_TO_BE_HIT",
            "when": ["MELEE"],
            "selfEffects": [custom("parry", armorClass=2, until="NEXT_ATTACK")],
        },
        {"id": "spur", "name": "spur", "cost": "BONUS_ACTION", "dash": True},
    ],
}

WITCH = {
    "id": "witch",
    "level": 4,
    "abilities": {"wisdom": 16},
    "spellcastingAbility": "WISDOM",
    "armorClass": 11,
    "maxHitPoints": 22,
    "variants": {"lethality": "LAST_STRENGTH"},
    "spellSlots": [{"level": 1, "total": 2}, {"level": 2, "total": 2}],
    "actions": [
        {
            "id": "hold",
            "name": "hold",
            "spell": {"level": 2, "concentration": True},
            "save": {"ability": "WISDOM", "repeats": "TURN_END"},
            "effects": [condition("PARALYZED", until="SOURCE_TURN_START", turns=10)],
        },
        {
            "id": "mark",
            "name": "mark",
            "cost": "BONUS_ACTION",
            "spell": {"level": 1, "concentration": True},
            "marksTarget": True,
            "selfEffects": [custom("mark", extraDamage=[{"amount": "1k6", "type": "NECROTIC"}])],
        },
        {
            "id": "darts",
            "name": "darts",
            "spell": {"level": 1, "targetsPerLevel": 1},
            "count": 3,
            "damage": damage("1k4 + 1", "FORCE"),
        },
        {**weapon("rays", 5, "1k6", "FIRE"), "spell": {}, "count": 2},
        {
            "id": "rite",
            "name": "rite",
            "spell": {"level": 1, "castingTurns": 2},
            "maxTargets": 2,
            "temporaryHitPoints": "1k6",
        },
        {
            "id": "vigor",
            "name": "vigor",
            "spell": {"level": 1, "concentration": True},
            "healing": 5,
            "removes": ["FRIGHTENED"],
            "effects": [custom("vigor", maxHitPoints=5, speed=2, resistances=[{"type": "COLD"}])],
        },
        {
            "id": "rebuke",
            "name": "rebuke",
            "cost": "REACTION",
            "trigger": "DAMAGED",
            "spell": {"level": 1},
            "save": {"ability": "DEXTERITY"},
            "damage": damage("2k6", "FIRE"),
            "effects": [
                custom("burning", eachTurn={"damage": damage("1k4", "FIRE")}, until="OWN_TURN_END", turns=2)
            ],
        },
    ],
}

STALKER = {
    "id": "stalker",
    "size": "LARGE",
    "armorClass": 11,
    "maxHitPoints": 30,
    "effects": [
        custom("bold", modifiers=[{"rolls": ["SAVE"], "advantage": True, "conditions": ["FRIGHTENED"]}])
    ],
    "actions": [
        weapon(
            "jaws",
            5,
            "1k6",
            effects=[condition("GRAPPLED", escapeDc=11)],
            maxHeld=1,
            requires={"holdable": True, "upToSize": "LARGE"},
        ),
        weapon("lash", 5, "1k6", requires={"notHeld": True}),
        weapon("feed", 5, "2k6", drain={"heals": True}, requires={"held": True, "conditions": ["STUNNED"]}),
        {
            "id": "leap",
            "name": "leap",
            "cost": "FREE",
            "trigger": "HITS",
            "automatic": True,
            "when": ["CHARGING"],
            "effects": [condition("PRONE")],
        },
        weapon(
            "maul", 5, "1k6", cost="BONUS_ACTION", afterActionId="leap", requires={"conditions": ["PRONE"]}
        ),
        {
            "id": "reek",
            "name": "reek",
            "cost": "FREE",
            "trigger": "OTHER_TURN_START",
            "automatic": True,
            "save": {"ability": "CONSTITUTION", "dc": 10, "immuneOnSuccess": True},
            "effects": [condition("POISONED", until="OWN_TURN_START")],
        },
    ],
}

SPORES = {
    "id": "spores",
    "armorClass": 8,
    "maxHitPoints": 9,
    "variants": {"failuresToDie": 0},
    "effects": [custom("cloud", noHealing=True, noTemporaryHitPoints=True)],
    "actions": [
        weapon("sting", 4, "2k4", woundedDamage=damage("1k4")),
        {
            "id": "lull",
            "name": "lull",
            "cost": "REACTION",
            "trigger": "OTHER_TURN_START",
            "save": {"ability": "WISDOM", "dc": 8},
            "effects": [condition("UNCONSCIOUS", until="OWN_TURN_END", turns=2, endsOnDamage=True)],
        },
        {
            "id": "burst",
            "name": "burst",
            "cost": "FREE",
            "trigger": "DIES",
            "area": {},
            "save": {"ability": "DEXTERITY", "dc": 12},
            "damage": damage("2k6", "POISON"),
        },
    ],
}

HORSE = {
    "id": "horse",
    "size": "LARGE",
    "speed": 12,
    "armorClass": 10,
    "maxHitPoints": 15,
    "actions": [weapon("hooves", 4, "1k6")],
}


def random_fight(random):
    """The start of a fight with random sides, optional rules and combatants left to the tactics."""
    pool = [FIGHTER, ROGUE, WIZARD, CLERIC, REGENERATING, PARALYZING, BREATHING, LEGEND, KNIGHT, WITCH]
    pool += [STALKER, SPORES]
    combatants = [
        {
            "creature": creature,
            "side": "ab"[place] if place < 2 else random.choice("aabbc"),
            "auto": random.random() < 0.4,
        }
        for place, creature in enumerate(random.sample(pool, random.randint(2, 5)))
    ]
    if random.random() < 0.5:
        rider = random.choice([one for one in combatants if "size" not in one["creature"]] or [{"side": "a"}])
        rider["mountId"] = random.choice(["horse", None])
        combatants.append(
            {
                "creature": HORSE,
                "side": rider["side"],
                "mountTraining": random.choice(["TRAINED", "WAR", None]),
            }
        )
    rules = {
        "initiative": random.choice(["STANDARD", "STANDARD", "SIDES", "ALTERNATING", "DICE"]),
        "attackResolution": random.choice(["ATTACK_ROLL", "ATTACK_ROLL", "DEFENSE_ROLL", "OPPOSED"]),
        "criticalRule": random.choice(["HIGHEST_PLUS_DIE", "DOUBLE_DICE"]),
        "playerSides": random.choice([[], ["a"]]),
        "maxRounds": 6,
    }
    for flag in (
        "reversedSaves",
        "averageDamage",
        "proficiencyDie",
        "maneuverContests",
        "maneuversWithAttacks",
        "underwater",
    ):
        rules[flag] = random.random() < 0.2
    return {
        "combatants": combatants,
        "rules": rules,
        "ambush": {"side": "a"} if random.random() < 0.2 else None,
    }


def random_move(random, options):
    """One of the options with some of its targets. Actions are favored, so that fights get somewhere."""
    weights = [
        6 if option["move"]["kind"] in ("USE", "CHOOSE", "RELEASE", "END_TURN") else 1 for option in options
    ]
    [option] = random.choices(options, weights)
    count = random.randint(option["minTargets"], min(option["maxTargets"], len(option["targetIds"])))
    return {**option["move"], "targetIds": random.sample(option["targetIds"], count)}


def play(number, choose=random_move):
    """Yields each move of a random fight with its answer, from the start, whose move is None."""
    random = Random(f"{SEED}{number}")
    answer = api.answer("jad/encounter-start", {**random_fight(random), "seed": f"{number}"})
    yield None, answer
    for count in range(MOST_MOVES):
        result = answer["result"]
        if result["nextActorId"] is None:
            return
        move = choose(random, result["options"])
        request = {"encounter": result["encounter"], "moves": [move], "seed": f"{number}/{count}"}
        response = api.rest("jad/encounter-act", request)
        assert response.status == 200, (move, response.json)
        yield move, (answer := response.json)
    pytest.fail("the fight does not end")
