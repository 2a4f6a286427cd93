"""What has happened and been said in a game: as plain data, and as rows of numbers."""

import ctypes
from typing import Annotated, Any, NamedTuple

import numpy as np
import numpy.typing as npt

from simcore.game import Game, Plain
from simcore.inputs.errors import InputError
from simcore.log import CAPACITY, EVENT_SIZE, EVERYBODY, Event, Log, events_in, redact
from simcore.native import (
    I16,
    NOBODY,
    Array,
    Entry,
    Record,
    address_of,
    at,
    bits,
    call,
    copy_bytes,
    rule,
    scratch,
    size_of,
)
from simcore.play.talk import Line
from simcore.setup import Setup
from simcore.state import Core

EVENT_COLUMNS = ("kind", "seat", "other", "subject", "detail", "amount")
MAX_HISTORY = 512


class _SeenEvent(Record):
    columns: Annotated[Array[I16], len(EVENT_COLUMNS)]


EVENT_ROW_SIZE = size_of(_SeenEvent)


class History(NamedTuple):
    events: bytes = b""
    talk: tuple[Line, ...] = ()
    is_whole: bool = True

    def seen_by(self, seat: int) -> "History":
        events = np.frombuffer(self.events, np.uint8).copy()
        _redact_all(events.ctypes.data, len(events) // EVENT_SIZE, seat)
        return self._replace(events=events.tobytes())

    def plain(self, setup: Setup, table: Any) -> list[Plain]:
        """A secret event lists its witnesses under `seen_by`."""
        if not self.is_whole:
            raise InputError(
                f"this game's log is lost: over {CAPACITY:,} events went by while the agent "
                "was not asked"
            )
        log = []
        for event in events_in(self.events):
            log.append(setup.game.read_event(setup.options, table, event))
            if event.witnesses != EVERYBODY:
                log[-1]["seen_by"] = bits(event.witnesses)
        for after, seat, text in reversed(self.talk):
            log.insert(after, {"event": "say", "seat": seat, "text": text})
        return log

    def last_rows(self, game: Game, view: Any, rows: int) -> npt.NDArray[np.int16]:
        """As the vector env shows them to the decider, whose `view` this is."""
        last = self.events[-rows * EVENT_SIZE :]
        log, out = (
            Log(count=len(last) // EVENT_SIZE),
            np.empty((rows, len(EVENT_COLUMNS)), np.int16),
        )
        ctypes.memmove(address_of(log.events[0]), last, len(last))
        _fill_rows(view, log, game.encoding.show_event.address, rows, out.ctypes.data)
        return out


def last_events(log: Log, count: int) -> bytes:
    """The last `count` events of a log that may have wrapped round, as far as it holds them."""
    count = min(count, log.count, CAPACITY) * EVENT_SIZE
    ring, end = address_of(log.events[0]), log.count % CAPACITY * EVENT_SIZE
    older = max(0, count - end)
    wrapped = ctypes.string_at(ring + CAPACITY * EVENT_SIZE - older, older)
    return wrapped + ctypes.string_at(ring + end - (count - older), count - older)


@Entry
def _redact_all(events: int, count: int, seat: int) -> None:
    for index in range(count):
        redact(at(Event, events + index * EVENT_SIZE), seat)


@rule
def list_events(table: int, log: Log, show_event: int, rows: int, out: int) -> None:
    """Write the last events as the decider saw them, one to a row."""
    core, event = at(Core, table), scratch(Event)
    for row in range(rows):
        columns = at(_SeenEvent, out + row * EVENT_ROW_SIZE).columns
        index = log.count - rows + row
        if index >= 0:
            copy_bytes(address_of(event), address_of(log.events[index % CAPACITY]), EVENT_SIZE)
            redact(event, core.decider)
            call(show_event, table, address_of(event))
        if index < 0 or event.kind == NOBODY:
            for column in range(len(columns)):
                columns[column] = -1
        else:
            _write_event(event, core, columns)


@rule
def _write_event(event: Event, core: Core, columns: Array[int]) -> None:
    columns[0] = event.kind
    columns[1] = -1 if event.seat == NOBODY else (event.seat - core.decider) % core.seats
    columns[2] = -1 if event.other == NOBODY else (event.other - core.decider) % core.seats
    columns[3] = -1 if event.subject == NOBODY else event.subject
    columns[4] = -1 if event.detail == NOBODY else event.detail
    columns[5] = event.amount


@Entry
def _fill_rows(table: Core, log: Log, show_event: int, rows: int, out: int) -> None:
    list_events(address_of(table), log, show_event, rows, out)
