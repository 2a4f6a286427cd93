"""Stored formats. Every reader brings what it has read up to date through `Format.upgraded`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from simcore.inputs.errors import InputError, shown

T = TypeVar("T")


@dataclass(frozen=True)
class Format(Generic[T]):
    """To change a format, append a migration and add a sample to `tests/samples`."""

    name: str
    migrations: Sequence[Callable[[T], T]] = ()
    """The first turns the contents of version 1 into those of version 2, and so on."""

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def upgraded(self, contents: T, version: object, source: object) -> T:
        """`contents`, stored as `version`, in today's form. `source` names the file in an error."""
        if type(version) is not int:
            raise InputError(
                f"{source} has format version {shown(version)}, "
                "which must be a whole number, without quotes"
            )
        if not 1 <= version <= self.version:
            is_newer = version > self.version
            raise InputError(
                f"{source} has format version {shown(version)}, and this tablesim reads "
                f"{self.version} and older{'; upgrade it' if is_newer else ''}"
            )
        for migrate in self.migrations[version - 1 :]:
            contents = migrate(contents)
        return contents
