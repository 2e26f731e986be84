"""The lobby on the web port, a room's set-up on the admin port, and results sent to a URL."""
import hashlib
import hmac
import http.server
import json
import queue
import subprocess
import threading
import time

from harness import BUILD, PATIENCE_S, SOURCE, STUDIO_SERVER, ProgramTest, run, wait_for
from public import ask, jwt, play

SECRET = b"a secret of the studio's accounts"
RULES = """
local game = {}
function game.on_join_request(room, player)
  if player.data.team == "red" then return "No reds in " .. room:code() .. "." end
  return player.name ~= "nobody"
end
function game.on_join(room, player)
  room:send(player, ("say %s %s %s %s"):format(player.name, player.account, player.data.team, room:option("laps")))
end
return game
"""


class LobbyTest(ProgramTest):
    def serve_game(self, *flags):
        game = self.folder / "club"
        game.mkdir(exist_ok=True)
        (game / "rules.lua").write_text(RULES)
        (game / "game.toml").write_text("version = 1\n[options]\nlaps = 3\n")
        return self.serve("--web", "127.0.0.1:0", "--game", game, *flags)

    def come(self, server, answer):
        return self.connect(server, name="", room="", ticket=answer["ticket"])

    def refusal(self, server, token=None, **body):
        status, answer = ask(server, "/v1/play", body, token)
        return status, answer.get("code")

    def claims(self, **more):
        return {"sub": "ada", "exp": time.time() + 600} | more

    def test_friends_meet_by_a_code_in_a_room_with_their_own_set_up(self):
        server = self.serve_game("--lobby-setting", "physics.gravity")
        made = play(server, name="Ada", private=True, size=2, options={"laps": 5}, settings={"physics.gravity": 9})
        self.assertEqual((made["server"], made["private"], made["game"]), (server.game, True, "club"))
        joined = play(server, name="Bo", code=" ".join(made["code"].lower()))
        for answer, name in ((made, "Ada"), (joined, "Bo")):
            player = self.come(server, answer)
            self.assertEqual([player.hears(), player.hears()], ["welcome", f"{name}  nil 5"])
        self.assertEqual(self.refusal(server, code=made["code"]), (409, "room_full"))
        self.assertEqual(ask(server, "/v1/rooms")[1]["rooms"], [])
        self.assertEqual(server.get("/v1/rooms")["rooms"][0]["setup"],
                         {"size": 2, "options": {"laps": "5"}, "settings": {"physics.gravity": "9"}})

    def test_public_rooms_are_listed_without_their_codes(self):
        server = self.serve_game()
        quick = play(server, party=3)
        status, made = server.request("POST", "/v1/rooms", {"name": "open day", "game": "sandbox", "public": True, "size": 20})
        self.assertEqual(status, 201, made)
        rooms = ask(server, "/v1/rooms")[1]["rooms"]
        self.assertEqual([(room["room"], room["players"], room["size"]) for room in rooms], [(quick["room"], 3, 8), ("open day", 0, 20)])
        self.assertNotIn(quick["code"], json.dumps(rooms))
        self.assertEqual(len(ask(server, "/v1/rooms?game=club")[1]["rooms"]), 1)
        self.assertEqual(play(server, room="open day")["code"], made["code"])
        self.assertEqual(play(server, game="sandbox")["room"], "open day")

    def test_a_wrong_request_names_its_cause(self):
        server = self.serve_game()
        for body, status, words in (({"gmae": "x"}, 400, "did you mean 'game'"), ({"party": 0}, 400, "from 1 to 64"),
                                    ({"party": "2"}, 400, "must be a number"), ({"name": "a\nb"}, 400, "control character"),
                                    ({"size": 2}, 400, "private room"), ({"spectate": True}, 400, "give a code"),
                                    ({"game": "chess"}, 404, "It has: club"), ({"account": "ada"}, 400, "unknown field"),
                                    ({"private": True, "options": {"lap": 1}}, 400, "club.laps"),
                                    ({"private": True, "settings": {"player.run_speed": 50}}, 403, "--lobby-setting")):
            got, answer = ask(server, "/v1/play", body)
            self.assertEqual(got, status, body)
            self.assertIn(words, answer["error"])
        self.assertEqual(ask(server, "/v1/play")[0], 405)
        self.assertEqual(ask(server, "/v1/play", method="OPTIONS")[0], 204)
        self.assertEqual(server.get("/v1/rooms")["rooms"], [])

    def test_guessing_is_limited_and_right_codes_cost_nothing(self):
        server = self.serve_game()
        code = play(server, private=True, size=40)["code"]
        for _ in range(30):
            play(server, code=code)
        answers = [self.refusal(server, code=f"OOOO{guess:02}") for guess in range(40)]
        self.assertEqual(answers[0], (404, "unknown_code"))
        self.assertEqual(answers[-1], (429, "too_many_requests"))
        self.assertLess(answers.count(answers[0]), 30)
        self.assertEqual(len(server.get("/v1/rooms")["rooms"]), 1)

    def test_a_token_brings_its_account_and_data_to_the_rules(self):
        secret = self.folder / "jwt.secret"
        secret.write_bytes(b"\xef\xbb\xbf" + SECRET + b"\r\n")
        server = self.serve_game("--jwt-key", secret, "--jwt-issuer", "studio", "--jwt-audience", "game")
        good = self.claims(iss="studio", aud=["shop", "game"], name="Ada", data={"team": "blue"})
        player = self.come(server, play(server, jwt(good, key=SECRET), name="Mallory"))
        self.assertEqual([player.hears(), player.hears()], ["welcome", "Ada ada blue 3"])
        red = jwt(good | {"sub": "rex", "data": {"team": "red"}}, key=SECRET)
        self.assertEqual(self.come(server, play(server, red)).hears(), "closed refused")
        nobody = jwt(good | {"sub": "n", "name": "nobody"}, key=SECRET)
        self.assertEqual(self.come(server, play(server, nobody)).hears(), "closed refused")

        self.assertEqual(self.refusal(server), (401, "token_required"))
        self.assertEqual(self.connect(server).hears(), "closed ticket_required")
        self.assertEqual(self.refusal(server, jwt(good | {"exp": time.time() - 100}, key=SECRET)), (401, "token_expired"))
        for token in (jwt(good, key=b"another"), jwt(good, "none"), "a.b.c", "x",
                      *(jwt(good | change, key=SECRET) for change in (
                          {"iss": "rival"}, {"aud": "shop"}, {"exp": None}, {"sub": ""}, {"nbf": time.time() + 600}, {"data": [1]}))):
            self.assertEqual(self.refusal(server, token), (401, "token_invalid"), token)

    def test_a_public_key_checks_tokens_and_cannot_sign_them(self):
        private, public = self.folder / "private.pem", self.folder / "public.pem"
        subprocess.run(["openssl", "genrsa", "-out", private, "2048"], check=True, capture_output=True)
        subprocess.run(["openssl", "pkey", "-in", private, "-pubout", "-out", public], check=True)
        server = self.serve_game("--jwt-key", public)
        play(server, jwt(self.claims(), "RS256", private))
        self.assertEqual(self.refusal(server, jwt(self.claims(), key=public.read_bytes().strip())), (401, "token_invalid"))
        self.assertIn("BEGIN PUBLIC KEY", run("serve", "--bind", "127.0.0.1:0", "--admin", "127.0.0.1:0", "--jwt-key", private).stderr)

    def test_a_backend_limits_a_ticket_and_gives_it_data(self):
        keys = self.make_keys()
        server = self.serve_game("--key-file", keys)
        self.assertEqual(self.refusal(server), (401, "token_required"))
        limited = server.request("POST", "/v1/tickets", {"account": "a", "join_only": True})[1]["ticket"]
        self.assertEqual(self.connect(server, ticket=limited).hears(), "closed unknown_room")
        ticket = run("ticket", "--key-file", keys, "--server", server.game, "--account", "b", "--data", "team=green", "--room-option", "laps=7").stdout.strip()
        player = self.join(server, ticket=ticket)
        self.assertEqual(player.hears(), "player b green 7")
        self.join(server, ticket=limited)
        minted = subprocess.run(["node", SOURCE / "server/examples/mint-ticket.mjs", keys, server.game, "d", "Di", "", "", "data.team=a=b"],
                                capture_output=True, text=True, check=True).stdout.strip()
        self.assertEqual(self.join(server, ticket=minted).hears(), "Di d a=b 7")
        held = server.request("POST", "/v1/play", {"account": "c", "name": "Cy", "data": {"team": 2}})[1]
        player = self.come(server, held)
        self.assertEqual([player.hears(), player.hears()], ["welcome", "Cy c 2 3"])

    def test_bots_come_in_parties_and_none_is_split(self):
        server = self.serve("--web", "127.0.0.1:0")
        bots = subprocess.run([BUILD / "bin/seamless-loadtest", "run", "--server", server.web, "--lobby", "--party", "3", "--bots", "60",
                               "--warmup", "0", "--duration", "3", "--max-gap", "60", "--json", self.folder / "report"],
                              capture_output=True, text=True, timeout=PATIENCE_S)
        report = json.loads((self.folder / "report").read_text())
        self.assertEqual((report["bots_connected"], report["disconnects"], report["parties_split"], report["seats_given_twice"]), (60, 0, 0, 0), bots.stderr)

    def test_a_result_is_signed_and_posted_until_it_is_accepted(self):
        posts, refusals = queue.Queue(), [500, 404]

        class Backend(http.server.BaseHTTPRequestHandler):
            def do_POST(self):
                posts.put((self.path, self.headers["Seamless-Signature"], self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response(refusals.pop() if refusals else 204)
                self.end_headers()

            def log_message(self, *_):
                pass

        backend = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), Backend))
        threading.Thread(target=backend.serve_forever).start()
        self.addCleanup(backend.shutdown)
        (self.folder / "secret").write_bytes(SECRET + b"\n")
        server = self.serve("--results-url", f"http://127.0.0.1:{backend.server_port}/results?game=1",
                            "--results-secret-file", self.folder / "secret", program=STUDIO_SERVER)
        self.join(server).say("win")
        tries = [posts.get(timeout=PATIENCE_S) for _ in range(3)]
        for path, signature, body in tries:
            parts = dict(part.split("=") for part in signature.split(","))
            self.assertEqual(parts["v1"], hmac.new(SECRET, parts["t"].encode() + b"." + body, hashlib.sha256).hexdigest())
            self.assertEqual((path, json.loads(body)), ("/results?game=1", server.get("/v1/results")["results"][0]))
        wait_for(lambda: "seamless_unsent_results 0" in server.get("/metrics"))
        self.assertTrue(posts.empty())
