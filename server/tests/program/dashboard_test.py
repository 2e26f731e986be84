import http.server
import os
import shutil
import subprocess
import threading

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from harness import BUILD, STUDIO_SERVER, TOKEN, ProgramTest, wait_for
from workshop import HEIGHT, WIDTH, write_workshop

MARKUP = "<img src=x onerror=alert(1)>"
LONG_NAME = "W" * 63
# Whether all of an element is on the screen, with nothing cut off it or laid over it.
IS_IN_SIGHT = """
    const element = document.querySelector(arguments[0]);
    const {left, top, right, bottom} = element.getBoundingClientRect();
    const isAt = (x, y) => element.contains(document.elementFromPoint(x, y));
    const middle = (top + bottom) / 2;
    return element.scrollWidth <= element.clientWidth + 1 && isAt(left + 2, middle)
      && isAt(right - 2, middle) && top >= 0 && bottom <= innerHeight;"""
FIND_FIRST_PLAYER = """
    const canvas = document.getElementById("room");
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const colour = getComputedStyle(document.querySelector("#players td")).color.match(/\\d+/g);
    for (let at = 0; at < data.length; at += 4) {
      if (colour.every((value, channel) => data[at + channel] == value)) return at;
    }"""
# The colour at a place in the level, in metres, while all of the level is shown.
COLOUR_AT = """
    const [x, y, levelWidth, levelHeight] = arguments;
    const canvas = document.getElementById("room");
    const {width, height} = canvas;
    const scale = Math.min((width - 12) / levelWidth, (height - 12) / levelHeight);
    const {data} = canvas.getContext("2d").getImageData(
      width / 2 + (x - levelWidth / 2) * scale, height / 2 - (y - levelHeight / 2) * scale, 1, 1);
    return data[3] ? data[0] << 16 | data[1] << 8 | data[2] : null;"""
