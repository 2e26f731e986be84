"""The controls, and what is shown and heard."""
import struct
import zlib

from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from harness import SOURCE, wait_for
from play_page import SIDEWAYS, UPRIGHT, PageTest
from workshop import write_workshop

COUNT_PIXELS = """
    const canvas = document.getElementById("view");
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      count += (data[at] << 16 | data[at + 1] << 8 | data[at + 2]) == arguments[0];
    }
    return count;"""
COUNT_NOTES = """
    window.notes = 0;
    const {start} = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };"""
# The driver has no gamepad to offer.
PLUG_IN_PAD = """
    window.pad = {axes: [0, 0, 0, 0], buttons: Array.from({length: 17}, () => ({pressed: false}))};
    navigator.getGamepads = () => [pad];
    dispatchEvent(new Event("gamepadconnected"));"""
TAP_PAD = """
    const [button, done] = arguments;
    const frame = () => new Promise(requestAnimationFrame);
    pad.buttons[button].pressed = true;
    frame().then(() => pad.buttons[button].pressed = false).then(frame).then(done);"""
PAD_A, PAD_START, PAD_UP = 0, 9, 12
OWN_PLAYER, FIRST_PLAYER, COIN, BRICKS, MAGENTA = 0xFFD84D, 0x63B8FF, 0xFFC21F, 0xC96A50, 0xFE01FD


def plain_png(width, height, rgb):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    rows = (b"\0" + rgb.to_bytes(3, "big") * width) * height
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


class Play(PageTest):
    def keys(self):
        return ActionChains(self.browser, duration=0)

    def pixels(self, rgb):
        return self.browser.execute_script(COUNT_PIXELS, rgb)

    def touch(self, kind, *points):
        self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {
            "type": kind,
            "touchPoints": [{"id": id, "x": x, "y": y} for id, (x, y) in enumerate(points)]})

    def middle(self, selector):
        box = self.find(selector).rect
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def test_a_studios_game_has_its_hud_the_keyboard_and_the_mouse(self):
        server = self.serve_echo()
        self.play(server)
        self.sees("#title", "<b>Echo</b>")
        self.sees("#leaders .own span", "1", "", "Kit", "10 points")
        self.sees("#carried li", "lives × 3")
        self.assertIn("Cshout", self.texts("#hints li"))
        self.keys().send_keys("n").perform()
        wait_for(lambda: self.texts("#link-figures dd")[:1] in (["WebTransport"], ["WebSocket"]))

        self.keys().key_down(Keys.RIGHT).key_down("c").perform()
        self.holds(server, "right a")
        self.sees("#shout", "Hey!")
        self.keys().send_keys(Keys.ESCAPE).perform()
        self.holds(server, "")
        self.keys().key_up(Keys.RIGHT).key_up("c").perform()
        self.click("#resume")
        self.keys().move_to_element_with_offset(self.find("#view"), -398, 0).click_and_hold().perform()
        self.holds(server, "a")
        self.assertEqual(self.room(server)["published"]["aim"], "left")
        self.keys().release().key_down("v").perform()
        self.sees("#heading", "All over")
        self.keys().key_up("v").perform()

    def test_a_gamepad_alone_gets_in_plays_and_leaves(self):
        server = self.serve_echo()
        self.browser.get(server.url)
        wait_for(self.find("#play").is_enabled)
        self.browser.execute_script(PLUG_IN_PAD)
        for button in PAD_UP, PAD_A:
            self.browser.execute_async_script(TAP_PAD, button)
        self.is_in_room()
        wait_for(lambda: "Bshout" in self.texts("#hints li"))
        self.browser.execute_script("pad.axes[0] = -1; pad.buttons[0].pressed = true")
        self.holds(server, "left jump")
        self.browser.execute_script("pad.axes[0] = 0; pad.buttons[0].pressed = false")
        self.browser.execute_async_script(TAP_PAD, PAD_START)
        while self.browser.switch_to.active_element != self.find("#leave"):
            self.browser.execute_async_script(TAP_PAD, PAD_UP)
        self.browser.execute_async_script(TAP_PAD, PAD_A)
        wait_for(lambda: not self.seats(server))

    def test_it_fits_a_phone_either_way_up_and_takes_two_thumbs(self):
        server = self.serve_echo()
        for size in UPRIGHT, SIDEWAYS:
            with self.subTest(size):
                self.resize(size, touch=True)
                self.visit(server.url)
                wait_for(lambda: self.texts("#games"))
                for control in "#name", "#play", "#to-rooms", "#open-replay":
                    self.assertTrue(self.can_press(control), control)
                self.enter_by("#play")
                self.sees(".touch-button", "jump", "dash", "shout", "finish")
                buttons = [f"[data-button={name}]" for name in ("jump", "dash", "a", "b")]
                for control in *buttons, "#open-options", "#invite", "#link":
                    self.assertTrue(self.can_press(control), control)

                x, y = self.middle("#move-zone .stick")
                self.touch("touchStart", (x, y))
                self.touch("touchMove", (x + 50, y))
                self.touch("touchStart", (x + 50, y), self.middle(buttons[0]))
                self.holds(server, "right jump")
                self.touch("touchEnd")
                self.holds(server, "")
                self.click("#open-options")
                for control in "#room-code", "#copy", "#resume", "#leave":
                    self.assertTrue(self.can_press(control), control)
                self.click("#leave")
                wait_for(lambda: not self.seats(server))

    def test_devices_are_drawn_as_they_stand_and_heard(self):
        server = self.serve_page("--levels", write_workshop(self.folder), "--mode", "sandbox")
        self.play(server)
        wait_for(lambda: all(self.pixels(rgb) > 20 for rgb in (OWN_PLAYER, COIN, BRICKS)))
        self.browser.execute_script(COUNT_NOTES)
        self.keys().key_down(Keys.RIGHT).perform()
        self.sees("#carried li", "pickup × 1")
        self.keys().key_up(Keys.RIGHT).perform()
        wait_for(lambda: self.pixels(COIN) == 0)
        wait_for(lambda: self.keys().send_keys(Keys.SPACE).perform()
                 or self.browser.execute_script("return notes"))

    def test_art_takes_the_place_of_shapes(self):
        (self.folder / "tiles.png").write_bytes(plain_png(224, 16, MAGENTA))
        self.play(self.serve_page("--levels", SOURCE / "levels/meadow.tmx", "--art", self.folder))
        wait_for(lambda: self.pixels(MAGENTA) > 5000)

    def test_a_race_is_played_and_then_watched_as_a_replay(self):
        replays = self.folder / "replays"
        server = self.serve_page("--mode", "race", "--set", "race.lobby_time=0", "--record", replays,
                                 "--drain-timeout", "0", "--levels", SOURCE / "levels/meadow.tmx")
        self.play(server)
        self.sees("#leaders .name", "Kit")
        wait_for(lambda: self.texts("#title")[0] > "0:01")
        self.click("#open-options")
        self.click("#leave")
        server.process.terminate()
        server.exit_status()

        self.find("#replay-file").send_keys(__file__)
        self.sees("#banner-title", "That is not a replay")
        self.click("#give-up")
        self.find("#replay-file").send_keys(str(min(replays.glob("*.replay"))))
        self.sees("#watched", "Kit")
        wait_for(lambda: self.pixels(FIRST_PLAYER) > 20)
        self.find("#scrub").send_keys(Keys.END)
        self.sees("#pause[aria-pressed=true]", "")
        self.find("#scrub").send_keys(Keys.HOME)
        wait_for(lambda: self.texts("#position")[0].startswith("0:00 /"))
