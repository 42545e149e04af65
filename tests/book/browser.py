"""browser.py SITE CHECK: open the site in Chromium and run one of these checks."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any, Callable

from selenium.webdriver import ActionChains, Chrome, ChromeOptions, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync
           --disable-background-networking --disable-component-update""".split()


class Reader:
    """What a person can do with the site."""

    def __init__(self, site: Path) -> None:
        options = ChromeOptions()
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        # Given a driver, Selenium doesn't try to download one.
        driver = shutil.which("chromedriver")
        assert driver, "there is no chromedriver"
        self.browser = Chrome(service=Service(driver), options=options)
        self.site = site
        self.set_width(1280)

    def emulate(self, command: str, **settings: Any) -> None:
        self.browser.execute_cdp_cmd("Emulation." + command, settings)

    def set_width(self, width: int) -> None:
        self.emulate("setDeviceMetricsOverride", width=width, height=800, deviceScaleFactor=1, mobile=False)

    def prefer(self, scheme: str) -> None:
        self.emulate("setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def open(self, page: str) -> None:
        self.browser.get((self.site / page).as_uri())

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def press(self, *keys: str) -> None:
        ActionChains(self.browser).send_keys(*keys).perform()

    def ask(self, expression: str) -> Any:
        return self.browser.execute_script("return " + expression)

    def wait(self, condition: Callable[[], Any]) -> None:
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: condition())

    def arrive_at(self, url: str) -> None:
        self.wait(lambda: self.browser.current_url.endswith(url))
        self.wait(lambda: self.ask("document.readyState") == "complete")

    def search(self, words: str) -> None:
        self.press("/", words)
        self.wait(lambda: "found" in self.find("#search p").text)

    def sees_dark(self) -> bool:
        colour = self.find("body").value_of_css_property("background-color")
        return int(colour.split(",")[1]) < 128


def navigation(reader: Reader) -> None:
    reader.open("index.html")
    reader.find("#sidebar a[href='01-hello.html']").click()
    reader.arrive_at("01-hello.html")
    reader.press(Keys.RIGHT)
    reader.arrive_at("02-platforms.html")
    reader.press(Keys.LEFT)
    reader.arrive_at("01-hello.html")
    reader.find(".files a").click()
    reader.arrive_at("main.c.html")
    assert "clCreateContext" in reader.find("pre").text


def search(reader: Reader) -> None:
    reader.open("01-hello.html")
    reader.search("clsetkernelarg")
    reader.press(Keys.LEFT, Keys.ENTER)
    reader.arrive_at("07-arguments.html#clsetkernelarg")
    reader.search("no-such-word-anywhere")
    assert reader.find("#search p").text == "Nothing found"
    reader.press(Keys.ESCAPE)
    assert not reader.find("#search").is_displayed()


def awkward_search(reader: Reader) -> None:
    for words in ["a < b && c", "</script>", '<b id="injected">']:
        reader.open("index.html")
        reader.search(words)
        assert reader.find("#search a[href^='99-awkward'] mark").text == words
        assert reader.ask("document.getElementById('injected')") is None


def themes(reader: Reader) -> None:
    reader.prefer("light")
    reader.open("07-arguments.html")
    assert not reader.sees_dark()
    reader.prefer("dark")
    assert reader.sees_dark()
    assert "invert" in reader.find(".drawing").value_of_css_property("filter")
    for dark in [False, True]:
        reader.find("#theme").click()
        assert reader.sees_dark() == dark
        reader.open("01-hello.html")
        assert reader.sees_dark() == dark


def copying(reader: Reader) -> None:
    reader.open("99-awkward.html")
    reader.browser.set_permissions("clipboard-read", "granted")
    program = (reader.site / "../../lessons/99-awkward/main.c").read_text()
    commands = "echo first\nprintf 'wide%0150dend\\n' 0"
    for language, expected in [("c", program), ("console", commands)]:
        button = reader.find(f".copy:has(+ pre.{language})")
        button.click()
        reader.wait(lambda: button.text == "Copied")
        assert reader.ask("navigator.clipboard.readText()") == expected


def phone(reader: Reader) -> None:
    reader.set_width(375)
    pages = [page.name for page in reader.site.glob("*.html") if not page.name.startswith("source-")]
    for page in pages + ["source-lessons-07-arguments-main.c.html"]:
        reader.open(page)
        assert reader.ask("document.documentElement.scrollWidth <= document.documentElement.clientWidth"), page
        assert reader.ask("[...document.images].every((image) => image.naturalWidth > 0)"), page


def without_javascript(reader: Reader) -> None:
    reader.emulate("setScriptExecutionDisabled", value=True)
    reader.set_width(375)
    reader.prefer("dark")
    reader.open("01-hello.html")
    assert reader.sees_dark()
    assert not reader.find("#open-search").is_displayed()
    assert not reader.find("#sidebar").is_displayed()
    reader.find("#menu").click()
    reader.find("#sidebar a[href='07-arguments.html']").click()
    reader.arrive_at("07-arguments.html")
    assert reader.find("h1").text == "Passing arguments"


def main(site: str, check: str) -> None:
    reader = Reader(Path(site).resolve())
    try:
        globals()[check](reader)
        messages = reader.browser.get_log("browser")
        assert not messages, f"the console shows {messages}"
    finally:
        reader.browser.quit()


if __name__ == "__main__":
    main(*sys.argv[1:])
