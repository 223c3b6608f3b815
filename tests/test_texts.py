"""Every text exists in both languages, fits the code that uses it, and is used."""

import ast
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

from schema.engine.envelope import Language
from schema.records import Term, public_name
from service.core import game_info
from service.core.catalogues import CATALOGUES, SHARED, text_files
from service.core.registry import GAMES

ROOT = Path(__file__).parents[1]
EN, CS = CATALOGUES[Language.EN], CATALOGUES[Language.CS]
RULE = re.compile(rf"({'|'.join([*GAMES, SHARED])})\.[a-z0-9-]+")
NODES = [
    node
    for package in ("schema", "resolvers", "service")
    for path in sorted((ROOT / package).rglob("*.py"))
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
]

each_language = pytest.mark.parametrize("language", Language)


def rule_in(node):
    is_rule = isinstance(node, ast.Constant) and isinstance(node.value, str) and RULE.fullmatch(node.value)
    return node.value if is_rule else None


def placeholders(template):
    return {name: spec for _, name, spec, _ in Formatter().parse(template) if name}


def terms(cls=Term):
    return [found for sub in cls.__subclasses__() for found in [sub, *terms(sub)] if len(found)]


@each_language
def test_the_rules_in_the_code_are_those_in_the_catalogue(language):
    assert {rule for node in NODES if (rule := rule_in(node))} == CATALOGUES[language].messages.keys()


def test_both_languages_show_the_same_details():
    differing = [
        rule
        for rule, text in EN.messages.items()
        if placeholders(text).keys() != placeholders(CS.messages[rule]).keys()
    ]
    assert differing == []


def test_each_call_gives_the_details_that_its_text_shows():
    for call in (node for node in NODES if isinstance(node, ast.Call) and node.args):
        given = {keyword.arg for keyword in call.keywords}
        if ast.unparse(call.func).endswith(("step", "text", "Refusal", "Invalid")) and None not in given:
            for rule in filter(None, map(rule_in, ast.walk(call.args[0]))):
                assert placeholders(EN.messages[rule]).keys() <= given | {"field", "hint"}, rule


@pytest.mark.parametrize(("language", "counts"), [(Language.EN, {2}), (Language.CS, {3, 4})])
def test_a_plural_has_all_its_forms(language, counts):
    for rule, text in CATALOGUES[language].messages.items():
        specs = [spec for _, _, spec, _ in Formatter().parse(text) if spec and spec not in "+±"]
        assert {len(spec.split("|")) for spec in specs} <= counts, rule


@pytest.mark.parametrize(
    ("number", "text"),
    [(1, "1 sekundu"), (3, "3 sekundy"), (0, "0 sekund"), (105, "105 sekund"), (0.5, "0,5 sekundy")],
)
def test_czech_counts_take_the_right_form(number, text):
    assert CS.say("request.body-timeout", {"seconds": number}).endswith(f" {text}.")


def test_both_languages_name_the_same_purposes_and_titles():
    assert EN.titles.keys() == CS.titles.keys()
    assert all(EN.purposes[game].keys() == CS.purposes[game].keys() for game in GAMES)


@each_language
def test_every_term_has_a_name(language):
    catalogue = CATALOGUES[language]
    unnamed = {"IdentifierKind"}
    expected = {public_name(cls): set(cls) for cls in terms() if cls.__name__ not in unnamed}
    assert {name: set(names) for name, names in catalogue.names.items()} == expected
    assert {name: set(texts) for name, texts in catalogue.summaries.items()} == {
        name: expected[name] for name in EN.summaries.keys() | CS.summaries.keys()
    }


@each_language
def test_no_text_is_written_twice(language):
    keys = Counter(
        (owner, section, key)
        for owner, texts in text_files(language)
        for section in ("messages", "names", "summaries", "operations", "tables", "topics", "purposes")
        for key in texts.get(section, ())
    )
    assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_field_has_a_czech_label(game):
    labels = CS.labels[SHARED] | CS.labels[game]
    records = [cls for cls in game_info.types_of(GAMES[game]) if not issubclass(cls, Term)]
    assert {name for cls in records for name in game_info.members(cls)} - labels.keys() == set()


@each_language
@pytest.mark.parametrize("game", GAMES)
def test_every_operation_and_table_has_a_title_and_rows(game, language):
    assert all(entry.cs and entry.en for entry in game_info.glossary(game))
    for info in game_info.tables(game, language):
        assert game_info.table(game, info.name, language).rows