GATE, PICKUP, SWITCH, BALL, FREE_BODY = 0x4F7DFF, 0xFFD84D, 0x7DFF6B, 0xFF9FB0, 0xD8A77A
CRATE, PLATFORM, HINGE = 0xA8734A, 0xFF8A3D, 0xFFFFFF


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

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)"
        return self.browser.execute_script(script, selector)

    def wait_for_text(self, selector, text):
        wait_for(lambda: self.texts(selector)[:1] == [text])

    def open(self, server, player=None):
        self.browser.get(f"http://{server.admin}/")
        self.wait_for_text("#state", "ready")
        if player:
            self.wait_for_text("#players td", player)

    def confirm(self, selector):
        self.find(selector).click()
        self.browser.switch_to.alert.accept()

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def focused(self):
        try:
            return self.browser.switch_to.active_element.accessible_name
        except StaleElementReferenceException:  # Its row went between the two calls.
            return self.focused()

    def assert_in_sight(self, *selectors):
        for selector in selectors:
            self.assertTrue(self.browser.execute_script(IS_IN_SIGHT, selector), selector)

    def leave(self, server, player):
        seats = len(server.get("/v1/players")["players"])
        player.leave()
        wait_for(lambda: len(server.get("/v1/players")["players"]) < seats)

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

        self.confirm("#players .danger")
        self.assertEqual(player.hears(), "closed kicked")
        self.wait_for_text("#notice", f"Kicked {MARKUP}.")
        server.process.kill()
        self.wait_for_text("#state", "unreachable")

    def wait_for_colours(self, *places):
        """Each is x, y and a colour, or None for nothing."""
        for x, y, colour in places:
            with self.subTest(x=x, y=y):
                wait_for(lambda: self.browser.execute_script(COLOUR_AT, x, y, WIDTH, HEIGHT) == colour)

    def test_it_draws_devices_as_they_stand_and_things_in_their_shapes(self):
        server = self.serve("--levels", write_workshop(self.folder))
        server.request("POST", "/v1/rooms", {"name": "arena"})
        self.open(server)
        self.wait_for_colours((5.5, 1.5, PICKUP), (8.5, 1.5, None), (12.5, 6, GATE))

        self.join(server)
        self.wait_for_colours((12.5, 6, None), (8.5, 1.5, SWITCH), (5.5, 1.5, None))
        # A ball and a wedge leave the corners of their boxes empty.
        self.wait_for_colours((22.5, 2, BALL), (22.1, 2.9, None), (35.4, 3, FREE_BODY), (37, 3, None))
        # The sail and the wheel come to stand upright.
        self.wait_for_colours((28, 8, HINGE), (28, 9.5, FREE_BODY), (42, 9.5, PLATFORM))
        self.wait_for_colours((32.2, 5.2, CRATE))
        self.assertIsNotNone(self.browser.execute_script(COLOUR_AT, 32.5, 8, WIDTH, HEIGHT), "the tether")
        log = self.browser.get_log("browser")
        self.assertEqual([entry for entry in log if entry["level"] == "SEVERE"], [])

    def test_kick_and_follow_spare_whoever_has_the_seat_since(self):
        server = self.serve()
        first = self.join(server, name="twin")
        self.join(server, name="other")
        self.open(server, "twin")
        self.find("#players .choice").click()
        self.wait_for_text("#players .chosen td", "twin")
        self.find("#players .danger").click()
        self.leave(server, first)
        self.join(server, name="twin")
        self.browser.switch_to.alert.accept()
        self.wait_for_text("#notice", "twin had already left.")
        wait_for(lambda: not self.find("#whole-level").is_displayed())
        self.assertEqual(self.texts("#players .choice"), ["twin", "other"])
        self.assertEqual(self.texts("#players .chosen"), [])

    def test_close_spares_a_later_room_of_the_same_name(self):
        server = self.serve()
        first = self.join(server)
        self.open(server, "player")
        self.find("#close-room").click()
        self.leave(server, first)
        self.join(server)
        self.browser.switch_to.alert.accept()
        self.wait_for_text("#notice", "arena had already closed.")
        self.wait_for_text("#room-about", "This room has closed.")
        self.assertFalse(self.find("#close-room").is_displayed())
        self.assertEqual(len(server.get("/v1/rooms")["rooms"]), 1)

    def test_a_room_called_dot_dot_opens_and_closes(self):
        server = self.serve()
        player = self.join(server, room="..")
        self.open(server, "player")
        self.confirm("#close-room")
        self.assertEqual(player.hears(), "closed room_closed")
        self.wait_for_text("#notice", "Closed ...")

    def test_the_median_round_trip_is_among_the_players_own(self):
        server = self.serve()
        self.start(BUILD / "bin/seamless-loadtest", "run", "--server", server.game, "--bots", "3",
                   "--duration", "600", "--rtt", "133", stderr=subprocess.DEVNULL)
        self.open(server)

        def agrees():
            *each, median = [float(text.removesuffix(" ms").replace("–", "nan").replace(",", ""))
                             for text in self.texts("#players td:nth-child(3)")
                             + self.texts("#tiles > :nth-child(5) strong")]
            return len(each) == 3 and abs(median - sorted(each)[1]) < 1.5

        wait_for(agrees)

    def test_a_slow_room_comes_first_and_a_failed_one_says_why(self):
        server = self.serve(program=STUDIO_SERVER)
        calm, culprit = (self.join(server, room=room) for room in ("calm", "culprit"))
        self.open(server, "player")
        culprit.say("slow")
        self.wait_for_text("#rooms tr:first-child.alarm td", "culprit")
        self.assertRegex(self.texts("#rooms td:nth-child(4)")[0], r"^[\d.]+ % slow$")
        calm.say("throw")
        wait_for(lambda: "rules_failed: as I was told" in self.texts("#failures td"))

    def test_a_script_that_does_not_load_is_shown_as_text(self):
        rules = self.folder / "mine/rules.lua"
        rules.parent.mkdir()
        rules.write_text("return {}")
        server = self.serve("--game", rules.parent, "--watch")
        self.join(server, name="Ann")
        self.open(server, "Ann")
        rules.write_text("error('<b>oops</b>')")
        wait_for(lambda: "rules.lua:1: <b>oops</b>\nstack traceback:" in "".join(self.texts("#load-errors td")))

    def test_the_filter_finds_a_player_and_follows_them(self):
        server = self.serve("--key-file", self.make_keys())
        for account, name, room in [("a", "Ann", "one"), ("b", "Bo", "two"), ("id-7", "Zoë", "two")]:
            ticket = server.request("POST", "/v1/tickets", {"account": account})[1]["ticket"]
            self.join(server, name=name, room=room, ticket=ticket)
        self.open(server, "Ann")
        for text, rooms in [(" zoË", ["two"]), ("nobody", []), ("one", ["one"]), ("id-7", ["two"])]:
            self.find("#filter").clear()
            self.find("#filter").send_keys(text)
            wait_for(lambda: self.texts("#rooms .choice") == rooms)
        self.find("#rooms .choice").click()
        self.wait_for_text("#players .chosen td", "Zoë")

    def test_a_phone_shows_the_chosen_room_and_whole_names_beside_kick(self):
        server = self.serve()
        self.join(server, name=LONG_NAME, room="a" + LONG_NAME)
        for number in range(30):
            server.request("POST", "/v1/rooms", {"name": f"room {number}"})
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": 390, "height": 844, "deviceScaleFactor": 1, "mobile": True})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        self.open(server, LONG_NAME)
        self.assert_in_sight("#drain", "#rooms .choice")
        self.find("#rooms .choice").click()
        self.assert_in_sight("#room-name", "#close-room", "#room", "#players .choice",
                             "#players .danger")
        self.assertEqual(self.browser.execute_script("return document.body.scrollWidth"), 390)

    def test_the_keyboard_passes_each_table_in_one_row(self):
        server = self.serve()
        for name in "abc":
            server.request("POST", "/v1/rooms", {"name": name})
        _, second = (self.join(server, name=name, room="b") for name in ("first", "second"))
        self.open(server)
        self.wait_for_text("#rooms .chosen td", "a")
        self.find("#filter").click()
        self.press(Keys.TAB)
        self.assertEqual(self.focused(), "a")
        self.press(Keys.END, Keys.UP, Keys.ENTER)
        self.wait_for_text("#players td", "first")
        for key, name in [(Keys.TAB, "Close room"), (Keys.TAB, "first"), (Keys.TAB, "Kick first"),
                          (Keys.DOWN, "Kick second")]:
            self.press(key)
            self.assertEqual(self.focused(), name)
        self.press(Keys.ENTER)
        self.browser.switch_to.alert.dismiss()
        about = self.texts("#room-about")
        wait_for(lambda: self.texts("#room-about") != about)
        self.assertEqual(self.texts("#players .chosen"), [])
        self.press(Keys.ENTER)
        self.browser.switch_to.alert.accept()
        self.assertEqual(second.hears(), "closed kicked")
        wait_for(lambda: self.focused() == "first")

    def test_a_drain_counts_down_and_ends_as_one(self):
        server = self.serve("--drain-timeout", "600")
        player = self.join(server)
        self.open(server, "player")
        self.confirm("#drain")
        self.assertEqual(player.hears(), "draining")
        wait_for(lambda: self.texts("#banner")[0].startswith("Draining: 9:"))
        self.assertIn("left for 1 player in 1 room", self.texts("#banner")[0])
        player.leave()
        self.assertEqual(server.exit_status(), 0)
        wait_for(lambda: self.texts("#banner")[0].endswith("the server has stopped."))
        self.assertEqual(self.texts("#state"), ["drained"])

    def test_sigterm_ends_as_a_drain_and_a_crash_in_one_does_not(self):
        server = self.serve()
        self.open(server)
        server.process.terminate()
        wait_for(lambda: self.texts("#banner")[0].endswith("the server has stopped."))

        server = self.serve()
        self.join(server)
        self.open(server)
        server.process.terminate()
        self.wait_for_text("#state", "draining")
        server.process.kill()
        self.wait_for_text("#state", "unreachable")
        self.assertIn("its drain had not finished", self.texts("#banner")[0])

    def test_it_asks_for_the_token(self):
        self.browser.get(f"http://{self.serve('--admin-token', TOKEN).admin}/")
        self.wait_for_text("#state", "locked")
        self.find("#token").send_keys("wrong\n")
        self.wait_for_text("#login-problem", "That is not this server's token.")
        self.find("#token").clear()
        self.find("#token").send_keys(f"  {TOKEN}\u00a0 \n")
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
