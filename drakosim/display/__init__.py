"""How Drako is shown."""

import functools

from drakosim.content import names
from drakosim.display import help, last_move, legend, narrow, picture, prompts, text
from drakosim.options import Options
from simcore.display.interface import Display


def display(options: Options) -> Display:
    glossary, marks = help.glossary(options), help.marks(options)
    return Display(
        title="Drako",
        rules=help.RULES,
        turn=help.TURN,
        goals=help.GOALS,
        glossary=glossary,
        role_names=names.SIDE_NAMES,
        seat_name=text.seat_name,
        sentence=text.sentence,
        told_together=text.TOLD_TOGETHER,
        board=text.board,
        picture=functools.partial(picture.picture, marks),
        narrow_picture=functools.partial(narrow.picture, marks),
        legend=legend.LEGEND,
        teams=legend.TEAMS,
        always_asks=prompts.always_asks,
        question=functools.partial(prompts.question, options),
        is_mid_move=prompts.is_mid_move,
        topics_in_sight=functools.partial(help.topics_in_sight, glossary),
        own_topics=lambda table, seat: list(names.FIGURE_NAMES),
        annotated=last_move.annotated,
    )
