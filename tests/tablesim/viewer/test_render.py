"""The render modes, and what the pictures show."""

import itertools
import math

import numpy as np
import pytest

import bangsim
import drakosim
from bangsim.display.help import Glossary, Wording
from bangsim.display.last_move import recent
from drakosim.display.last_move import recent as drako_recent
from drakosim.display.picture import BOARD
from simcore.display.drawing import kit, pixels
from simcore.display.drawing.shapes import Box, Line
from simcore.display.language import Language
from simcore.inputs.errors import InputError
from simcore.play.showing import story_of
from tests.support import python
from tests.tablesim.viewer.support import (
    SHOOT,
    bang_position,
    bitten,
    drako_position,
    flattened,
    hit,
    last_chance,
    played,
    random_moments,
    skirmish,
    texts_of,
)


def picture_of(env, agent=None):
    display, seat = env.setup.display, agent and env.possible_agents.index(agent)
    return display.picture(env.position(agent), story_of(env.match, seat), Language.ENGLISH)


def panels_of(picture):
    boxes = [each for each in flattened(picture.shapes) if isinstance(each[0], Box)]
    return [(x, y, x + box.width, y + box.height) for box, x, y in boxes if box.fill == kit.PANEL]


def rgb(colour):
    return list(bytes.fromhex(colour[1:]))


def test_the_default_view_is_the_selected_agents():
    text = skirmish(render_mode="ansi").render()
    assert text == skirmish(render_mode="ansi", render_view="player_1").render()
    assert "player_1 holds Rob ♠K, Repair ♦Q, Jail ♦4." in text
    assert not any(secret in text for secret in ("Duel", "Hangar", "Cima"))


def test_the_spectator_sees_everything():
    env = skirmish(render_mode="ansi", render_view="spectator")
    for secret in ("Duel", "Jail", "Hangar", "Cima"):
        assert secret in env.render()
        assert secret in texts_of(picture_of(env))
        assert secret not in texts_of(picture_of(env, "player_3"))


@pytest.mark.parametrize(("game", "onlooker"), [(hit, "player_2"), (bitten, "dragon_0")])
def test_a_seat_is_not_shown_that_another_was_asked(game, onlooker, capsys):
    def printed(could_answer, view):
        game(could_answer, render_mode="human", render_view=view)
        return capsys.readouterr().out

    assert printed(True, onlooker) == printed(False, onlooker)
    assert printed(True, "spectator").count("\n\n") > printed(False, "spectator").count("\n\n")
    with_card, without = (
        game(could, render_mode="rgb_array", render_view=onlooker).render()
        for could in (True, False)
    )
    assert np.array_equal(with_card, without)


def test_human_prints_what_ansi_returns(capsys):
    assert skirmish(render_mode="human").render() is None
    assert capsys.readouterr().out.endswith(skirmish(render_mode="ansi").render() + "\n\n")


def test_a_figure_is_drawn_on_its_hex_with_its_wounds():
    env = bitten(False, render_mode="rgb_array")
    image = env.render()
    assert (image.shape, image.dtype) == ((720, 1140, 3), np.uint8)
    x, y = map(round, BOARD.middle_of((1, 0)))
    assert image[y + 12, x + 22].tolist() == rgb("#e0a23b")
    assert {"♥ 3", "-3", "♥ 11"} <= set(texts_of(picture_of(env)))
    assert drako_recent(env.position(), env.log()).attacks == [((0, 0), (1, 0))]


def test_no_arrow_lies_over_a_number():
    shapes = [shape for shape, _, _ in flattened(picture_of(bitten(False)).shapes)]
    (arrow,) = (at for at, shape in enumerate(shapes) if getattr(shape, "weight", 0) == 6)
    assert arrow < [getattr(shape, "text", "") for shape in shapes].index("-3")


def test_a_figures_first_move_has_an_arrow():
    env = played(drakosim, drako_position(hex=[0, 1]), "card:fly", "hex:-2,0")
    story = story_of(env.match, None)
    assert drako_recent(env.position(), story).moves == [((0, 1), (-2, 0))]
    lines = [shape for shape, _, _ in flattened(picture_of(env).shapes) if isinstance(shape, Line)]
    assert [line.stroke for line in lines].count(kit.WHITE) == 1


@pytest.mark.parametrize(("life", "is_ready"), [(4, True), (3, False)])
def test_the_fury_dies_with_the_berserker(life, is_ready):
    position = drako_position()
    position["dwarves"]["berserker"]["life"] = life
    env = played(drakosim, position, "card:bite3", render_mode="ansi")
    assert ("fury ready" in texts_of(picture_of(env))) == is_ready
    assert ("fury ready" in env.render()) == is_ready


def test_the_winners_frame_is_not_the_turns():
    def edges(env):
        boxes = [shape for shape, _, _ in flattened(picture_of(env).shapes)]
        return [box.stroke for box in boxes if isinstance(box, Box) and box.weight == 3]

    assert edges(played(bangsim, last_chance())) == [kit.GOLD]
    ended = played(bangsim, last_chance(), *SHOOT)
    assert edges(ended) == [kit.GREEN]
    assert "No Federation or Cima player is left alive." in texts_of(picture_of(ended))


