"""Pydantic models for what users type, with errors in the form of `errors`."""

import contextlib
from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, Self

import pydantic
from pydantic import BeforeValidator

from simcore.inputs.errors import InputError, folded, known_id, shown, unknown, whole_number


def whole(low: int, high: int) -> BeforeValidator:
    return BeforeValidator(lambda value: whole_number("the value", value, low, high))


def one_of(
    what: str, ids: Collection[str], aliases: Mapping[str, str] | None = None
) -> BeforeValidator:
    return BeforeValidator(lambda name: known_id(what, name, ids, aliases))


def by_id(
    table: Mapping[Any, Any],
    what: str,
    ids: Collection[str],
    aliases: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """A dict whose keys are ids. Two spellings of one id would silently hide one another."""
    checked = {}
    for name, value in table.items():
        if (id := known_id(what, name, ids, aliases)) in checked:
            raise InputError(f"{what} {id!r} is given twice")
        checked[id] = value
    return checked


def with_folded_keys(table: Mapping[str, Any]) -> Mapping[str, Any]:
    """Unless two would become one."""
    changed = {folded(str(key)): value for key, value in table.items()}
    return changed if len(changed) == len(table) else table


def keyed_by(
    what: str, ids: Collection[str], aliases: Mapping[str, str] | None = None
) -> BeforeValidator:
    return BeforeValidator(
        lambda table: by_id(table, what, ids, aliases) if isinstance(table, Mapping) else table
    )


def _true_or_false(value: Any) -> bool:
    if type(value).__name__ != "bool":  # by name, to admit NumPy's as well
        raise InputError(f"the value must be true or false, not {shown(value)}")
    return bool(value)


Switch = Annotated[bool, BeforeValidator(_true_or_false)]


class Schema(pydantic.BaseModel):
    """Frozen, and it refuses unknown keys by name. Build one with `parse`."""

    model_config = pydantic.ConfigDict(frozen=True, defer_build=True)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            raise InputError(f"expected keys and values, not {shown(given)}")
        for key in given:
            if key not in cls.model_fields:
                raise unknown("key", key, list(cls.model_fields))
        return given

    @classmethod
    def parse(cls, given: Any, what: str, context: Any = None) -> Self:
        """Validate `given`. An error begins with `what` and the path to the bad value."""
        try:
            return cls.model_validate(given, context=context)
        except pydantic.ValidationError as error:
            raise InputError(_one_line(error.errors()[0], what)) from None

    def plain(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


class OptionsSchema(Schema):
    """Base of a game's options."""

    @classmethod
    def with_ids(cls, option: str, table: Mapping[str, Any]) -> Mapping[str, Any]:
        """Some entries of an option, with ids in place of other names. Parsing names any fault."""
        for step in cls.model_fields[option].metadata:
            if isinstance(step, BeforeValidator | pydantic.PlainValidator):
                with contextlib.suppress(InputError):
                    checked = step.func(table)  # type: ignore[call-arg]
                    if isinstance(checked, Mapping):
                        return checked
        return with_folded_keys(table)

    def idle(self, from_position: bool) -> Iterator[str]:
        """A sentence for each option that is set, but can do nothing beside the others."""
        yield from ()

    @property
    def counted(self) -> list[str]:
        """A label for each of a designer's cards and abilities whose effects the tally counts."""
        return []

    def ids_beyond(self, enum: type) -> list[str]:
        """The ids of the numbers that these options add after an enum's members."""
        return []


class PositionSchema(Schema):
    """Base of a game's positions."""

    @pydantic.model_validator(mode="before")
    @classmethod
    def _at_rest(cls, given: Any) -> Any:
        if isinstance(given, dict) and "winner" in given:
            raise InputError("the game is over, so there is nothing to play")
        if isinstance(given, dict) and "pending" in given:
            raise InputError(
                "it was taken in the middle of a card and cannot be loaded; "
                "a replay or a pickle keeps such a moment"
            )
        return given


def _one_line(error: Any, what: str) -> str:
    path = ".".join(folded(str(part))[:60] for part in error["loc"] if part != "[key]")
    if error["type"] == "value_error":
        problem = str(error["ctx"]["error"])
    elif error["type"] == "missing":
        problem = "it is missing"
    elif error["type"] in ("too_short", "too_long"):
        end, key = ("least", "min") if error["type"] == "too_short" else ("most", "max")
        count = error["ctx"][f"{key}_length"]
        entries = "1 entry" if count == 1 else f"{count} entries"
        problem = f"it must have at {end} {entries}, not {shown(error['input'])}"
    else:
        problem = f"{error['msg'][0].lower()}{error['msg'][1:]}, not {shown(error['input'])}"
    place = f"{what} {path}" if path else what.removesuffix(":")
    return " ".join(f"{place}: {problem}".split())
