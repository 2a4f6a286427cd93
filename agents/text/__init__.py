"""Agents that are asked in words, such as language models."""

from collections.abc import Callable
from typing import Any

from tablesim.agents.base import Agent


def text_agent(
    fn: Callable[[str], Any],
    *,
    lang: str = "en",
    max_chars: int = 12_000,
    retries: int = 2,
    concurrency: int = 1,
    name: str | None = None,
) -> Agent:
    """Make an agent of a plain or `async` function from a prompt to a reply.

    No prompt is longer than `max_chars`. An unreadable reply is asked for again `retries` times,
    and then a seeded random move is made. Up to `concurrency` calls run at once, for as many games.
    A stored run goes on only with an agent of the same `name`, so name it after the model.
    """
    from tablesim.agents.text.agent import TextAgent  # other runs load no text

    return TextAgent(fn, name, lang, max_chars, retries, concurrency)
