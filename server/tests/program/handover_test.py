"""Rooms that outlive their process: handovers, replacing a server, and journals after a crash."""
import json
import resource
import signal
import socket
import subprocess
import threading

from harness import REFERENCE, STUDIO_SERVER, TOKEN, ProgramTest, run, wait_for
from public import play

RULES = """
local game, heard = {}, {}
function game.on_message(room, sender, text)
  heard[#heard + 1] = text
  room:send(sender, "say BUILD " .. table.concat(heard, ","))
  if text == "end" then room:finish { summary = table.concat(heard, ",") } end
end
return game
"""


class RoomsTest(ProgramTest):
    def game(self, build):
        folder = self.folder / build / "memory"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "rules.lua").write_text(RULES.replace("BUILD", build))
        return "--game", folder

    def same_ports(self, server):
        return "--bind", server.game, "--admin", server.admin

    def answer_to(self, player, message):
        player.say(message)
        return player.hears()

    def hand_over(self, source, target, headers=None, **more):
        return source.request("POST", "/v1/handover", {"to": f"http://{target.admin}"} | more, headers)

    def names(self, server):
        return [room["name"] for room in server.get("/v1/rooms")["rooms"]]


class HandoverTest(RoomsTest):
    def test_a_match_keeps_its_scripts_and_state_and_the_next_gets_the_targets(self):
        results = self.folder / "results"
        old = self.serve(*self.game("old"), "--results-file", results)
        new = self.serve(*self.game("new"), "--results-file", results, "--record", self.folder / "replays")
        player, other = self.join(old), self.join(old, room="other")
        self.assertEqual(self.answer_to(player, "a"), "old a")
        self.assertEqual(self.hand_over(old, new, room="arena"), (200, {"moved": ["arena"], "stayed": []}))
        self.assertEqual((self.names(old), self.names(new)), (["other"], ["arena"]))
        self.assertEqual(self.answer_to(player, "end"), "old a,end")
        self.assertEqual(self.answer_to(player, "b"), "new b")
        self.assertEqual(json.loads(wait_for(results.read_text))["summary"], "a,end")

        self.assertEqual(self.hand_over(old, new, drain=True)[1]["moved"], ["other"])
        self.assertEqual(old.exit_status(), 0)
        self.assertEqual(self.answer_to(other, "c"), "old c")
        self.assertIn('seamless_moved_rooms_total{direction="in"} 2', new.get("/metrics"))
        new.process.send_signal(signal.SIGINT)
        self.assertEqual(new.exit_status(), 0)
        reports = [run("replay", file, "--verify") for file in (self.folder / "replays").iterdir()]
        self.assertEqual([report.returncode for report in reports], [0, 0, 0], reports)
        self.assertEqual(sum("a,end" in report.stdout for report in reports), 1)

    def test_servers_prove_the_token_and_nothing_goes_in_the_clear(self):
        bearer = {"Authorization": f"Bearer {TOKEN}"}
        source = self.serve(*self.game("old"), "--admin-token", TOKEN)
        player = self.join(source, name="Wilhelmina")
        for stranger in (self.serve(*self.game("old")), self.serve(*self.game("old"), "--admin-token", TOKEN[::-1])):
            status, answer = self.hand_over(source, stranger, bearer, drain=True)
            self.assertEqual(status, 502)
            self.assertIn("the same --admin-token", answer["error"])
        self.assertEqual(source.request("GET", "/readyz")[0], 200)
        self.assertIn("is this server", self.hand_over(source, source, bearer)[1]["error"])

        tap = Tap(self.serve(*self.game("old"), "--admin-token", TOKEN).admin)
        self.addCleanup(tap.listener.close)
        self.assertEqual(self.hand_over(source, tap, bearer)[1]["moved"], ["arena"])
        self.assertEqual(self.answer_to(player, "a"), "old a")
        self.assertIn(b"POST /v1/peers/", tap.heard)
        for secret in (TOKEN.encode(), b"Wilhelmina", b"SEAMLESSRPLY"):
            self.assertNotIn(secret, tap.heard)

    def test_a_room_that_cannot_move_drains_with_the_reason(self):
        source, target = self.serve(*self.game("old")), self.serve(*self.game("new"), "--max-rooms", "1")
        player = self.join(source)
        self.join(target, room="taken")
        self.assertEqual(self.hand_over(source, target), (200, {"moved": [], "stayed": [{"room": "arena", "reason": "the target is full"}]}))
        self.assertEqual(player.hears(), "draining")
        self.assertEqual(self.answer_to(player, "end"), "old end")
        self.assertEqual(player.hears(), "closed shutdown")

    def test_one_command_replaces_a_server_on_its_ports(self):
        journal = "--journal", self.folder / "journal"
        old = self.serve(*self.game("old"), *journal, "--web", "127.0.0.1:0")
        player = self.join(old)
        self.assertEqual(self.answer_to(player, "a"), "old a")
        held = play(old, private=True)
        same = *self.same_ports(old), *journal, "--web", old.web, "--replace"
        self.assertEqual(run("serve", *same, "--game", self.folder / "missing").returncode, 1)
        self.assertIsNone(old.process.poll())

        new = self.serve(*self.game("new"), *same)
        self.assertEqual(old.exit_status(), 0)
        self.assertEqual(self.answer_to(player, "end"), "old a,end")
        self.assertEqual(self.answer_to(player, "b"), "new b")
        self.join(new, room="", ticket=held["ticket"])
        self.assertEqual(play(new, code=held["code"])["room"], held["room"])


