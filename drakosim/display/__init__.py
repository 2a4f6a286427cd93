"""How Drako is shown."""

from drakosim.content import names
from drakosim.display import help, picture, prompts, text
from simcore.display.interface import Display

DISPLAY = Display(
    title="Drako",
    rules=help.RULES,
    goals=help.GOALS,
    glossary=help.GLOSSARY,
    role_names=names.SIDE_NAMES,
    seat_name=text.seat_name,
    sentence=text.sentence,
    told_together=text.TOLD_TOGETHER,
    board=text.board,
    picture=picture.picture,
    always_asks=prompts.always_asks,
    question=prompts.question,
    answer=prompts.answer,
    brief_answer=prompts.answer,
    is_mid_move=prompts.is_mid_move,
    topics_in_sight=help.topics_in_sight,
    own_topics=lambda table, seat: list(names.FIGURE_NAMES),
)
