"""The page in headless Chromium, opened as a file."""

import pytest

import bangsim
import drakosim
from tablesim.viewer import show
from tests.support import ROOT
from tests.tablesim.browser import DESKTOP, PHONE, everywhere
from tests.tablesim.viewer.support import (
    HOSTILE,
    SHOOT,
    edited,
    last_chance,
    missed_win,
    played,
    random_moments,
    skirmish,
)

pytestmark = pytest.mark.extras

LEFT, UP, RIGHT, DOWN, END, HOME = "\ue012", "\ue013", "\ue014", "\ue015", "\ue010", "\ue011"
TAB = "\ue004"


@everywhere
def test_talk_is_shown_as_typed_in_a_bubble(browser, size, lang):
    line = '"hi" \\ BANG! 👩\u200d🚀 </script><img src=x onerror=alert(1)>'
    env = bangsim.env(num_players=4, table_talk=True)
    env.reset(seed=1)
    env.say(line)
    browser.resize(size)
    browser.open(show(env, seat=0, lang=lang).html)
    browser.press(END)
    bubble = browser.find("#log .speech")
    assert bubble.get_property("textContent") == line
    assert bubble.value_of_css_property("background-color") == "rgba(223, 230, 245, 1)"
    assert browser.find_all("img, .speech *") == []


def test_stepping_by_keyboard(browser):
    browser.open(show(skirmish()).html)
    assert browser.press(LEFT) == "1 / 5"
    assert browser.press(RIGHT) == "2 / 5"
    assert browser.text("#log .now") == "player_0 plays BANG! ♠5 on player_1."
    assert "player_0 → player_1: BANG!" in browser.text("#table")
    assert browser.press(DOWN) == browser.press(RIGHT) == "5 / 5"
    assert browser.press(UP) == "1 / 5"
    assert "plays BANG!" not in browser.text("#log")
    assert (browser.press(END), browser.press(HOME)) == ("5 / 5", "1 / 5")


def test_stepping_and_scrubbing_by_mouse(browser):
    browser.open(show(skirmish()).html)
    for target, count in [("#last", 5), ("#back", 4), ("#log li:nth-child(2)", 2), ("#first", 1)]:
        browser.find(target).click()
        assert browser.text("#count") == f"{count} / 5"
    browser.find("#next").click()
    assert browser.text("#count") == "2 / 5"
    browser.find("#scrub").click()  # in its middle
    assert browser.text("#count") == "3 / 5"
    assert browser.press(RIGHT) == "4 / 5"  # once, although the slider has the focus


def test_auto_play_runs_to_the_end_and_can_be_paused(browser):
    browser.open(show(skirmish()).html)
    browser.find("#speed option[value='10']").click()
    browser.find("#play").click()
    browser.wait_for("#count", "5 / 5")
    assert browser.text("#play") == "Play"
    browser.find("#speed option[value='0.5']").click()
    browser.find("h1").click()
    assert browser.press(" ") != "5 / 5"  # it starts over
    assert browser.text("#play") == "Pause"
    browser.press(" ")
    assert browser.text("#play") == "Play"


def test_switching_views_keeps_the_moment_and_hides_secrets(browser):
    browser.open(show(skirmish()).html)
    browser.press(END)
    assert all(word in browser.text("main") for word in ("Hangar", "Jail", "Cima"))
    assert browser.press("3") == "4 / 4"
    assert not any(word in browser.text("main") for word in ("Hangar", "Jail", "is Cima"))
    assert not browser.find("#about").is_displayed()
    browser.find("#views [data-key='2']").click()
    assert browser.text("[aria-pressed=true]") == "player_2"
    assert "Hangar" in browser.text("#table")
    assert browser.press("s") == "5 / 5"


