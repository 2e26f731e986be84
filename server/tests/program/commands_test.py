import re
import signal

from harness import REFERENCE, SOURCE, ProgramTest, run, wait_for

FREE_PORTS = dict(SEAMLESS_BIND="127.0.0.1:0", SEAMLESS_ADMIN="127.0.0.1:0",
                  SEAMLESS_LEVELS=str(REFERENCE))


class Commands(ProgramTest):
    def assert_fails(self, status, words, *arguments):
        result = run(*arguments, **FREE_PORTS)
        self.assertEqual((result.returncode, result.stdout), (status, ""), result.stderr)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertIn(words, result.stderr)

    def test_wrong_usage_is_one_line_and_status_2(self):
        for words, *arguments in [
            ("did you mean 'serve'", "srve"),
            ("did you mean '--room-size'", "serve", "--roomsize=4"),
            ("unexpected argument 'levels'", "serve", "levels"),
            ("--threads needs a value", "serve", "--threads"),
            ("from 1 to 64", "serve", "--room-size", "65"),
            ("up to 32 players", "serve", "--mode", "race", "--room-size", "33"),
            ("sandbox, race", "serve", "--mode", "tag"),
            ("player.run_speed", "serve", "--set", "player.runspeed=3"),
            ("--key-file FILE", "serve", "--bind", "0.0.0.0:0"),
            ("only one", "serve", "--open", "--key-file", "server.key"),
            ("16 or more", "serve", "--admin-token", "short"),
            ("--account is required", "ticket"),
        ]:
            with self.subTest(arguments):
                self.assert_fails(2, words, *arguments)

    def test_a_failure_to_start_is_one_line_and_status_1(self):
        other = self.serve()
        for flag, value in [("--bind", other.game), ("--admin", other.admin),
                            ("--levels", "absent.tmj"), ("--key-file", "absent.key"),
                            ("--config", "absent.toml"), ("--results-file", "absent/results")]:
            with self.subTest(flag):
                self.assert_fails(1, value, "serve", flag, value)

    def test_with_no_flag_it_serves_the_bundled_levels(self):
        levels = self.serve(SEAMLESS_LEVELS="").get("/v1/levels")["levels"]
        self.assertIn("reference", [level["name"] for level in levels])

    def test_the_manual_lists_every_option_and_its_example_works(self):
        manual = (SOURCE / "docs/configuration.md").read_text()
        for flag in re.findall(r"^  (--[a-z-]+)", run("serve", "--help").stdout, re.M):
            self.assertIn(f"`{flag}", manual)
        config = self.folder / "seamless.toml"
        config.write_text(re.search("```toml\n(.*?)```", manual, re.S)[1])
        run("keygen", self.folder / "seamless.key")
        server = self.serve("--config", config, SEAMLESS_LEVELS=str(SOURCE / "levels"))
        self.assertEqual(server.get("/v1/stats")["mode"], "race")

    def test_health_follows_the_server(self):
        server = self.serve()
        self.join(server)
        self.assertEqual(run("health", "--ready", SEAMLESS_ADMIN=server.admin).stdout, "ok\n")
        server.request("POST", "/v1/drain")
        self.assertEqual(run("health", "--admin", server.admin).returncode, 0)
        self.assert_fails(1, "draining", "health", "--ready", "--admin", server.admin)
        server.process.send_signal(signal.SIGINT)
        self.assertEqual(server.exit_status(), 0)
        self.assert_fails(1, "nothing listens", "health", "--admin", server.admin)

    def test_keygen_is_private_and_never_overwrites(self):
        keys = self.make_keys()
        self.assertEqual(keys.stat().st_mode & 0o777, 0o600)
        before = keys.read_text()
        self.assert_fails(1, "--rotate", "keygen", keys)
        self.assertEqual(keys.read_text(), before)

    def test_keys_rotate_under_a_running_server(self):
        keys = self.make_keys()
        server = self.serve("--key-file", keys, "--log-level", "debug")

        def ticket(account):
            return run("ticket", "--key-file", keys, "--server", server.game,
                       "--account", account).stdout.strip()

        def change_keys(flag, reloads):
            self.assertEqual(run("keygen", keys, flag).returncode, 0)
            server.process.send_signal(signal.SIGHUP)
            wait_for(lambda: server.log().count("reloaded") == reloads)

        old = [ticket("a"), ticket("b")]
        change_keys("--rotate", 1)
        secrets = old + re.findall("[0-9a-f]{64}", keys.read_text())
        self.assertEqual(len(secrets), 4)
        self.join(server, ticket=old[0])
        change_keys("--retire", 2)
        self.assertEqual(self.connect(server, ticket=old[1]).hears(), "closed ticket_invalid")
        self.join(server, ticket=ticket("c"))
        self.assertEqual(keys.stat().st_mode & 0o777, 0o600)

        keys.write_text(secrets[-1])
        status, reply = server.request("POST", "/v1/reload")
        self.assertEqual(status, 422)
        self.assertIn("the old keys stay", reply["errors"][0])
        self.assertEqual(self.connect(server).hears(), "closed ticket_required")
        for secret in secrets:
            self.assertNotIn(secret, server.log())
