"""Turning results and validated input into data that JSON can hold."""

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any


def plain(value: Any) -> Any:
    """A deep copy. Dataclasses and named tuples become dicts, and other collections lists."""
    if dataclasses.is_dataclass(value):
        return {
            field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)
        }
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    is_collection = isinstance(value, Iterable) and not isinstance(value, str)
    return [plain(item) for item in value] if is_collection else value
