"""Uses the play page as a player does: by what is on the screen, with keys, a mouse and fingers."""
import os
from pathlib import Path

from selenium.webdriver.common.by import By

from browser import BrowserTest
from harness import wait_for

ECHO = Path(__file__).parent / "echo"
MARKUP = "<img src=x>&amp;"
DESKTOP, UPRIGHT, SIDEWAYS = (800, 520), (360, 640), (640, 360)
TEXTS = """
    return [...document.querySelectorAll(arguments[0])]
      .filter((it) => it.checkVisibility()).map((it) => it.textContent)"""
# Whether all of an element is on the screen, and a finger on its middle would land on it.
CAN_BE_PRESSED = """
    const element = document.querySelector(arguments[0]);
    const {left, top, right, bottom} = element.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight
      && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));"""


class PageTest(BrowserTest):
    # Without animations, a button is where it will stay.
    browser_flags = ("force-prefers-reduced-motion",)

    def setUp(self):
        super().setUp()
        self.addCleanup(self.close_other_windows, self.browser.current_window_handle)
        self.resize(DESKTOP)

    def close_other_windows(self, first):
        for window in set(self.browser.window_handles) - {first}:
            self.browser.switch_to.window(window)
            self.browser.close()
        self.browser.switch_to.window(first)
        self.browser.get("about:blank")
        faults = [line["message"] for line in self.browser.get_log("browser")
                  if line["source"] in ("javascript", "security") and line["level"] == "SEVERE"]
        self.assertEqual(faults, [])

    def serve_page(self, *flags, **options):
        """The page that the server has built in, unless SEAMLESS_PAGE names a newer one."""
        page = os.environ.get("SEAMLESS_PAGE")
        return self.serve_web(*flags, *(("--web-page", page) if page else ()), **options)

    def serve_echo(self, *flags, **options):
        return self.serve_page("--game", ECHO, *flags, **options)

    def resize(self, size, touch=False, ratio=1):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": size[0], "height": size[1], "deviceScaleFactor": ratio, "mobile": touch})
        self.browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": touch})

    def open_window(self):
        self.browser.switch_to.new_window("window")
        self.resize(SIDEWAYS)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.browser.execute_script(TEXTS, selector)

    def sees(self, selector, *texts):
        try:
            wait_for(lambda: self.texts(selector) == list(texts))
        except AssertionError:
            self.assertEqual(self.texts(selector), list(texts), self.find("body").text)

    def can_press(self, selector):
        return self.browser.execute_script(CAN_BE_PRESSED, selector)

    def click(self, selector):
        wait_for(lambda: self.texts(selector) and self.find(selector).is_enabled())
        self.find(selector).click()

    def type(self, selector, text):
        self.find(selector).clear()
        self.find(selector).send_keys(text)

    def visit(self, url, name="Kit"):
        self.browser.get(url)
        self.type("#name", name)

    def enter_by(self, selector):
        self.click(selector)
        self.is_in_room()

    def is_in_room(self):
        wait_for(lambda: self.texts("#link") and not self.texts("#banner"))

    def play(self, server, query="", name="Kit"):
        self.visit(server.url + query, name)
        self.enter_by("#play")

    def room(self, server):
        [room] = server.get("/v1/rooms")["rooms"]
        return server.get(f"/v1/rooms-by-uid/{room['uid']}")

    def holds(self, server, buttons):
        wait_for(lambda: self.room(server)["published"].get("held", "") == buttons)