@pytest.mark.parametrize(
    ("lang", "name", "help"),
    [
        ("en", "Duel", "in turn discard a BANG!"),
        ("en", "No character", "No ability."),
        ("zh-TW", "掩護", "紅心算一次迴避"),
    ],
)
def test_pointing_at_something_shows_its_text(browser, lang, name, help):
    browser.open(show(skirmish(), lang=lang).html)
    label = browser.driver.find_element("xpath", f"//*[name()='text'][text()='{name}']")
    browser.actions().move_to_element(label).perform()
    assert help in browser.find("#tip").text
    browser.actions().move_to_element(browser.find("h1")).perform()
    assert not browser.find("#tip").is_displayed()


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
@pytest.mark.parametrize(
    ("package", "options"),
    [
        (bangsim, {"num_players": 4}),
        (bangsim, {"num_players": 8, "ruleset": "full"}),
        (drakosim, {}),
    ],
)
def test_every_step_of_a_whole_game_fits_in_the_picture(browser, package, options, lang):
    env = package.env(**options)
    list(random_moments(env, seed=0))
    browser.open(show(env, lang=lang).html)
    boxes = browser.driver.execute_script("""
        return steps.map((_, index) => {
            goTo(index);
            const {x, y, width, height} = document.getElementById("table").getBBox();
            return [x, y, width, height];
        });""")
    assert len(boxes) > 20
    assert {tuple(box) for box in boxes} == {(0, 0, 1140, 790 if package is bangsim else 720)}


def test_text_from_the_file_stays_text(browser, tmp_path):
    event = {"event": "hurt", "seat": HOSTILE, "amount": HOSTILE}
    changes = {"note": HOSTILE, "players": [HOSTILE, "b"], "seats": [HOSTILE] * 4}
    path = edited(skirmish(), tmp_path / "a.json", log=lambda log: [*log, event], **changes)
    browser.open(show(path).html)
    browser.press(END)
    for part in ("#about", "#log .now"):
        assert HOSTILE.partition("\x1b")[0] in browser.text(part)
    assert browser.driver.title == "GUNDAM 0083 BANG!"
    assert browser.driver.find_elements("css selector", "img") == []
    assert browser.find("#warning").is_displayed()
    assert browser.find("#no-picture").is_displayed()


def test_it_works_inline_in_a_notebook(browser, monkeypatch, tmp_path):
    import nbformat
    from nbclient import NotebookClient

    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    skirmish().save_replay(tmp_path / "a.json")
    cell = nbformat.v4.new_code_cell("from tablesim.viewer import show\nshow('a.json')")
    notebook = nbformat.v4.new_notebook(cells=[cell])
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    browser.open("<meta charset=utf-8>" + notebook.cells[0].outputs[-1].data["text/html"])
    browser.driver.switch_to.frame(browser.find("iframe"))
    browser.wait_for("#count", "1 / 5")
    browser.find("#next").click()
    assert browser.text("#log .now") == "player_0 plays BANG! ♠5 on player_1."


@pytest.mark.parametrize(
    ("package", "options", "lang"),
    [(bangsim, {"num_players": 8, "ruleset": "full"}, "en"), (drakosim, {}, "zh-TW")],
)
def test_a_phone_gets_text_that_can_be_read(browser, package, options, lang):
    env = package.env(**options)
    list(random_moments(env, seed=0))
    browser.resize(PHONE)
    browser.open(show(env, lang=lang).html)
    smallest, widest = browser.run("""
        const sizes = [], widths = [], table = byId("table");
        steps.forEach((_, index) => {
            goTo(index);
            const scale = table.getScreenCTM().a;
            for (const text of table.querySelectorAll("text")) {
                sizes.push(scale * text.getAttribute("font-size"));
            }
            widths.push(scale * table.getBBox().width, document.documentElement.scrollWidth);
        });
        return [Math.min(...sizes), Math.max(...widths)];""")
    assert smallest > 9
    assert widest <= PHONE[0]


def test_a_tip_outlasts_a_step(browser):
    browser.open(show(skirmish()).html)
    browser.actions().move_to_element(browser.find("[data-spot='hand:2:hangar:C9']")).perform()
    before = browser.find("#tip").text
    browser.run("advance()")
    assert browser.text("#count") == "2 / 5"
    assert browser.find("#tip").text == before != ""


