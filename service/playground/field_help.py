"""The Czech help of request fields. The English help is in the OpenAPI document."""

from dataclasses import is_dataclass

from schema.engine.envelope import Language
from schema.records import public_name
from service.core.catalogues import CATALOGUES
from service.core.registry import OPERATIONS
from service.core.shapes import input_name, members, reachable


def czech_help() -> dict[str, dict[str, str]]:
    """By a record's name in the OpenAPI document and then by field, with the fields that it inherits."""
    texts = CATALOGUES[Language.CS].help
    return {
        input_name(record): {
            name: text
            for name, member in members(record).items()
            if (text := texts.get(public_name(member.owner), {}).get(name))
        }
        for record in reachable(*(spec.request for spec in OPERATIONS.values()))
        if is_dataclass(record)
    }
