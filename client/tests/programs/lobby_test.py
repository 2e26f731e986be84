"""The library asks a lobby: the real server's, and a stand-in that answers as no lobby should."""
import base64
import hmac
import http.server
import itertools
import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

from harness import wait_for
from library import CONSTANTS, call, new, read
from yard import YardTest, execute

PLAYING, CLOSED = CONSTANTS["SEAMLESS_STATUS_PLAYING"], CONSTANTS["SEAMLESS_STATUS_CLOSED"]


def certify(folder, name, host):
    """A self-signed certificate, and the flags that serve it."""
    certificate, key = folder / f"{name}.pem", folder / f"{name}.key"
    execute("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
            "-nodes", "-subj", f"/CN={host}", "-addext", f"subjectAltName=DNS:{host}",
            "-out", certificate, "-keyout", key, check=True)
    return "--web-cert", certificate, "--web-key", key


def sign(secret, **claims):
    def encoded(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    text = b".".join(encoded(json.dumps(part).encode()) for part in ({"alg": "HS256"}, claims))
    return text + b"." + encoded(hmac.digest(secret, text, "sha256"))


def setUpModule():
    global TRUSTED
    folder = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    TRUSTED = certify(folder, "trusted", "localhost")
    os.environ.update(SSL_CERT_FILE=str(TRUSTED[1]), no_proxy="*")


class LobbyTest(YardTest):
    def setUp(self):
        super().setUp()
        self.clients = []
        self.addCleanup(lambda: [call("seamless_destroy", client) for client in self.clients])

    def begin(self, **options):
        options = new("seamless_options", **{"connect_timeout_s": 60} | options)
        self.clients.append(call("seamless_connect", options))
        return self.clients[-1]

    def run_until(self, client, *statuses):
        """Every client runs meanwhile, or it would lose its seat. Returns the state."""
        wait_for(lambda: {each: call("seamless_update", each, 0)
                          for each in self.clients}[client] in statuses)
        return read("seamless_get_state", "seamless_state", client)

    def playing(self, client):
        state = self.run_until(client, PLAYING, CLOSED)
        self.assertEqual((state["error_text"], state["status"]), ("", PLAYING))
        return state

    def play(self, **options):
        return self.playing(self.begin(**options))

    def refusal(self, **options):
        state = self.run_until(self.begin(**options), PLAYING, CLOSED)
        return state["error_code"], bool(state["error_is_temporary"]), state["error_text"]

    def list_rooms(self, **options):
        rooms = call("seamless_list_rooms", new("seamless_options", connect_timeout_s=60, **options))
        self.addCleanup(call, "seamless_destroy_room_list", rooms)
        error = wait_for(lambda: read("seamless_update_room_list", "seamless_error", rooms))
        found = (read("seamless_room_at", "seamless_room", rooms, i) for i in itertools.count())
        return error["code"], list(itertools.takewhile(bool, found))


class RealLobby(LobbyTest):
    def serve_lobby(self, *flags):
        self.server = self.serve_yard("--web", "127.0.0.1:0",
                                      "--lobby-requests-per-address-s", "1000", *flags)
        return f"http://{self.server.web}"

    def test_friends_meet_by_a_code_and_strangers_do_not(self):
        lobby = self.serve_lobby("--lobby-setting", "input.buttons")
        host = self.play(lobby=lobby, private_room=1, room_size=2, room_levels="yard\n",
                         room_settings="input.buttons=12")
        self.assertEqual((len(host["code"]), host["level"], host["button_count"]), (6, "yard", 12))
        typed = f" {host['code'][:3].lower()} {host['code'][3:]}"
        friend = self.play(lobby=lobby + "/", code=typed, name="Zoë")
        self.assertEqual((friend["room"], friend["code"]), (host["room"], host["code"]))
        names = [read("seamless_player_at", "seamless_player", self.clients[-1], i)["name"]
                 for i in range(2)]
        self.assertIn("Zoë", names)
        self.assertEqual(self.refusal(lobby=lobby, code=typed)[:2], ("room_full", True))
        self.assertEqual(self.play(lobby=lobby, code=typed, spectate=1)["player"],
                         CONSTANTS["SEAMLESS_NO_BODY"])
        self.assertNotEqual(self.play(lobby=lobby)["room"], host["room"])

    def test_a_party_keeps_its_seats_from_strangers(self):
        lobby = self.serve_lobby("--room-size", "2")
        leader = self.play(lobby=lobby, party=2, rating=1500)
        self.assertNotEqual(self.play(lobby=lobby, rating=1500)["room"], leader["room"])
        self.assertEqual(self.play(lobby=lobby, code=leader["code"])["room"], leader["room"])

    def test_lists_public_rooms_to_join_by_name(self):
        lobby = self.serve_lobby("--room-size", "5")
        self.assertEqual(self.list_rooms(lobby=lobby), ("", []))
        self.play(lobby=lobby, private_room=1)
        public = self.play(lobby=lobby)
        error, [room] = self.list_rooms(lobby=lobby)
        self.assertEqual((error, room["name"], room["level"], room["players"], room["size"]),
                         ("", public["room"], "yard", 1, 5))
        self.assertEqual(self.list_rooms(lobby=lobby, game=room["game"]), ("", [room]))
        self.assertEqual(self.play(lobby=lobby, room=room["name"])["room"], public["room"])

    def test_passes_on_why_the_lobby_refused(self):
        lobby = self.serve_lobby()
        for options, code in (({"code": "K7MX4T"}, "unknown_code"), ({"game": "no"}, "unknown_game"),
                              ({"private_room": 1, "room_settings": "input.buttons=12"}, "forbidden")):
            with self.subTest(options):
                self.assertEqual(self.refusal(lobby=lobby, **options)[:2], (code, False))

    def test_signs_in_again_with_a_new_token(self):
        secret = b"a secret that is only for this test"
        (self.folder / "secret").write_bytes(secret)
        lobby = self.serve_lobby("--key-file", self.make_keys(), "--jwt-key", self.folder / "secret")
        self.assertEqual(self.refusal(lobby=lobby)[0], "token_required")
        self.assertEqual(self.refusal(lobby=lobby, token=sign(secret, sub="kit", exp=1))[0],
                         "token_expired")
        call("seamless_reconnect", self.clients[-1], sign(secret, sub="kit", exp=2 ** 32))
        self.playing(self.clients[-1])

    def test_reconnects_to_its_own_seat(self):
        lobby = self.serve_lobby("--room-size", "1")
        client = self.begin(lobby=lobby, private_room=1)
        before = self.playing(client)
        call("seamless_reconnect", client, None)
        after = self.playing(client)
        for key in ("room", "code", "player"):
            self.assertEqual(after[key], before[key])

    def test_asks_again_when_its_seat_has_gone_and_never_swaps_a_private_room(self):
        lobby = self.serve_lobby()
        stranger, host = self.begin(lobby=lobby), self.begin(lobby=lobby, private_room=1)
        self.playing(stranger)
        self.playing(host)
        self.server.process.kill()
        self.server.exit_status()
        self.serve_lobby("--web", self.server.web, "--bind", self.server.game)
        for client in (stranger, host):
            call("seamless_reconnect", client, None)
        self.playing(stranger)
        self.assertEqual(self.run_until(host, PLAYING, CLOSED)["error_code"], "unknown_code")

    def test_https_needs_a_trusted_certificate_for_that_name(self):
        secure = self.serve_lobby(*TRUSTED).replace("http:", "https:")
        self.play(lobby=secure.replace("127.0.0.1", "localhost"))
        unknown = self.serve_lobby(*certify(self.folder, "unknown", "localhost"))
        for lobby in (secure, unknown.replace("http://127.0.0.1", "https://localhost")):
            with self.subTest(lobby):
                self.assertEqual(self.refusal(lobby=lobby), (
                    "unreachable", True, "Cannot reach the lobby: its certificate is not trusted."))


class StandIn(LobbyTest):
    def answering(self, status, body, **headers):
        """Its URL. What it was asked goes into self.requests."""
        requests = self.requests = []

        class Handler(http.server.BaseHTTPRequestHandler):
            def do_POST(self):
                asked = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                requests.append((self.path, self.headers["Authorization"], json.loads(asked or "0")))
                self.send_response_only(status)
                for name, value in (headers | {"Content-Length": len(body)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body.encode())

            do_GET = do_POST

        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), Handler))
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"

    def silent(self):
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        return listener, f"http://127.0.0.1:{listener.getsockname()[1]}"

    def test_sends_every_wish_and_a_new_token_on_reconnecting(self):
        lobby = self.answering(401, '{"code": "token_expired", "error": "Sign in again."}')
        self.assertEqual(
            self.refusal(lobby=lobby + "/eu/", token="a.b.c", name='"Kit"', game="tag", rating=-2.5,
                         party=3, private_room=1, room_size=4, room_levels="one\r\n\ntwo",
                         room_options="motto=a=b", room_settings="tick_rate=30"),
            ("token_expired", False, "Sign in again."))
        call("seamless_reconnect", self.clients[0], b"d.e.f")
        self.run_until(self.clients[0], CLOSED)
        self.assertEqual(self.list_rooms(lobby=lobby, game="a&b")[0], "token_expired")
        wishes = {"name": '"Kit"', "game": "tag", "rating": -2.5, "party": 3, "private": True,
                  "size": 4, "levels": ["one", "two"], "options": {"motto": "a=b"},
                  "settings": {"tick_rate": "30"}}
        self.assertEqual(self.requests, [("/eu/v1/play", "Bearer a.b.c", wishes),
                                         ("/eu/v1/play", "Bearer d.e.f", wishes),
                                         ("/v1/rooms?game=%61%26%62", None, 0)])

    def test_refuses_bad_options_before_asking(self):
        lobby = self.answering(200, "{}")
        for options in ({"lobby": lobby.removeprefix("http://")}, {"lobby": lobby + "/?a"},
                        {"lobby": lobby + "/a b"}, {"token": "a\r\nB: c"}, {"ticket": "a"},
                        {"lobby": None, "code": "K7MX4T"}, {"rating": float("nan")},
                        {"name": b"\xff"}, {"connect_timeout_s": -1}, {"added_loss_percent": 101}):
            with self.subTest(options):
                self.assertEqual(self.refusal(**{"lobby": lobby} | options)[0], "bad_option")
        self.assertEqual(self.list_rooms(), ("bad_option", []))
        self.assertEqual(self.list_rooms(lobby=lobby, struct_size=0), ("bad_option", []))
        self.assertEqual(self.requests, [])

    def test_closes_on_what_is_no_lobbys_answer(self):
        for status, body, code, temporary in (
            (200, "<html>Sign in to the Wi-Fi", "bad_answer", False),
            (200, '{"server": 1, "ticket": null, "rooms": [{}]}', "bad_answer", False),
            (200, "[" * 400_000 + "]" * 400_000, "bad_answer", False),
            (404, '{"code": "", "error": ""}', "bad_answer", False),
            (502, "Bad gateway", "bad_answer", True),
            (429, '{"code": "too_many_requests", "error": "Wait."}', "too_many_requests", True),
            (200, " " * 2_000_000, "unreachable", True),
        ):
            with self.subTest(status=status, body=body[:40]):
                lobby = self.answering(status, body)
                self.assertEqual(self.refusal(lobby=lobby)[:2], (code, temporary))
                self.assertEqual(self.list_rooms(lobby=lobby), (code, []))

    def test_keeps_the_token_from_where_it_is_redirected(self):
        lobby = self.answering(307, "", Location="/elsewhere")
        self.assertEqual(self.refusal(lobby=lobby, token="a.b.c")[0], "bad_answer")
        self.assertEqual(len(self.requests), 1)

    def test_gives_up_on_silence(self):
        _, lobby = self.silent()
        self.assertEqual(self.refusal(lobby=lobby, connect_timeout_s=0.3)[:2], ("unreachable", True))

    def test_a_game_can_quit_in_the_middle_of_a_request(self):
        listener, lobby = self.silent()
        game = self.start(sys.executable, "-Bc", f"""if True:
            from library import call, new
            options = new("seamless_options", lobby="{lobby.replace('http:', 'https:')}",
                          connect_timeout_s=3600)
            client = call("seamless_connect", options)
            input()
            assert call("seamless_update", client, 0) == 0
            call("seamless_destroy", client)
            """, stdin=subprocess.PIPE)
        listener.settimeout(60)
        self.enterContext(listener.accept()[0]).recv(1)
        game.communicate("\n", timeout=60)
        self.assertEqual(game.returncode, 0)