class JournalTest(RoomsTest):
    def setUp(self):
        super().setUp()
        self.journal = self.folder / "journal"

    def journals(self):
        return sorted(self.journal.glob("*.journal"))

    def wait_until_written(self, server, room="arena"):
        tick = server.get(f"/v1/rooms/{room}")["tick"]
        wait_for(lambda: server.get(f"/v1/rooms/{room}")["tick"] > tick + 60)

    def crash(self, server):
        server.process.kill()
        server.exit_status()

    def test_a_room_comes_back_with_its_rules_state_and_tickets_stay_used(self):
        keys = self.make_keys()
        flags = "--journal", self.journal, "--key-file", keys
        server = self.serve(*self.game("old"), *flags)
        ticket = run("ticket", "--key-file", keys, "--server", server.game, "--account", "ada").stdout.strip()
        player = self.join(server, ticket=ticket)
        self.assertEqual(self.answer_to(player, "a"), "old a")
        self.wait_until_written(server)
        self.assertIn("another server uses", run("serve", "--bind", "127.0.0.1:0", "--admin", "127.0.0.1:0", *flags).stderr)
        self.crash(server)
        self.assertEqual(run("replay", self.journals()[0], "--verify").returncode, 0)

        server = self.serve(*self.game("new"), *flags, *self.same_ports(server))
        self.assertEqual(player.hears(), "welcome")
        self.assertEqual(self.answer_to(player, "b"), "old a,b")
        self.assertEqual(self.connect(server, ticket=ticket).hears(), "closed ticket_used")
        player.leave()
        wait_for(lambda: not self.journals())

    def test_with_no_journal_a_client_is_told_that_its_room_is_gone(self):
        server = self.serve()
        player = self.join(server)
        self.crash(server)
        self.serve(*self.same_ports(server))
        self.assertEqual(player.hears(), "closed seat_gone")

    def test_a_damaged_journal_loses_only_its_own_room(self):
        server = self.serve("--journal", self.journal)
        players, files = [], []
        for room in ("torn", "damaged", "empty", "whole"):
            players.append(self.join(server, room=room))
            files.append(wait_for(lambda: set(self.journals()) - set(files)).pop())
        self.wait_until_written(server, "whole")
        self.crash(server)
        files[0].write_bytes(files[0].read_bytes()[:-7])
        content = files[1].read_bytes()
        files[1].write_bytes(content[:-150] + bytes(20) + content[-130:])
        files[2].write_bytes(b"")

        server = self.serve("--journal", self.journal, *self.same_ports(server))
        self.assertEqual([player.hears() for player in players], ["welcome", "closed seat_gone", "closed seat_gone", "welcome"])
        self.assertEqual(len(list((self.journal / "aside").iterdir())), 2)

    def test_a_room_that_crashes_the_server_again_is_set_aside_with_its_replay(self):
        server = self.serve("--journal", self.journal, program=STUDIO_SERVER)
        bad, good = self.join(server), self.join(server, room="good")
        bad.say("poison")
        self.assertEqual(self.answer_to(bad, "say done"), "done")
        self.wait_until_written(server)
        self.crash(server)
        flags = "--journal", self.journal, *self.same_ports(server), "--levels", REFERENCE
        self.assertEqual(self.start(STUDIO_SERVER, "serve", *flags, env={"POISON_KILLS": "1"}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).wait(60), -signal.SIGABRT)

        server = self.serve(*flags, program=STUDIO_SERVER, POISON_KILLS="1")
        self.assertEqual((bad.hears(), good.hears()), ("closed seat_gone", "welcome"))
        (replay,) = (self.journal / "aside").iterdir()
        self.assertIn(str(replay), server.log())
        self.assertIn("arena", run("replay", replay).stdout)

    def test_a_result_outlives_a_crash_and_is_written_once(self):
        results, secret = self.folder / "results", self.folder / "secret"
        secret.write_text("s" * 16)
        nobody = self.enterContext(socket.socket())
        nobody.bind(("127.0.0.1", 0))
        flags = (*self.game("old"), "--journal", self.journal, "--results-file", results, "--results-secret-file", secret,
                 "--results-url", f"http://127.0.0.1:{nobody.getsockname()[1]}")
        server = self.serve(*flags)
        self.answer_to(self.join(server), "end")
        wait_for(results.read_text)
        self.crash(server)
        server = self.serve(*flags)
        self.assertIn("seamless_unsent_results 1", server.get("/metrics"))
        wait_for(lambda: self.names(server))
        server.process.send_signal(signal.SIGINT)
        self.assertEqual(server.exit_status(), 0)
        self.assertEqual(len(results.read_text().splitlines()), 1)

    def test_a_full_disk_stops_no_match(self):
        server = self.serve(*self.game("old"), "--journal", self.journal)
        player = self.join(server)
        wait_for(self.journals)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (100, 100))
        wait_for(lambda: "seamless_failed_journals_total 1" in server.get("/metrics"))
        self.assertEqual(self.answer_to(player, "a"), "old a")
        wait_for(lambda: not self.journals())
        self.assertEqual(self.hand_over(server, self.serve(*self.game("new")))[1]["moved"], ["arena"])


class Tap:
    """Passes TCP on to an admin port, and keeps all that goes through."""

    def __init__(self, admin):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.admin = f"127.0.0.1:{self.listener.getsockname()[1]}"
        self.heard = bytearray()
        threading.Thread(target=self.accept, args=(int(admin.split(":")[1]),), daemon=True).start()

    def accept(self, port):
        while True:
            near, far = self.listener.accept()[0], socket.create_connection(("127.0.0.1", port))
            threading.Thread(target=self.copy, args=(near, far), daemon=True).start()
            threading.Thread(target=self.copy, args=(far, near), daemon=True).start()

    def copy(self, source, target):
        while data := source.recv(65536):
            self.heard += data
            target.sendall(data)
