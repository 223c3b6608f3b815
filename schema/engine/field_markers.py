"""Notes on how a field relates to those beside it, which the OpenAPI document publishes for forms."""

from typing import Any

from pydantic import Field

InsteadOfState = Field(json_schema_extra={"x-instead-of-state": True})
"""Marks a figure that a request gives for want of state to take it from, such as a bare roll's modifier."""


def default_from(name: str) -> Any:
    """Marks a figure that, when left out, is at the maximum which the field of this public name holds."""
    return Field(json_schema_extra={"x-default-from": name})
