"""The built page, from a file, in the browsers that its own tests do not drive."""

from base64 import b64encode
from hashlib import sha256

import pytest

import glaive_gcs
from tests.jobs.report import engines
from tests.outside import FIXTURES, ROOT

PAGE = ROOT / "web" / "dist" / "glaive.html"
WREN = FIXTURES / "party" / "wren-fletcher.gcs"
MANY = 41  # Enough for a worker of their own.

CATCH_DOWNLOADS = """
const make = URL.createObjectURL;
URL.createObjectURL = (blob) => make((window.saved = blob));
HTMLAnchorElement.prototype.click = async () => {
  const digest = await crypto.subtle.digest("SHA-256", await saved.arrayBuffer());
  document.body.append(btoa(String.fromCharCode(...new Uint8Array(digest))));
};
"""
DROP = """
const [text, names] = arguments, dataTransfer = new DataTransfer();
for (const name of names) dataTransfer.items.add(new File([text], name));
document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
"""

pytestmark = pytest.mark.skipif(
    not PAGE.exists(), reason="the page is not built; see docs/dev/architecture.md"
)


@pytest.fixture(params=["firefox", "webkit"])
def browser(request):
    with getattr(engines, request.param)() as tab:
        tab.driver.get(PAGE.as_uri())
        yield tab.driver


def press(browser, text):
    browser.find_element(
        "xpath", f"//*[self::a or self::button or self::label][.='{text}']"
    ).click()


def wait_for(browser, text):
    waiting = engines.library("selenium.webdriver.support.wait").WebDriverWait(browser, 180)
    shown = "return document.body.innerText.includes(arguments[0])"
    waiting.until(lambda _: browser.execute_script(shown, text), f"the page never said {text!r}")


@pytest.mark.filterwarnings("ignore::glaive_gcs.GlaiveWarning")
def test_each_part_works(browser):
    browser.execute_script(CATCH_DOWNLOADS)
    press(browser, "Try a sample")
    wait_for(browser, "Katzbalger")
    press(browser, "Download sheet")
    digest = sha256(glaive_gcs.annotate(WREN, live=True)).digest()
    wait_for(browser, b64encode(digest).decode())

    press(browser, "Workshop")
    wait_for(browser, "Download for GCS")

    press(browser, "For the GM")
    wait_for(browser, glaive_gcs.compare(WREN)["summary"][0])
    browser.execute_script(DROP, "edition = '3e'", ["glaive.toml"])
    wait_for(browser, glaive_gcs.compare(WREN, edition="3e")["summary"][0])
    browser.execute_script(DROP, WREN.read_text("utf-8"), [f"{n}.gcs" for n in range(MANY)])
    wait_for(browser, f"all {MANY} ")
