"""The fights that the operations show as examples."""

from typing import Any

Json = dict[str, Any]


def _damage(amount: str, kind: str) -> list[Json]:
    return [{"amount": amount, "type": kind}]


def _natural_weapon(id: str, name: str, bonus: int, amount: str, kind: str, **more: Any) -> Json:
    return {"id": id, "name": name, "attack": {"bonus": bonus}, "damage": _damage(amount, kind), **more}


def _slots(*totals: int) -> list[Json]:
    return [{"level": level, "total": total} for level, total in enumerate(totals, 1)]


_SWORD = {"id": "sword", "name": "Longsword", "attack": {}, "damage": _damage("1k8", "SLASHING")}

_FIGHTER = {
    "id": "borek",
    "name": "Bořek",
    "level": 5,
    "abilities": {"strength": 18, "dexterity": 12, "constitution": 16},
    "saves": ["STRENGTH", "CONSTITUTION"],
    "skills": [{"skill": "ATHLETICS"}],
    "armorClass": 18,
    "maxHitPoints": 49,
    "resources": [
        {"id": "surge", "name": "Surge", "total": 1, "recovery": "SHORT_REST"},
        {"id": "breath", "name": "Catching breath", "total": 1, "recovery": "SHORT_REST"},
    ],
    "actions": [
        _SWORD,
        {"id": "two", "name": "Two attacks", "multiattack": [{"count": 2}]},
        {"id": "surge", "name": "Surge", "cost": "FREE", "resourceId": "surge", "extraActions": 1},
        {
            "id": "breath",
            "name": "Catching breath",
            "cost": "BONUS_ACTION",
            "resourceId": "breath",
            "targets": "SELF",
            "healing": "1k10 + 5",
        },
    ],
}

_ROGUE = {
    "id": "radka",
    "name": "Radka",
    "level": 5,
    "abilities": {"dexterity": 18, "constitution": 14, "wisdom": 12},
    "saves": ["DEXTERITY", "INTELLIGENCE"],
    "skills": [{"skill": "STEALTH", "proficiency": "EXPERT"}, {"skill": "ACROBATICS"}],
    "armorClass": 16,
    "maxHitPoints": 38,
    "actions": [
        {
            "id": "blade",
            "name": "Shortsword",
            "attack": {"weapon": {"properties": ["FINESSE", "LIGHT"]}},
            "damage": _damage("1k6", "PIERCING"),
        },
        {
            "id": "weak-spot",
            "name": "Weak spot",
            "cost": "FREE",
            "trigger": "HITS",
            "automatic": True,
            "oncePerTurn": True,
            "when": ["WITH_ADVANTAGE", "ALLY_BESIDE_TARGET"],
            "unless": ["WITH_DISADVANTAGE"],
            "withActionIds": ["blade"],
            "damage": _damage("3k6", "PIERCING"),
        },
        {"id": "vanish", "name": "Vanish", "cost": "BONUS_ACTION", "maneuver": "HIDE"},
        {
            "id": "roll",
            "name": "Roll with it",
            "cost": "REACTION",
            "trigger": "ABOUT_TO_BE_HIT",
            "halvesDamage": True,
        },
    ],
}

_WIZARD = {
    "id": "cyril",
    "name": "Cyril",
    "level": 5,
    "abilities": {"dexterity": 14, "constitution": 14, "intelligence": 18},
    "saves": ["INTELLIGENCE", "WISDOM"],
    "spellcastingAbility": "INTELLIGENCE",
    "armorClass": 15,
    "maxHitPoints": 32,
    "spellSlots": _slots(4, 3, 2),
    "actions": [
        {
            "id": "spark",
            "name": "Spark",
            "spell": {},
            "attack": {"kind": "RANGED"},
            "damage": _damage("2k10", "FIRE"),
        },
        {
            "id": "blast",
            "name": "Blast of fire",
            "spell": {"level": 3, "damagePerLevel": "1k6"},
            "area": {"expectedTargets": 3},
            "save": {"ability": "DEXTERITY"},
            "damage": _damage("8k6", "FIRE"),
        },
        {
            "id": "ward",
            "name": "Ward",
            "cost": "REACTION",
            "trigger": "ABOUT_TO_BE_HIT",
            "spell": {"level": 1},
            "selfEffects": [{"kind": "CUSTOM", "name": "Ward", "armorClass": 5, "until": "OWN_TURN_START"}],
        },
    ],
}

