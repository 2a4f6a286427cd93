"""How GUNDAM 0083 BANG! is shown."""

import functools

from bangsim.content import names
from bangsim.display import help, picture, prompts, text
from simcore.display.interface import Display

DISPLAY = Display(
    title="GUNDAM 0083 BANG!",
    rules=help.RULES,
    goals=help.ROLE_HELP,
    glossary=help.GLOSSARY,
    role_names=names.ROLE_NAMES,
    seat_name=text.seat_name,
    sentence=text.sentence,
    told_together=text.TOLD_TOGETHER,
    board=text.board,
    picture=picture.picture,
    always_asks=prompts.always_asks,
    question=prompts.question,
    answer=prompts.answer,
    brief_answer=functools.partial(prompts.answer, brief=True),
    is_mid_move=prompts.is_mid_move,
    topics_in_sight=help.topics_in_sight,
    own_topics=lambda table, seat: [table["seats"][seat][key] for key in ("role", "character")],
    listed_last=("seat:0",),
)
