"""What keeps a newcomer from a move that he did not mean: at a desk and on a phone."""

import re

import pytest

from tests.tablesim.browser import PHONE, everywhere
from tests.tablesim.play.web.support import click, settle
from tests.tablesim.viewer.support import (
    bang_position,
    drako_position,
    keiths_nuke,
    last_chance,
    out_of_range,
    shooter,
)

pytestmark = [pytest.mark.extras, everywhere]


@pytest.fixture
def begin(browser, sit, size, lang):
    browser.resize(size)
    yield lambda *arguments, **keywords: sit(*arguments, lang=lang, **keywords)
    assert browser.run("return document.documentElement.scrollWidth") == size[0]


@pytest.fixture
def reads(browser, lang):
    """Whether a visible part of the page has the words of its language."""
    return lambda part, english, chinese: (
        (english if lang == "en" else chinese) in browser.find(part).text
    )


def spot(name):
    return f"[data-spot='{name}']"


def button(actions):
    return f"[data-action='{actions}']"


def skip(browser):
    browser.run("setPlaying(false); goTo(Infinity)")


def test_a_shot_at_himself_is_confirmed_first(browser, begin, reads):
    table = begin("bang", out_of_range())
    for target in (spot("hand:0:bang:S5"), button("card:bang")):
        click(browser, target)
        browser.actions().click().perform()
        assert reads("#read", "You attack yourself", "你攻擊的是自己")
        click(browser, "#put-back")
    assert table.live.match.actions == []
    click(browser, button("card:bang"))
    click(browser, "#confirm")
    assert table.live.match.log()[-1] == {"event": "hurt", "seat": 0, "other": 0, "amount": 1}


def test_a_card_without_effect_is_confirmed_first_and_drako_gives_numbers(browser, begin, reads):
    table = begin("drako", drako_position(netted=True))
    assert reads(button("card:bite3"), "an adjacent dwarf for 3 damage", "造成3點傷害")
    click(browser, button("card:fly"))
    assert reads("#read", "It has no effect: the dragon is netted", "沒有效果：火龍被網住")
    assert table.live.match.actions == []
    click(browser, "#confirm")
    assert len(table.live.match.actions) == 1


def test_a_two_move_that_moves_nobody_is_confirmed_first(browser, begin, reads):
    table = begin("drako", drako_position(["two_move1"]) | {"turn": "dwarves"}, seat=1)
    for first, made in (("hex:1,0", 4), ("hex:2,0", 5)):
        for action in ("card:two_move1", "dwarf:berserker", first, "dwarf:hunter", "hex:1,1"):
            click(browser, button(action))
        assert len(table.live.match.actions) == made
        if made == 4:
            assert reads("#read", "The card then has no effect", "這張牌就沒有效果")
            click(browser, "#put-back")
            click(browser, "#undo")


@pytest.mark.parametrize(
    ("game", "position", "card", "text"),
    [
        ("bang", bang_position(["cover:H2"]), "hand:0:cover:H2", ("a heart counts", "紅心算")),
        ("drako", drako_position(), "dragon:card:fly", ("any empty hex", "任一空格")),
    ],
)
def test_a_tap_reads_a_card_and_does_not_play_it(browser, begin, reads, game, position, card, text):
    table = begin(game, position)
    for _ in range(2):
        browser.tap(spot(card))
    settle(browser)
    assert reads("#read", *text)
    assert table.live.match.actions == []
    click(browser, "#confirm")
    assert len(table.live.match.actions) == 1


def test_a_slow_double_tap_answers_one_question(browser, begin):
    position = bang_position(["missed:H7", "missed:H8", "duel:C3", "jail:D4"])
    position["seats"][0]["life"] = 1
    table = begin("bang", position)
    browser.tap(button("pass"))
    settle(browser)
    again = """const [button, {x, y, time}] = [byId("choices").firstChild, lastTap];
        button.onclick({detail: 1, clientX: x + 5, clientY: y, timeStamp: time + arguments[0]});"""
    for delay, made in ((600, 1), (1500, 2)):
        browser.run(again, delay)
        settle(browser)
        assert len(table.live.match.actions) == made


