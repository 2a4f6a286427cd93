"""The page in headless Chromium, opened as a file."""

import os
import shutil

import pytest

import bangsim
import drakosim
from tablesim.viewer import show
from tests.support import ROOT
from tests.tablesim.viewer.support import HOSTILE, edited, random_moments, skirmish

pytestmark = pytest.mark.extras

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1400,950"
)
LEFT, UP, RIGHT, DOWN, END, HOME = "\ue012", "\ue013", "\ue014", "\ue015", "\ue010", "\ue011"


@pytest.fixture(scope="module")
def driver():
    from selenium import webdriver

    chromium, chromedriver = shutil.which("chromium"), shutil.which("chromedriver")
    assert chromium, "install chromium"
    assert chromedriver, "install chromium-driver"
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(chromedriver)) as driver:
        yield driver


class Browser:
    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder

    def open(self, html):
        (self.folder / "page.html").write_text(html, encoding="utf-8")
        self.driver.get((self.folder / "page.html").as_uri())

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def actions(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.driver, duration=0)

    def press(self, *keys):
        self.actions().send_keys(*keys).perform()
        return self.text("#count")

    def wait_for(self, selector, text):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 60, 0.05).until(lambda _: self.text(selector) == text)


@pytest.fixture
def browser(driver, tmp_path):
    yield Browser(driver, tmp_path)
    assert driver.get_log("browser") == []  # no error, and nothing that the page's policy refused


def test_talk_stays_text(browser):
    env = bangsim.env(num_players=4, table_talk=True)
    env.reset(seed=1)
    env.say("</script><img src=x onerror=alert(1)>")
    browser.open(show(env, seat=0).html)
    browser.press(END)
    assert 'says: "</script><img src=x onerror=alert(1)>"' in browser.text("#log")
    assert not browser.driver.find_elements("css selector", "img")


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
