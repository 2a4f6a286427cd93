"""The page, its charts and its CSV files."""

import csv
import json
import math
import re
import shlex
import shutil
from xml.etree import ElementTree

import polars as pl
import pytest

from simcore.display.language import Language
from tablesim.cli.common import game_options
from tablesim.experiments import simulate, study
from tablesim.experiments.reports.content import Chart, Report, Section, Table
from tablesim.experiments.reports.page import write_report
from tablesim.experiments.reports.wording import Wording, wrapped
from tablesim.experiments.studies.names import vocabulary_of
from tablesim.games import game_named
from tests.support import ROOT, SAMPLES, tablesim

SMALLEST_TEXT = 11  # pixels
TYPED = {
    "quick",
    "runs",
    "tablesim",
    "replay",
    "variant",
    "game",
    "agents",
    "games",
    "neural",
}  # parts of commands
TEXTS = ["<script>document.title='ran'</script>", "=1+1", "@x", " -2", "$\\oops$ {火龍}", 'a,"b"']


def awkward_report():
    frame = pl.DataFrame({"name": TEXTS}).with_columns(
        difference=pl.Series([-0.5, math.nan, 0.3, 0.0, 0.1, 0.2]),
        difference_low=-0.6,
        difference_high=0.3,
    )
    chart = Chart("chart", TEXTS[0], frame, "difference", "points", "name")
    section = Section(TEXTS[0], TEXTS, [chart], [Table("table", TEXTS[0], frame)])
    return Report(TEXTS[0], TEXTS, [section])


