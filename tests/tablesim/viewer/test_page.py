"""What the page holds. `test_browser.py` runs it."""

import html
import re

import pytest

import bangsim
from simcore.inputs.errors import InputError
from tablesim.viewer import show
from tests.tablesim.viewer.support import (
    HOSTILE,
    bang_position,
    bitten,
    data_of,
    edited,
    hit,
    played,
    skirmish,
)


def steps_of(shown, view=0):
    """Whether each step has a picture, and its sentences."""
    data = data_of(shown.html)
    return [
        (picture is not None, [data["sentences"][index][0] for index in told])
        for _, picture, told in data["views"][view]
    ]


def sentences_of(shown):
    return [text for _, told in steps_of(shown) for text in told]


def test_there_is_a_view_for_the_spectator_and_each_seat():
    shown = show(skirmish())
    last = [steps_of(shown, view)[-1][1][-1] for view in range(5)]
    seen, hidden = "player_1 draws Rob ♠K, Repair ♦Q.", "player_1 draws 2 cards."
    assert last == [seen, hidden, seen, hidden, hidden]


def test_steps_at_which_nothing_happened_are_left_out():
    env = skirmish()
    assert len(env.match.actions) == 5  # choosing the card shows nothing until it has a target
    assert [len(told) for _, told in steps_of(show(env))[1:]] == [1, 2, 1, 2]


def test_one_seats_page_holds_none_of_the_secrets(tmp_path):
    path = edited(skirmish(), tmp_path / "a.json", players=["a", "b", "the_cima", "d"], note="hush")
    whole, one = show(path).html, show(path, seat=3).html
    for secret in ("Duel", "Hangar", "Jail", "Rob", '"Cima"', "the_cima", "hush", "Seed 0"):
        assert secret in whole
        assert secret not in one


@pytest.mark.parametrize(("game", "seat"), [(hit, 0), (hit, "player_2"), (bitten, "dragon")])
def test_a_seats_page_is_the_same_whether_another_could_not_answer_or_would_not(game, seat):
    assert show(game(True), seat=seat).html == show(game(False), seat=seat).html
    assert len(steps_of(show(game(True)))) == len(steps_of(show(game(False)))) + 1


def test_a_seats_page_does_not_betray_a_hand_of_one_kind():
    """With only one kind to discard, a player is not asked."""

    def page_of(hand, *discards):
        position = bang_position(hand, deck=["rob:SK", "repair:DQ"])
        position["seats"][0]["life"] = 1
        env = played(bangsim, position, "pass", *discards, faces={"duel": "C3 C3 C3"})
        return show(env, seat=2).html

    assert page_of(["duel:C3", "duel:C3"]) == page_of(["duel:C3", "missed:H7"], "card:duel")


def test_the_key_help_lists_only_keys_that_work():
    assert "0-3 seat · S spectator</p>" in show(skirmish()).html
    assert "Space play</p>" in show(skirmish(), seat=1).html


def test_it_refers_to_nothing_outside_itself():
    assert not re.search(r"https?:|src=|href=|url\(|@import", show(skirmish()).html)


def test_text_from_the_file_is_escaped(tmp_path):
    path = edited(
        skirmish(),
        tmp_path / "a.json",
        note=HOSTILE,
        players=[HOSTILE, "b"],
        seats=[HOSTILE] * 4,
        log=lambda log: [*log, {"event": "hurt", "seat": HOSTILE, "amount": HOSTILE + "\ud800"}],
    )
    shown = show(path)
    assert "<img" not in shown.html
    assert shown.html.count("</script>") == 2
    assert "<img src=x" in sentences_of(shown)[-1]
    shown.save(tmp_path / "a.html")
    assert not set("\x1b\x9b\u202e") & set((tmp_path / "a.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("changes", "pictures"),
    [
        ({"actions": lambda actions: [*actions[:2], "pass", *actions[3:]]}, 2),
        ({"actions": lambda actions: [*actions[:2], "card:since_removed"]}, 2),
        ({"actions": lambda actions: [*actions, "card:since_removed"]}, 5),
        ({"options": {"since_removed": 1}}, 0),
        ({"seats": ["a", "b"]}, 0),
    ],
)
def test_a_game_that_no_longer_plays_the_same_keeps_its_log(changes, pictures, tmp_path):
    shown, faithful = show(edited(skirmish(), tmp_path / "a.json", **changes)), show(skirmish())
    assert sentences_of(shown) == sentences_of(faithful)
    assert sum(has_picture for has_picture, _ in steps_of(shown)) == pictures
    assert 'id="warning"' in shown.html
    assert 'id="warning"' not in faithful.html


def test_a_notebook_gets_the_page_in_a_sandboxed_frame():
    shown = show(bitten(False), lang="zh-TW")
    frame = re.fullmatch(r'<iframe (.*) srcdoc="([^"<]*)"></iframe>', shown._repr_html_())
    assert 'sandbox="allow-scripts"' in frame[1]
    assert html.unescape(frame[2]) == shown.html
    assert len(repr(shown)) < 80


def test_bad_arguments_are_named(monkeypatch, tmp_path):
    env = skirmish()
    for source, keywords, message in [
        (42, {}, "expected an env, a replay file or a run's folder, not 42"),
        (bangsim.env(), {}, "call reset"),
        (env, {"seat": 4}, "unknown seat '4'"),
        (env, {"lang": None}, "unknown language None"),
        (env, {"game": 3}, "needs a run's folder"),
        (tmp_path, {}, "give the number of a game"),
    ]:
        with pytest.raises(InputError, match=message):
            show(source, **keywords)
    monkeypatch.setattr("tablesim.viewer.recording.MAX_ACTIONS", 4)
    with pytest.raises(InputError, match="a page holds up to 4 actions"):
        show(env)
