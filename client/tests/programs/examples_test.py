"""The C example and the Python bot, against a real server."""

import json
import re
import sys

from harness import BUILD, SERVER, SOURCE
from yard import YardTest, execute

RUNNER = BUILD / "tests/example_runner"
LIBRARY = BUILD / "lib/libseamless.so.0"


class CExample(YardTest):
    def assert_ran(self, outcome):
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        self.assertGreater(float(re.search(r"Ran (\S+) m", outcome.stdout)[1]), 15)

    def test_runs_on_an_open_server_found_by_name(self):
        server = self.serve_yard()
        outcome = execute(RUNNER, server.game.replace("127.0.0.1", "localhost"))
        self.assert_ran(outcome)
        self.assertIn("Runner is here", outcome.stdout)

    def test_needs_a_ticket_for_a_server_with_a_key(self):
        key = self.make_keys()
        server = self.serve_yard("--key-file", key)
        refused = execute(RUNNER, server.game)
        self.assertEqual(refused.returncode, 1)
        self.assertIn("ticket", refused.stderr)

        ticket = execute(SERVER, "ticket", "--key-file", key, "--account", "1", "--name", "Vouched",
                         "--server", server.game, check=True).stdout.strip()
        outcome = execute(RUNNER, server.game, ticket)
        self.assert_ran(outcome)
        self.assertIn("Vouched is here", outcome.stdout)


class Library(YardTest):
    def test_carries_the_python_bot(self):
        server = self.serve_yard()
        outcome = execute(sys.executable, SOURCE / "client/examples/bot.py", "--library", LIBRARY,
                          "--server", server.game, "--seconds", "1.5")
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        report = json.loads(outcome.stdout)
        self.assertEqual(report["level"], "yard")
        self.assertGreater(report["distance_m"], 10)

    def test_exports_just_what_its_header_declares(self):
        header = (SOURCE / "client/include/seamless/client/seamless.h").read_text()
        symbols = execute("nm", "-D", "--defined-only", LIBRARY, check=True).stdout
        self.assertEqual(
            set(re.findall(r" [^A] (\w+)", symbols)), set(re.findall(r"(seamless_\w+)\(", header))
        )
