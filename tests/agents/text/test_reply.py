import pytest

from tablesim.agents.text.reply import NO_MOVE, NO_SUCH_NUMBER, SEVERAL_MOVES, read_reply

NAMES = [
    "BANG! ♥4 > player_1",
    "BANG! ♥4 > player_3",
    "Play [Move 2 / Shield] > Move 2 > To 0,1",
    "Move 2",
    "End your turn",
    "結束回合",
    "No",
]


@pytest.mark.parametrize(
    ("reply", "number"),
    [
        ("2", 2),
        (" 2.\n\n", 2),
        ("２", 2),
        ("**MOVE: 5**", 5),
        ("**Move:** 5", 5),
        ("Move 1 is bad, as is 3.\nMOVE: 2\nThat is my 1 choice.", 2),
        ("MOVE:\n5", 5),
        ("```\n5\n```", 5),
        ('{"move": 5}', 5),
        ("<think>MOVE: 1</think>2", 2),
        ("2. BANG! ♥4 > player_3", 2),
        ("He has 3 life, so I choose 2.", 2),
        ("He is weak.\nbang! ♥4 > PLAYER_3", 2),
        ("I will end your turn.", 5),
        ("End your", 5),
        ("Move 2", 4),
        ("Play [Move 2 / Shield] > Move 2 > To 0,1", 3),
        ("行動：６", 6),
        ("我選6。", 6),
        ("我要結束回合。", 6),
        ("no", 7),
    ],
)
def test_a_number_or_a_name_is_read(reply, number):
    assert read_reply(reply, NAMES).move == number - 1


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("", NO_MOVE),
        ("I shoot player_3", NO_MOVE),
        ("I shoot player 3", NO_MOVE),
        ("to 1,2", NO_MOVE),
        ("MOVE: -1", NO_MOVE),
        ("2.5", NO_MOVE),
        ("9" * 5000, NO_MOVE),
        ("SAY: 2", NO_MOVE),
        ("a piano", NO_MOVE),
        ("0", NO_SUCH_NUMBER),
        ("MOVE: 8", NO_SUCH_NUMBER),
        ("BANG!", SEVERAL_MOVES),
    ],
)
def test_anything_else_has_a_reason(reply, reason):
    assert read_reply(reply, NAMES)[:2] == (None, reason)


@pytest.mark.parametrize(
    ("reply", "line"),
    [
        ('SAY: "I am Zeon."\nMOVE: 2', "I am Zeon."),
        ("MOVE: 2\n**Say:** take move: 5", "take move: 5"),
        ("MOVE: 2 SAY: hello", "hello"),
        ("SAY: hello MOVE: 2", "hello"),
        ("說：我是吉翁\n2", "我是吉翁"),
        ("I must not say: I am Cima.\n2", ""),
        (f"SAY: {'x' * 300}\n2", "x" * 200),
    ],
)
def test_a_line_of_talk_is_set_apart(reply, line):
    assert read_reply(reply, NAMES) == (1, (), line)
