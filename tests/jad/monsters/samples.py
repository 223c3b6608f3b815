"""Monsters of our own in both formats, and short ways to read them."""

from tests.client import api

HEAD = """\
#### Slatinný saň

| Jméno | N | P | V | S | Ob | Od | I | M | Ch | R | PV | V | OČ |
| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |
| Slatinný saň | 7 | − | O | +5 | −1 | +4 | −2 | +1 | +0 | 7\\* | 17 | 131 | 16 |
"""
WEAPONS = """
**Útoky:**
* ***Tlama:*** +8, (2), 2k8 + 5 (14) Bodný.
* ***Spáry:*** +8, 1k10 + 5 (10) Sečný.
* ***Kostěný osten:*** +8, (1;5/15), 1k6 + 5 (8) Bodný.
"""
SWAMP_WYRM = (
    HEAD
    + WEAPONS
    + """\
* ***Vícenásobný útok:*** Saň může použít Řev a pak Útočí jednou Tlamou a dvakrát Spáry.
* ***Dech (Obnovení 5–6):***
  * 1) ***Žíravý dech:*** Saň plivne v Kuželu 5 sáhů. Tvor v něm, který neuspěje v ZH na OBR se SO 15, \
utrpí Kyselinový zásah 6k8 (27), při úspěchu polovinu.
  * 2) ***Bludný dech:*** Tvor do 4 sáhů zapomene cestu domů;

**ZH:** Odl +7, Mdr +4, Cha +2;

**ZD:** Nenápadnost +3, Vnímání +7;

**IM:** Kyselinové, ***Stavy:*** Otrávený, Únava; **OD:** Chladné; Bodné a Sečné z nemagických Útoků, \
kromě stříbrných Zbraní;

**ZR:** Zářivé;

**SCH:**
* *\\***Plavání*** 9,
* ***Vidění ve tmě*** 18;
* **_Legendární odolání_** (2/den),
* ***Magické odolání***,
* ***Zápach bahna:*** Je cítit na míli daleko.
* ***Zadržení dechu*** na 40 minut;

**Akce:**
* ***Řev:*** Každý tvor do 6 sáhů musí uspět v ZH na MDR se SO 13, jinak je na 1 minutu Vystrašený. \
ZH může opakovat na konci svého Tahu. Úspěch nebo konec Stavu mu dá Imunitu do rána;

**Legendární akce:**
* ***Útok spáry***,
* ***Vlna (za 2 Akce):*** Každý tvor do 2 sáhů musí uspět v ZH na SIL se SO 16, jinak je Sražený;

**Akce doupěte:**
* ***1)*** Hladina zčerná.
* ***2)*** Tvorové do 3 sáhů od Saně musí uspět v ZH na ODL se SO 12, jinak utrpí Jedový zásah 2k6 (7).
"""
)


def attack(name, hit, opening="Melee Weapon Attack: +6 to hit, reach 5 ft., one target"):
    return {"name": name, "desc": f"{opening}. Hit: {hit}"}


def proficiency(name, value):
    return {"value": value, "proficiency": {"name": name}}


HOOK = attack("Hook", "8 (1d8 + 4) slashing damage.")
MAW = attack("Maw", "11 (2d6 + 4) piercing damage.")
SHARD = attack(
    "Shard",
    "11 (2d6 + 4) piercing damage in melee or 7 (1d6 + 4) piercing damage at range.",
    "Melee or Ranged Weapon Attack: +6 to hit, reach 10 ft. or range 25/75 ft., one target",
)
SLAG_HULK = {
    "name": "Slag Hulk",
    "size": "Large",
    "armor_class": [
        {"type": "natural", "value": 15},
        {"type": "armor", "value": 17, "armor": [{"name": "Lid"}]},
    ],
    "hit_points": 68,
    "hit_dice": "8d10",
    "speed": {"walk": "25 ft.", "climb": "15 ft.", "burrow": "10 ft."},
    "strength": 19,
    "dexterity": 8,
    "constitution": 16,
    "intelligence": 5,
    "wisdom": 12,
    "charisma": 7,
    "proficiencies": [proficiency("Saving Throw: CON", 5), proficiency("Skill: Sleight of Hand", 1)],
    "damage_immunities": ["fire"],
    "damage_resistances": ["cold", "piercing and slashing from nonmagical weapons that aren't adamantine"],
    "damage_vulnerabilities": ["thunder from temple bells"],
    "condition_immunities": [{"name": "Exhaustion"}, {"name": "Poisoned"}],
    "senses": {"tremorsense": "40 ft.", "passive_perception": 11},
    "challenge_rating": 3,
    "actions": [HOOK, MAW, SHARD],
}


def read(**request):
    return api.result("jad/stat-block", request)


def from_text(lines):
    """The swamp wyrm's figures and three attacks, with these lines after them."""
    return read(text=HEAD.replace("| 17 |", "| 11 |") + WEAPONS + lines)


def from_json(*actions, **fields):
    """The slag hulk with further actions, and with other fields."""
    return read(monster={**SLAG_HULK, "actions": [*SLAG_HULK["actions"], *actions], **fields})


def actions_named(result, name):
    return [action for action in result["creature"]["actions"] if action["name"].startswith(name)]


def unread_of(result, name):
    return [part["text"] for part in result["unread"] if part["name"] == name]


def routines(result):
    """Each multiattack as words, such as `1 maw, 2 hook/shard`."""
    return [
        ", ".join(f"{part['count']} {'/'.join(part['actionIds'])}" for part in action["multiattack"])
        for action in result["creature"]["actions"]
        if action["multiattack"]
    ]


def damage(amount, kind):
    return {"amount": amount, "type": kind}
