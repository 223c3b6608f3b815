"""pydantic's JSON Schema of the records, under their public names and with their descriptions."""

from collections.abc import Iterable
from dataclasses import is_dataclass
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import CoreModeRef, CoreRef, DefsRef, GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from schema.records import is_compactable, is_state, public_name
from service.core.shapes import description_of, input_name, members, reachable, tuple_of

_PREFIX = "#/components/schemas/"


def reference_to(cls: type, as_input: bool = False) -> JsonSchemaValue:
    return {"$ref": _PREFIX + (input_name(cls) if as_input else public_name(cls))}


def components(inputs: Iterable[type], outputs: Iterable[type]) -> dict[str, JsonSchemaValue]:
    """The schemas of these records and of all that they hold, by name."""
    schemas = _definitions(tuple(inputs), as_input=True) | _definitions(tuple(outputs), as_input=False)
    scalars: dict[str, JsonSchemaValue] = {}
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            _extract_scalars(field, scalars)
    return schemas | scalars


def _extract_scalars(schema: JsonSchemaValue, scalars: dict[str, JsonSchemaValue]) -> None:
    """Replaces each titled schema with a reference, so that code generators give `Seed` one type."""
    if name := schema.pop("title", None):
        scalars[name] = {"anyOf": schema.pop("anyOf")}
        schema["$ref"] = _PREFIX + name
    for part in [*schema.get("anyOf", []), *([schema["items"]] if "items" in schema else [])]:
        _extract_scalars(part, scalars)


def _definitions(records: tuple[type, ...], as_input: bool) -> dict[str, JsonSchemaValue]:
    names = {
        id(cls): input_name(cls) if as_input and is_dataclass(cls) else public_name(cls)
        for cls in reachable(*records)
    }

    class Generator(GenerateJsonSchema):
        def get_defs_ref(self, core_mode_ref: CoreModeRef) -> DefsRef:
            # pydantic refers to a class as "module.Name:id", and names its definition after that.
            reference, mode = core_mode_ref
            class_id = int(reference.rpartition(":")[2])
            return super().get_defs_ref((CoreRef(f"{names[class_id]}:{class_id}"), mode))

        def field_title_should_be_set(self, schema: Any) -> bool:
            return False

        def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
            return value

        def enum_schema(self, schema: core_schema.EnumSchema) -> JsonSchemaValue:
            return {"type": "string", "description": description_of(schema["cls"]), "enum": schema["members"]}

        def dataclass_schema(self, schema: core_schema.DataclassSchema) -> JsonSchemaValue:
            return _described(schema["cls"], super().dataclass_schema(schema)["properties"], as_input)

    whole = TypeAdapter(tuple_of(records)).json_schema(
        ref_template=_PREFIX + "{model}", schema_generator=Generator
    )
    return {
        name: {key: value for key, value in part.items() if key != "title"}
        for name, part in whole["$defs"].items()
    }


def _described(record: type, properties: JsonSchemaValue, as_input: bool) -> JsonSchemaValue:
    """An answer has every field. A request may leave an optional one out, or send null for it."""
    # State has its defaults in its input schema. Other compactable records may have no such schema.
    is_compact_report = is_compactable(record) and not is_state(record) and not as_input
    fields = {}
    for name, member in members(record).items():
        field = {key: value for key, value in properties[name].items() if key != "default"}
        markers = {key: field.pop(key) for key in [*field] if key.startswith("x-")}
        if as_input and not member.required and not member.shape.nullable:
            field = {"anyOf": [field, {"type": "null"}]}
        if (as_input or is_compact_report) and member.default is not None:
            field["default"] = properties[name]["default"]
        fields[name] = {**field, **markers, "description": member.description}
    return {
        "type": "object",
        "description": description_of(record),
        "properties": fields,
        "required": [name for name, member in members(record).items() if member.required or not as_input],
        **({"additionalProperties": False} if as_input else {}),
        **({"x-state": True} if is_state(record) else {}),
        **({"x-compactable": True} if is_compact_report else {}),
    }
