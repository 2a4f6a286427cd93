"""Turning results and validated input into data that JSON can hold."""

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any

Plain = dict[str, Any]
"""Data that JSON can hold: a position, an event, a set of options."""


def to_json(value: Any) -> Any:
    """A deep copy. Dataclasses and named tuples become dicts, and other collections lists."""
    if dataclasses.is_dataclass(value):
        return {
            field.name: to_json(getattr(value, field.name)) for field in dataclasses.fields(value)
        }
    if hasattr(value, "_asdict"):
        return to_json(value._asdict())
    if hasattr(value, "tolist"):
        return to_json(value.tolist())
    if isinstance(value, Mapping):
        return {key: to_json(item) for key, item in value.items()}
    is_collection = isinstance(value, Iterable) and not isinstance(value, str)
    return [to_json(item) for item in value] if is_collection else value
