"""Descriptions and help: Czech wherever the playground shows them first, and English that explains."""

from dataclasses import is_dataclass

from schema.engine.envelope import Language, Request
from schema.jad.creature import Creature
from schema.records import is_state, public_name
from service.core.catalogues import CATALOGUES
from service.core.registry import GAMES, OPERATIONS
from service.core.shapes import input_name, members, reachable
from tests.client import api

CS = CATALOGUES[Language.CS]
RECORDS = [cls for cls in reachable(*(spec.request for spec in OPERATIONS.values())) if is_dataclass(cls)]
FIELDS_OF_A_BLANK_RECORD = 6


def unfolded(record, example):
    """The fields that the form shows for an example, at any depth, without `More fields`."""
    fields = list(members(record).values())
    used = [member for member in fields if member.required or member.name in example]
    for member in used or fields[:FIELDS_OF_A_BLANK_RECORD]:
        yield record, member.name
        if member.shape.innermost.is_record and member.name in example:
            value = example[member.name]
            for item in value if member.shape.item else [value]:
                yield from unfolded(member.shape.innermost.type, item)


def test_every_game_and_operation_has_a_czech_description():
    assert CS.descriptions.keys() == {*GAMES, *OPERATIONS}


def test_the_listing_of_games_describes_them_in_the_requests_language():
    def described(language):
        [dice] = [game for game in api.get(f"/v1/games?lang={language}").json if game["id"] == "dice"]
        return dice["description"], dice["operations"][0]["description"]

    assert described("cs") == (CS.descriptions["dice"], CS.descriptions["dice/odds"])
    assert described("en") == (GAMES["dice"].description, OPERATIONS["dice/odds"].description)


def test_czech_help_covers_examples_shared_fields_state_and_all_of_a_creature():
    whole = [*filter(is_state, RECORDS), *filter(is_dataclass, reachable(Creature))]
    needed = {(record, name) for record in whole for name in members(record)}
    for spec in OPERATIONS.values():
        needed |= {
            *unfolded(spec.request, spec.example),
            *((spec.request, name) for name in members(Request)),
        }
    served = api.get("/playground/help.cs.json").json
    assert served["JadAttackRequest"]["seed"] == CS.help["Request"]["seed"]
    missing = [(record, name) for record, name in needed if name not in served[input_name(record)]]
    assert sorted(f"{public_name(record)}.{name}" for record, name in missing) == []


def test_no_czech_help_is_for_a_field_that_is_gone():
    fields = {(public_name(record), name) for record in [Request, *RECORDS] for name in members(record)}
    assert {(record, name) for record, texts in CS.help.items() for name in texts} - fields == set()


def test_no_english_help_is_only_a_czech_label():
    labels = {label.lower() for of_game in CS.labels.values() for label in of_game.values()}
    texts = {member.description for record in RECORDS for member in members(record).values()}
    assert {text for text in texts if text.rstrip(".").lower() in labels} == set()
