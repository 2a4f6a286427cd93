"""What the server answers, and what it refuses."""

import json
import random
import re
import signal
import socket
import subprocess
import sys
import urllib.request

import pytest

from simcore.play.replay import Replay
from tablesim.play.web.server import HOST, MAX_BYTES
from tests.support import ROOT
from tests.tablesim.play.web.support import TOKEN, Client, table_of
from tests.tablesim.viewer.support import SHOOT, bang_position, drako_position, last_chance


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.json"


@pytest.fixture
def client(path):
    return Client(table_of(path, "bang", bang_position(["bang:S5", "cover:H2"]), table_talk=True))


def meek(observation, mask):
    return "pass"


def test_no_answer_depends_on_what_the_seat_cannot_know(tmp_path):
    def answers(name, hand, roles, top):
        position = bang_position(["bang:S5", "cover:H2"], hand, deck=[top])
        for seat, role in zip(position["seats"][1:], roles, strict=True):
            seat["role"] = role
        faces = {"missed": "H7", "duel": "C3 S3 D3"}
        table = table_of(tmp_path / name, "bang", position, meek, faces=faces, card_counts=counts)
        client = Client(table)
        client.ask("hint")
        client.move("card:bang")
        client.move("seat:1")
        client.ask("hint")
        client.ask("review")
        actions = len(table.live.match.actions)
        client.ask("undo")
        client.move("card:missed")
        return client.answers, actions

    counts = {"missed": 1}
    asked, more = answers("a", ["missed:H7"], ["federation", "cima", "federation"], "duel:S3")
    not_asked, fewer = answers("b", ["duel:C3"], ["cima", "federation", "federation"], "duel:D3")
    assert asked == not_asked
    assert more == fewer + 1
    assert [status for status, _ in asked[1:]] == [200] * 5 + [400, 200, 400]


def test_drakos_answers_do_not_depend_on_the_other_hand(tmp_path):
    def answers(hand, deck):
        position = drako_position([hand])
        position["dwarves"]["deck"] = [deck]
        client = Client(table_of(tmp_path / hand, "drako", position, meek))
        client.move("card:bite3")
        client.ask("hint")
        return client.answers

    assert answers("shield", "axe1") == answers("axe1", "shield")


@pytest.mark.extras
def test_a_whole_game_names_no_card_that_the_seat_has_not_seen(path):
    client, luck = Client(table_of(path, "bang", num_players=5)), random.Random(0)
    hidden_moments = 0
    while True:
        match = client.table.live.match
        seen = set(re.findall(r"\w+:[SHDC]\w+", json.dumps([match.log(0), match.position(0)])))
        held = {card for seat in match.position()["seats"] for card in seat["hand"]}
        assert set(re.findall(r"[a-z]\w+:[SHDC]\w+", json.dumps(client.state))) <= seen
        hidden_moments += bool(held - seen)
        if match.over:
            break
        client.move(*luck.choice(list(client.choices)).split())
    assert hidden_moments > 5
    assert "seed" not in json.dumps([client.answers[1:], client.ask("review")]).lower()


def test_each_choice_has_its_text_and_its_place_in_the_picture(client):
    assert list(client.choices) == ["card:bang", "card:cover", "pass"]
    assert client.choices["card:bang"]["text"].startswith("Attack a player in range.")
    assert client.choices["card:bang"]["spots"] == ["hand:0:bang:S5"]
    client.move("card:bang")
    assert [each["spots"] for each in client.choices.values()] == [
        ["seat:1"],
        ["seat:3"],
        ["seat:0"],
    ]


def test_a_card_that_would_do_nothing_has_a_warning(path):
    choices = Client(table_of(path, "drako", drako_position(netted=True))).choices
    assert choices["card:fly"]["outcome"].startswith("It has no effect: the dragon is netted")
    assert (choices["card:fly"]["warns"], choices["card:bite3"]["warns"]) == (True, False)


def test_a_stale_or_double_click_changes_nothing(client, path):
    click = {"version": client.version, "actions": ["card:cover"]}
    assert client.http.post(f"/{TOKEN}/move", json=click).status_code == 200
    saved = path.read_text()
    for command in ("move", "undo", "new"):
        assert (
            client.http.post(f"/{TOKEN}/{command}", json=click | {"actions": ["pass"]}).status_code
            == 409
        )
    assert path.read_text() == saved
    assert Replay.load(path).actions == ["card:cover"]


def test_a_move_with_a_bad_part_is_not_begun(client, path):
    assert "illegal" in client.move("card:bang", "seat:2")["error"]
    assert client.table.live.match.actions == Replay.load(path).actions == []
    assert "film" in client.move(*SHOOT)


def test_a_page_gets_only_the_steps_that_it_lacks_and_undo_takes_them_back(client):
    first = client.state
    assert client.move(*SHOOT)["kept"] == 1
    assert client.move("card:cover")["kept"] == 2
    assert len(client.state["film"]["views"][0]) == 1
    assert client.http.get(f"/{TOKEN}/state?have={client.version}").json == {
        "version": client.version
    }
    assert [client.ask("undo")["kept"] for _ in range(2)] == [2, 1]
    assert Client(client.table).state == first
    assert client.ask("undo") == {"error": "there is no move to take back"}


