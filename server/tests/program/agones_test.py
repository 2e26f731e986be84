import json

import yaml

from harness import SOURCE, STUDIO_SERVER, ProgramTest, wait_for
from mock_sidecar import COUNTER, SPECS, Sidecar


class Agones(ProgramTest):
    def setUp(self):
        super().setUp()
        self.sidecar = self.enterContext(Sidecar())

    def tearDown(self):
        with self.subTest("against the description"):
            if not SPECS.exists():
                self.skipTest("Agones's description is absent")
            self.sidecar.check_calls()

    def serve_with_sidecar(self, *flags):
        server = self.serve(*flags, program=STUDIO_SERVER,
                            AGONES_SDK_HTTP_PORT=str(self.sidecar.server_port))
        wait_for(lambda: "will retry" in server.log())
        self.sidecar.start()
        self.addCleanup(self.sidecar.shutdown)
        wait_for(lambda: self.sidecar.state == "Ready")
        return server

    def wait_for_rounds(self, count):
        before = len(self.sidecar.bodies("GET", COUNTER))
        wait_for(lambda: len(self.sidecar.bodies("GET", COUNTER)) >= before + count)

    def test_from_an_allocation_to_the_shutdown(self):
        sidecar = self.sidecar
        server = self.serve_with_sidecar("--key-file", self.make_keys())
        allocation = yaml.safe_load((SOURCE / "docker/agones/allocation.yaml").read_text())
        request = json.loads((SOURCE / "docker/agones/allocator-request.json").read_text())
        for selector in allocation["spec"]["selectors"] + request["gameServerSelectors"]:
            self.assertEqual(selector["matchLabels"],
                             sidecar.labels | {"agones.dev/fleet": "seamless"})

        players = []
        for room in ("one", "two"):
            sidecar.allocate()
            _, ticket = server.request("POST", "/v1/tickets", {"account": room, "room": room})
            self.assertEqual(ticket["server"], "203.0.113.7:7654")
            players.append(self.join(server, ticket=ticket["ticket"]))
        self.wait_for_rounds(2)
        sidecar.lose_next_patch_reply = True
        players[0].leave()
        wait_for(lambda: sidecar.count == 1)
        self.wait_for_rounds(2)
        self.assertEqual(sidecar.bodies("PATCH", COUNTER), [{"countDiff": "-1"}])

        server.process.terminate()
        wait_for(lambda: sidecar.labels == {"agones.dev/sdk-accepting": "false"})
        self.assertEqual(sidecar.state, "Allocated")
        players[1].say("win")
        self.assertEqual(server.exit_status(), 0)
        self.assertEqual(sidecar.calls[-1][1], "/shutdown")

    def test_an_allocation_that_nobody_joins_is_given_back(self):
        self.serve_with_sidecar("--empty-room-timeout", "1")
        self.sidecar.allocate(codes=["K7MX4T"])
        wait_for(lambda: self.sidecar.state == "Ready" and not self.sidecar.codes)
        self.assertEqual(self.sidecar.bodies("PATCH", COUNTER), [{"countDiff": "-1"}])

    def test_with_no_lobby_an_outdated_server_offers_no_space_and_ends_once_empty(self):
        server = self.serve_with_sidecar("--web", "127.0.0.1:0")
        self.assertEqual(server.get("/v1/connect")["webtransport"]["url"],
                         "https://203.0.113.7:7655/v1/socket")
        self.sidecar.allocate()
        player = self.join(server)
        self.sidecar.outdate()
        wait_for(lambda: self.sidecar.capacity == 1)
        self.assertEqual(server.request("GET", "/readyz")[0], 200)
        player.leave()
        self.assertEqual(server.exit_status(), 0)
        self.assertEqual(self.sidecar.state, "Shutdown")

    def test_a_room_that_was_not_allocated_is_counted_and_a_stall_stops_the_pings(self):
        server = self.serve_with_sidecar()
        player = self.join(server)
        wait_for(lambda: (self.sidecar.state, self.sidecar.count) == ("Allocated", 1))

        release = self.stall(player)
        wait_for(lambda: self.sidecar.labels == {"agones.dev/sdk-accepting": "false"})
        # A server stops accepting a while before it counts as unhealthy.
        wait_for(lambda: server.request("GET", "/healthz")[0] == 503)
        self.wait_for_rounds(1)
        pings = len(self.sidecar.bodies("POST", "/health"))
        self.wait_for_rounds(4)
        self.assertEqual(len(self.sidecar.bodies("POST", "/health")), pings)
        release()
        wait_for(lambda: len(self.sidecar.bodies("POST", "/health")) > pings)