def test_the_keyboard_reaches_tips_in_the_picture_and_the_log(browser):
    browser.open(show(skirmish(), seat=2).html)
    browser.press(RIGHT)
    tips = set()
    for _ in range(25):
        browser.press(TAB)
        place = browser.run("return document.activeElement.closest('#table, #log')?.id")
        tips.add((place, browser.find("#tip").text.partition("\n")[0]))
    assert {("table", "Hangar ♣9"), ("log", "BANG!"), ("log", "Missed")} <= tips


def test_space_presses_the_button_that_has_the_focus(browser):
    browser.open(show(skirmish()).html)
    browser.find("#next").click()
    assert browser.press(" ") == "3 / 5"
    assert browser.text("#play") == "Play"


def test_a_reload_keeps_the_step_and_the_view(browser):
    browser.open(show(skirmish()).html)
    assert browser.press("3", RIGHT, RIGHT) == "3 / 4"
    browser.wait_until(lambda: browser.driver.current_url.endswith("#view=3&step=3"))
    browser.driver.refresh()
    assert (browser.text("#count"), browser.text("[aria-pressed=true]")) == ("3 / 4", "player_3")


def test_the_legend_opens(browser):
    browser.open(show(skirmish()).html)
    browser.find("#open-legend").click()
    assert "It is his turn.\n" in browser.find("#legend").text
    assert "He has won.\n" in browser.find("#legend").text
    browser.find("#close-legend").click()
    assert not browser.find("#legend").is_displayed()


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_a_click_on_the_graph_or_a_mistake_goes_to_its_step(browser, size):
    browser.resize(size)
    browser.open(show(missed_win(), review=True).html)
    graph = browser.find("#graph")
    browser.run("arguments[0].scrollIntoView()", graph)
    right = graph.rect["width"] // 2 - 5
    for target in ("#graph .mark", "#mistakes button"):
        browser.actions().move_to_element_with_offset(graph, right, 0).click().perform()
        assert browser.text("#count") == "2 / 2"
        assert "Federation 100%" in browser.text("#teams")
        browser.find(target).click()
        assert browser.text("#count") == "1 / 2"
    assert "BetterPlay BANG! ♠5, at player_1. Unless he dodges" in browser.text("#mistakes .now")


@everywhere
def test_a_click_on_a_marked_move_plays_it_on_the_board(browser, size, lang):
    browser.resize(size)
    browser.open(show(missed_win(), review=True, lang=lang).html)
    played, better = browser.find_all("#mistakes .move")
    shot = {"en": "player_0 plays BANG! ♠5 on player_1.", "zh-TW": "玩家0對玩家1打出[BANG! ♠5]。"}
    won = {"en": "The Colony and Zeon win.", "zh-TW": "殖民地與吉翁殘黨獲勝。"}[lang]
    browser.click(better)
    assert browser.find("#tried").text.startswith(shot[lang])
    assert (browser.text("#count"), won in browser.text("#table")) == ("1 / 2", True)
    browser.click("#leave-trial")
    assert (browser.find("#trial").is_displayed(), won in browser.text("#table")) == (False, False)
    browser.tap("#mistakes .move:last-child")
    assert browser.run("return pointer") is None  # or what scrolls under the finger shows its tip
    browser.click(played)
    assert browser.text("#count") == "2 / 2"


@everywhere
def test_a_lost_turn_has_one_mark_and_another_order_of_cards_has_none(browser, size, lang):
    def moves_marked_after(*actions):
        position = last_chance() | {"deck": ["hangar:H2"]}
        position["seats"][0]["hand"] += ["sensor:H6", "rob:SK"]
        position["seats"][1]["table"] = ["cover:H3"]
        browser.open(show(played(bangsim, position, *actions), seat=0, review=True, lang=lang).html)
        assert browser.find("#review").is_displayed()
        return [each.text for each in browser.find_all("#mistakes .move")]

    browser.resize(size)
    passed, _ = moves_marked_after("card:sensor", "card:rob", "pass")
    assert {"en": "End your turn.", "zh-TW": "結束回合。"}[lang] in passed
    assert moves_marked_after(*SHOOT, "card:rob") == []
