"""The Czech help of request fields. The English help is in the OpenAPI document."""

from dataclasses import is_dataclass

from schema.engine.envelope import Language, Request
from schema.records import public_name
from service.core.catalogues import CATALOGUES
from service.core.registry import OPERATIONS
from service.core.shapes import input_name, members, reachable


def czech_help() -> dict[str, dict[str, str]]:
    """By a record's name in the OpenAPI document, and then by field.

    The text files name published records, whose names do not change. The help of an inherited field is
    written under one of its heirs and serves them all.
    """
    written = CATALOGUES[Language.CS].help
    records = [cls for cls in reachable(*(spec.request for spec in OPERATIONS.values())) if is_dataclass(cls)]
    shared = {
        (member.owner, name): text
        for record in [Request, *records]
        for name, member in members(record).items()
        if (text := written.get(public_name(record), {}).get(name))
    }
    return {
        input_name(record): {
            name: written.get(public_name(record), {}).get(name) or shared[member.owner, name]
            for name, member in members(record).items()
            if (member.owner, name) in shared
        }
        for record in records
    }