def test_users_text_stays_text_and_numbers_stay_numbers(tmp_path):
    _, charts = write_report(awkward_report(), Wording(), tmp_path)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    assert "-50 <small>-60 to +30</small>" in page
    assert {text.strip() for text in TEXTS} <= set(
        ElementTree.fromstring(charts["chart"]).itertext()
    )
    with (tmp_path / "tables" / "table.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == [TEXTS[0], "'=1+1", "'@x", "' -2", *TEXTS[4:]]
    assert [row["difference"] for row in rows[:3]] == ["-0.5", "", "0.3"]


def test_charts_and_tables_tell_an_established_effect_in_one_way(tmp_path):
    """Both intervals miss zero, and only one effect survives the correction."""
    effects = {"effect": 0.145, "effect_low": 0.064, "effect_high": 0.227}
    effects["p"] = 0.001
    rows = [{"name": "a", "p_holm": 0.01, **effects}, {"name": "b", "p_holm": 0.2, **effects}]
    say = Wording()
    frames = [pl.DataFrame([row]) for row in rows]
    charts = [Chart(each["name"][0], "", each, "effect", "", "name") for each in frames]
    section = Section("", [], charts, [Table("table", "", pl.DataFrame(rows))])
    _, drawn = write_report(Report("", [], [section]), say, tmp_path)
    hollow = [drawn[name].count("fill: #ffffff; stroke: #0072b2") for name in "ab"]
    assert hollow == [0, 1]
    page = (tmp_path / "report.html").read_text("utf-8")
    assert re.findall(">(yes|within chance)</td>", page) == ["yes", "within chance"]
    assert "leave out zero by luck" in page.partition("</table>")[2]


def test_a_lead_is_not_headed_as_a_change(tmp_path):
    frame = pl.DataFrame({"difference": [0.5]})
    tables = [Table("leads", "", frame, headed_as={"difference": "lead"}), Table("b", "", frame)]
    write_report(Report("", [], [Section("", [], [], tables)]), Wording(), tmp_path)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert re.findall(r">(\w+), in points<", page) == ["lead", "change"]


@pytest.mark.parametrize(
    ("half", "plain", "exact"),
    [
        (0.0008, "24%", "23.67% (23.59% to 23.75%)"),
        (0.007, "24%", "23.7% (23.0% to 24.4%)"),
        (0.03, "about 24%", "24% (21% to 27%)"),
        (0.09, "about 25%", "24% (15% to 33%)"),
    ],
)
def test_a_figure_is_no_finer_than_its_interval(half, plain, exact):
    row = {"rate": 0.2367, "rate_low": 0.2367 - half, "rate_high": 0.2367 + half}
    assert (Wording().rounded(row, "rate"), Wording().figure(row, "rate")) == (plain, exact)


def test_a_figure_from_a_handful_of_games_is_neither_plotted_nor_shown(tmp_path):
    row = {"name": "a", "rate": 0.75, "rate_low": 0.3, "rate_high": 0.95, "note": "too few games"}
    frame = pl.DataFrame([row])
    section = Section(
        "", [], [Chart("chart", "", frame, "rate", "", "name")], [Table("t", "", frame)]
    )
    path, charts = write_report(Report("", [], [section]), Wording(), tmp_path)
    page = path.read_text("utf-8").partition("<main>")[2]
    assert ("<img" in page, "75" in page, "too few games" in page) == (False, False, True)
    assert "too few games" in charts["chart"]


def test_every_option_has_a_name(game):
    assert set(game_named(game).options.model_fields) <= set(
        vocabulary_of(game_named(game)).options
    )


def test_chinese_is_wrapped_by_its_width_and_keeps_words_and_marks_together():
    assert wrapped("神經網路（neural_v2）獲勝。", 13) == ["神經網路", "（neural_v2）", "獲勝。"]


@pytest.mark.usefixtures("no_charts")
def test_the_language_changes_the_words_and_no_table(tmp_path):
    plan = {"game": "drako", "agents": "random", "grid": {"fury": [True, False]}, "stronger": []}
    english, chinese = (study(plan, quick=True, out=tmp_path, lang=id) for id in ("en", "ZH_tw"))
    assert all(chinese.tables[name].equals(table) for name, table in english.tables.items())
    assert "rough run" in english.answer[1]
    assert "rough run" not in " ".join(study(plan, games=20).answer)
    assert "2,000 games" in english.answer[0]
    assert "火龍較有利" in chinese.answer[0]
    assert (english.report.name, chinese.report.name) == ("report.html", "report.zh-TW.html")
    assert '<html lang="en">' in english.report.read_text("utf-8")
    assert (tmp_path / "charts.zh-TW" / "outcomes.svg").exists()
    assert '<html lang="zh-TW">' in chinese.report.read_text("utf-8")


@pytest.mark.extras
def test_the_command_takes_options_and_a_language():
    flags = ["--players", 5, "--set", "colony_bonus=0", "--games", 2, "--lang", "zh-TW"]
    answer = json.loads(tablesim("study", "characters", *flags, "--json").stdout)["answer"]
    assert "人數 = 5、殖民地的額外血量 = 0" in answer[-1]
    refused = tablesim("study", "characters", "--set", "seed=1")
    assert (refused.returncode, "unknown option 'seed'" in refused.stderr) == (2, True)


@pytest.mark.extras
def test_the_command_prints_the_answer_or_json(tmp_path):
    command = ["study", ROOT / "experiments" / "fair_drako.toml", "--quick", "--out", tmp_path]
    command += ["--agents", "scripted"]
    printed, result = tablesim(*command).stdout, json.loads(tablesim(*command, "--json").stdout)
    assert result["answer"][0] in " ".join(printed.split())
    assert result["report"] in printed
    assert result["tables"]["confirmation"][-1]["agents"] == "neural"
    assert result["truncated"] == 0


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    for flag in ("headless=new", "no-sandbox", "disable-background-networking"):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = shutil.which("chromedriver")
    assert driver, "install Chromium and its driver"
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


PAGE = """
for (const details of document.querySelectorAll("details")) details.open = true;
const texts = [...document.querySelectorAll("main *")].filter(each => each.innerText);
return {
    smallest: Math.min(...texts.map(each => parseFloat(getComputedStyle(each).fontSize))),
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    cut: [...document.querySelectorAll(".scroll")]
        .filter(each => each.scrollWidth > each.clientWidth).map(each => each.parentNode.id),
    answerTop: document.querySelector("#answer p").getBoundingClientRect().top,
    charts: [...document.images].map(each => [each.currentSrc, each.width / each.naturalWidth]),
};
"""
CHART = """
const whole = document.documentElement.getBoundingClientRect();
const texts = [...document.querySelectorAll("text")].filter(each => each.textContent);
const box = each => each.getBoundingClientRect();
const inside = b => b.left > -1 && b.top > -1
    && b.right < whole.right + 1 && b.bottom < whole.bottom + 1;
const cover = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 6
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 6;
const scale = document.documentElement.getScreenCTM().a;
const size = each => parseFloat(getComputedStyle(each).fontSize) * scale;
return {
    smallest: Math.min(...texts.map(size)),
    cut: texts.filter(each => !inside(box(each))).map(each => each.textContent),
    covered: texts.filter(a => texts.some(b => a != b && cover(box(a), box(b))))
        .map(a => a.textContent),
    text: texts.map(each => each.textContent).join(" "),
};
"""
WORDS = """
document.querySelectorAll("#table-runs, summary small").forEach(each => each.remove());
return document.body.innerText;
"""


def check_page(browser, page, width):
    """Returns the words of the page and of its charts."""
    screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.get(page.as_uri())
    seen = browser.execute_script(PAGE)
    assert (seen["overflow"], browser.get_log("browser")) == (0, [])
    assert seen["smallest"] >= SMALLEST_TEXT
    assert seen["answerTop"] < 400
    assert seen["cut"] == []
    assert seen["charts"]
    words = [browser.execute_script(WORDS)]
    for address, scale in seen["charts"]:
        browser.get(address)
        chart = browser.execute_script(CHART)
        assert chart["smallest"] * scale >= SMALLEST_TEXT
        assert (chart["cut"], chart["covered"]) == ([], [])
        words.append(chart["text"])
    return " ".join(words)


JARGON = re.compile(
    r"below zero|may or may not|standard deviation|1 (time )?in \d+\.\d|標準差|小於零|低於零"
)


def check_top(top, result, language):
    """A finder's also has its target, the strongest players' rate, and the next step."""
    say, sentences = language.say, re.findall(r".+?(?:\.(?: |$)|。)", top)
    assert say(("players", "玩家")) in top
    if "confirmation" in result.tables:
        target, _, rate, next_step = sentences  # the second has the searching players' rate
        assert target.startswith(say(("The target is", "目標是")))
        assert say(("30 games between stronger players", "玩了30局")) in rate
        assert next_step.startswith(say(("Next,", "下一步")))
    else:
        assert len(sentences) <= 5
        assert f"{result.tables['runs']['games'].sum():,}" in sentences[-1]


QUESTIONS = {
    "nuke": ("nuke", {"games": 200}),
    "factions": ("factions", {"games": 40}),
    "characters": ("characters", {"games": 300, "num_players": 5}),
    "cards": ("cards", {"games": 30}),
    "drako": ("drako", {"games": 60, "skill": True, "stronger": "neural"}),
    "grid": (ROOT / "experiments" / "fair_drako.toml", {"quick": True}),
    "file": (ROOT / "experiments" / "dragon_decks.toml", {"games": 60}),
    "ranges": (SAMPLES / "study-ranges-v1.toml", {"games": 40}),
}


@pytest.mark.extras
@pytest.mark.parametrize("language", Language, ids=lambda language: language.value)
@pytest.mark.parametrize("name", QUESTIONS)
def test_a_stranger_can_read_the_report_on_a_desk_and_on_a_phone(
    browser, tmp_path_factory, name, language
):
    question, more = QUESTIONS[name]
    folder = tmp_path_factory.getbasetemp() / f"report-{name}"  # both languages share its games
    more = {"agents": "scripted", "stronger": "neural", "stronger_games": 30} | more
    result = study(question, out=folder, lang=language.value, threads=1, **more)
    page = result.report.rename(tmp_path_factory.mktemp("alone") / "report.html")
    for width in (1280, 390):
        words = check_page(browser, page, width)
        browser.get(page.as_uri())
        check_top(browser.find_element("css selector", "#answer p").text, result, language)
        assert not JARGON.search(words)
        assert all(line in words for line in result.answer)
        words = re.sub(r"\w+_v\d|--set \S+", "", words.replace(result.title, ""), flags=re.ASCII)
        assert re.findall(r"[a-z]+_[a-z]+", words) == []
        if language is Language.CHINESE:
            assert set(re.findall(r"(?<![A-Za-z])[a-z]{3,}", words)) <= TYPED


@pytest.mark.extras
@pytest.mark.parametrize("language", Language, ids=lambda language: language.value)
def test_a_phone_is_shown_no_figure_from_a_handful_of_games(browser, tmp_path, language):
    few = {"agents": "scripted", "stronger": "neural", "games": 4, "stronger_games": 4}
    result = study("drako", out=tmp_path, lang=language.value, threads=1, skill=True, **few)
    screen = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    browser.get(result.report.as_uri())
    seen = browser.execute_script(PAGE)
    assert (seen["charts"], seen["cut"], seen["overflow"]) == ([], [], 0)
    assert re.findall(r"\d+%", browser.execute_script(WORDS).replace("95%", "")) == []


@pytest.mark.extras
@pytest.mark.parametrize("language", Language, ids=lambda language: language.value)
def test_the_flags_on_a_finders_page_are_in_sight_and_play_its_proposal(
    browser, tmp_path, language
):
    plan = {"game": "drako", "agents": "random", "stronger": [], "budget": 3000}
    plan |= {"ranges": {"dragon_life.armour": [0, 4]}, "target": {"dragon": ["50%", "62%"]}}
    plan["options"] = {"dwarf_life": {"berserker": 6, "archer": 5, "hunter": 4}, "mulligan": True}
    result = study(plan, out=tmp_path, lang=language.value, threads=1)
    best = result.tables["confirmation"].row(0, named=True)
    for width in (1280, 390):
        check_page(browser, result.report, width)
        browser.get(result.report.as_uri())
        top, flags, *_ = browser.find_elements("css selector", "#answer p")
        assert len(re.findall(r"\.(?: |$)|。", top.text)) in (3, 4)
        assert flags.get_attribute("class") == top.get_attribute("class") == "boxed"
        assert flags.rect["y"] + flags.rect["height"] < 800
    typed = game_options("drako", None, shlex.split(flags.text[flags.text.index("--set") :])[1::2])
    again = simulate("drako", games=best["games"], seed=2, agents="random", threads=1, **typed)
    assert again.outcomes["dragon"]["rate"] == best["rate"]


@pytest.mark.extras
def test_a_browser_runs_nothing_of_users_text(browser, tmp_path):
    write_report(awkward_report(), Wording(), tmp_path)
    browser.get((tmp_path / "report.html").as_uri())
    assert browser.find_element("id", "answer").text.split() == " ".join(TEXTS).split()
    assert (browser.title, browser.get_log("browser")) == (TEXTS[0], [])
