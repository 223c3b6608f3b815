"""The pages of the manual that derive from the registry: each game's reference and glossary."""

import json
from collections.abc import Iterable, Iterator

from schema.engine.envelope import Language, Request
from schema.records import Term, public_name
from service.core import game_info
from service.core.catalogues import CATALOGUES
from service.core.discovery import Game, OperationSpec
from service.core.registry import GAMES
from service.core.shapes import Member, Shape, description_of, members, reachable

_NOTICE = "<!-- Written by `make generate`. Change the declarations, not this page. -->"
_PLAIN = {int: "integer", float: "number", str: "text", bool: "boolean"}
_ENGLISH, _CZECH = CATALOGUES[Language.EN].titles, CATALOGUES[Language.CS].titles


def pages() -> Iterator[tuple[str, str]]:
    yield "docs/reference/README.md", _page("Reference", _index())
    for game in GAMES.values():
        title = _ENGLISH[game.id]
        yield f"docs/reference/{game.id}.md", _page(f"{title}: operations", _operations(game))
        yield f"docs/reference/{game.id}-glossary.md", _page(f"{title}: glossary", _glossary(game))


def _page(title: str, blocks: Iterable[str]) -> str:
    return "\n\n".join([_NOTICE, f"# {title}", *blocks]) + "\n"


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _index() -> Iterator[str]:
    yield "Every request may also carry the [fields that all operations share](../api.md#requests)."
    for game in GAMES.values():
        yield f"## {_ENGLISH[game.id]}"
        yield f"{game.description} [Czech-English glossary]({game.id}-glossary.md)."
        rows = [
            [f"[`{spec.id}`]({game.id}.md#{game.id}{spec.name})", _ENGLISH[spec.id], _CZECH[spec.id]]
            for spec in sorted(game.operations, key=lambda spec: spec.topic or "")
        ]
        yield _table(["Operation", "In English", "In Czech"], rows)


def _operations(game: Game) -> Iterator[str]:
    roots = [cls for spec in game.operations for cls in (spec.request, spec.result)]
    inside = [member.shape.innermost for cls in roots for member in _own_fields(cls)]
    parts = reachable(*(shape.type for shape in inside if shape.is_record or shape.is_term))
    inputs = set(reachable(*(spec.request for spec in game.operations)))
    if game.tables:
        yield f"Tables under `/v1/{game.id}/tables`: {', '.join(f'`{name}`' for name in game.tables)}."
    for spec in game.operations:
        yield from _operation(spec)
    for cls in sorted(parts, key=public_name):
        yield f"## {public_name(cls)}"
        yield description_of(cls)
        if issubclass(cls, Term):
            yield ", ".join(f"`{term}`" for term in cls)
        else:
            yield _fields(cls, is_input=cls in inputs)


def _operation(spec: OperationSpec) -> Iterator[str]:
    yield f"## {spec.id}"
    yield spec.description
    body = json.dumps(spec.example, ensure_ascii=False).replace("'", "\\u0027")
    yield f"```sh\ncurl localhost:8000/v1/{spec.id} -d '{body}'\n```"
    yield f"Request (GraphQL `{spec.game}.{spec.field}`):"
    yield _fields(spec.request, is_input=True)
    yield "Result:"
    yield _fields(spec.result, is_input=False)


def _own_fields(record: type) -> list[Member]:
    return [member for member in members(record).values() if member.owner is not Request]


def _fields(record: type, is_input: bool) -> str:
    """A table of fields. An input's says which are required, and an output's which may be null."""

    def row(member: Member) -> list[str]:
        kind = _type(member.shape)
        if is_input and member.required:
            kind += ", **required**"
        elif is_input and member.default not in (None, False):
            kind += f", default `{json.dumps(member.default)}`"
        elif not is_input and member.shape.nullable:
            kind += " or null"
        return [f"`{member.name}`", kind, member.description]

    return _table(["Field", "Type", "Meaning"], map(row, _own_fields(record)))


def _type(shape: Shape) -> str:
    bounds = shape.bounds
    if shape.item:
        most = f"up to {bounds['max_length']} × " if "max_length" in bounds else ""
        return f"list of {most}{_type(shape.item)}"
    if shape.is_record or shape.is_term:
        return f"[{public_name(shape.type)}](#{public_name(shape.type).lower()})"
    kind = shape.scalar or _PLAIN[shape.type]
    return f"{kind} {bounds['ge']} to {bounds['le']}" if "le" in bounds else kind


def _glossary(game: Game) -> Iterator[str]:
    yield f"The service gives the same at `/v1/{game.id}/glossary`."
    entries = game_info.glossary(game.id)
    for kind in game_info.IdentifierKind:
        yield f"## {kind.capitalize()}s"
        rows = [
            [f"`{entry.identifier}`", entry.cs, entry.en, *filter(None, [entry.type])]
            for entry in entries
            if entry.kind is kind
        ]
        yield _table(["Identifier", "Czech", "English", "Of"][: len(rows[0])], rows)
