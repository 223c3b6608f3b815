"""What can be read rather than rolled: the games, their glossaries and their tables."""

import re
from dataclasses import fields, is_dataclass
from enum import auto
from functools import cache
from typing import Any

from resolvers.engine.declarations import Table as DeclaredTable
from resolvers.engine.texts import Catalogue
from schema.engine.envelope import Answer, Language
from schema.engine.scalars import Json
from schema.records import Term, public_field_name, public_name, record
from service.core.catalogues import CATALOGUES, SHARED
from service.core.discovery import Game
from service.core.encoding import decode, encode
from service.core.errors import not_found
from service.core.registry import GAMES
from service.core.shapes import members, reachable


@record
class OperationInfo:
    """An operation that a game offers."""

    name: str
    """As in its route, such as `travel-cost`."""
    title: str
    """Its name in the request's language."""
    topic: str | None
    """The part of a large game that it belongs to, in the request's language."""
    description: str
    """What it does, in the request's language."""
    path: str
    """Its REST route."""
    graphql_field: str
    """Its GraphQL field, such as `jad.travelCost`."""
    followed_by: list[str]
    """The names of the operations that usually take its state next. Suggest the first that fits the state."""


@record
class GameInfo:
    """A game and its operations."""

    id: str
    """As in its routes, such as `jad`."""
    title: str
    """Its name in the request's language."""
    description: str
    """What it is, in the request's language."""
    operations: list[OperationInfo]
    """In alphabetical order."""


class IdentifierKind(Term):
    """What a glossary entry names."""

    OPERATION = auto()
    FIELD = auto()
    VALUE = auto()
    PURPOSE = auto()


@record
class GlossaryEntry:
    """One identifier of the API, in both languages."""

    identifier: str
    """As the API spells it."""
    kind: IdentifierKind
    """An operation, a field, an enum value or the purpose of a die."""
    type: str | None
    """For a value, its enum."""
    cs: str
    """In Czech."""
    en: str
    """In English."""


@record
class TableInfo:
    """A table of a game."""

    name: str
    """As in its route."""
    title: str
    """Its name in the request's language."""


@record
class Table(TableInfo):
    """A table with its rows."""

    rows: list[Json]
    """Objects with the same fields. A row with a `code` also has its `name`, and often a `summary`."""


def games(language: Language) -> list[GameInfo]:
    titles, descriptions = CATALOGUES[language].titles, CATALOGUES[language].descriptions
    return [
        GameInfo(
            id=game.id,
            title=titles[game.id],
            description=descriptions.get(game.id, game.description),
            operations=[
                OperationInfo(
                    name=spec.name,
                    title=titles[spec.id],
                    topic=spec.topic and titles[f"{game.id}/topics/{spec.topic}"],
                    description=descriptions.get(spec.id, spec.description),
                    path=f"/v1/{spec.id}",
                    graphql_field=f"{game.id}.{spec.field}",
                    followed_by=[*spec.resolve.followed_by],
                )
                for spec in game.operations
            ],
        )
        for game in GAMES.values()
    ]


def types_of(game: Game) -> list[type]:
    """The records and terms of a game's requests, answers and tables."""
    roots = [cls for spec in game.operations for cls in (spec.request, spec.result)]
    cells = [cell for table in game.tables.values() for row in table.rows for cell in _cells(row)]
    terms = [type(cell) for cell in cells if isinstance(cell, Term)]
    return list(reachable(*roots, Answer, *terms))


def _cells(value: Any) -> list[Any]:
    if is_dataclass(value):
        return [cell for field in fields(value) for cell in _cells(getattr(value, field.name))]
    return [cell for item in value for cell in _cells(item)] if isinstance(value, list | tuple) else [value]


@cache
def glossary(game_id: str) -> list[GlossaryEntry]:
    game, cs, en = GAMES[game_id], CATALOGUES[Language.CS], CATALOGUES[Language.EN]
    types = types_of(game)
    labels = cs.labels[SHARED] | cs.labels[game_id]
    operation, field, value, purpose = IdentifierKind
    return [
        *(
            GlossaryEntry(
                identifier=e.name, kind=operation, type=None, cs=cs.titles[e.id], en=en.titles[e.id]
            )
            for e in game.operations
        ),
        *(
            GlossaryEntry(
                identifier=name, kind=field, type=None, cs=labels[name], en=_in_words(name, en, game_id)
            )
            for name in sorted({name for cls in types if is_dataclass(cls) for name in members(cls)})
        ),
        *(
            GlossaryEntry(
                identifier=term, kind=value, type=public_name(cls), cs=cs.name(term), en=en.name(term)
            )
            for cls in sorted(types, key=public_name)
            if issubclass(cls, Term)
            for term in cls
        ),
        *(
            GlossaryEntry(identifier=name, kind=purpose, type=None, cs=cs.purposes[game_id][name], en=title)
            for name, title in sorted(en.purposes[game_id].items())
        ),
    ]


def _in_words(field: str, english: Catalogue, game_id: str) -> str:
    """A field's name is English already, so a label is written only where it reads badly."""
    words = re.sub("(?=[A-Z])", " ", field).capitalize()
    words = re.sub(r"\b(dc|xp|id)(?=s?\b)", lambda short: short[0].upper(), words, flags=re.IGNORECASE)
    return english.labels[game_id].get(field) or english.labels[SHARED].get(field, words)


def tables(game_id: str, language: Language) -> list[TableInfo]:
    titles = CATALOGUES[language].titles
    return [TableInfo(name=name, title=titles[f"{game_id}/tables/{name}"]) for name in GAMES[game_id].tables]


def table(game_id: str, name: str, language: Language) -> Table:
    known = GAMES[game_id].tables
    if name not in known:
        raise not_found(name, known or [f"/v1/{game_id}/tables"])
    catalogue = CATALOGUES[language]
    return Table(
        name=name, title=catalogue.titles[f"{game_id}/tables/{name}"], rows=_rows(known[name], catalogue)
    )


def _rows(declared: DeclaredTable[Any], catalogue: Catalogue) -> list[Any]:
    rows = []
    for row in declared.rows:
        cells = {public_field_name(field): getattr(row, field.name) for field in fields(row)}
        if isinstance(code := cells.get("code"), Term):
            cells["name"] = catalogue.name(code)
            if public_name(type(code)) in catalogue.summaries:
                cells["summary"] = catalogue.summary(code)
        rows.append(cells)
    return decode(encode(rows))  # type: ignore[no-any-return]
