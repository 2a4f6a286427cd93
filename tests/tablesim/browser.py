"""Headless Chromium."""

import os
import shutil

import pytest

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1400,950"
)
DESKTOP, PHONE = (1280, 800), (390, 844)
everywhere = pytest.mark.parametrize(
    ("size", "lang"),
    [(DESKTOP, "en"), (PHONE, "en"), (PHONE, "zh-TW")],
    ids=lambda each: str(each[0]) if isinstance(each, tuple) else each,
)


def chromium_driver():
    from selenium import webdriver

    chromium, chromedriver = shutil.which("chromium"), shutil.which("chromedriver")
    assert chromium, "install chromium"
    assert chromedriver, "install chromium-driver"
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(chromedriver))


class Browser:
    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder

    def open(self, html):
        (self.folder / "page.html").write_text(html, encoding="utf-8")
        self.driver.get((self.folder / "page.html").as_uri())

    def resize(self, size):
        screen = {"width": size[0], "height": size[1], "mobile": size == PHONE}
        screen["deviceScaleFactor"] = 1
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find_all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def click(self, target):
        element = self.find(target) if isinstance(target, str) else target
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def tap(self, selector):
        """With a finger."""
        place = self.run(
            """arguments[0].scrollIntoView({block: "center"});
            const box = arguments[0].getBoundingClientRect();
            return {x: box.x + box.width / 2, y: box.y + box.height / 2};""",
            self.find(selector),
        )
        self.run("window.tapped = false; addEventListener('click', () => tapped = true, true)")
        for kind, points in (("touchStart", [place]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points}
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)
        self.wait_until(lambda: self.run("return tapped"))

    def actions(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.driver, duration=0)

    def press(self, *keys):
        self.actions().send_keys(*keys).perform()
        return self.text("#count")

    def wait_for(self, selector, text):
        self.wait_until(lambda: self.text(selector) == text)

    def wait_until(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 60, 0.02).until(lambda _: condition())
