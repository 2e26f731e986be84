"""The real load test against the real server, on loopback. Nothing here depends on speed."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "measure"))

from rig import BUILD, SOURCE, serving
from wide_level import widened_reference

SERVER = BUILD / "bin/seamless-server"
LOADTEST = BUILD / "bin/seamless-loadtest"
PATIENCE_S = 200


def run(*command):
    words = list(map(str, command))
    return subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE_S)


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def serve(self, *flags):
        self.server = self.enterContext(serving(*flags, pinned=False))
        return self.server

    def bots(self, *flags):
        return run(LOADTEST, "run", "--server", self.server.game, "--warmup", 0, *flags)

    def wait_for(self, condition):
        stats = self.server.wait_for(condition, PATIENCE_S)
        self.assertTrue(condition(stats), stats)
        return stats

    def play_until(self, condition, count, *flags):
        """Interrupts the bots once the server's stats meet the condition."""
        with self.server.bots(count, 3600, "--warmup", 0, "--max-gap", 30, *flags) as bots:
            self.wait_for(condition)
            bots.send_signal(signal.SIGINT)
            report = json.loads(bots.communicate()[0])
        self.assertEqual(bots.returncode, 0)
        return report

    def assert_one_line(self, result, status, text):
        self.assertEqual((result.returncode, result.stdout), (status, ""), result.stderr)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertIn(text, result.stderr)


