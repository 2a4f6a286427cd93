"""The event log, which lies outside the state so that a clone does not pay for it."""

from typing import Annotated

from simcore.native import (
    I16,
    I64,
    NOBODY,
    U8,
    Array,
    Record,
    at,
    has,
    rule,
    size_of,
)

CAPACITY = 2048
"""More events than one step of any game can make. Older ones are overwritten."""

EVERYBODY = 255


class Event(Record):
    """Everybody learns of an event, but only `witnesses` see `subject` and `detail`."""

    kind: U8
    seat: U8
    other: U8
    witnesses: U8
    subject: U8
    detail: U8
    amount: I16


class Log(Record):
    count: I64
    events: Annotated[Array[Event], CAPACITY]

    def as_bytes(self) -> memoryview:
        """All of `events`. Until the log wraps round, the first `count` are those logged."""
        return memoryview(self.events).cast("B")  # type: ignore[arg-type]


EVENT_SIZE = size_of(Event)


@rule
def new_event(log_address: int) -> Event:
    log = at(Log, log_address)
    log.count += 1
    return log.events[(log.count - 1) % CAPACITY]


@rule
def redact(event: Event, seat: int) -> None:
    """Leave of an event what `seat` saw."""
    if not has(event.witnesses, seat):
        event.witnesses = 0
        event.subject = NOBODY
        event.detail = NOBODY


def events_in(data: bytes | bytearray) -> list[Event]:
    starts = range(0, len(data), EVENT_SIZE)
    return [Event.from_buffer_copy(data[start : start + EVENT_SIZE]) for start in starts]


def redacted(data: bytes | bytearray, seat: int) -> bytes:
    events = events_in(data)
    for event in events:
        redact(event, seat)
    return b"".join(map(bytes, events))
