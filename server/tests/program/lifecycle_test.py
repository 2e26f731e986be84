import fcntl
import json
import os
import re
import shutil
import signal

from harness import REFERENCE, STUDIO_SERVER, ProgramTest, run, wait_for


class Lifecycle(ProgramTest):
    def test_sigterm_lets_a_match_finish_and_keeps_its_result(self):
        results = self.folder / "results.jsonl"
        server = self.serve("--results-file", results, "--log-format", "json",
                            program=STUDIO_SERVER)
        player = self.join(server, name='"Zoë"')
        server.process.terminate()
        self.assertEqual(player.hears(), "draining")
        self.assertEqual(server.request("GET", "/readyz"), (503, "draining\n"))
        self.assertEqual(server.request("GET", "/healthz"), (200, "ok\n"))
        self.assertEqual(self.connect(server, room="other").hears(), "closed draining")
        player.say("win")
        self.assertEqual(server.exit_status(), 0)

        result = json.loads(results.read_text())
        self.assertEqual((result["version"], result["room"]), (1, "arena"))
        self.assertEqual(result["standings"], [
            {"place": 1, "name": '"Zoë"', "account": "", "score": 2.5, "note": "alone"}])
        messages = [json.loads(line)["message"] for line in server.log().splitlines()]
        self.assertIn("match ended: " + results.read_text().strip(), messages)
        self.assertEqual(messages[-1], "stopped")

    def test_a_drain_ends_at_its_timeout_and_flushes_replays(self):
        server = self.serve("--drain-timeout", "2", "--record", self.folder / "replays")
        player = self.join(server)
        server.process.terminate()
        self.assertEqual(server.exit_status(), 0)
        self.assertEqual([player.hears(), player.hears()], ["draining", "closed shutdown"])
        [replay] = (self.folder / "replays").glob("*.replay")
        self.assertEqual(run("replay", replay, "--verify").returncode, 0)

    def test_a_second_signal_stops_at_once(self):
        for second in (signal.SIGTERM, signal.SIGINT):
            server = self.serve("--drain-timeout", "3600")
            player = self.join(server)
            server.process.terminate()
            self.assertEqual(player.hears(), "draining")
            server.process.send_signal(second)
            self.assertEqual(server.exit_status(), 0)
            self.assertEqual(player.hears(), "closed shutdown")

    def test_health_fails_while_a_shard_is_stuck(self):
        server = self.serve(program=STUDIO_SERVER)
        release = self.stall(self.join(server))
        wait_for(lambda: server.request("GET", "/healthz")[0] == 503)
        self.assertIn("shard 0", server.request("GET", "/readyz")[1])
        self.assertIn("\nseamless_healthy 0\n", server.get("/metrics"))
        self.assertEqual(server.request("GET", "/v1/rooms/arena")[0], 503)
        release()
        wait_for(lambda: server.request("GET", "/healthz")[0] == 200)

    def test_a_stuck_shard_cannot_keep_the_server_from_stopping(self):
        server = self.serve("--drain-timeout", "0", program=STUDIO_SERVER)
        self.stall(self.join(server))
        wait_for(lambda: server.request("GET", "/healthz")[0] == 503)
        server.process.terminate()
        self.assertEqual(server.exit_status(), 1)

    def test_a_full_server_is_not_ready(self):
        server = self.serve("--max-rooms", "1")
        player = self.join(server)
        wait_for(lambda: server.request("GET", "/readyz") == (503, "full\n"))
        player.leave()
        wait_for(lambda: server.request("GET", "/readyz")[0] == 200)

    def test_an_overloaded_server_refuses_rooms_until_the_load_falls(self):
        server = self.serve(program=STUDIO_SERVER)
        player = self.join(server)
        player.say("slow")
        wait_for(lambda: server.request("GET", "/readyz") == (503, "full\n"))
        self.assertEqual(self.connect(server, room="other").hears(), "closed overloaded")
        player.say("slow")
        wait_for(lambda: server.request("GET", "/readyz")[0] == 200)
        self.join(server, room="other")

    def test_slow_rules_slow_their_own_room_until_it_is_closed(self):
        server = self.serve("--threads", "1", program=STUDIO_SERVER)
        self.join(server, room="calm")
        hog = self.join(server, room="hog")
        hog.say("slow")
        wait_for(lambda: server.get("/v1/rooms/hog")["slow"])
        wait_for(lambda: server.get("/v1/rooms/hog")["tick_ms"] > 30)
        self.assertIn('\nseamless_slow_rooms{shard="0"} 1\n', server.get("/metrics"))
        self.assertEqual(hog.hears(), "closed room_closed")
        wait_for(lambda: re.search(r"room hog on level \S+ ends.* too slow", server.log()))
        [failure] = wait_for(lambda: server.get("/v1/stats")["room_failures"])
        self.assertEqual((failure["room"], failure["cause"]), ("hog", "too_slow"))
        self.assertEqual([room["name"] for room in server.get("/v1/rooms")["rooms"]], ["calm"])

    def test_a_log_that_nobody_reads_stops_nothing(self):
        unread, log = os.pipe()
        self.addCleanup(os.close, unread)
        self.addCleanup(os.close, log)
        fcntl.fcntl(log, fcntl.F_SETPIPE_SZ, 4096)
        warnings = {f"SEAMLESS_UNKNOWN_{number}": "1" for number in range(2200)}
        server = self.serve(program=STUDIO_SERVER, stderr=log, **warnings)
        self.join(server).say("win")
        wait_for(lambda: server.get("/v1/results")["results"])
        self.assertRegex(server.get("/metrics"), r"\nseamless_lost_log_lines_total [1-9]")

    def test_results_wait_for_a_file_that_cannot_be_written(self):
        results = self.folder / "results.jsonl"
        server = self.serve("--results-file", results, program=STUDIO_SERVER)
        results.unlink()
        results.mkdir()
        self.join(server).say("win")
        wait_for(lambda: "will retry" in server.log())
        self.assertIn("\nseamless_unwritten_results 1\n", server.get("/metrics"))
        results.rmdir()
        wait_for(lambda: "\nseamless_unwritten_results 0\n" in server.get("/metrics"))
        self.assertEqual([json.loads(results.read_text())], server.get("/v1/results")["results"])

    def test_a_reload_adds_levels_and_keeps_those_that_broke(self):
        levels = self.folder / "levels"
        levels.mkdir()
        shutil.copy(REFERENCE, levels / "first.tmj")
        server = self.serve("--levels", levels)

        def names():
            return [level["name"] for level in server.get("/v1/levels")["levels"]]

        shutil.copy(REFERENCE, levels / "second.tmj")
        server.process.send_signal(signal.SIGHUP)
        wait_for(lambda: names() == ["first", "second"])
        (levels / "second.tmj").write_text("{")
        status, reply = server.request("POST", "/v1/reload")
        self.assertEqual(status, 422)
        self.assertIn("second.tmj", reply["errors"][0])
        shutil.rmtree(levels)
        self.assertEqual(server.request("POST", "/v1/reload")[0], 422)
        self.assertEqual(names(), ["first", "second"])
        self.assertEqual(server.request("POST", "/v1/rooms", {"level": "second"})[0], 201)