def test_the_logs_latest_line_is_the_one_in_sight(browser, begin, size):
    begin("bang", None, num_players=8)
    skip(browser)
    last, log = browser.find("#log .now p:last-child").rect, browser.find("#log").rect
    assert 0 <= last["y"] - log["y"] < (20 if size == PHONE else log["height"])


def test_a_hint_is_a_sentence_and_a_second_click_on_the_review_stays_there(browser, begin, reads):
    table = begin("bang", last_chance())
    click(browser, "#hint")
    assert reads("#advice button", "Play BANG! ♠5, at player_1.", "打出[BANG! ♠5]，目標是玩家1。")
    assert reads("#advice button", "loses 1 life, which is fatal", "失去1格血量，足以致命")
    assert re.fullmatch(r"100.0%\d\d–100", browser.text("#advice .figures"))  # sure, but not proved
    click(browser, "#advice button:last-of-type")
    assert reads("#read", "You attack yourself", "你攻擊的是自己")
    click(browser, "#advice button")
    skip(browser)
    click(browser, "#ask-review")
    browser.actions().click().perform()
    settle(browser)
    assert (table.live.match.number, table.live.match.winner) == (0, "colony_side")
    assert browser.find("#review").is_displayed()


def test_a_check_says_its_cause_and_its_results_and_undo_stops_there(browser, begin, reads):
    begin("bang", keiths_nuke(), shooter)
    click(browser, button("card:missed"))
    skip(browser)
    assert reads("#question", "You check for Nuke", "你要為[核彈運送]檢定")
    assert reads(button("copy:4"), "explodes, and you lose 3 life", "核彈爆炸，你失去3格血量")
    assert reads("#undo", "Undo", "悔棋")
    click(browser, button("copy:5"))
    skip(browser)
    click(browser, "#undo")
    skip(browser)
    assert reads("#question", "You check for Nuke", "你要為[核彈運送]檢定")


def test_a_check_for_a_cover_says_which_card_dodges(browser, begin, reads):
    position = bang_position([], [], [], ["bang:C9"], turn=3, deck=["missed:D5", "duel:H2"])
    position["seats"][0] |= {"character": "keith", "table": ["cover"]}
    begin("bang", position, shooter)
    skip(browser)
    assert reads("#question", "You check for Cover", "你要為[")
    assert reads(button("card:missed"), "The check fails", "檢定失敗")
    assert not reads(button("card:missed"), "Dodge an attack", "迴避一次攻擊")
    assert reads(button("card:duel"), "counts as a dodge", "迴避")


def test_a_designers_card_has_its_own_button_and_text(browser, begin, reads, size):
    position = bang_position(["repair:H3", "kit:S5"])
    position["seats"][0]["life"] = 1
    table = begin("bang", position, new_cards={"kit": {"like": "repair", "amount": 3}})
    assert reads(button("card:repair copy:5"), "Regain 1 life", "回復1格血量")
    assert reads(button("card:repair copy:4"), "Regain 3 life", "回復3格血量")
    click(browser, spot("hand:0:kit:S5"))
    if size == PHONE:
        assert reads("#read", "Regain 3 life", "回復3格血量")
        click(browser, "#confirm")
    assert table.live.match.position()["seats"][0]["life"] == 4


def test_talk_is_shown_as_typed_and_its_keys_are_no_shortcuts(browser, begin, size):
    begin("bang", bang_position(), table_talk=True)
    browser.find("#line").send_keys(line := 'h u "hi" \\ <img src=x>', "\n")
    browser.wait_for("#count", "2 / 2")
    assert browser.find("#latest .speech" if size == PHONE else "#log .speech").text == line
    assert browser.find_all("img, #advice button") == []


def test_the_goal_the_steps_and_why_not_are_each_one_click_away(browser, begin, reads):
    table = begin("bang", out_of_range("rob:SK"))
    click(browser, spot("hand:0:rob:SK"))
    assert reads("#read", "No other player at distance 1 has a card", "距離1之內，其他玩家都沒有牌")
    assert not browser.find("#confirm").is_displayed()
    click(browser, "#open-guide")
    assert reads("#goal", "Wins once no Federation or Cima", "連邦軍和西瑪艦隊全數陣亡就獲勝")
    assert reads("#guide ol", "Draw 2 cards", "抽2張牌")
    assert table.live.match.actions == []