class Run(ProgramTest):
    def test_bots_play_report_and_leave(self):
        self.serve("--threads", 2, "--resume-window", 600)
        page = self.folder / "report.html"
        report = self.play_until(
            lambda stats: stats["timely_inputs"] > 4000, 21, "--threads", 2, "--predict", 2,
            "--junk", 500, "--html", page,
        )
        expected = {"bots_connected": 21, "disconnects": 0, "decode_errors": 0, "interrupted": True}
        self.assertEqual({key: report[key] for key in expected}, expected)
        for key in ("snapshots_per_bot_s", "down_bytes_per_bot_s", "up_bytes_per_bot_s",
                    "mean_speed_m_s", "jumps_per_bot_s", "latency_p50_ms", "junk_per_s"):
            self.assertGreater(report[key], 0, key)
        self.assertLessEqual(report["correction_p50_m"], report["correction_p99_m"])
        self.assertGreater(report["longest_gap_ms"], 0)
        self.assertEqual(report["server"]["rooms"], 3)
        self.assertGreater(report["server"]["dropped_datagrams"], 0)
        self.assertEqual(page.read_text().count("<svg"), 8)
        self.wait_for(lambda stats: stats["rooms"] == 0 and stats["disconnects"] == {"left": 21})

    def test_bots_join_through_a_bad_link_with_tickets(self):
        keys = self.folder / "test.key"
        run(SERVER, "keygen", keys).check_returncode()
        self.serve("--key-file", keys, "--advertise", "game.test:7777")
        self.assert_one_line(self.bots("--bots", 2, "--duration", 60), 1, "--key-file")
        self.assert_one_line(
            self.bots("--bots", 2, "--duration", 60, "--key-file", keys), 1, "--advertise"
        )
        report = self.play_until(
            lambda stats: stats["players"] == 16 and stats["timely_inputs"] > 4000, 16,
            "--key-file", keys, "--advertise", "game.test:7777", "--connect-timeout", 100,
            "--rtt", 200, "--jitter", 30, "--loss", 20,
        )
        self.assertEqual((report["refusals"], report["decode_errors"]), (0, 0))
        self.assertAlmostEqual(report["loss_percent"], 20, delta=8)
        self.assertGreater(report["latency_p50_ms"], 170)

    def test_churn_leaves_and_vanishes(self):
        self.serve("--resume-window", 2)
        report = self.play_until(
            lambda stats: {"left", "timed_out"} <= stats["disconnects"].keys(), 16, "--churn", 10
        )
        self.assertGreater(report["vanished"], 0)
        self.assertGreater(report["joins"], 16)

    def test_refusals_set_the_status_only_through_a_threshold(self):
        self.serve("--max-clients", 3)
        profile = self.folder / "profile.toml"
        profile.write_text("version = 1\nbots = 5\nduration = 3\nrequire = ['bots_connected=3']")
        self.assertEqual(self.bots("--profile", profile).returncode, 0)
        self.wait_for(lambda stats: stats["rooms"] == 0)
        result = self.bots("--profile", profile, "--require", "refusals=0")
        self.assertEqual(result.returncode, 1)
        self.assertIn("2 (2 server_full)", result.stdout)
        self.assertIn("refusals is 2, and has to be = 0", result.stderr)

    def test_it_ends_when_the_server_does_and_says_why(self):
        self.serve()
        with self.server.bots(4, 3600) as bots:
            self.wait_for(lambda stats: stats["timely_inputs"] > 400)
            self.doCleanups()
            report = json.loads(bots.communicate()[0])
        self.assertEqual(report["disconnects_by_reason"], {"shutdown": 4})
        self.assertEqual(report["failures"], ["by the end the server answered no bot"])

    def test_mistakes_get_one_line(self):
        self.serve()
        usual = ("--bots", 1, "--duration", 60)
        self.assert_one_line(self.bots(*usual, "--level", "nowhere"), 1, "unknown_level")
        self.assert_one_line(self.bots(*usual, "--json", self.folder / "no/x"), 1, "cannot write")
        self.assert_one_line(self.bots(*usual, "--loss", 101), 2, "--loss")
        self.assert_one_line(self.bots("--bots", 1), 2, "--duration")
        # This machine too, and this test's own server, but not by a loopback address.
        anywhere = self.server.game.replace("127.0.0.1", "0.0.0.0")
        self.assert_one_line(self.bots(*usual, "--junk", 1, "--server", anywhere), 2, "loopback")

    def test_silence_gets_one_line(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as deaf:
            deaf.bind(("127.0.0.1", 0))
            address = "%s:%d" % deaf.getsockname()
            result = run(LOADTEST, "run", "--server", address, "--bots", 3, "--duration", 3600,
                         "--connect-timeout", 0.5)
        self.assert_one_line(result, 1, f"no answer from {address}")

    def test_a_missing_admin_port_is_only_a_warning(self):
        self.serve()
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            admin = "%s:%d" % closed.getsockname()
            result = self.bots("--bots", 1, "--duration", 3, "--admin", admin)
        self.assertEqual(result.returncode, 0)
        self.assertIn("no figures from the admin address", result.stderr)


class DeadServer(ProgramTest):
    def start_bots(self, *flags):
        self.serve()
        bots = self.enterContext(self.server.bots(4, 3600, "--warmup", 0, *flags, quiet=True))
        self.wait_for(lambda stats: stats["players"] == 4 and stats["timely_inputs"] > 600)
        return bots

    def failed_report(self, bots):
        report = json.loads(bots.communicate(timeout=PATIENCE_S)[0])
        self.assertEqual(bots.returncode, 1)
        self.assertNotIn("server", report)
        self.assertEqual(report["disconnects_by_reason"], {"timed_out": 4})
        return report

    def test_silence_counts_before_any_session_has_timed_out(self):
        page = self.folder / "report.html"
        bots = self.start_bots("--html", page)
        self.server.process.kill()
        time.sleep(8)
        bots.send_signal(signal.SIGINT)
        report = self.failed_report(bots)
        silent_share = report["longest_gap_ms"] / 1000 / report["duration_s"]
        self.assertGreater(report["longest_gap_ms"], 7000)
        self.assertGreater(report["latency_max_ms"], 7000)
        self.assertGreater(report["loss_percent"], 80 * silent_share)
        self.assertLess(report["inputs_on_time_percent"], 100 - 80 * silent_share)
        self.assertIn("<b>Failed:</b> a bot got no snapshot", page.read_text())

    def test_nothing_is_computed_across_a_restart(self):
        bots = self.start_bots()  # They end the test when their sessions time out.
        self.server.process.kill()
        self.server.process.wait()
        self.serve("--admin", self.server.admin)
        report = self.failed_report(bots)
        self.assertIn("the server restarted during the test", report["failures"])

    def test_a_search_for_the_capacity_ends_with_its_server(self):
        self.serve()
        with subprocess.Popen(
            [LOADTEST, "capacity", "--server", self.server.game, "--admin", self.server.admin,
             "--bots", "1", "--duration", "6", "--warmup", "0", "--lateness", "10000",
             "--connect-timeout", "2", "--json", "-"], stdout=subprocess.PIPE,
        ) as search:
            self.wait_for(lambda stats: stats["timely_inputs"] > 0)
            self.server.process.kill()
            report = json.load(search.stdout)
        self.assertEqual((search.returncode, report["players"]), (1, 0))
        self.assertIn("does not answer", report["failures"][0])

    def test_a_test_in_which_nobody_joined_replaces_its_reports(self):
        self.serve()
        page, figures = self.folder / "report.html", self.folder / "report.json"
        for file in (page, figures):
            file.write_text("yesterday")
        result = self.bots("--bots", 1, "--duration", 60, "--level", "nowhere", "--html", page,
                           "--json", figures)
        self.assertEqual(result.returncode, 1)
        self.assertIn("unknown_level", page.read_text())
        self.assertIn(json.loads(figures.read_text())["started_at"], page.read_text())


def track(gap_m):
    """A pixel is a metre."""
    boxes = [("solid", 0, 9, 12, 1), ("solid", 12 + gap_m, 9, 12, 1), ("goal", 20 + gap_m, 6, 2, 3)]
    things = [dict(zip(("class", "x", "y", "width", "height"), box)) for box in boxes]
    things += [{"class": "spawn", "point": True, "x": x, "y": 9} for x in (1, 2, 3, 4)]
    return json.dumps({
        "type": "map", "orientation": "orthogonal", "tilesets": [], "width": 24 + gap_m,
        "height": 10, "tilewidth": 1, "tileheight": 1,
        "layers": [{"type": "objectgroup", "name": "things", "objects": things}],
    })


class Race(ProgramTest):
    def test_bots_race_to_the_goal_over_a_lossy_link(self):
        level = self.folder / "track.tmj"
        level.write_text(track(5))
        self.serve(
            "--levels", level, "--mode", "race", "--set", "race.min_players=4",
            "--set", "race.lobby_time=0", "--set", "race.countdown_time=0",
            "--set", "race.standings_time=1",
        )
        report = self.play_until(
            lambda stats: stats["matches"] > 0, 4, "--behaviour", "race", "--rtt", 60, "--loss", 5
        )
        self.assertEqual(report["race_finishers"], 4)

    def test_check_warns_of_a_goal_out_of_reach(self):
        level = self.folder / "track.tmj"
        level.write_text(track(25))
        self.assertIn("no way from the spawns to the goal", run(SERVER, "check", level).stderr)
        faster = run(SERVER, "check", level, "--set", "player.run_speed=40")
        self.assertEqual(faster.returncode, 0)
        self.assertNotIn("found no way", faster.stderr)


class Capacity(ProgramTest):
    def test_the_search_stays_within_the_servers_seats(self):
        self.serve("--max-clients", 5)
        result = run(
            LOADTEST, "capacity", "--server", self.server.game, "--admin", self.server.admin,
            "--bots", 4, "--precision", 100, "--duration", 1, "--lateness", 10000, "--json", "-",
        )
        report = json.loads(result.stdout)
        passed = [trial["bots"] for trial in report["trials"] if not trial["failures"]]
        self.assertEqual(report["players"], max(passed, default=0))
        self.assertEqual(result.returncode, 0 if passed else 1)
        self.assertLessEqual(report["players"], 5)
        self.assertGreater(len(report["trials"]), 1)


class Scripts(ProgramTest):
    def demo(self, *flags):
        return self.enterContext(subprocess.Popen(
            [SOURCE / "scripts/demo", *flags], text=True, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, start_new_session=True,
            env=os.environ | {"SEAMLESS_BUILD_DIR": str(BUILD), "SDL_VIDEODRIVER": "dummy"},
        ))

    def assert_ends_clean(self, demo, status):
        output, errors = demo.communicate(timeout=PATIENCE_S)
        self.assertEqual(demo.returncode, status, errors)
        with self.assertRaises(ProcessLookupError):
            os.killpg(demo.pid, 0)
        return output

    def test_the_demo_plays_and_stops_everything(self):
        swept, rigid = self.assert_ends_clean(self.demo(), 0).split("Rigid players")
        self.assertIn("200 of 200 bots", swept)
        self.assertIn("200 of 200 bots", rigid)
        self.assertRegex(rigid, r"[1-9]\d* ghost contacts filtered out")

    def test_the_demo_stops_everything_when_it_is_stopped(self):
        demo = self.demo()
        self.assertIn("dashboard", demo.stderr.readline())
        demo.terminate()
        self.assert_ends_clean(demo, 143)

    def test_the_web_demo_prints_a_link_to_the_party(self):
        demo = self.demo("--web")
        self.addCleanup(demo.terminate)
        link = demo.stdout.readline().split()[2]
        with build_opener(ProxyHandler({})).open(link + "v1/connect") as reply:
            self.assertEqual(json.load(reply)["games"][0]["name"], "party")
        demo.terminate()
        self.assert_ends_clean(demo, 143)

    @unittest.skipUnless((BUILD / "bin/seamless-play").exists(), "seamless-play was not built")
    def test_the_demo_stops_everything_when_the_window_fails(self):
        self.assert_ends_clean(self.demo("--play", "--no-such-option"), 2)

    def test_the_wide_level_holds_ten_reference_rooms(self):
        level = self.folder / "wide.tmj"
        level.write_text(json.dumps(widened_reference(10)))
        report = json.loads(run(SERVER, "check", level, "--json").stdout)
        self.assertEqual(report["width_m"], 1280)
        self.assertEqual((report["counts"]["crate"], report["counts"]["moving_platform"]), (80, 40))

    def test_a_proof_prints_its_figure_and_fails_when_it_misses(self):
        result = run(sys.executable, SOURCE / "loadtest/measure/prove.py", "soak", "--bots", 1,
                     "--seconds", 3)
        self.assertRegex(result.stdout, r"Bots that vanished +0 +target > 0 +MISSED")
        self.assertRegex(result.stdout, r"Seats left over +0 +target = 0 +met")
        self.assertEqual(result.returncode, 1)


if __name__ == "__main__":
    unittest.main()
