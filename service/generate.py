"""Writes the files that derive from the registry. Run it with `make generate`."""

from pathlib import Path

import orjson

from service.codegen import reference_pages
from service.codegen.openapi import document
from service.graphql.schema import schema


def generated() -> dict[str, str]:
    indented = orjson.dumps(orjson.loads(document()), option=orjson.OPT_INDENT_2)
    return {
        "openapi/openapi.json": f"{indented.decode()}\n",
        "schema/schema.graphql": f"{schema()}\n",
        **dict(reference_pages.pages()),
    }


if __name__ == "__main__":
    for name, text in generated().items():
        Path(name).write_text(text, encoding="utf-8")