_CLERIC = {
    "id": "adelaide",
    "name": "Adelaide",
    "level": 5,
    "abilities": {"strength": 14, "constitution": 14, "wisdom": 18},
    "saves": ["WISDOM", "CHARISMA"],
    "skills": [{"skill": "MEDICINE"}],
    "spellcastingAbility": "WISDOM",
    "armorClass": 18,
    "maxHitPoints": 38,
    "spellSlots": _slots(4, 3, 2),
    "actions": [
        {
            "id": "light",
            "name": "Searing light",
            "spell": {},
            "save": {"ability": "DEXTERITY", "onSuccess": "NONE"},
            "damage": _damage("2k8", "RADIANT"),
        },
        {
            "id": "favor",
            "name": "Favor",
            "spell": {"level": 1, "concentration": True, "targetsPerLevel": 1},
            "maxTargets": 3,
            "effects": [
                {
                    "kind": "CUSTOM",
                    "name": "Favor",
                    "modifiers": [{"rolls": ["ATTACK", "SAVE"], "bonus": "1k4"}],
                    "until": "SOURCE_TURN_START",
                    "turns": 10,
                }
            ],
        },
        {
            "id": "comfort",
            "name": "Word of comfort",
            "cost": "BONUS_ACTION",
            "spell": {"level": 1, "healingPerLevel": "1k4"},
            "healing": "1k4 + 4",
        },
    ],
}

_REGENERATING = {
    "id": "mossback",
    "name": "Mossback",
    "challengeRating": 4,
    "proficiencyBonus": 2,
    "size": "LARGE",
    "abilities": {"strength": 18, "constitution": 18, "wisdom": 8},
    "armorClass": 14,
    "maxHitPoints": 68,
    "variants": {"failuresToDie": 0},
    "effects": [
        {
            "kind": "CUSTOM",
            "name": "Regrowth",
            "eachTurn": {"healing": 8, "stoppedBy": ["FIRE"], "revives": True},
        }
    ],
    "actions": [
        _natural_weapon("bite", "Bite", 6, "1k6 + 4", "PIERCING"),
        _natural_weapon("claw", "Claw", 6, "1k8 + 4", "SLASHING"),
        {
            "id": "all",
            "name": "Bite and claws",
            "multiattack": [{"actionIds": ["bite"]}, {"actionIds": ["claw"], "count": 2}],
        },
    ],
}

_PARALYZING = {
    "id": "lurker",
    "name": "Grave lurker",
    "challengeRating": 1,
    "proficiencyBonus": 2,
    "abilities": {"dexterity": 14},
    "armorClass": 12,
    "maxHitPoints": 24,
    "variants": {"failuresToDie": 0},
    "actions": [
        _natural_weapon(
            *("touch", "Numbing touch", 4, "1k8 + 2", "COLD"),
            save={"ability": "CONSTITUTION", "dc": 11, "repeats": "TURN_END"},
            effects=[{"kind": "CONDITION", "condition": "PARALYZED", "until": "OWN_TURN_END", "turns": 10}],
        )
    ],
}

_BREATHING = {
    "id": "drake",
    "name": "Frost drake",
    "challengeRating": 2,
    "proficiencyBonus": 2,
    "abilities": {"strength": 15, "constitution": 14},
    "flySpeed": 10,
    "armorClass": 15,
    "maxHitPoints": 36,
    "immunities": [{"type": "COLD"}],
    "variants": {"failuresToDie": 0},
    "resources": [{"id": "breath", "name": "Icy breath", "total": 1, "recovery": "RECHARGE"}],
    "actions": [
        _natural_weapon("bite", "Bite", 4, "1k10 + 2", "PIERCING"),
        {
            "id": "breath",
            "name": "Icy breath",
            "resourceId": "breath",
            "area": {},
            "save": {"ability": "CONSTITUTION", "dc": 12},
            "damage": _damage("4k8", "COLD"),
        },
    ],
}

FIGHT = [
    *({"creature": hero, "side": "party"} for hero in (_FIGHTER, _ROGUE, _WIZARD, _CLERIC)),
    *({"creature": foe, "side": "foes", "auto": True} for foe in (_REGENERATING, _PARALYZING, _BREATHING)),
]

UNDER_WAY = {
    "combatants": [
        {
            "creature": {
                "id": "borek",
                "name": "Bořek",
                "abilities": {"strength": 16},
                "armorClass": 16,
                "maxHitPoints": 13,
                "actions": [_SWORD],
            },
            "side": "party",
            "initiative": 15,
            "lastRound": 1,
        },
        {
            "creature": {
                "id": "goblin",
                "challengeRating": 0.25,
                "proficiencyBonus": 2,
                "armorClass": 13,
                "maxHitPoints": 12,
                "actions": [_natural_weapon("knife", "Knife", 4, "1k4 + 2", "PIERCING")],
            },
            "side": "foes",
            "auto": True,
            "initiative": 9,
        },
    ],
    "order": ["borek", "goblin"],
    "turnId": "borek",
    "phase": "MOVES",
}
