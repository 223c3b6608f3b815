"""The fields of the API's monster that are read, in the shapes that its versions have given them."""

from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasPath,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from resolvers.jad.monsters.parsing.block import MAX_NAME_LENGTH
from resolvers.jad.monsters.parsing.text import one_line, tidy

MAX_BONUS = 49
_FRACTIONS = {"1/8": 0.125, "1/4": 0.25, "1/2": 0.5}


def _listed(value: object) -> object:
    """Older versions have one value where newer ones have a list."""
    return value if isinstance(value, list) else [value] if value != "" else []


def _name_of(value: object) -> object:
    """A reference to another resource of the API stands for its name."""
    return value.get("name") or value.get("index") if isinstance(value, dict) else value


def _as_armor(value: object) -> object:
    return value if isinstance(value, dict) else {"value": value}


def _as_rating(value: object) -> object:
    return _FRACTIONS.get(value, value) if isinstance(value, str) else value


Text = Annotated[str, AfterValidator(tidy)]
Title = Annotated[
    str,
    BeforeValidator(lambda value: one_line(tidy(value)) if isinstance(value, str) else value),
    Field(min_length=1, max_length=MAX_NAME_LENGTH),
]
Reference = Annotated[Text, BeforeValidator(_name_of)]
References = Annotated[list[Reference], BeforeValidator(_listed)]
Score = Annotated[int, Field(ge=1, le=30)]
Bonus = Annotated[int, Field(ge=-MAX_BONUS, le=MAX_BONUS)]


class _Model(BaseModel):
    """A field that is null counts as left out."""

    model_config = ConfigDict(extra="allow", defer_build=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: object) -> object:
        return {key: one for key, one in data.items() if one is not None} if isinstance(data, dict) else data


class Armor(_Model):
    value: Annotated[int, Field(ge=0, le=100)]
    type: Text = ""
    armor: References = []
    spell: Reference = ""
    condition: Reference = ""


class Proficiency(_Model):
    name: Text = Field(
        validation_alias=AliasChoices(
            AliasPath("proficiency", "name"), AliasPath("proficiency", "index"), "name"
        )
    )
    value: Bonus


class UsageLimit(_Model):
    type: Text
    times: Annotated[int, Field(ge=1, le=100)] = 1
    min_value: Annotated[int, Field(ge=1, le=6)] = 6
    rest_types: list[Text] = []


class ApiEntry(_Model):
    """A special ability or an action of any kind."""

    name: Title
    desc: Annotated[list[Text], BeforeValidator(_listed)] = []
    usage: UsageLimit | None = None
    actions: Any = None
    action_options: Any = None


ApiEntries = Annotated[list[ApiEntry], BeforeValidator(_listed)]


class Monster(_Model):
    name: Title
    size: Text
    armor_class: Annotated[
        list[Annotated[Armor, BeforeValidator(_as_armor)]], Field(min_length=1), BeforeValidator(_listed)
    ]
    hit_points: Annotated[int, Field(ge=1, le=100_000)]
    hit_dice: Text = ""
    speed: dict[str, Text | bool | int | None] | Text
    strength: Score
    dexterity: Score
    constitution: Score
    intelligence: Score
    wisdom: Score
    charisma: Score
    challenge_rating: Annotated[float, Field(ge=0, le=30), BeforeValidator(_as_rating)]
    proficiency_bonus: Annotated[int, Field(ge=1, le=20)] | None = None
    proficiencies: list[Proficiency] = []
    damage_immunities: References = []
    damage_resistances: References = []
    damage_vulnerabilities: References = []
    condition_immunities: References = []
    senses: dict[str, Text | int | None] | Text = ""
    special_abilities: ApiEntries = []
    actions: ApiEntries = []
    bonus_actions: ApiEntries = []
    reactions: ApiEntries = []
    legendary_actions: ApiEntries = []
    lair_actions: ApiEntries = []
