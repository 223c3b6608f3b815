"""Descriptions and help: Czech wherever the playground shows them first, and English that explains."""

from dataclasses import is_dataclass

from schema.engine.envelope import Language, Request
from schema.jad.creature import Creature
from schema.records import is_state, public_name
from service.core.catalogues import CATALOGUES
from service.core.registry import GAMES, OPERATIONS
from service.core.shapes import members, reachable
from tests.client import api

CS = CATALOGUES[Language.CS]
RECORDS = [cls for cls in reachable(*(spec.request for spec in OPERATIONS.values())) if is_dataclass(cls)]
FIELDS = [member for record in RECORDS for member in members(record).values()]
FIELDS_OF_A_BLANK_RECORD = 6


def unfolded(record, example):
    """The fields that the form shows for an example, at any depth, without `More fields`."""
    fields = list(members(record).values())
    used = [member for member in fields if member.required or member.name in example]
    for member in used or fields[:FIELDS_OF_A_BLANK_RECORD]:
        yield member
        if member.shape.innermost.is_record and member.name in example:
            value = example[member.name]
            for item in value if member.shape.item else [value]:
                yield from unfolded(member.shape.innermost.type, item)


def keys(fields):
    return {f"{public_name(member.owner)}.{member.name}" for member in fields}


def czech_keys():
    return {f"{record}.{name}" for record, texts in CS.help.items() for name in texts}


def test_every_game_and_operation_has_a_czech_description():
    assert CS.descriptions.keys() == {*GAMES, *OPERATIONS}


def test_the_listing_of_games_describes_them_in_the_requests_language():
    def described(language):
        [dice] = [game for game in api.get(f"/v1/games?lang={language}").json if game["id"] == "dice"]
        return dice["description"], dice["operations"][0]["description"]

    assert described("cs") == (CS.descriptions["dice"], CS.descriptions["dice/odds"])
    assert described("en") == (GAMES["dice"].description, OPERATIONS["dice/odds"].description)


def test_czech_help_covers_examples_shared_fields_state_and_all_of_a_creature():
    whole = [Request, *filter(is_state, RECORDS), *filter(is_dataclass, reachable(Creature))]
    needed = keys(member for record in whole for member in members(record).values())
    needed |= keys(member for spec in OPERATIONS.values() for member in unfolded(spec.request, spec.example))
    assert sorted(needed - czech_keys()) == []


def test_no_czech_help_is_for_a_field_that_is_gone():
    assert sorted(czech_keys() - keys(FIELDS)) == []


def test_the_page_gets_czech_help_for_inherited_fields_too():
    served = api.get("/playground/help.cs.json").json
    assert served["JadAttackRequest"]["seed"] == CS.help["Request"]["seed"]


def test_no_english_help_is_only_a_czech_label():
    labels = {label.lower() for of_game in CS.labels.values() for label in of_game.values()}
    assert keys(member for member in FIELDS if member.description.rstrip(".").lower() in labels) == set()
