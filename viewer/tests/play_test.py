"""seamless-play in a real window, driven by real key presses."""

import os
import re
import subprocess
import time

from display import Display, stop
from harness import BUILD, wait_for
from yard import YardTest, execute

PLAY = BUILD / "bin/seamless-play"
GOLD, FIRST_PLAYER, ROCK, GRASS = 0xFFD84D, 0x63B8FF, 0x171B33, 0x5EE0B0
# Parts of the screen, as left, top, right and bottom.
WALL_UNDER_OVERLAY = (2, 50, 16, 130)
PLAYBACK_BAR = (200, 325, 420, 326)


def position(server):
    """Of the first player in the room "den", or None."""
    status, room = server.request("GET", "/v1/rooms/den")
    return room["bodies"][0]["position"] if status == 200 and room["bodies"] else None


class Window(YardTest):
    def setUp(self):
        super().setUp()
        self.display = Display(self)
        self.display.xdotool("mousemove", "100", "100")

    def play(self, *flags):
        self.log = self.folder / f"log-{time.monotonic_ns()}"
        with self.log.open("w") as log:
            return self.start(PLAY, "--height", str(Display.HEIGHT), *flags,
                              env=self.display.environment, stderr=log)

    def join(self, server, *flags):
        window = self.play("--server", server.game, "--room", "den", *flags)
        self.wait_to_see(GOLD)
        return window

    def wait_to_see(self, colour):
        wait_for(lambda: min(self.display.count(colour), self.display.count(GRASS)) > 100)

    def hold(self, key, until):
        self.display.xdotool("keydown", key)
        wait_for(until)
        self.display.xdotool("keyup", key)

    def test_keys_move_the_player_on_the_server_and_the_camera_follows(self):
        server = self.serve_yard()
        window = self.join(server, "--rtt", "100", "--loss", "5")
        self.hold("Right", lambda: position(server)[0] > 35)
        wait_for(lambda: self.height_after_jump(server) > 3)
        self.hold("a", lambda: position(server)[0] < 1.5)
        wait_for(lambda: self.display.count(GOLD, 0, 0, 60) > 100)

        def wall_pixels():
            return self.display.count(ROCK, *WALL_UNDER_OVERLAY)

        wait_for(lambda: wall_pixels() > 800)
        self.display.xdotool("key", "F1")
        wait_for(lambda: wall_pixels() < 600)

        self.display.xdotool("key", "Escape")
        self.assertEqual(window.wait(30), 0)
        wait_for(lambda: server.get("/v1/stats")["disconnects"] == {"left": 1})
        self.assertEqual(len(list(self.folder.glob("cache/seamless/levels/*"))), 1)

    def height_after_jump(self, server):
        self.display.xdotool("keydown", "space", "sleep", "0.4", "keyup", "space")
        return position(server)[1]

    def test_says_why_the_connection_was_lost_and_comes_back(self):
        server = self.serve_yard()
        self.join(server)
        stop(server.process)
        wait_for(lambda: self.display.count(GRASS) == 0)
        self.assertRegex(self.log.read_text().splitlines()[-1], "(?i)the server")
        restarted = self.serve_yard("--bind", server.game)
        wait_for(lambda: position(restarted))
        self.wait_to_see(GOLD)

    def test_meets_a_friend_by_the_code_that_it_prints(self):
        server = self.serve_yard("--web", "127.0.0.1:0", "--lobby-requests-per-address-s", "1000")
        lobby = ("--lobby", f"http://{server.web}")
        self.play(*lobby, "--private", "--room-size", "2", "--room-level", "yard")
        code = wait_for(lambda: re.search(r"code is (\w+)", self.log.read_text()))[1]
        self.play(*lobby, "--code", code.lower())
        wait_for(lambda: code in self.log.read_text())
        self.assertEqual(execute(PLAY, *lobby, "--list-rooms").stdout, "")
        self.play(*lobby)
        listing = wait_for(lambda: execute(PLAY, *lobby, "--list-rooms").stdout)
        self.assertEqual(listing.split("\t")[2], "yard")

    def test_spectates_without_a_seat(self):
        server = self.serve_yard()
        self.play("--server", server.game, "--room", "den", "--spectate")
        self.start(BUILD / "bin/seamless-loadtest", "run", "--server", server.game, "--bots", "1",
                   "--room", "den", "--behaviour", "idle", "--duration", "120",
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.wait_to_see(FIRST_PLAYER)
        stats = server.get("/v1/stats")
        self.assertEqual((stats["players"], stats["spectators"]), (1, 1))

    def test_pauses_and_seeks_in_the_replay_of_a_race(self):
        server = self.serve_yard("--mode", "race", "--record", self.folder / "replays",
                                 "--set", "race.lobby_time=1", "--set", "race.countdown_time=1")
        window = self.join(server)
        self.hold("Left", lambda: position(server) is None)
        stop(window)
        stop(server.process)

        self.play("--replay", min((self.folder / "replays").glob("*.replay")))
        self.wait_to_see(FIRST_PLAYER)

        def played():
            return self.display.count(GOLD, *PLAYBACK_BAR) / 210

        self.display.xdotool("key", "Up", "Up", "Up")
        wait_for(lambda: played() > 0.95)
        # The end pauses it.
        self.display.xdotool("key", "Right", "Home")
        wait_for(lambda: played() == 0)
        self.display.xdotool("key", *["Right"] * 10)
        wait_for(lambda: 0 < played() < 0.5)
        self.display.xdotool("key", "space")
        wait_for(lambda: played() > 0.95)


class Refusals(YardTest):
    def test_each_names_its_cause_and_has_the_right_status(self):
        (self.folder / "junk").write_text("junk! " * 100)
        bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        server = ["--server", self.serve_yard().game]
        for flags, status, cause in (
            (["--server", "127.0.0.1:99999"], 2, "host:port"),
            ([*server, "--loss", "200"], 2, "--loss"),
            ([*server, "--ticket-file", self.folder / "junk"], 2, "ticket"),
            (["--code", "K7MX4T"], 2, "lobby"),
            (["--list-rooms"], 2, "lobby"),
            (["--replay", self.folder / "junk"], 1, "replay"),
            (server, 1, "Cannot open a window"),
        ):
            with self.subTest(flags=flags):
                outcome = execute(PLAY, *flags, env=bare)
                self.assertEqual(outcome.returncode, status)
                self.assertIn(cause, outcome.stderr.splitlines()[-1])
