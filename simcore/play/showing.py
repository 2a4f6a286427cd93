"""What a game's `Display` makes of a match."""

from collections.abc import Collection, Iterable

from simcore.game import Plain
from simcore.play.match import Match


def story_of(match: Match, seat: int | None) -> list[Plain]:
    """The log from which sentences and pictures are best made."""
    setup, log = match.setup, match.log(seat)
    if annotated := setup.display.annotated:
        return annotated(log, setup.position_of(setup.template), match.position())
    return log


def in_order(match: Match) -> list[int]:
    """The legal actions, as a list of moves has them."""
    names, last = match.setup.action_names, match.setup.display.listed_last
    return sorted(match.legal, key=lambda action: names[action] in last)


def move_goes_on(match: Match, seat: int, news: Iterable[Plain]) -> bool:
    """Whether the seat's move has a further part. A draw in `news` ends it, being luck."""
    return (
        match.core.decider == seat
        and match.setup.display.is_mid_move(match.position(seat))
        and all(event["event"] != "draw" for event in news)
    )


def watchers_of(match: Match) -> Collection[int]:
    """The seats that may be shown this moment as a step of its own.

    A player is asked only if he has a choice, so a pause for his answer would betray his hand.
    """
    if match.over or match.setup.display.always_asks(match.position()):
        return range(match.core.seats)
    return [match.decider]
