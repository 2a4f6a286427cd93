"""How GUNDAM 0083 BANG! is shown."""

from bangsim.content import names
from bangsim.display import help, picture, prompts, text
from simcore.display.interface import Display, topics

DISPLAY = Display(
    title="GUNDAM 0083 BANG!",
    glossary=[
        *topics(names.CARD_NAMES, help.CARD_HELP),
        *topics(names.CHARACTER_NAMES, help.CHARACTER_HELP),
        *topics(names.EVENT_NAMES, help.EVENT_HELP),
        *topics(names.ROLE_NAMES, help.ROLE_HELP),
    ],
    role_names=names.ROLE_NAMES,
    seat_name=text.seat_name,
    sentence=text.sentence,
    told_together=text.TOLD_TOGETHER,
    board=text.board,
    picture=picture.picture,
    always_asks=prompts.always_asks,
    question=prompts.question,
    answer=prompts.answer,
    own_topics=lambda table, seat: [table["seats"][seat][key] for key in ("role", "character")],
    listed_last=("seat:0",),
)
