"""What a game's `Display` makes of a match."""

from collections.abc import Collection, Sequence
from typing import Any

from simcore.display.interface import Choice, Outcome, Question
from simcore.display.language import Language, printable
from simcore.game import Plain
from simcore.play.match import Match


def story_of(match: Match, seat: int | None) -> list[Plain]:
    """The log from which sentences and pictures are best made."""
    setup, log = match.setup, match.log(seat)
    if annotated := setup.display.annotated:
        return annotated(log, setup.position_of(setup.template), match.position())
    return log


def question_of(match: Match, language: Language, begun: Any = None) -> Question:
    """From the decider's views alone, and fit for a terminal. `begun` is that before this move."""

    def clean(choice: Choice) -> Choice:
        actions, words, phrase, (outcome, warns), text, spots = choice
        words, phrase, outcome, text = map(printable, (words, phrase, outcome, text))
        return Choice(actions, words, phrase, Outcome(outcome, warns), text, spots)

    view = match.view(match.decider)
    words, choices, refusals = match.setup.display.question(view, language, begun or view)
    return Question(printable(words), [*map(clean, choices)], [*map(clean, refusals)])


def whole_move(
    world: Match, actions: Sequence[int], language: Language, begun: Any = None
) -> Choice:
    """A move of any number of parts as one choice, whose words are a sentence.

    `world` is determinized from the decider's view.
    """
    world, parts, left = world.clone(), list[Choice](), tuple(actions)
    begun = begun or world.view(world.decider)
    while left and world.allows(left[0]):  # a guessed world may cut a real move short
        offered = question_of(world, language, begun).choices
        fitting = [
            each for each in offered if each.actions[: len(left)] == left[: len(each.actions)]
        ]
        if not fitting:
            break
        parts.append(part := fitting[0])
        for action in part.actions:
            world.step(action)
        left = left[len(part.actions) :]
    phrases = language.say((", ", "，")).join(part.phrase for part in parts if part.phrase)
    phrases = phrases or parts[0].words
    words = language.say(("{all}.", "{all}。"), all=phrases[0].upper() + phrases[1:])
    outcome = outcome_of(parts)
    outcome = outcome if outcome.words else Outcome(parts[0].text)
    return Choice(tuple(actions), words, outcome=outcome)


def outcome_of(parts: Sequence[Choice]) -> Outcome:
    """The last one tells most, unless an earlier one warns."""
    outcomes = [part.outcome for part in reversed(parts) if part.outcome.words]
    return max(outcomes, key=lambda outcome: outcome.warns, default=Outcome())


def explained(outcome: Outcome, language: Language) -> str:
    """As plain text, where no colour can warn."""
    return language.say(("Careful! ", "注意！")) * outcome.warns + outcome.words


def in_words(world: Match, actions: Sequence[int], language: Language) -> str:
    """A whole move, and what it achieves."""
    move = whole_move(world, actions, language)
    return language.say((" ", "")).join([move.words, move.outcome.words]).rstrip()


def move_goes_on(match: Match, seat: int, news: Sequence[Plain]) -> bool:
    """Whether the seat's move has a further part. A draw in `news` ends it, being luck."""
    return (
        match.core.decider == seat
        and match.setup.display.is_mid_move(match.position(seat), news)
        and all(event["event"] != "draw" for event in news)
    )


def watchers_of(match: Match) -> Collection[int]:
    """The seats that may be shown this moment as a step of its own.

    A player is asked only if he has a choice, so a pause for his answer would betray his hand.
    """
    if match.over or match.setup.display.always_asks(match.position()):
        return range(match.core.seats)
    return [match.decider]
