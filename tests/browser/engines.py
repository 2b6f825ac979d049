"""Firefox, and WebKitGTK for Safari's engine, as Debian builds them. Playwright drives neither."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.helpers import SIDEWAYS_SCROLLERS
from tests.service.helpers import PATIENCE_S

LISTEN = """window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));"""
CONTROL = """const within = document.querySelector(".sheet") ?? document;
const found = [...within.querySelectorAll("button:enabled, a, input")].find((each) =>
    (each.getAttribute("aria-label") ?? each.textContent.trim()) === arguments[0]
    && !each.closest("[inert]") && each.getClientRects().length);
found?.scrollIntoView({ block: "center" });
return found;"""
TEXTS = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)"


def needed(*programs):
    found = next(filter(None, map(shutil.which, programs)), None)
    return found or pytest.skip(f"needs {programs[0]}: on Debian, run .ci/install-browsers --all")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needed("firefox-esr")
    options.add_argument("-headless")
    ours = str(Path(sys.prefix, "gecko/bin"))
    path = shutil.which("geckodriver", path=ours) or shutil.which("geckodriver")
    os.environ["SE_AVOID_STATS"] = "true"  # With no path, Selenium fetches a driver.
    with webdriver.Firefox(options, webdriver.FirefoxService(path)) as driver:
        yield driver


@contextmanager
def webkit():
    path, command = needed("WebKitWebDriver"), [needed("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            software = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
            service = webdriver.WebKitGTKService(path, env=os.environ | display | software)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Window:
    """One person's page, in a window as narrow as the browser allows."""

    def __init__(self, driver, url):
        self._driver = driver
        driver.switch_to.new_window("window")
        self._handle = driver.current_window_handle
        # Firefox cannot size a window that is still opening.
        self._until(lambda page: page.set_window_size(390, 844) or True, "cannot size the window")
        driver.get(url)
        driver.execute_script(LISTEN)

    @property
    def driver(self):
        self._driver.switch_to.window(self._handle)
        return self._driver

    def _until(self, condition, complaint):
        wait = WebDriverWait(self.driver, PATIENCE_S, 0.1, [WebDriverException])
        try:
            return wait.until(condition)
        except TimeoutException:
            seen = self.driver.execute_script("return [errors, document.body.innerText]")
            pytest.fail(f"{complaint}. The page's errors and text: {seen}")

    def find(self, selector):
        return self._until(lambda page: page.find_element(By.CSS_SELECTOR, selector), selector)

    def tap(self, *labels):
        """Real clicks, so a control that something covers cannot be tapped."""
        for label in labels:
            self._until(lambda page, label=label: _click(page, label), f"cannot tap {label}")
            self.shows("#page[aria-busy]")
            self.check()

    def shows(self, selector, *texts):
        self._until(
            lambda page: page.execute_script(TEXTS, selector) == list(texts),
            f"{selector} never showed {texts}",
        )

    def check(self):
        faults = self.driver.execute_script(f"return [...errors, ...({SIDEWAYS_SCROLLERS})()]")
        assert not faults, faults


def _click(page, label):
    control = page.execute_script(CONTROL, label)
    return control and not control.click()
