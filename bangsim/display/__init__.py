"""How GUNDAM 0083 BANG! is shown."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from bangsim.content import names
from bangsim.display import help, legend, narrow, picture, prompts, text
from bangsim.options import Options
from simcore.display.interface import Display
from simcore.display.language import Language

T = TypeVar("T")


def display(options: Options) -> Display:
    glossary = help.Glossary(options)

    def worded(function: Callable[..., T]) -> Callable[..., T]:
        """It is given a `Language`, and gets a `Wording`."""

        def wording(given: Any) -> Any:
            return help.Wording(given, glossary) if isinstance(given, Language) else given

        return lambda *given, **named: function(*map(wording, given), **named)

    return Display(
        title="GUNDAM 0083 BANG!",
        rules=help.RULES,
        turn=help.TURN,
        goals=glossary.goals,
        glossary=list(glossary.topics.values()),
        role_names=names.ROLE_NAMES,
        seat_name=text.seat_name,
        sentence=worded(text.sentence),
        told_together=text.TOLD_TOGETHER,
        board=worded(text.board),
        picture=worded(picture.picture),
        narrow_picture=worded(narrow.picture),
        legend=legend.LEGEND,
        teams=legend.TEAMS,
        always_asks=prompts.always_asks,
        question=worded(prompts.question),
        is_mid_move=prompts.is_mid_move,
        topics_in_sight=functools.partial(prompts.topics_in_sight, glossary),
        own_topics=lambda table, seat: [table["seats"][seat][key] for key in ("role", "character")],
    )
