"""What code generators and readers find in the OpenAPI document and the reference pages."""

import json
import re

import pytest

from service.codegen.openapi import document
from service.codegen.reference_pages import pages

OPENAPI = json.loads(document())
SCHEMAS = OPENAPI["components"]["schemas"]
PAGES = dict(pages())


def unnamed_unions(schema):
    """The lists of several types within a schema, for which a generator would make up a name."""
    if isinstance(schema, dict):
        if len([option for option in schema.get("anyOf", []) if option != {"type": "null"}]) > 1:
            yield schema
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        yield from unnamed_unions(part)


def test_every_value_of_mixed_type_is_a_named_schema():
    assert [name for name, schema in SCHEMAS.items() if any(unnamed_unions(schema.get("properties")))] == []
    assert SCHEMAS["JadCheckRequest"]["properties"]["seed"]["anyOf"][0]["$ref"].endswith("/Seed")
    assert [option["type"] for option in SCHEMAS["Seed"]["anyOf"]] == ["string", "integer"]


def test_the_title_makes_a_package_name():
    assert re.fullmatch("[A-Za-z]+", OPENAPI["info"]["title"])


def section(game, name):
    return PAGES[f"docs/reference/{game}.md"].partition(f"\n## {name}\n")[2].partition("\n## ")[0]


@pytest.mark.parametrize("game", ["cards", "drd2", "jad", "rosa"])
def test_the_reference_marks_exactly_the_required_fields_of_every_nested_record(game):
    names = re.findall(r"^## (\w+)$", PAGES[f"docs/reference/{game}.md"], re.MULTILINE)
    inputs = [name for name in names if f"{name}Input" in SCHEMAS]
    assert inputs
    for name in inputs:
        marked = re.findall(r"^\| `(\w+)` \|[^|]*\*\*required\*\*", section(game, name), re.MULTILINE)
        assert marked == SCHEMAS[f"{name}Input"]["required"], name


def test_the_reference_requires_nothing_of_a_record_that_only_comes_out():
    assert "| `face` |" in section("dice", "DiceDie")
    assert "**required**" not in section("dice", "DiceDie")
