import http.server
import os
import shutil
import threading

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from harness import STUDIO_SERVER, TOKEN, ProgramTest, wait_for

MARKUP = "<img src=x onerror=alert(1)>"
FIND_FIRST_PLAYER = """
    const canvas = document.getElementById("room");
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const colour = getComputedStyle(document.querySelector("#players td")).color.match(/\\d+/g);
    for (let at = 0; at < data.length; at += 4) {
      if (colour.every((value, channel) => data[at + channel] == value)) return at;
    }"""


def open_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update",
                 "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "window-size=1400,1100"):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class BlankPage(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()


class Dashboard(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = open_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        super().setUp()
        self.browser.get("about:blank")
        self.browser.get_log("browser")

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def wait_for_text(self, selector, text):
        script = "return document.querySelector(arguments[0])?.textContent"
        wait_for(lambda: self.browser.execute_script(script, selector) == text)

    def test_it_draws_a_live_room_and_names_stay_text(self):
        server = self.serve(program=STUDIO_SERVER)
        player = self.join(server, name=MARKUP, room="z" + MARKUP)
        player.say("win")
        server.request("POST", "/v1/rooms", {"name": "empty"})
        self.browser.get(f"http://{server.admin}/")
        self.wait_for_text("#tiles strong", "1")
        self.wait_for_text("#room-name", "empty")
        self.find("#rooms tr:last-child").click()
        self.wait_for_text("#room-name", "z" + MARKUP)
        self.wait_for_text("#players td", MARKUP)
        self.wait_for_text("#results td:last-child", "<b>won</b> \ufffd")
        self.assertEqual(self.browser.find_elements(By.CSS_SELECTOR, "main img, main b"), [])

        self.find("#players td").click()
        wait_for(self.find("#whole-level").is_displayed)
        self.find("#whole-level").click()
        places = set()
        wait_for(lambda: places.add(self.browser.execute_script(FIND_FIRST_PLAYER))
                 or len(places - {None}) >= 3)
        wait_for(lambda: "–" not in self.find("#charts").text)
        loaded = self.browser.execute_script(
            "return performance.getEntriesByType('resource').map(({name}) => new URL(name).host)")
        self.assertEqual(set(loaded), {server.admin})
        log = self.browser.get_log("browser")
        self.assertEqual([entry for entry in log if entry["level"] == "SEVERE"], [])

        self.find("#players button").click()
        self.browser.switch_to.alert.accept()
        self.assertEqual(player.hears(), "closed kicked")
        server.process.kill()
        self.wait_for_text("#state", "unreachable")

    def test_it_asks_for_the_token(self):
        self.browser.get(f"http://{self.serve('--admin-token', TOKEN).admin}/")
        self.wait_for_text("#state", "locked")
        self.find("#token").send_keys("wrong\n")
        self.wait_for_text("#login-problem", "That is not this server's token.")
        self.find("#token").clear()
        self.find("#token").send_keys(TOKEN + "\n")
        self.wait_for_text("#state", "ready")

    def test_a_page_from_another_origin_can_do_nothing(self):
        server = self.serve()
        site = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), BlankPage))
        threading.Thread(target=site.serve_forever).start()
        self.addCleanup(site.shutdown)
        attempt = """
            const [url, done] = arguments;
            fetch(url, {method: "POST", mode: "no-cors"}).catch(() => {})
              .then(() => fetch(url)).then(() => done("read"), () => done("refused"));"""
        for page, outcome, rooms in [(f"127.0.0.1:{site.server_port}", "refused", 0),
                                     (server.admin, "read", 1)]:
            self.browser.get(f"http://{page}/")
            url = f"http://{server.admin}/v1/rooms"
            self.assertEqual(self.browser.execute_async_script(attempt, url), outcome)
            self.assertEqual(len(server.get("/v1/rooms")["rooms"]), rooms)
