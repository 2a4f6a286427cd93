"""How Drako is shown."""

from drakosim import drawing, help, names, questions, text
from simcore.display import Display, topics

DISPLAY = Display(
    title="Drako",
    glossary=[
        *topics(names.SYMBOL_NAMES, help.SYMBOL_HELP),
        *topics(names.FIGURE_NAMES, help.FIGURE_HELP),
        *topics(names.PART_NAMES, help.PART_HELP),
    ],
    role_names=names.SIDE_NAMES,
    seat_name=text.seat_name,
    tell=text.tell,
    told_together=text.TOLD_TOGETHER,
    board=text.board,
    picture=drawing.picture,
    always_asks=questions.always_asks,
    question=questions.question,
    answer=questions.answer,
    own_topics=lambda table, seat: list(names.FIGURE_NAMES),
)
