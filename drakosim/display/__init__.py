"""How Drako is shown."""

import functools

from drakosim.content import names
from drakosim.display import help, last_move, legend, narrow, picture, prompts, text
from drakosim.options import Options
from simcore.display.interface import Display


def display(options: Options) -> Display:
    glossary = help.glossary(options)
    return Display(
        title="Drako",
        rules=help.RULES,
        goals=help.GOALS,
        glossary=glossary,
        role_names=names.SIDE_NAMES,
        seat_name=text.seat_name,
        sentence=text.sentence,
        told_together=text.TOLD_TOGETHER,
        board=text.board,
        picture=functools.partial(picture.picture, tuple(glossary)),
        narrow_picture=functools.partial(narrow.picture, tuple(glossary)),
        legend=legend.LEGEND,
        spots=prompts.spots,
        teams=legend.TEAMS,
        always_asks=prompts.always_asks,
        question=prompts.question,
        answer=prompts.answer,
        brief_answer=prompts.answer,
        is_mid_move=prompts.is_mid_move,
        topics_in_sight=functools.partial(help.topics_in_sight, glossary),
        own_topics=lambda table, seat: list(names.FIGURE_NAMES),
        annotated=last_move.annotated,
    )
