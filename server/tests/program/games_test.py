"""Games in Lua, from `new` to a replay, as the manual describes them."""
import json
import re
import shlex
import shutil
import subprocess

from harness import BUILD, PATIENCE_S, REFERENCE, SOURCE, ProgramTest, run, wait_for

SAYING = """return {
  on_start = function(room) room:publish("word", "%s") end,
  on_message = function(room, sender, text) if text == "end" then room:finish() else error(text) end end,
}"""


class GameTest(ProgramTest):
    def game(self, name="mine", **files):
        folder = self.folder / name
        folder.mkdir(exist_ok=True)
        for file, text in files.items():
            (folder / ".".join(file.rsplit("_", 1))).write_text(text)
        return folder

    def simulate(self, game, ticks, *flags):
        done = run("simulate", "--game", game, "--ticks", str(ticks), *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def published(self, server, key="word"):
        return server.get("/v1/rooms/arena")["published"].get(key)


class Manual(GameTest):
    def test_the_bundled_games_pass_their_own_tests(self):
        for name in ("starter", "tag", "party"):
            done = run("test", SOURCE / "games" / name)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertLess(len((SOURCE / "games/tag/rules.lua").read_text().splitlines()), 50)

    def test_the_tutorial_plays_after_each_step(self):
        server = None
        commands = []
        for kind, code in re.findall(r"```(.+)\n((?:.*\n)*?)```", (SOURCE / "docs/tutorial.md").read_text()):
            if kind == "sh":
                for line in code.splitlines():
                    program, *words = [str(self.folder / word) if word == "hill" else word
                                       for word in shlex.split(line) if word != "&"]
                    commands.append(words[0] if words else program)
                    if program == "seamless-play":
                        self.join(server)
                    elif words[0] == "serve":
                        server = self.serve(*words[1:])
                    else:
                        done = run(*words)
                        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
                continue
            _, name, *adds = kind.split()
            file = self.folder / name
            file.write_text(file.read_text().replace("return game\n", code + "return game\n") if adds else code)
            self.simulate(self.folder / "hill", 90)
        self.assertEqual(commands, ["new", "serve", "seamless-play", "test"])
        self.assertIn("2 passed", done.stdout)
        wait_for(lambda: self.published(server, "hud.keys") == "a=throw")
        stats = server.get("/v1/stats")
        self.assertEqual((stats["joins"], stats["room_failures"]), (1, []))

    def test_the_readme_changes_a_rule_in_a_running_game(self):
        lines = re.search(r"```sh\n(\S*seamless-server new (?:.*\n)*?)```", (SOURCE / "README.md").read_text())[1]
        new, serve, _, edit = [shlex.split(line.replace("my-game", str(self.folder / "my-game")), comments=True)
                               for line in lines.splitlines()]
        self.assertEqual(run(*new[1:]).returncode, 0)
        server = self.serve(*serve[2:-1])
        self.join(server)
        before = wait_for(lambda: self.published(server, "hud.title"))
        subprocess.run(edit, check=True)
        wait_for(lambda: self.published(server, "hud.title") not in (before, None))
        self.assertEqual(server.get("/v1/stats")["players"], 1)


class Folders(GameTest):
    def test_new_overwrites_nothing(self):
        game = self.game(rules_lua="mine")
        self.assertIn("is in use", run("new", game).stderr)
        self.assertEqual(run("new", game, "--definitions").returncode, 0)
        self.assertEqual((game / "rules.lua").read_text(), "mine")
        self.assertEqual(sorted(file.name for file in game.iterdir()), [".luarc.json", ".seamless", "rules.lua"])

    def test_files_from_windows_play_the_same(self):
        clean, other = self.folder / "clean", self.folder / "other"
        for game in (clean, other):
            run("new", game)
        for name in ("rules.lua", "abilities.lua", "game.toml"):
            text = (other / name).read_bytes()
            (other / name).unlink()
            (other / name.upper()).write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
        (other / "levels").rename(other / "Levels")
        inputs = self.folder / "inputs"
        inputs.write_text("0 right\n5 right jump\n20 right a\n")
        played = self.simulate(clean, 120, "--inputs", inputs)
        self.assertEqual(played[20]["events"], ["flip"])
        self.assertEqual(self.simulate(other, 120, "--inputs", inputs), played)

    def test_each_fault_names_its_cause(self):
        for number, (files, words) in enumerate([
            ({}, "has no rules.lua"),
            ({"rules_lua": "return {", "rule_txt": ""}, "rules.lua:1:"),
            ({"abilites_lua": ""}, "did you mean abilities.lua?"),
            ({"game.toml_txt": ""}, "did you mean game.toml?"),
            ({"game_toml": "version = 2"}, "game.toml:1: this release reads only version = 1"),
            ({"game_toml": "\nroomsize = 2"}, "game.toml:2: unknown key 'roomsize': did you mean 'room_size'?"),
            ({"game_toml": "player.rigid = true"}, "goes in the table [settings]"),
            ({"game_toml": "[settings]\nplayer.rigd = true"}, "game.toml:2: there is no setting 'player.rigd'"),
            ({"game_toml": "[options]\nlaps = { default = 9, max = 5 }"}, "game.toml:2: options.laps must be a whole"),
            ({"game_toml": "[options]\nlaps = { defualt = 9 }"}, "did you mean 'default'?"),
            ({"game_toml": "[options]\nlaps = { max = 9 }"}, "laps needs a default"),
            ({"game_toml": "[options]\nway = { default = 'up', choices = ['left'] }"}, "must be one of left"),
            ({"game_toml": "levels = ['medow']"}, "did you mean 'meadow'?"),
        ]):
            game = self.game(f"game{number}", **({"rules_lua": "return {}"} if files else {}) | files)
            done = run("serve", "--game", game, "--bind", "127.0.0.1:0", "--admin", "127.0.0.1:0")
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(f"the game game{number}: ", done.stderr)
            self.assertIn(words, done.stderr)
        game = self.game()
        (game / "rules.lua").write_text("return {}", encoding="utf-16")
        self.assertIn("save it as UTF-8", run("test", game).stderr)

    def test_a_failing_test_says_where(self):
        game = self.game(rules_lua=SAYING % "hi")
        (game / "tests").mkdir()
        self.assertIn("has no test", run("test", game).stderr)
        (game / "tests/a_test.lua").write_text("""return {
          wrong = function(match) assert(match:published("word") == "bye", "no farewell") end,
          thrown = function(match) match:send(match:join(), "oops") end,
          slow = function(match) match:run_until(function() return false end, 1) end,
          right = function(match) print(match:published("word")) end }""")
        done = run("test", game)
        self.assertEqual(done.returncode, 1)
        for words in ("tests/a_test.lua:2: no farewell", "the game failed: rules.lua:3: oops",
                      "did not come true within 1 s", "right\n      hi\n", "1 passed, 3 failed"):
            self.assertIn(words, done.stdout)

    def test_simulate_moves_as_it_does_with_no_game(self):
        inputs = self.folder / "inputs"
        inputs.write_text("0 right\n30 right jump\n45\n")
        flags = (REFERENCE, "--at", "6,2.7", "--inputs", inputs)
        plain = run("simulate", "--ticks", "90", *flags).stdout.splitlines()
        self.assertEqual(self.simulate(self.game(rules_lua="return {}"), 90, *flags), list(map(json.loads, plain)))


class Serving(GameTest):
    def test_games_run_beside_the_modes_with_their_own_options(self):
        toml = "room_size = 3\n[options]\nword = 'plain'\nfast = false\n"
        rules = "return { on_start = function(room) room:publish('word', room:option('word')) end }"
        one, two = (self.game(name, rules_lua=rules, game_toml=toml) for name in ("one", "two"))
        server = self.serve("--game", one, two, "--set", "two.word=fancy", "--set", "race.rounds=2",
                            "--levels", SOURCE / "levels")
        games = {game["name"]: game for game in server.get("/v1/games")["games"]}
        self.assertEqual(list(games), ["one", "two", "sandbox", "race"])
        self.assertEqual(games["two"]["options"], {"fast": False, "word": "fancy"})
        self.assertEqual((games["race"]["options"]["rounds"], games["race"]["room_size"]), (2, 8))
        status, room = server.request("POST", "/v1/rooms", {"name": "arena", "game": "two"})
        self.assertEqual((status, room["game"], room["capacity"]), (201, "two", 3))
        wait_for(lambda: self.published(server) == "fancy")
        self.assertEqual(server.request("POST", "/v1/rooms", {"game": "three"})[1]["reason"], "unknown_game")

        alone = self.serve("--mode", "none", "--room-size", "5", SEAMLESS_GAME=str(one))
        self.assertEqual([(game["name"], game["room_size"]) for game in alone.get("/v1/games")["games"]], [("one", 5)])
        self.assertIn("did you mean 'one.word'?", run("serve", "--game", one, "--set", "one.wrod=a").stderr)
        slow = self.game("slow", rules_lua=rules, game_toml="[settings]\ntick_rate = 30")
        self.assertIn("share the tick_rate", run("serve", "--game", one, slow, "--admin", "127.0.0.1:0").stderr)

    def test_a_reload_reaches_the_next_match_and_a_broken_script_never_does(self):
        game = self.game(rules_lua=SAYING % "old")
        server = self.serve("--game", game)
        player = self.join(server)
        self.game(rules_lua=SAYING % "new")
        self.assertEqual(server.request("POST", "/v1/reload", {})[0], 200)
        self.game(rules_lua="\nreturn {{")
        status, answer = server.request("POST", "/v1/reload", {})
        self.assertEqual(status, 422)
        self.assertIn("the game mine stays as it was: rules.lua:2:", answer["errors"][0])
        self.assertEqual(server.get("/v1/stats")["load_errors"], answer["errors"])
        self.assertEqual(wait_for(lambda: self.published(server)), "old")
        player.say("end")
        wait_for(lambda: self.published(server) == "new")

    def test_watch_restarts_for_a_level_and_not_for_a_broken_script(self):
        game = self.folder / "mine"
        run("new", game)
        server = self.serve("--game", game, "--watch")
        self.join(server)
        before = server.get("/v1/rooms/arena")["level_hash"]
        level = game / "levels/arena.tmx"
        level.write_text(level.read_text().replace('type="one_way"', 'type="ice"'))
        wait_for(lambda: server.get("/v1/rooms/arena")["level_hash"] != before)
        (game / "abilities.lua").write_text("return { on_tik = print }")
        wait_for(lambda: "did you mean 'on_tick'?" in server.log())
        self.assertEqual(server.log().count("the matches of mine start again"), 1)
        self.assertEqual(server.get("/v1/stats")["players"], 1)

    def test_an_error_reaches_the_log_and_the_stats_and_print_is_rationed(self):
        server = self.serve("--game", self.game(rules_lua="""return {
          on_start = function() for line = 1, 200 do print("line\\n" .. line) end end,
          on_message = function(room, sender, text) error(text) end }"""))
        player = self.join(server)
        player.say("oops")
        self.assertEqual(player.hears(), "closed rules_failed")
        failure = wait_for(lambda: server.get("/v1/stats")["room_failures"])[0]
        self.assertRegex(failure["detail"], r"^rules.lua:3: oops\nstack traceback:\n  rules.lua:3: in ")
        wait_for(lambda: "rules.lua:3: oops stack traceback:" in server.log())
        self.assertEqual(server.log().count("room arena: line "), 50)

    def test_party_matches_verify_in_another_process_without_their_folder(self):
        game = shutil.copytree(SOURCE / "games/party", self.folder / "party")
        replays = self.folder / "replays"
        for first_round in (1, 3):
            subprocess.run([BUILD / "tests/record_matches", game, replays, "2", "party.lobby_time=1",
                            f"party.first_round={first_round}"], check=True, timeout=5 * PATIENCE_S)
        shutil.rmtree(game)
        files = list(replays.rglob("*.replay"))
        self.assertEqual(len(files), 4)
        for file in files:
            done = run("replay", file, "--verify")
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertIn("wins the party", done.stdout)