def test_talk(client, path):
    said = client.ask("say", text='<b>"hi"')["film"]["sentences"]
    assert said == [["player_0 says: ", False, '<b>"hi"']]
    assert "1 to 200 characters" in client.ask("say", text=" ")["error"]
    assert [said.text for said in Replay.load(path).talk] == ['<b>"hi"']


def test_the_end_has_a_reason_a_review_and_a_new_game(path):
    client = Client(table_of(path, "bang", last_chance()))
    assert client.ask("new") == {"error": "the game is not over yet"}
    best = client.ask("hint")["moves"][0]
    assert (best["words"], best["win_chance"]) == ("Play BANG! ♠5, at player_1.", 1)
    assert client.move(*best["actions"])["result"] == {
        "has_won": True,
        "words": "You win!",
        "reason": "The Colony and Zeon win. No Federation or Cima player is left alive.",
    }
    assert client.ask("review")["points"][-1]["chances"] == [1, 0, 0]
    assert (client.ask("new")["kept"], client.state["can_undo"]) == (0, False)
    assert Replay.load(path).winner == "colony_side"
    assert Replay.load(path.with_name("a-1.json")).number == 1


def test_a_users_adviser_gives_a_hint_without_figures(path):
    hint = Client(table_of(path, "bang", last_chance(), hint=meek)).ask("hint")
    (move,) = hint["moves"]
    assert (move["actions"], move["words"]) == (["pass"], "End your turn.")
    assert "win_chance" not in move


def test_an_agent_that_fails_costs_nothing_and_is_not_named(path, capsys, monkeypatch):
    def cimas_agent(observation, mask):
        raise RuntimeError("a secret")

    monkeypatch.setattr("tempfile.tempdir", str(path.parent))
    client = Client(table_of(path, "bang", bang_position(), cimas_agent))
    assert client.move("pass")["error"].startswith("An agent has failed, so your move was taken")
    assert "a secret" in capsys.readouterr().err
    assert client.table.live.match.actions == []


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"headers": {"Origin": "http://elsewhere.test"}}, 403),
        ({"headers": {"Origin": "http://localhost:1"}}, 403),
        ({"headers": {"Origin": "null"}}, 403),
        ({"headers": {"Sec-Fetch-Site": "same-site"}}, 403),
        ({"headers": {"Host": "elsewhere.test", "Origin": "http://elsewhere.test"}}, 400),
        ({"headers": {"Host": "localhost.elsewhere.test"}}, 400),
        ({"content_type": "text/plain"}, 415),
        ({"padding": MAX_BYTES}, 413),
        ({"data": "[" * 3000}, 400),
        ({"data": '{"version": 1}'}, 400),
    ],
)
def test_strange_requests_are_refused(client, request_, status):
    move = json.dumps({"version": client.version, "actions": ["pass"]})
    usual = {"data": move + " " * request_.get("padding", 0), "content_type": "application/json"}
    changes = {key: value for key, value in request_.items() if key != "padding"}
    assert client.http.post(f"/{TOKEN}/move", **usual | changes).status_code == status
    assert client.table.live.match.actions == []
    for page in ("/", "/state") if "headers" in changes else ():
        assert client.http.get(f"/{TOKEN}{page}", **changes).status_code == status


@pytest.mark.parametrize("start", ["", "/another", f"/{TOKEN}x", f"/{TOKEN[:-1]}", "/龍"])
def test_without_the_printed_address_nothing_is_shown_or_played(client, start):
    move = {"version": client.version, "actions": ["pass"]}
    answers = [client.http.get(f"{start}/{page}") for page in ("", "state")]
    for answer in (*answers, client.http.post(f"{start}/move", json=move)):
        assert (answer.status_code, "open the whole address" in answer.text) == (403, True)
        assert TOKEN not in answer.text
    assert client.table.live.match.actions == []


def test_a_port_in_use_is_named_before_a_file_is_made(cli, tmp_path):
    with socket.create_server((HOST, 0)) as taken:
        result = cli("play", "drako", "--web", "--port", taken.getsockname()[1])
    assert (result.status, "cannot use the port" in result.err) == (2, True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.extras
def test_the_command_serves_a_game_that_can_be_continued(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def play(*flags):
        """Draw two cards, and leave."""
        command = [sys.executable, "-m", "tablesim", "play", "--web", *flags]
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(
                    r"http://127\.0\.0\.1:\d+/[\w-]{22}/", server.stdout.readline()
                )[0]
                state = json.load(direct.open(f"{address}state"))
                move = {"version": state["version"], "actions": ["draw"]}
                kind = {"Content-Type": "application/json"}
                direct.open(
                    urllib.request.Request(f"{address}move", json.dumps(move).encode(), kind)
                )
            finally:
                server.send_signal(signal.SIGINT)
            assert "--continue drako-1.json" in server.stdout.read()
        assert server.returncode == 130
        return Replay.load(tmp_path / "drako-1.json").actions

    first = play("drako", "--agents", "random", "--seed", "1", "--set", "hand_limit=12")
    assert play("--continue", "drako-1.json")[: len(first) + 1] == [*first, "draw"]
