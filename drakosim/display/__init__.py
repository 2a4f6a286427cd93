"""How Drako is shown."""

from drakosim.content import names
from drakosim.display import help, picture, prompts, text
from simcore.display.interface import Display, topics

DISPLAY = Display(
    title="Drako",
    glossary=[
        *topics(names.SYMBOL_NAMES, help.SYMBOL_HELP),
        *topics(names.FIGURE_NAMES, help.FIGURE_HELP),
        *topics(names.PART_NAMES, help.PART_HELP),
    ],
    role_names=names.SIDE_NAMES,
    seat_name=text.seat_name,
    sentence=text.sentence,
    told_together=text.TOLD_TOGETHER,
    board=text.board,
    picture=picture.picture,
    always_asks=prompts.always_asks,
    question=prompts.question,
    answer=prompts.answer,
    own_topics=lambda table, seat: list(names.FIGURE_NAMES),
)
