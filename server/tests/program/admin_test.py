from urllib.parse import quote

import yaml

import schemas
from harness import REFERENCE, STUDIO_SERVER, TOKEN, ProgramTest, wait_for


class Api(ProgramTest):
    def test_every_described_route_works_as_described(self):
        server = self.serve("--key-file", self.make_keys(), "--uploads", self.folder / "uploads",
                            program=STUDIO_SERVER)
        description = yaml.safe_load(server.get("/openapi.yaml"))
        untried = {operation["operationId"] for path in description["paths"].values()
                   for method, operation in path.items() if method != "parameters"}

        def call(expected, method, path, body=None):
            operation = schemas.find_operation(description, method, path)
            untried.discard(operation["operationId"])
            status, reply = server.request(method, path, body)
            self.assertEqual(status, expected, reply)
            responses = operation["responses"]
            response = responses[str(status) if status < 400 else "default"]
            [content] = schemas.resolve(description, response)["content"].values()
            schemas.check(description, content["schema"], reply)
            if isinstance(body, dict) and status < 400:
                wanted = operation["requestBody"]["content"]["application/json"]["schema"]
                schemas.check(description, wanted, body)
            return reply

        def admit(account):
            ticket = call(201, "POST", "/v1/tickets", {"account": account, "room": name})
            self.assertEqual(ticket["server"], server.game)
            return self.join(server, name="\\ \"é'", ticket=ticket["ticket"])

        name = "a/b ?%2F#+é"
        room = "/v1/rooms/" + quote(name, safe="")
        for path in ("/healthz", "/readyz", "/metrics", "/v1/levels", "/v1/games"):
            call(200, "GET", path)
        call(201, "POST", "/v1/rooms", {"name": name, "level": "reference"})
        first, second = admit("first"), admit("second")
        first.say("win")
        wait_for(lambda: call(200, "GET", "/v1/results")["results"])
        wait_for(lambda: call(200, "GET", "/v1/stats")["players"] == 2)
        self.assertEqual([each["name"] for each in call(200, "GET", "/v1/rooms")["rooms"]], [name])
        self.assertTrue(call(200, "GET", room + "/level")["shapes"])
        seat = call(200, "GET", room)["seats"][0]
        self.assertEqual((seat["account"], seat["name"]), ("first", "\\ \"é'"))

        for absent in ("63", "65536", "-1", "0x", "one"):
            call(404, "DELETE", f"{room}/players/{absent}")
        call(200, "DELETE", f"{room}/players/{seat['id']}")
        self.assertEqual(first.hears(), "closed kicked")
        call(200, "DELETE", room)
        self.assertEqual(second.hears(), "closed room_closed")
        call(404, "GET", room)

        by_uid = "/v1/rooms-by-uid/" + call(201, "POST", "/v1/rooms", {"name": name})["uid"]
        third, fourth = admit("third"), admit("fourth")
        self.assertTrue(call(200, "GET", by_uid + "/level")["shapes"])
        listed = call(200, "GET", "/v1/players")["players"]
        self.assertEqual([(each["uid"], each["account"]) for each in listed],
                         [(each["uid"], each["account"]) for each in call(200, "GET", by_uid)["seats"]])
        call(200, "DELETE", "/v1/players/" + listed[0]["uid"])
        self.assertEqual(third.hears(), "closed kicked")
        call(200, "DELETE", by_uid)
        self.assertEqual(fourth.hears(), "closed room_closed")
        call(200, "PUT", "/v1/levels/mine?listed&svg", REFERENCE.read_bytes())
        call(200, "GET", "/v1/levels/mine")
        call(200, "DELETE", "/v1/levels/mine")
        call(200, "GET", "/v1/connect")
        held = call(200, "POST", "/v1/play", {"account": "fifth", "private": True, "size": 2})
        target = self.serve(program=STUDIO_SERVER)
        moved = call(200, "POST", "/v1/handover", {"to": f"http://{target.admin}"})["moved"]
        self.assertEqual(moved, [held["room"]])
        call(200, "POST", "/v1/reload")
        call(202, "POST", "/v1/drain")
        self.assertEqual(server.exit_status(), 0)
        self.assertEqual(untried, set())

    def test_a_uid_never_names_whoever_came_since(self):
        server, restarted = self.serve(), self.serve()
        first = self.join(server)
        [gone] = server.get("/v1/players")["players"]
        first.leave()
        wait_for(lambda: not server.get("/v1/rooms")["rooms"])
        for each in (server, restarted):
            self.join(each)  # The same name, in the same seat of a room of the same name.
            [now] = each.get("/v1/players")["players"]
            for path in ("players/" + gone["uid"], "rooms-by-uid/" + gone["room_uid"],
                         "players/" + now["uid"] + "x", "players/" + now["uid"] + "9" * 30,
                         "players/1", "rooms-by-uid/arena"):
                self.assertEqual(each.request("DELETE", "/v1/" + path)[0], 404, path)
            self.assertEqual(each.get("/v1/players")["players"], [now])

    def test_a_player_who_resumes_keeps_their_uid(self):
        server = self.serve("--key-file", self.make_keys())

        def admit():
            ticket = server.request("POST", "/v1/tickets", {"account": "42"})[1]["ticket"]
            return self.join(server, ticket=ticket)

        admit()
        [before] = server.get("/v1/players")["players"]
        resumed = admit()
        self.assertEqual(server.request("DELETE", "/v1/players/" + before["uid"])[0], 200)
        self.assertEqual(resumed.hears(), "closed kicked")

    def test_bad_requests_say_what_is_wrong(self):
        server = self.serve("--key-file", self.make_keys())
        for path, body, words in [
            ("/v1/rooms", "{", "JSON object"),
            ("/v1/rooms", '{"name":' + "[" * 8000 + "]" * 8000 + ',"level":""}', "be a string"),
            ("/v1/rooms", {"levle": "x"}, "did you mean 'level'"),
            ("/v1/rooms", {"name": "a\nb"}, "control character"),
            ("/v1/rooms", {"level": "absent"}, "level"),
            ("/v1/tickets", {}, "account"),
            ("/v1/tickets", {"account": "a", "lifetime_seconds": 1e99}, "lifetime"),
            ("/v1/tickets", {"account": "a", "server": "no port"}, "HOST:PORT"),
        ]:
            status, reply = server.request("POST", path, body, {"Content-Type": "application/json"})
            self.assertEqual(status, 400, reply)
            self.assertIn(words, reply["error"])
        self.assertEqual(server.request("GET", "/v1/drain")[0], 405)
        self.assertEqual(server.request("GET", "/../CMakeLists.txt")[0], 404)
        self.assertEqual(self.serve().request("POST", "/v1/tickets", {"account": "a"})[0], 409)

    def test_the_token_guards_the_api_but_not_health(self):
        file = self.folder / "token"
        file.write_text(TOKEN + "\n")
        server = self.serve("--admin-token-file", file)
        self.assertEqual(server.request("POST", "/v1/drain")[0], 401)
        self.assertEqual(server.get("/readyz"), "ok\n")
        bearer = {"Authorization": "Bearer " + TOKEN}
        self.assertEqual(server.request("GET", "/v1/rooms", None, bearer), (200, {"rooms": []}))

    def test_off_loopback_with_no_token_only_monitors_are_served(self):
        server = self.serve("--admin", "0.0.0.0:0")
        server.admin = server.admin.replace("0.0.0.0", "127.0.0.1")
        statuses = {"/healthz": 200, "/readyz": 200, "/metrics": 200, "/": 403, "/v1/stats": 403}
        self.assertEqual({path: server.request("GET", path)[0] for path in statuses}, statuses)