def test_the_net_is_drawn_over_the_dragon():
    x, y = map(round, BOARD.middle_of((0, 0)))

    def white_pixels(netted):
        image = played(drakosim, drako_position(netted=netted), render_mode="rgb_array").render()
        return (image[y - 25 : y + 25, x - 25 : x + 25] == rgb(kit.WHITE)).all(axis=2).sum()

    assert white_pixels(False) == 0 < white_pixels(True)


def test_an_arrow_runs_from_the_attacker_to_his_target():
    picture = picture_of(hit(False), "player_3")
    (line,) = (shape for shape, _, _ in flattened(picture.shapes) if isinstance(shape, Line))
    middles = [((a + c) / 2, (b + d) / 2) for a, b, c, d in panels_of(picture)]
    ends = line.points[0], line.points[-1]
    assert [min(range(4), key=lambda s: math.dist(middles[s], end)) for end in ends] == [0, 1]
    assert {"player_0 → player_1: BANG!", "-1"} <= set(texts_of(picture))


def test_a_salvo_aims_at_all_the_living():
    position = bang_position(["full_salvo"])
    position["seats"][2]["life"] = 0
    env = played(bangsim, position, "card:full_salvo")
    words = Wording(Language.ENGLISH, Glossary(env.setup.options))
    assert recent(env.position(), env.log(), words).aim == (0, "full_salvo", [1, 3])


def test_the_dying_the_dead_and_ghosts_are_told_apart():
    position = bang_position(["bang"], ["repair"], event="zeon_ghosts")
    position["seats"][1]["life"] = 1
    env = played(bangsim, position, *SHOOT, render_mode="ansi")
    seen = []
    for action in ("pass", "pass", None):
        seen.append(env.render().splitlines()[3].split("No character")[1].split()[0])
        if action:
            env.step(action)
    assert seen == ["0/4", "dead", "ghost"]


@pytest.mark.parametrize("players", range(4, 9))
def test_seats_do_not_overlap(players):
    env = bangsim.env(num_players=players)
    env.reset(seed=0)
    panels = panels_of(picture_of(env))
    assert len(panels) == players
    for a, b in itertools.combinations(panels, 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


def test_a_huge_hand_stays_in_its_panel():
    picture = picture_of(played(bangsim, bang_position(["bang"] * 29 + ["missed"] * 13)))
    left, top, right, bottom = panels_of(picture)[0]
    labels = [each for each in flattened(picture.shapes) if getattr(each[0], "text", "") == "BANG!"]
    assert len(labels) == 29
    assert all(left < x < right and top + 60 < y < bottom for _, x, y in labels)


@pytest.mark.parametrize(
    ("package", "options"),
    [(bangsim, {"num_players": 4, "ruleset": "full"}), (drakosim, {"free_setup": True})],
)
def test_every_moment_of_a_game_can_be_drawn(package, options):
    env = package.env(**options)
    pictures = {picture_of(env) for _ in random_moments(env, seed=2)}
    assert len(pictures) > len(env.match.actions) / 2


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"render_mode": "video"}, "allowed: human, ansi, rgb_array"),
        ({"render_view": "player_7"}, "unknown render_view 'player_7'"),
        ({"render_view": 3}, "unknown render_view 3"),
        ({"lang": "zh-CN"}, "allowed: en, zh-TW"),
    ],
)
def test_bad_keywords_are_named(keywords, message):
    with pytest.raises(InputError, match=message):
        bangsim.env(**keywords)


def test_a_missing_chinese_font_is_named(monkeypatch):
    monkeypatch.setattr(pixels, "_CHINESE_FONTS", [("no such font.ttf", 0)])
    pixels._font.cache_clear()
    with pytest.raises(InputError, match="install Noto Sans CJK"):
        hit(False, render_mode="rgb_array", lang="zh-TW").render()


@pytest.mark.extras
def test_a_picture_in_chinese():
    """It needs a Chinese font on the machine."""
    english, chinese = (
        hit(False, render_mode="rgb_array", lang=lang).render() for lang in ("en", "zh-TW")
    )
    assert english.shape == chinese.shape
    assert not np.array_equal(english, chinese)


def test_the_batch_runner_imports_nothing_that_shows_a_game():
    script = """
import sys
from tablesim.experiments import simulate
for game in ("bang", "drako"):
    simulate(game, games=2, seed=0, agents="random", threads=1)
print(*sys.modules)
"""
    modules = python("-c", script, env={"NUMBA_DISABLE_JIT": "1"}, check=True).stdout.split()
    ours = [
        name for name in modules if name.startswith(("simcore", "bangsim", "drako", "tablesim"))
    ]
    showing = {"display", "text", "help", "questions", "recent", "language", "viewer", "terminal"}
    assert "bangsim.game" in ours
    assert [name for name in ours if showing & set(name.split(".")[1:2])] == []
    assert not {
        "bangsim.display.picture",
        "drakosim.display.picture",
        "simcore.display.drawing",
        "PIL",
    } & set(modules)
