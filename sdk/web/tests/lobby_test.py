"""Browsers find rooms through the lobby."""
import base64
import hmac
import json
import time

from browser import open_browser
from harness import wait_for
from library import call, new, read
from player import PlayerTest
from workshop import write_workshop

# A fleet's lobby is another host than its servers, and names them by whole URLs.
BE_A_FLEET_S_LOBBY = """
    const { fetch } = window;
    window.fetch = async (url, request) => {
      if (!String(url).startsWith("http://lobby.test/")) return fetch(url, request);
      const play = new URL(new URL(url).pathname, allocated);
      const response = await fetch(play, request);
      const answer = await response.json();
      for (const key of response.ok ? ["connect", "websocket"] : []) answer[key] = new URL(answer[key], play);
      return Response.json(answer, response);
    };"""


def sign(secret, **claims):
    def encode(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")

    text = b".".join(encode(json.dumps(part).encode()) for part in ({"alg": "HS256", "typ": "JWT"}, claims))
    return (text + b"." + encode(hmac.digest(secret, text, "sha256"))).decode()


class Lobby(PlayerTest):
    def join_also(self, url, name, **options):
        """Another game in the same page. Returns its room."""
        return self.player.run("return (await seamless.connect(...args)).room",
                               url, {"name": name, "connectTimeoutS": 60, **options})

    def test_two_browsers_and_a_native_client_meet_by_a_code_on_an_uploaded_level(self):
        server, host = self.serve_web("--uploads", self.folder / "uploads"), self.player
        status, report = server.request("PUT", "/v1/levels/kits-workshop", write_workshop(self.folder).read_text(),
                                        {"Content-Type": "application/json"})
        self.assertIn(status, (200, 201), report)
        host.join(server.url, level="kits-workshop", transport="webtransport")
        code = host["game.code"]
        self.assertTrue(host["game.isPrivate"])

        friend = self.open_page(self.enterContext(open_browser()))
        friend.join(server.url, "Friend", code=f" {code[:3].lower()} {code[3:]}", transport="websocket")
        native = call("seamless_connect", new("seamless_options", lobby=server.url, code=code, name="Native",
                                              connect_timeout_s=60))
        self.addCleanup(call, "seamless_destroy", native)

        def all_have_run():
            call("seamless_update", native, 2)
            seen = [read("seamless_get_body", "seamless_body", native, id) for id in range(3)]
            return all(body and body["x"] > 6 for body in seen)

        for player in host, friend:
            player.hold(right=True)
        wait_for(all_have_run)
        self.assertEqual({name: seat["transport"] for name, seat in self.seats(server).items()},
                         {"Kit": "webtransport", "Friend": "websocket", "Native": "udp"})
        self.assertEqual(read("seamless_get_state", "seamless_state", native)["level"], "kits-workshop")
        for player in host, friend:
            self.assertEqual(player["[game.level.name, game.code]"], ["kits-workshop", code])
            player.wait_until("[0, 1, 2].every((id) => game.body(id)?.x > 6)")

    def test_a_private_room_has_its_own_set_up_and_is_not_listed(self):
        server, player = self.serve_echo("--lobby-setting", "input.aim"), self.player
        player.join(server.url, private={
            "size": 2, "options": {"greeting": "ahoy"}, "settings": {"input.aim": True}})
        player.wait_until("game.published('greeting') == 'ahoy' && game.controls.usesAim")
        code, room = player["[game.code, game.room]"]
        public = self.join_also(server.url, "Stranger")
        self.assertNotEqual(public, room)
        listed = wait_for(lambda: [it for it in player.run("return seamless.listRooms(args[0])", server.url)
                                   if it["players"] == 1])
        self.assertEqual([(it["room"], it["game"], it["level"], it["size"]) for it in listed],
                         [(public, "echo", "workshop", 8)])
        self.assertEqual(self.join_also(server.url, "Browsing", room=public), public)

        self.assertEqual(self.join_also(server.url, "Friend", code=code), room)
        refusal = self.refusal(self.join_also, server.url, "Late", code=code)
        self.assertEqual((refusal.code, refusal.temporary), ("room_full", True))
        player.join(server.url, "Watcher", code=code, spectate=True)
        self.assertEqual(player["[game.room, game.player]"], [room, None])

    def test_a_party_gets_seats_together(self):
        server = self.serve_echo()
        self.player.join(server.url, party=8)
        code, room, is_private = self.player["[game.code, game.room, game.isPrivate]"]
        self.assertFalse(is_private)
        self.assertNotEqual(self.join_also(server.url, "Stranger"), room)
        self.assertEqual(self.join_also(server.url, "Friend", code=code), room)

    def test_a_closed_server_takes_a_token(self):
        secret = self.folder / "secret"
        secret.write_text("only for tests, and long enough for the server")
        server = self.serve_echo("--key-file", self.make_keys(), "--jwt-key", secret)
        expired, good = (sign(secret.read_bytes(), sub="7", name="Vouched", exp=int(time.time()) + lifetime)
                         for lifetime in (-3600, 3600))
        self.assertFalse(self.player.run("return (await seamless.serverInfo(args[0])).guests", server.url))
        self.assertEqual(self.refusal(self.player.join, server.url).code, "token_required")
        self.assertEqual(self.refusal(self.player.join, server.url, token=expired).code, "token_expired")
        self.player.run("await join(args[0], { token: async () => args[1] })", server.url, good)
        self.assertEqual(self.seats(server)["Vouched"]["account"], "7")

    def test_a_mistake_opens_no_room(self):
        server = self.serve_echo()
        for options, code in [
            ({"code": "K7MX4T"}, "unknown_code"), ({"code": ""}, "bad_option"), ({"code": " "}, "unknown_code"),
            ({"room": "nowhere"}, "unknown_room"), ({"level": "nothing"}, "unknown_level"),
            ({"private": {"seats": 4}}, "bad_option"), ({"private": {"options": {"laps": 3}}}, "bad_setup"),
            ({"token": "not a token"}, "token_invalid"),
        ]:
            with self.subTest(options):
                refusal = self.refusal(self.player.join, server.url, **options)
                self.assertEqual((refusal.code, refusal.temporary), (code, False), refusal)
        self.assertEqual(server.get("/v1/rooms")["rooms"], [])

    def test_after_a_restart_a_public_room_is_replaced_and_a_private_one_is_not(self):
        server, player = self.serve_echo(), self.player
        player.join(server.url, "Host", private=True)
        player.run("window.host = game")
        player.join(server.url)
        server.process.kill()
        player.wait_until("game.status == 'interrupted'")
        server = self.serve_echo(web=server.web)
        player.hears_echo("after the restart")
        self.assertEqual(player.wait_until("host.error?.code"), "seat_gone")
        self.assertEqual(list(self.seats(server)), ["Kit"])

    def test_follows_a_fleet_s_lobby_to_another_server_when_its_own_has_gone(self):
        first, second, player = self.serve_echo(), self.serve_echo(), self.player
        player.run(BE_A_FLEET_S_LOBBY + "window.allocated = args[0]", first.url)
        player.join("http://lobby.test/")
        player.run("window.allocated = args[0]", second.url)
        first.process.terminate()
        player.wait_until("game.error?.temporary")
        first.exit_status()
        player.run("""game.reconnect();
                      const now = performance.now.bind(performance);
                      performance.now = () => now() + 61_000;""")
        player.hears_echo("elsewhere")
        self.assertEqual(list(self.seats(second)), ["Kit"])
