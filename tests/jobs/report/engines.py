"""Chromium, Firefox and WebKit behind one small interface. Each skips where it is absent."""

import os
import shutil
import socket
from base64 import b64decode
from contextlib import contextmanager
from io import BytesIO

import pytest

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PAPER_CM = {"Letter": (21.59, 27.94), "A4": (21.0, 29.7)}


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"no {names[0]} on PATH"
    )


def library(name):
    return pytest.importorskip(name, reason=f"{name} is not installed")


def page_texts(pdf):
    pages = library("pypdf").PdfReader(BytesIO(pdf)).pages
    return [" ".join(page.extract_text().split()) for page in pages]


class PlaywrightTab:
    def __init__(self, tab):
        self.tab = tab

    def open(self, file, width=1200):
        self.tab.set_viewport_size({"width": width, "height": 800})
        self.tab.goto(file.as_uri())

    def run(self, function):
        return self.tab.evaluate(function)

    def printed(self, file, paper, search=""):
        self.open(file)
        self.tab.fill("#search", search)
        return page_texts(self.tab.pdf(format=paper))


class SeleniumTab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, file, width=1200):
        """In a frame, as no desktop window is as narrow as a phone."""
        frame = file.with_name("frame.html")
        frame.write_text(f'<iframe src="{file.name}" width="{width}" height="800">', "utf-8")
        self.driver.get(frame.as_uri())
        self.driver.switch_to.frame(0)

    def run(self, function):
        return self.driver.execute_script(f"return ({function})()")

    def printed(self, file, paper, search=""):
        options = library("selenium.webdriver.common.print_page_options").PrintOptions()
        options.page_width, options.page_height = PAPER_CM[paper]
        self.driver.get(file.as_uri())
        self.driver.find_element("id", "search").send_keys(search)
        return page_texts(b64decode(self.driver.print_page(options)))


@contextmanager
def chromium_browser():
    path = program("chromium", "chromium-browser")
    with library("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@contextmanager
def chromium():
    with chromium_browser() as browser:
        yield PlaywrightTab(browser.new_page())


@contextmanager
def firefox():
    webdriver = library("selenium.webdriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(program("geckodriver"))
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        pytest.skip("Firefox calls home, so it runs only with no network; see docs/dev/testing.md")
    with webdriver.Firefox(options, service) as driver:
        yield SeleniumTab(driver)


@contextmanager
def webkit():
    webdriver = library("selenium.webdriver")
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    if not os.environ.get("DISPLAY"):
        pytest.skip("WebKit needs a display; use xvfb-run")
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        yield SeleniumTab(driver)
