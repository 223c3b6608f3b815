"""Writes the files that derive from the registry. Run it with `make generate`."""

from pathlib import Path

import orjson

from service import manual
from service.graphql.schema import schema
from service.openapi import document


def generated() -> dict[str, str]:
    return {
        "openapi/openapi.json": orjson.dumps(orjson.loads(document()), option=orjson.OPT_INDENT_2).decode()
        + "\n",
        "schema/schema.graphql": f"{schema()}\n",
        **dict(manual.pages()),
    }


if __name__ == "__main__":
    for name, text in generated().items():
        Path(name).write_text(text, encoding="utf-8")
