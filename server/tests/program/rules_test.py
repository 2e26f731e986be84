"""A studio's own mode and its replays, through the real program."""
import re
import subprocess
from pathlib import Path

from harness import BUILD, PATIENCE_S, SOURCE, STUDIO_SERVER, ProgramTest, run, wait_for


def verify(program, file):
    return subprocess.run([program, "replay", file, "--verify"], text=True, capture_output=True,
                          timeout=PATIENCE_S)


class Rules(ProgramTest):
    def test_an_exception_ends_one_room_and_its_replay_reproduces_it(self):
        server = self.serve("--record", self.folder / "replays", program=STUDIO_SERVER)
        unlucky = self.join(server, room="../unlucky")
        bystander = self.join(server, room="other")
        unlucky.say("throw")
        self.assertEqual(unlucky.hears(), "closed rules_failed")
        wait_for(lambda: "as I was told" in server.log())
        [failure] = wait_for(lambda: server.get("/v1/stats")["room_failures"])
        self.assertEqual((failure["room"], failure["cause"], failure["detail"]),
                         ("../unlucky", "rules_failed", "as I was told"))
        bystander.say("win")
        wait_for(lambda: "match ended" in server.log())

        file = wait_for(lambda: re.search(r"room '\.\./unlucky' to (\S+)", server.log()))[1]
        wait_for(lambda: "failure   as I was told" in run("replay", file).stdout)
        self.assertEqual(verify(STUDIO_SERVER, file).returncode, 0)
        stock = run("replay", file, "--verify")
        self.assertEqual(stock.returncode, 1)
        self.assertIn("lacks its mode", stock.stderr)

    def test_a_replay_verifies_after_kill_9(self):
        server = self.serve("--record", self.folder / "replays")
        self.join(server)
        wait_for(lambda: "recording room" in server.log())
        server.process.kill()
        server.exit_status()
        [file] = (self.folder / "replays").iterdir()
        outcome = run("replay", file, "--verify")
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        self.assertRegex(outcome.stdout, r"cut short.*\nverified  all \d+ ticks")

    def test_a_replay_that_has_lost_its_end_does_not_verify(self):
        server = self.serve("--record", self.folder / "replays")
        player = self.join(server)
        file = Path(wait_for(lambda: re.search(r"recording room .* to (\S+)", server.log()))[1])
        player.leave()
        server.process.terminate()
        server.exit_status()
        self.assertEqual(run("replay", file, "--verify").returncode, 0)
        file.write_bytes(file.read_bytes()[:-1])
        self.assertEqual(run("replay", file).returncode, 0)
        outcome = run("replay", file, "--verify")
        self.assertEqual(outcome.returncode, 1)
        self.assertIn("has lost its end", outcome.stderr)

    def test_a_failed_recording_is_counted(self):
        server = self.serve("--record", self.folder / "replays")
        self.assertIn("\nseamless_failed_recordings_total 0\n", server.get("/metrics"))
        (self.folder / "replays").rmdir()
        (self.folder / "replays").touch()
        self.join(server)
        wait_for(lambda: "\nseamless_failed_recordings_total 1\n" in server.get("/metrics"))

    def test_the_tag_example_plays_to_a_result(self):
        server = self.serve("--set", "tag.time=1", program=BUILD / "bin/tag-server")
        self.join(server, name="first")
        self.join(server, name="second")
        wait_for(lambda: re.search(r'"mode":"tag".*"place":1,"name":"second"', server.log()))

    def test_the_guide_quotes_the_example_which_is_under_100_lines(self):
        example = (SOURCE / "server/examples/tag/tag.cpp").read_text()
        self.assertLess(example.count("\n"), 100)
        quotes = re.findall(r"```cpp\n(.*?)```", (SOURCE / "docs/rules.md").read_text(), re.DOTALL)
        self.assertTrue(quotes)
        for quote in quotes:
            self.assertIn(" ".join(quote.split()), " ".join(example.split()))
