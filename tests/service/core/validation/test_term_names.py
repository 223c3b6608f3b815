import json
from pathlib import Path

import pytest

from schema.engine.envelope import Language
from schema.records import Term, public_name
from service.core.catalogues import CATALOGUES
from service.core.registry import OPERATIONS
from service.core.shapes import reachable
from service.core.validation import term_names
from service.core.validation.term_names import terms_named
from tests.client import api
from tests.promises import assert_holds

CZECH = CATALOGUES[Language.CS]
TERMS = {
    public_name(cls): cls
    for cls in reachable(*(spec.request for spec in OPERATIONS.values()))
    if issubclass(cls, Term)
}
# These are no rule cases, which also run over GraphQL.
CASES = json.loads(Path(__file__).with_name("czech_terms.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_rest_takes_what_graphql_takes_only_as_a_code(case):
    assert_holds(api.result(case["operation"], case["request"]), case["result"])
    assert api.graphql(case["operation"], case["request"])[0] is None


def test_every_czech_name_means_its_own_value():
    for cls in TERMS.values():
        for term in cls:
            assert term in terms_named(cls, CZECH.name(term).upper()), CZECH.name(term)


@pytest.mark.parametrize(
    ("kind", "typed", "code"),
    [
        ("JadAbility", " SILA\r\n", "STRENGTH"),
        ("JadAbility", "si\u0301la", "STRENGTH"),
        ("JadSkill", "ovladani-zvirat", "ANIMAL_HANDLING"),
        ("JadCondition", "otrávená", "POISONED"),
        ("JadCondition", "otráven", "POISONED"),
        ("JadCondition", "paralyzována", "PARALYZED"),
        ("JadSize", "velký", "LARGE"),
        ("JadDamageType", "Ohnivé", "FIRE"),
        ("CardsCard", "srdcove\u00a0eso", "ACE_OF_HEARTS"),
        ("RosaDemandOutcome", "naplněno", "MET"),
        ("Language", "en_GB", "EN"),
        ("Language", "čeština", "CS"),
    ],
)
def test_a_name_as_people_type_it(kind, typed, code):
    assert terms_named(TERMS[kind], typed) == [code]


@pytest.mark.parametrize(
    ("kind", "typed"),
    [("JadAbility", "sil"), ("JadAbility", ""), ("Language", "de-DE"), ("Language", "en ne ano")],
)
def test_nothing_is_guessed(kind, typed):
    assert terms_named(TERMS[kind], typed) == []


def test_a_name_of_two_values_is_refused_with_both(monkeypatch):
    monkeypatch.setitem(CZECH.names["JadAbility"], "WISDOM", "Šíla")
    monkeypatch.setattr(term_names, "_czech_names", term_names._czech_names.__wrapped__)
    response = api.rest("jad/check", {"ability": "sila"})
    assert (response.status, response.json["errors"][0]["rule"]) == (422, "request.ambiguous-term")
    assert "STRENGTH, WISDOM" in response.json["detail"]


@pytest.mark.parametrize(
    ("path", "body", "hint"),
    [
        ("jad/check", {"ability": "Sýla"}, "STRENGTH (Síla)"),
        ("jad/check", {"ability": "dex"}, "DEXTERITY"),
        ("jad/check", {"skill": "zvířat"}, "ANIMAL_HANDLING (Ovládání zvířat)"),
        ("jad/check", {"ability": "banán"}, None),
        ("jad/check", {"ability": 5}, None),
        ("jad/check", {"colour": 1}, None),
        ("jad/check", {"odds": ["weather"]}, None),
        ("jad/zzz", {}, None),
    ],
)
def test_the_hint_knows_czech_and_is_silent_when_nothing_is_near(path, body, hint):
    detail = api.rest(path, body).json["detail"]
    assert f"The nearest is {hint}." in detail if hint else "nearest" not in detail
