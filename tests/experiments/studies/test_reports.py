"""The page, its charts and its CSV files."""

import csv
import json
import math
import shutil
from xml.etree import ElementTree

import polars as pl
import pytest

from tablesim.experiments import study
from tablesim.experiments.reports.content import Chart, Report, Section, Table
from tablesim.experiments.reports.page import write_report
from tests.support import ROOT, tablesim

TEXTS = ["<script>document.title='ran'</script>", "=1+1", "@x", " -2", "$\\oops$ 火龍", 'a,"b"']


def awkward_report():
    frame = pl.DataFrame({"name": TEXTS}).with_columns(
        difference=pl.Series([-0.5, math.nan, None, 0.0, 0.1, 0.2]),
        difference_low=-0.6,
        difference_high=0.3,
    )
    chart = Chart("chart", TEXTS[0], frame, "difference", "points", "name")
    section = Section(TEXTS[0], TEXTS, [chart], [Table("table", TEXTS[0], frame)])
    return Report(TEXTS[0], TEXTS, [section])


def test_users_text_stays_text_and_numbers_stay_numbers(tmp_path):
    charts = write_report(awkward_report(), tmp_path)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    assert "-50.00 <small>(-60.00 to +30.00)</small>" in page
    assert set(TEXTS) <= set(ElementTree.fromstring(charts["chart"]).itertext())
    with (tmp_path / "tables" / "table.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == [TEXTS[0], "'=1+1", "'@x", "' -2", *TEXTS[4:]]
    assert [row["difference"] for row in rows[:3]] == ["-0.5", "", ""]


@pytest.mark.extras
def test_the_command_prints_the_answer_or_json(tmp_path):
    command = ["study", ROOT / "experiments" / "fair_drako.toml", "--quick", "--out", tmp_path]
    printed, result = tablesim(*command).stdout, json.loads(tablesim(*command, "--json").stdout)
    assert result["answer"][0] in " ".join(printed.split())
    assert result["report"] in printed
    assert result["tables"]["confirmation"][-1]["agents"] == "search"


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    for flag in (
        "headless=new",
        "no-sandbox",
        "disable-background-networking",
        "window-size=900,900",
    ):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = shutil.which("chromedriver")
    assert driver, "install Chromium and its driver"
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


def check_page(browser, page, answer):
    browser.get(page.as_uri())
    assert browser.find_element("id", "answer").text.split() == " ".join(answer).split()
    widths = browser.execute_script("return [...document.images].map(image => image.naturalWidth)")
    assert widths
    assert all(widths)
    assert browser.execute_script("return document.body.scrollWidth <= innerWidth")
    assert browser.get_log("browser") == []


@pytest.mark.extras
@pytest.mark.parametrize("name", ["nuke", "factions", "characters", "drako"])
@pytest.mark.parametrize("size", [{"games": 2}, {"games": 100, "skill": True, "stronger_games": 2}])
def test_a_browser_shows_the_report_without_its_folder(browser, tmp_path, name, size):
    result = study(name, out=tmp_path / "study", **size)
    check_page(browser, result.report.rename(tmp_path / "alone.html"), result.answer)


@pytest.mark.extras
def test_a_browser_runs_nothing_of_users_text(browser, tmp_path):
    write_report(awkward_report(), tmp_path)
    check_page(browser, tmp_path / "report.html", TEXTS)
    assert browser.title == TEXTS[0]
