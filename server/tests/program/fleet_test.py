"""Real lobbies and servers, with Kubernetes and Agones's sidecars as mocks."""
import collections
import concurrent.futures
import json
import subprocess
import tempfile
import urllib.error
import urllib.request
from pathlib import Path

import mock_kubernetes
from harness import (PATIENCE_S, SERVER, STUDIO_SERVER, TOKEN, ProgramTest, Server, environment,
                     run, wait_for)
from mock_sidecar import ACCEPTING, SPECS, Sidecar

OPERATOR = {"Authorization": "Bearer " + TOKEN}


def call(address, path, body=None, headers=None):
    request = urllib.request.Request(
        f"http://{address}{path}", None if body is None else json.dumps(body).encode(),
        {"Content-Type": "application/json"} | (headers or {}))
    try:
        response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            request, timeout=PATIENCE_S)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        is_json = response.headers["Content-Type"] == "application/json"
        return response.status, json.load(response) if is_json else response.read().decode()


class Lobby(Server):
    def play(self, **body):
        status, answer = call(self.web, "/v1/play", body)
        assert status == 200, (status, answer, self.log())
        return answer

    def refusal(self, **body):
        status, answer = call(self.web, "/v1/play", body)
        return status, answer["code"]


class Fleet(ProgramTest):
    def setUp(self):
        super().setUp()
        self.kubernetes = self.enterContext(mock_kubernetes.Kubernetes())
        self.addCleanup(self.kubernetes.shutdown)
        self.keys = self.make_keys()
        for name, text in dict(token=mock_kubernetes.TOKEN, namespace="games", admin=TOKEN).items():
            (self.folder / name).write_text(text)
        self.flags = ["--web", "127.0.0.1:0", "--admin", "127.0.0.1:0",
                      "--admin-token-file", self.folder / "admin", "--service-account", self.folder]
        self.lobby = self.start_lobby("--open")

    def start_lobby(self, *flags):
        log_file = Path(tempfile.mkdtemp(dir=self.folder)) / "log"
        with log_file.open("w") as log:
            process = self.start(SERVER, "lobby", *self.flags, *flags, "--kubernetes",
                                 f"http://127.0.0.1:{self.kubernetes.server_port}",
                                 env=environment(), stdout=subprocess.PIPE, stderr=log)
        self.addCleanup(lambda: self.assertNotIn("Sanitizer", log_file.read_text()))
        return Lobby(process, log_file)

    def add_pod(self, name, *flags, capacity=10, token=TOKEN):
        sidecar = self.enterContext(Sidecar())
        sidecar.server_activate()  # So that the first call waits, and need not be tried again.
        server = self.serve("--key-file", self.keys, "--admin-token", token, "--room-size", "4",
                            "--fleet-lobby", "http://" + self.lobby.admin, *flags,
                            program=STUDIO_SERVER, AGONES_SDK_HTTP_PORT=str(sidecar.server_port))
        sidecar.address, sidecar.capacity = "127.0.0.1", capacity
        sidecar.ports = {name: int(address.rpartition(":")[2])
                         for name, address in dict(game=server.game, admin=server.admin).items()}
        sidecar.start()
        self.addCleanup(sidecar.shutdown)
        server.sidecar = sidecar
        wait_for(lambda: sidecar.state == "Ready")
        self.kubernetes.pods = self.kubernetes.pods | {name: sidecar}
        wait_for(lambda: call(self.lobby.admin, "/readyz")[0] == 200)
        return server

    def rooms_of(self, server):
        return server.request("GET", "/v1/rooms", headers=OPERATOR)[1]["rooms"]

    def test_any_replica_finds_a_code_a_listed_room_and_a_free_seat(self):
        pod = self.add_pod("one", capacity=2)
        other = self.start_lobby("--open")
        private = self.lobby.play(private=True)
        typed = " ".join(private["code"].lower())
        self.assertEqual(other.play(code=typed)["room"], private["room"])
        self.join(pod, room="", ticket=private["ticket"])
        public = self.lobby.play()
        wait_for(lambda: pod.sidecar.seats == 3)
        listed = wait_for(lambda: call(other.web, "/v1/rooms")[1]["rooms"])
        self.assertEqual([(room["room"], room["players"]) for room in listed],
                         [(public["room"], 1)])
        self.assertEqual(other.play(room=public["room"])["code"], public["code"])
        wait_for(lambda: call(other.web, "/v1/play", {})[1].get("room") == public["room"])
        details = call(other.web, "/v1/connect")[1]
        self.assertEqual((details["server"], details["guests"], details["games"][0]["room_size"]),
                         (None, True, 4))

        self.assertEqual(other.refusal(code="K7MX4T"), (404, "unknown_code"))
        self.assertEqual(other.refusal(code="no such"), (404, "unknown_code"))
        self.assertEqual(other.refusal(room="room-1@nowhere"), (404, "unknown_room"))
        self.assertEqual(other.refusal(room="@one"), (404, "unknown_room"))
        self.assertEqual(other.refusal(code=public["code"], party=2), (409, "room_full"))
        self.assertEqual(other.refusal(account="admin"), (400, "bad_request"))
        self.assertEqual(other.refusal(private=True), (503, "server_full"))

        self.kubernetes.token = "rotated"
        wait_for(lambda: "Unauthorized" in other.log())
        self.assertEqual(other.play(code=private["code"])["room"], private["room"])
        self.assertEqual(other.refusal(code="K7MX4T"), (503, "overloaded"))
        (self.folder / "token").write_text("rotated")
        wait_for(lambda: other.refusal(code="K7MX4T") == (404, "unknown_code"))
        if SPECS.exists():
            pod.sidecar.check_calls()

    def test_a_crowd_shares_allocations_and_fills_its_rooms(self):
        pod = self.add_pod("one", capacity=100)
        for _ in range(3):
            self.assertEqual(self.lobby.refusal(game="chess"), (404, "unknown_game"))
        self.assertEqual(self.kubernetes.allocations, [1])
        with concurrent.futures.ThreadPoolExecutor(48) as crowd:
            answers = list(crowd.map(lambda _: self.lobby.play(party=2), range(48)))
        parties = collections.Counter(answer["code"] for answer in answers)
        self.assertEqual(list(parties.values()), [2] * 24)
        self.assertLessEqual(parties.keys(), set(pod.sidecar.codes))
        self.assertLess(sum(self.kubernetes.allocations), 48)

    def test_rooms_leave_an_outdated_server_and_then_one_that_is_told_to_end(self):
        old = self.add_pod("old")
        seats = [self.lobby.play(private=True) for _ in range(2)]
        players = [self.join(old, room="", ticket=seat["ticket"]) for seat in seats]
        old.sidecar.outdate()
        wait_for(lambda: "All servers are full" in old.log() and old.sidecar.capacity == 2)
        # No current server is ready yet, so it stands in.
        seats.append(self.lobby.play(private=True))
        self.assertEqual(self.lobby.refusal(code=seats[2]["code"], party=4), (409, "room_full"))
        players.append(self.join(old, room="", ticket=seats[2]["ticket"]))
        wait_for(lambda: (old.sidecar.count, old.sidecar.capacity) == (3, 3))

        small, large = self.add_pod("small", capacity=1), self.add_pod("large", capacity=2)
        wait_for(lambda: [len(self.rooms_of(pod)) for pod in (small, large)] == [1, 2])
        last = self.add_pod("last")
        small.process.terminate()
        large.request("POST", "/v1/drain", headers=OPERATOR)

        def codes_work_until_all_have_moved():
            for seat in seats:
                # The party is too large, so the room is found and no seat is taken.
                self.assertEqual(self.lobby.refusal(code=seat["code"], party=4), (409, "room_full"))
            return len(self.rooms_of(last)) == 3

        wait_for(codes_work_until_all_have_moved)
        self.assertEqual([pod.exit_status() for pod in (old, small, large)], [0, 0, 0])
        self.assertEqual({room["code"]: room["players"] for room in self.rooms_of(last)},
                         {seat["code"]: 1 for seat in seats})
        self.assertEqual(self.lobby.play(code=seats[0]["code"])["server"], last.game)
        for player in players:
            player.say("win")
        wait_for(lambda: len(call(last.admin, "/v1/results", None, OPERATOR)[1]["results"]) == 3)

    def test_a_room_that_cannot_move_drains(self):
        old = self.add_pod("old", "--journal-minutes", "0")
        player = self.join(old, room="", ticket=self.lobby.play()["ticket"])
        self.add_pod("new")
        old.process.terminate()
        wait_for(lambda: "draining: matches" in old.log())
        self.assertIn("keeps no journals", old.log())
        self.assertEqual(old.sidecar.labels[ACCEPTING], "false")
        player.say("win")
        self.assertEqual(old.exit_status(), 0)

    def test_guards(self):
        self.assertEqual(call(self.lobby.admin, "/readyz")[0], 503)
        allocation = "/v1/allocations", {"codes": ["K7MX4T"]}
        self.assertEqual(call(self.lobby.admin, *allocation)[0], 401)
        self.assertEqual(call(self.lobby.web, *allocation, OPERATOR)[0], 405)
        self.assertEqual(call(self.lobby.admin, allocation[0], {"codes": [1]}, OPERATOR)[0], 400)

        (self.folder / "jwt").write_text("s" * 32)
        closed = self.start_lobby("--jwt-key", self.folder / "jwt")
        self.assertEqual(closed.refusal(), (401, "token_required"))
        closed.process.terminate()
        self.assertEqual(closed.process.wait(PATIENCE_S), 0)

        self.add_pod("stranger", token="another-token-altogether")
        self.assertEqual(self.lobby.refusal(private=True), (503, "overloaded"))
        wait_for(lambda: "send the admin token" in self.lobby.log())

        for arguments, remedy in [(["lobby", *self.flags], "--jwt-key"),
                                  (["lobby", *self.flags, "--open"], "--kubernetes"),
                                  (["serve", "--fleet-lobby", self.lobby.admin], "under Agones")]:
            result = run(*arguments, KUBERNETES_SERVICE_HOST="")
            self.assertEqual(result.returncode, 2)
            self.assertIn(remedy, result.stderr)
