"""The book's Czech terms, folded, in the forms that its stat blocks use."""

import re

from resolvers.jad.monsters.parsing.phrasebook import Labels, Vocabulary, Words
from schema.jad.terms import (
    Ability,
    Circumstance,
    Condition,
    DamageProperty,
    DamageType,
    Maneuver,
    Size,
    Skill,
)

_ADJECTIVE = "(?:ymi?|ych|eho|emu|ou|[yaei])"
_PARTICIPLE = "(?:ymi?|eho|emu|im|[yaeio])?"
_ENDING = re.compile("(?<=..)(?:[yaei]mi|ych|eho|iho|[yie]m|ou|[aeiouy])$")


def _stem(word: str) -> str:
    """Also drops the e that comes and goes before a last consonant, as in osten and ostnem."""
    return re.sub("e(?=.$)", "", _ENDING.sub("", word))


SKILLS = Words(
    {
        Skill.ATHLETICS: "atletika",
        Skill.ACROBATICS: "akrobacie",
        Skill.SLEIGHT_OF_HAND: "cachry",
        Skill.STEALTH: "nenapadnost",
        Skill.HISTORY: "historie",
        Skill.ARCANA: "mystika",
        Skill.RELIGION: "nabozenstvi",
        Skill.INVESTIGATION: "patrani",
        Skill.NATURE: "priroda",
        Skill.MEDICINE: "lekarstvi",
        Skill.ANIMAL_HANDLING: "ovladani zvirat",
        Skill.SURVIVAL: "preziti",
        Skill.INSIGHT: "vhled",
        Skill.PERCEPTION: "vnimani",
        Skill.DECEPTION: "klamani",
        Skill.PERSUASION: "presvedcovani",
        Skill.PERFORMANCE: "vystupovani",
        Skill.INTIMIDATION: "zastrasovani",
    }
)
_DAMAGE_STEMS = {
    DamageType.PIERCING: "bodn",
    DamageType.BLUDGEONING: "drtiv",
    DamageType.SLASHING: "secn",
    DamageType.LIGHTNING: "bleskov",
    DamageType.THUNDER: "hromov",
    DamageType.COLD: "chlad(?:n|ov)",
    DamageType.POISON: "jedov",
    DamageType.ACID: "kyselinov",
    DamageType.FIRE: "ohniv",
    DamageType.NECROTIC: "nekrotick",
    DamageType.PSYCHIC: "psychick",
    DamageType.RADIANT: "zariv",
    DamageType.FORCE: "silov",
}
WORDS = Vocabulary(
    abilities=Words(
        {
            Ability.STRENGTH: "sil[aue]?",
            Ability.DEXTERITY: "obr|obratnost",
            Ability.CONSTITUTION: "odl|odo|odolnost",
            Ability.INTELLIGENCE: "int|inteligenc[ei]",
            Ability.WISDOM: "mdr|mou|moudrost",
            Ability.CHARISMA: "cha|char|charisma",
        }
    ),
    damage_types=Words({kind: stem + _ADJECTIVE for kind, stem in _DAMAGE_STEMS.items()}),
    conditions=Words(
        {
            Condition.INCAPACITATED: f"otresen{_PARTICIPLE}",
            Condition.STUNNED: f"omracen{_PARTICIPLE}",
            Condition.PARALYZED: f"paralyzovan{_PARTICIPLE}",
            Condition.UNCONSCIOUS: f"(?:v |do )?bezvedom{_PARTICIPLE}",
            Condition.PRONE: f"lezici(?:ho|mu)?|srazen{_PARTICIPLE}(?: k zemi| na zem)?",
            Condition.GRAPPLED: f"chycen{_PARTICIPLE}",
            Condition.RESTRAINED: f"zadrzen{_PARTICIPLE}",
            Condition.PINNED: f"zakleknut{_PARTICIPLE}",
            Condition.BLINDED: f"oslepen{_PARTICIPLE}|oslepne",
            Condition.DEAFENED: f"ohlusen{_PARTICIPLE}|ohluchl[yae]|ohluchne|ohluchnuti",
            Condition.POISONED: f"otraven{_PARTICIPLE}",
            Condition.FRIGHTENED: f"vystrasen{_PARTICIPLE}",
            Condition.CHARMED: f"zmamen{_PARTICIPLE}",
            Condition.PETRIFIED: f"zkamenel{_PARTICIPLE}|zkameneni|zkameni",
        }
    ),
    sizes=Words(
        {
            Size.TINY: "d|drobn[yae]",
            Size.SMALL: "m|mal[yae]",
            Size.MEDIUM: "s|stredni",
            Size.LARGE: "v|velk[yae]",
            Size.HUGE: "o|obrovsk[yae]",
            Size.GARGANTUAN: "g|gigantick[yae]",
        }
    ),
    senses=Words({Circumstance.NEEDS_SIGHT: "zrak", Circumstance.NEEDS_HEARING: "sluch"}),
    maneuvers=Words(
        {Maneuver.DISENGAGE: "odpoutani(?: se)?", Maneuver.HIDE: "schovani(?: se)?", None: "beh"}
    ),
    numbers=Words(
        {
            1: "jeden|jedn(?:ou|oho|im|u|a|o)",
            2: "dv(?:akrat|ema|ou|a|e)",
            3: "tri(?:krat)?|tremi",
            4: "ctyri(?:krat)?|ctyrmi",
            5: "pet(?:krat|i)?",
            6: "sest(?:krat|i)?",
            7: "sedm(?:krat|i)?",
            8: "osm(?:krat|i)?",
            9: "devet(?:krat)?|deviti",
            10: "deset(?:krat|i)?",
        }
    ),
    turns=Words({1: "kol[oa]?", 10: "minut[uy]?", 600: "hodin[uy]?", 14_400: "den|dn[yiu]"}),
    bypasses=Words(
        {
            DamageProperty.MAGICAL: "nemagick[a-z]{1,3}",
            DamageProperty.SILVERED: "stribrn[a-z]{1,3}|postribren[a-z]{1,3}",
            DamageProperty.ADAMANTINE: "adamantinov[a-z]{1,3}",
        }
    ),
    exhaustion=re.compile(r"\b(?:unav[ae]|unaven[yae])\b"),
    weapons=re.compile(r"\b(?:z|ze|od|utoku|zbrani|krome|mimo|s vyjimkou|nebo|ci)\b"),
    defense_filler=re.compile(r"\b(?:a|i|zasahy?|zasahum?)\b"),
    stem=_stem,
    units_per_sah=1,
)
LABELS = Labels(
    thrown="vrh",
    grapple="chycení",
    exposed="odkrytí",
    legendary_actions="Legendární akce",
    saves="Záchranné hody",
    passive_perception="PV",
    maneuvers={Maneuver.DISENGAGE: "Odpoutání", Maneuver.HIDE: "Schování", None: "Běh"},
)
