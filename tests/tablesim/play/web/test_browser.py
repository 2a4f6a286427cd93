"""Games in headless Chromium, by clicking."""

import random

import pytest

from simcore.play.replay import Replay
from tablesim.games import game_named
from tests.support import small_decks
from tests.tablesim.browser import DESKTOP, PHONE
from tests.tablesim.play.web.support import click, settle
from tests.tablesim.viewer.support import bang_position, last_chance

pytestmark = pytest.mark.extras

TAB, ENTER = "\ue004", "\ue007"
SHORT = {
    "bang": {"num_players": 4, "character_pool": ["none"], "character_life": {"none": 2}},
    "drako": small_decks(
        dragon_deck={"bite1+move2": 3, "fire1": 1, "fly": 1},
        dwarf_deck={"axe1+move1": 3, "two_move1+shield": 1, "crossbow1": 1},
    ),
}
# The offered actions, and a random one's place in the picture, or else its button.
PICK = """
    const [buttons, spots] = ["#choices button", "#table .offered"].map((each) =>
        [...document.querySelectorAll(each)]);
    const among = spots.length && arguments[0] < 0.8 ? spots : buttons;
    const picked = among[Math.floor(arguments[1] * among.length)], { spot } = picked.dataset;
    const top = spots.findLast((each) => each.dataset.spot === spot); // a figure is over its hex
    return [buttons.map((button) => button.dataset.action), top ?? picked, spot ?? "button"];"""


@pytest.mark.parametrize(("size", "lang", "seat"), [(DESKTOP, "en", 0), (PHONE, "zh-TW", 1)])
def test_a_whole_game_by_clicking(browser, sit, tmp_path, game, size, lang, seat):
    browser.resize(size)
    table = sit(game, None, "scripted", seat, lang=lang, **SHORT[game])
    luck, clicked = random.Random(0), set()
    while not (match := table.live.match).over:
        if browser.run("setPlaying(false); return !isAtEnd()"):
            browser.find("#skip").click()
        offered, target, spot = browser.run(PICK, luck.random(), luck.random())
        assert set(offered) == {match.setup.action_names[each] for each in match.legal}
        made = len(match.actions)
        click(browser, target)
        if browser.find("#confirm").is_displayed():
            click(browser, "#confirm")
        clicked.add(spot.partition(":")[0])
        assert len(table.live.match.actions) > made
    assert clicked >= {"button", "hand" if game == "bang" else "hex"}
    click(browser, "#last")
    result = table.state(None)["result"]
    assert (browser.text("#question"), browser.text("#reason")) == (
        result["words"],
        result["reason"],
    )
    assert browser.run("return document.documentElement.scrollWidth") == size[0]
    replay = Replay.load(tmp_path / "a.json")
    assert replay.winner is not None
    assert replay.first_difference(game_named(game)) is None


def test_a_hint_a_blunder_its_review_undo_and_a_new_game(browser, sit):
    table = sit("bang", last_chance())
    click(browser, "#hint")
    assert browser.text("#advice button").startswith("Play BANG! ♠5, at player_1.Unless he dodges")
    click(browser, "[data-spot='hand:0:bang:S5']")
    assert browser.text("#undo") == "Cancel"
    assert len(browser.find_all("#table .offered")) == 2
    click(browser, "[data-spot='seat:0']")
    click(browser, "#confirm")
    assert browser.text("#question") == "You lose."
    click(browser, "#ask-review")
    assert "BetterPlay BANG! ♠5, at player_1." in browser.text("#mistakes")
    click(browser, "#undo")
    assert not browser.find("#review").is_displayed()
    click(browser, "#hint")
    click(browser, "#advice button")
    assert browser.text("#question") == "You win!"
    click(browser, "#new-game")
    assert (table.live.match.number, browser.text("#count")) == (1, "1 / 1")


def test_the_others_moves_can_be_followed_one_by_one(browser, sit):
    sit("bang", bang_position(), lambda observation, mask: "pass")
    browser.find("#speed option[value='0.5']").click()
    click(browser, "[data-action='pass']")
    browser.run("setPlaying(false); goTo(1)")
    for seat in (1, 2, 3):
        assert browser.text("#log .now").startswith(f"It is player_{seat}'s turn.")
        assert browser.find_all("#choices button, .offered") == []
        click(browser, "#one-on")
    assert browser.text("#question") == "Your turn. What do you play?"


def test_a_double_click_a_second_tab_and_a_reload(browser, sit):
    table = sit("bang", bang_position(["cover:H2", "terrain:H3", "bang:S5"]))
    browser.actions().double_click(browser.find("[data-action='card:cover']")).perform()
    browser.wait_for("#count", "2 / 2")
    browser.run("byId('choices').firstChild.dispatchEvent(new MouseEvent('click', {detail: 2}))")
    settle(browser)
    assert len(table.live.match.actions) == 1
    first, address = browser.driver.current_window_handle, browser.driver.current_url
    browser.driver.switch_to.new_window("tab")
    browser.driver.get(address)
    browser.wait_for("#count", "2 / 2")
    click(browser, "[data-action='card:terrain']")
    browser.driver.close()
    browser.driver.switch_to.window(first)
    browser.wait_for("#count", "3 / 3")
    shown = browser.text("#middle")
    browser.driver.refresh()
    settle(browser)
    assert browser.text("#middle") == shown


def test_a_move_by_keyboard(browser, sit):
    table = sit("bang", last_chance())
    browser.run("document.querySelector(`[data-spot='hand:0:bang:S5']`).focus()")
    browser.press(" ")
    browser.wait_for("#undo", "Cancel")
    browser.run("byId('undo').focus()")
    browser.press(TAB, ENTER)
    browser.wait_for("#question", "You win!")
    assert table.live.match.winner == "colony_side"


def test_a_designers_card_is_played_by_its_own_name_which_stays_text(browser, sit):
    name = "<img src=x> {0} (a+"
    cards = {"odd": {"like": "bang", "name": {"en": name}}}
    position = last_chance()
    position["seats"][0]["hand"] = ["odd:S5"]
    sit("bang", position, new_cards=cards)
    click(browser, "#hint")
    assert browser.text("#advice button").startswith(f"Play {name} ♠5, at player_1.")
    click(browser, "[data-spot='hand:0:odd:S5']")
    click(browser, "[data-spot='seat:1']")
    assert browser.text("#log .now [data-tip]") == name
    assert browser.find_all("img") == []
