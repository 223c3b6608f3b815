"""Takes the baseline that later releases are held to. `make baseline` writes it."""

import json
import re
from pathlib import Path

import yaml
from graphql import build_schema, print_schema

from schema.engine.envelope import Language
from schema.records import public_name
from service.codegen.openapi import document
from service.core.catalogues import CATALOGUES
from service.core.registry import OPERATIONS
from service.core.version import VERSION
from service.graphql.schema import schema
from service.runtime.settings import Settings
from tests.client import api
from tests.promises import state_in

ROOT = Path(__file__).parents[2]
BASELINE = Path(__file__).with_name("baseline")


def answers():
    """Without the steps, whose wording is free to change."""
    for entry in OPERATIONS.values():
        for seed in (entry.example.get("seed", "drak"), "hýření"):
            request = {**entry.example, "seed": seed, "explain": False}
            if (response := api.rest(entry.id, request)).status == 200:
                answer = response.json
                yield {
                    "operation": entry.id,
                    "request": request,
                    "result": answer["result"],
                    "rolls": answer["rolls"],
                }
                if not answer["rolls"]:
                    break


def states(recorded):
    """Each piece of state in some answers, once, with the name of its type."""
    found = [
        {"type": public_name(cls), "state": state}
        for answer in recorded
        for state, cls in state_in(answer["operation"], answer["result"])
    ]
    return list({json.dumps(piece): piece for piece in found}.values())


def openapi():
    def bare(value, are_fields=False):
        if not isinstance(value, dict):
            return [bare(item) for item in value] if isinstance(value, list) else value
        prose = () if are_fields else ("description", "summary", "example")
        return {
            key: bare(item, key == "properties" and not are_fields)
            for key, item in value.items()
            if key not in prose
        }

    whole = json.loads(document())
    scalars = {name: schema for name, schema in whole["components"]["schemas"].items() if "anyOf" in schema}

    def with_scalars_inline(schema):
        """Whether a value of mixed type has a name makes no difference to what is sent."""
        if scalar := scalars.get(schema.get("$ref", "").rpartition("/")[2]):
            del schema["$ref"]
            schema |= scalar
        if "anyOf" in schema:
            schema["anyOf"] = [one for option in schema["anyOf"] for one in option.get("anyOf", [option])]
        return schema

    whole = bare(json.loads(document(), object_hook=with_scalars_inline))
    return {**whole["paths"], **whole["components"]["schemas"]}


def graphql():
    return print_schema(build_schema(re.sub(r'""".*?"""', "", str(schema()), flags=re.DOTALL))) + "\n"


def names():
    """What else programs are written against."""

    def keys(values, prefix):
        for key, value in values.items():
            yield prefix + key
            yield from keys(value, f"{prefix}{key}.") if isinstance(value, dict) else ()

    api.answer("dice/roll", {"expression": "k6"})
    (values,) = ROOT.glob("helm/**/values.yaml")
    samples = re.findall(r"^(sudicka_\w+)(?:\{(.*)\})?", api.get("/metrics").body.decode(), re.MULTILINE)
    return sorted(
        {
            *(f"rule {rule}" for rule in CATALOGUES[Language.EN].messages),
            *(f"setting {name}" for name in Settings.model_fields),
            *(
                f"metric {name} {','.join(re.findall(r'([a-z_]+)=', labels))}".strip()
                for name, labels in samples
            ),
            *keys(yaml.safe_load(values.read_text(encoding="utf-8")), "chart "),
        }
    )


def lines(items):
    return "".join(json.dumps(item, ensure_ascii=False, separators=(",", ":")) + "\n" for item in items)


def read(name):
    return (BASELINE / name).read_text(encoding="utf-8")


if __name__ == "__main__":
    recorded = list(answers())
    for name, text in {
        "answers.jsonl": lines(recorded),
        f"states/{VERSION}.jsonl": lines(states(recorded)),
        "openapi.jsonl": lines(openapi().items()),
        "schema.graphql": graphql(),
        "names.txt": "\n".join(names()) + "\n",
    }.items():
        (BASELINE / name).write_text(text, encoding="utf-8")
