"""Prints the processor time of the page's thread for each frame, in the party game's first race."""
import time
import unittest

from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from harness import SOURCE, wait_for
from play_page import PageTest

SECONDS = 12
SCREENS = (1280, 720, 1), (1920, 1080, 1), (844, 390, 3)
COUNT_FRAMES = "window.drawn = 0; (function count() { drawn++; requestAnimationFrame(count); })()"


class FrameCost(PageTest):
    browser_flags = ()

    def reading(self):
        metrics = self.browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
        spent = {metric["name"]: metric["value"] for metric in metrics}
        frames = self.browser.execute_script("return drawn")
        return frames, spent["ScriptDuration"], spent["TaskDuration"], time.monotonic()

    def test_measure(self):
        for width, height, ratio in SCREENS:
            server = self.serve_page("--game", SOURCE / "games/party", "--set", "party.lobby_time=2")
            self.resize((width, height), ratio=ratio)
            self.play(server)
            wait_for(lambda: self.room(server)["level"] == "orchard")
            wait_for(lambda: "hud.until" in self.room(server)["published"])
            self.browser.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
            self.browser.execute_script(COUNT_FRAMES)
            keys = ActionChains(self.browser).key_down(Keys.RIGHT)
            for _ in range(SECONDS):
                keys.key_down(Keys.SPACE).pause(0.5).key_up(Keys.SPACE).pause(0.5)
            before = self.reading()
            keys.key_up(Keys.RIGHT).perform()
            frames, script, busy, seconds = (b - a for a, b in zip(before, self.reading()))
            print(f"{width}x{height} at {ratio}x: script {script / frames * 1000:.1f} ms, "
                  f"drawing and layout {(busy - script) / frames * 1000:.1f} ms, "
                  f"{frames / seconds:.0f} frames a second")
            self.browser.execute_cdp_cmd("Performance.disable", {})
            server.process.kill()


if __name__ == "__main__":
    unittest.main()
