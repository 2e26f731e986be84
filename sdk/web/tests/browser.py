"""Chromium, and what it needs to play on a server. It builds on the server's own harness."""
import functools
import http.server
import os
import shutil
import subprocess
import threading
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from harness import BUILD, PATIENCE_S, SOURCE, ProgramTest

PACKAGE = SOURCE / "build/sdk/web/seamless-client"
HOSTS = "MAP portal.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
needs_package = unittest.skipUnless(
    PACKAGE.is_dir() or os.environ.get("SEAMLESS_REQUIRE_WEB") == "1",
    "there is no web build: run scripts/build-sdk web")


def open_browser(*flags):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update",
                 f"host-resolver-rules={HOSTS}", *flags):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    # The driver would spare hidden tabs what a player's browser does to them.
    options.add_experimental_option("excludeSwitches", [
        "disable-background-timer-throttling", "disable-backgrounding-occluded-windows"])
    browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    browser.set_script_timeout(2 * PATIENCE_S)
    return browser


class Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Site(http.server.ThreadingHTTPServer):
    """Serves a folder as the plainest host would, with no special headers."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), functools.partial(Files, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        threading.Thread(target=self.serve_forever, args=(0.05,)).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


@needs_package
class BrowserTest(ProgramTest):
    """Its tests share `browser`."""

    browser_flags = ()

    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(open_browser(*cls.browser_flags))

    def serve_web(self, *flags, web="127.0.0.1:0", **variables):
        # Every player of a test has the same address.
        variables.setdefault("SEAMLESS_LOBBY_REQUESTS_PER_ADDRESS_S", "1000")
        server = self.serve("--web", web, *flags, **variables)
        server.url = f"http://{server.web}"
        return server

    def add_bots(self, server, count, *flags):
        """They play over UDP until the test ends."""
        self.start(BUILD / "bin/seamless-loadtest", "run", "--server", server.game,
                   "--bots", str(count), "--duration", "600", "--threads", "1", *flags,
                   stdout=self.enterContext((self.folder / "bots.log").open("w")),
                   stderr=subprocess.STDOUT)

    def seats(self, server):
        """Everyone with a seat, as the admin API has them, by name."""
        # A room may close between the two requests.
        rooms = [server.request("GET", f"/v1/rooms-by-uid/{room['uid']}")[1]
                 for room in server.get("/v1/rooms")["rooms"]]
        return {seat["name"]: seat for room in rooms for seat in room.get("seats", ())}
