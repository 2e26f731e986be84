"""The configuration file, at the start and at a reload."""
import os
import signal
import socket
import threading

from harness import REFERENCE, ProgramTest, run, wait_for


class ConfigurationTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.file = self.folder / "server.toml"

    def reload(self, server, text):
        self.file.write_text(text)
        return server.request("POST", "/v1/reload")


class Errors(ConfigurationTest):
    def test_a_value_that_proves_wrong_later_still_names_its_line(self):
        def taken(kind):
            holder = self.enterContext(socket.socket(type=kind))
            holder.bind(("127.0.0.1", 0))
            return "'127.0.0.1:%d'" % holder.getsockname()[1]

        valid = {"bind": "'127.0.0.1:0'", "admin": "'127.0.0.1:0'", "levels": f"'{REFERENCE}'"}
        for last_lines, status, words in [
            ("[set]\nplayer.run_sped = 1", 2, "did you mean 'player.run_speed'"),
            ("[set.player]\nrun_speed = -1", 2, "player.run_speed"),
            ("set = [\n'tick_rate=60',\n'tick_rate=0']", 2, "tick_rate"),
            ("[set]\nrace.rounds = 2", 2, "belongs to the mode race"),
            ("mode = 'race'\n[set]\nrace.rounds = 0.5", 2, "whole number"),
            ("mode = 'rase'", 2, "expected one of"),
            ("mode = 'race'\nroom_size = 64", 2, "up to 32 players"),
            ("key_file = 'a'\nopen = true", 2, "contradict"),
            ("bind = '0.0.0.0:0'", 2, "others can reach"),
            ("admin_token = 'short'", 2, "16 or more"),
            ("admin_token_file = 'absent'", 1, "absent"),
            ("key_file = 'absent'", 1, "absent"),
            ("levels = 'absent'", 1, "absent"),
            ("results_file = 'absent/results'", 1, "absent"),
            ("record = 'server.toml/replays'", 1, "replays"),
            ("bind = " + taken(socket.SOCK_DGRAM), 1, "in use"),
            ("admin = " + taken(socket.SOCK_STREAM), 1, "in use"),
        ]:
            with self.subTest(last_lines):
                lines = [f"{key} = {value}" for key, value in valid.items()
                         if not last_lines.startswith(key + " ")] + last_lines.split("\n")
                self.file.write_text("\n".join(lines), newline="\r\n")
                outcome = run("serve", "--config", self.file)
                self.assertIn(f": {self.file}:{len(lines)}: ", outcome.stderr)
                self.assertIn(words, outcome.stderr)
                self.assertEqual(outcome.returncode, status)

    def test_a_variable_or_flag_is_not_blamed_on_the_file(self):
        self.file.write_text("mode = 'race'")
        outcome = run("serve", "--config", self.file, SEAMLESS_MODE="rase")
        self.assertIn("seamless-server: SEAMLESS_MODE: ", outcome.stderr)
        outcome = run("serve", "--config", self.file, "--mode", "rase")
        self.assertIn("seamless-server: --mode: ", outcome.stderr)


class Reloading(ConfigurationTest):
    def test_new_rooms_get_the_edited_settings_and_running_ones_keep_theirs(self):
        self.file.write_text("[set]\nplayer.run_speed = 7\nview_distance = 30")
        replays = self.folder / "replays"
        server = self.serve("--config", self.file, "--record", replays)
        self.join(server, room="before")
        self.file.write_text("[set]\nplayer.run_speed = 14")
        server.process.send_signal(signal.SIGHUP)
        wait_for(lambda: "settings changed for new rooms" in server.log())
        self.join(server, room="after")
        wait_for(lambda: all(server.get("/v1/rooms/" + room)["tick"] > 1
                             for room in ("before", "after")))
        server.process.send_signal(signal.SIGINT)
        self.assertEqual(server.exit_status(), 0)

        recorded = {}
        for replay in replays.iterdir():
            self.assertEqual(run("replay", replay, "--verify").returncode, 0)
            lines = dict(line.split(None, 1) for line in run("replay", replay).stdout.splitlines())
            recorded[lines["room"]] = lines["settings"]
        self.assertEqual(recorded, {"before": "player.run_speed=7, view_distance=30",
                                    "after": "player.run_speed=14"})

    def test_what_needs_a_restart_is_named_until_it_is_put_back(self):
        self.file.write_text("")
        server = self.serve("--config", self.file, "--set", "view_distance=20")
        edited = ("room_size = 4\nmax_rooms = 10000\nmode = 'sandbox'\nthreads = 2\n"
                  "[set]\ntick_rate = 120\nview_distance = 30\nplayer.run_speed = 14")
        for _ in range(2):
            status, reply = self.reload(server, edited)
            self.assertEqual((status, reply["needs_restart"]), (200, ["room_size", "set.tick_rate"]))
            self.assertEqual(reply["settings"],
                             {"tick_rate": "60", "view_distance": "20", "player.run_speed": "14"})
        wait_for(lambda: "need a restart: room_size, set.tick_rate" in server.log())
        self.assertEqual(self.reload(server, "")[1]["needs_restart"], [])

    def test_another_modes_settings_wait_with_it(self):
        self.file.write_text("")
        server = self.serve("--config", self.file)
        status, reply = self.reload(server, "mode = 'race'\n[set]\nrace.rounds = 2")
        self.assertEqual((status, reply["needs_restart"], reply["settings"]),
                         (200, ["mode", "set"], {}))
        self.join(server)

    def test_a_broken_file_keeps_the_settings_of_the_last_good_one(self):
        self.file.write_text("")
        server = self.serve("--config", self.file)
        self.reload(server, "[set]\nplayer.run_speed = 14")
        for broken in ("[set]\nplayer.run_speed = -1", "[set]\nplayer.run_speed ="):
            status, reply = self.reload(server, broken)
            self.assertEqual((status, reply["settings"]), (422, {"player.run_speed": "14"}))
            self.assertIn(f"{self.file}:2: ", reply["errors"][0])
        self.assertIn("\nseamless_load_errors 1\n", server.get("/metrics"))
        self.file.unlink()
        self.assertEqual(server.request("POST", "/v1/reload")[0], 422)

    def test_a_pipe_is_read_only_once(self):
        os.mkfifo(self.file)
        threading.Thread(target=self.file.write_text, args=["set = ['view_distance=20']"]).start()
        status, reply = self.serve("--config", self.file).request("POST", "/v1/reload")
        self.assertEqual((status, reply["settings"]), (200, {"view_distance": "20"}))
