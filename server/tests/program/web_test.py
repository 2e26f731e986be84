import contextlib
import gzip
import http.client
import json
import re
import signal
import socket
import ssl
import subprocess
import time
from itertools import pairwise

from harness import BUILD, SOURCE, Player, ProgramTest, environment, run, wait_for
from websocket_client import TEXT, Bridge, WebSocket, dial

TRANSPORTS = ("udp", "websocket", "webtransport")


def fetch(server, path, headers=None, method="GET", **options):
    with contextlib.closing(http.client.HTTPConnection(server.web)) as connection:
        connection.sock = dial(server.web, **options)
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        response.body = response.read()
    return response


def is_listening(address):
    with contextlib.suppress(ConnectionError), dial(address):
        return True
    return False


def metric(server, name, **labels):
    for found, value in re.findall(rf"^seamless_{name}{{(.*)}} (\S+)$", server.get("/metrics"), re.M):
        if dict(re.findall(r'(\w+)="(.*?)"', found)) == labels:
            return float(value)
    raise AssertionError(f"there is no {name} with {labels}")


def refusals(server, reason):
    return metric(server, "web_refusals_total", reason=reason)


def drops(server, reason):
    return metric(server, "drops_total", reason=reason)


def packets(server, transport, direction):
    return metric(server, "transport_packets_total", transport=transport, direction=direction)


def seats(server):
    return server.get("/v1/rooms/arena")["seats"]


class WebTest(ProgramTest):
    def serve_web(self, *flags):
        # A busy machine must not count as a full server.
        server = self.serve("--web", "127.0.0.1:0", "--max-shard-load", "1", *flags)
        server.url = ("https://" if "--web-cert" in flags else "http://") + server.web
        return server

    def behind(self, proxy, *flags):
        return self.serve_web("--open", "--web-proxy", proxy, *flags)

    def roam(self, server, transport, datagram_bytes=1024, ticket="", **variables):
        return Player(self.start(
            BUILD / "tests/roamer", server.game, server.url, transport, str(datagram_bytes), ticket,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment(**variables)))

    def play(self, server, transport, **options):
        """Returns once it has the level, and snapshots."""
        player = self.roam(server, transport, **options)
        self.assertEqual(player.hears(), "welcome")
        player.largest_datagram = int(player.hears().removeprefix("level "))
        self.assertEqual(player.hears(), transport)
        return player

    def open(self, server, headers=None, **options):
        return self.enterContext(WebSocket(server.web, headers, **options))

    def bridge(self, server, name="player", headers=None, **options):
        """A player's way in, over a WebSocket with these headers."""
        bridge = self.enterContext(Bridge(self.open(server, headers, **options)))
        self.join(bridge, name=name)
        return bridge


class Transports(WebTest):
    def test_all_three_share_a_room_and_are_counted_apart(self):
        server = self.serve_web("--threads", "2")
        for transport in TRANSPORTS:
            self.play(server, transport)
        self.assertEqual([(seat["name"], seat["transport"]) for seat in seats(server)],
                         [(transport, transport) for transport in TRANSPORTS])
        for transport in TRANSPORTS:
            wait_for(lambda: metric(server, "transport_players", transport=transport) == 1)
            for direction in ("in", "out"):
                count = wait_for(lambda: packets(server, transport, direction))
                size = metric(server, "transport_bytes_total", transport=transport, direction=direction)
                self.assertGreater(size, 24 * count)
        for transport in TRANSPORTS[1:]:
            self.assertEqual(metric(server, "web_connections", transport=transport), 1)

    def test_a_player_changes_transport_and_keeps_the_seat(self):
        server = self.serve_web("--threads", "2")
        player = self.play(server, "webtransport")
        (before,) = seats(server)
        for transport in ("websocket", "udp", "webtransport", "udp", "websocket", "webtransport"):
            player.say(transport)
            self.assertEqual(player.hears(), transport)
            (seat,) = seats(server)
            self.assertEqual((seat["uid"], seat["transport"]), (before["uid"], transport))
        wait_for(lambda: metric(server, "web_connections", transport="websocket") == 0)

    def test_one_kind_of_ticket_suits_all_three_and_works_once(self):
        server = self.serve_web("--key-file", self.make_keys())
        self.assertTrue(json.loads(fetch(server, "/v1/connect").body)["needs_ticket"])
        for transport, other in pairwise(TRANSPORTS + TRANSPORTS[:1]):
            self.assertEqual(self.roam(server, transport).hears(), "closed ticket_required")
            _, answer = server.request("POST", "/v1/tickets", {"account": transport, "room": "arena"})
            self.play(server, transport, ticket=answer["ticket"])
            self.assertEqual(self.roam(server, other, ticket=answer["ticket"]).hears(),
                             "closed ticket_used")
        self.assertEqual(tuple(seat["account"] for seat in seats(server)), TRANSPORTS)

    def test_webtransport_has_smaller_datagrams_whatever_the_client_asks(self):
        server = self.serve_web()
        largest = {transport: self.play(server, transport, datagram_bytes=1200).largest_datagram
                   for transport in TRANSPORTS}
        self.assertGreater(largest["websocket"], 1024)
        self.assertGreater(largest["udp"], 1024)
        self.assertIn(largest["webtransport"], range(900, 1025))

    def test_players_are_told_when_the_server_stops(self):
        server = self.serve_web()
        players = [self.play(server, transport) for transport in TRANSPORTS[1:]]
        server.process.send_signal(signal.SIGINT)
        self.assertEqual([player.hears() for player in players], ["closed shutdown"] * 2)
        self.assertEqual(server.exit_status(), 0)

    def test_webtransport_can_be_left_out(self):
        server = self.serve_web("--no-webtransport")
        self.assertIsNone(json.loads(fetch(server, "/v1/connect").body)["webtransport"])
        self.play(server, "websocket")

    def test_a_slow_reader_skips_to_the_newest_snapshot(self):
        server = self.serve_web()
        bridge = self.bridge(server, receive_buffer=1)
        wait_for(lambda: bridge.snapshots)
        bridge.is_reading = False
        before = len(bridge.snapshots)
        drops_by_sent = {}

        def has_missed_many_in_a_row():
            sent, dropped = packets(server, "websocket", "out"), drops(server, "slow_reader")
            return dropped - drops_by_sent.setdefault(sent, dropped) > 12

        wait_for(has_missed_many_in_a_row)
        bridge.is_reading = True
        # What its own small buffer holds comes first, and then none of those that it missed.
        stale = wait_for(lambda: next(
            (count for count, (last, following) in enumerate(pairwise(bridge.snapshots), 1)
             if not 0 < following - last <= 10), None)) - before
        self.assertLess(stale, 30)
        self.assertEqual(len(seats(server)), 1)


class Tls(WebTest):
    def certify(self):
        """Replaces the server's certificate, and returns a client that trusts only the new one."""
        self.chain, self.key = self.folder / "fullchain.pem", self.folder / "privkey.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=test", "-addext",
                        "subjectAltName=IP:127.0.0.1", "-out", self.chain, "-keyout", self.key],
                       check=True, capture_output=True)
        return ssl.create_default_context(cafile=self.chain)

    def is_trusted(self, server, client):
        try:
            return fetch(server, "/v1/connect", tls=client).status == 200
        except ssl.SSLCertVerificationError:
            return False

    def test_sighup_renews_the_certificate_under_a_player(self):
        old = self.certify()
        server = self.serve_web("--web-cert", self.chain, "--web-key", self.key)
        self.play(server, "websocket", SSL_CERT_FILE=str(self.chain))
        new = self.certify()
        self.assertEqual([self.is_trusted(server, each) for each in (old, new)], [True, False])
        server.process.send_signal(signal.SIGHUP)
        wait_for(lambda: self.is_trusted(server, new))
        self.assertFalse(self.is_trusted(server, old))

        self.key.write_text("half written")
        server.process.send_signal(signal.SIGHUP)
        wait_for(lambda: "the old certificate stays" in server.log())
        self.assertTrue(self.is_trusted(server, new))
        heard = packets(server, "websocket", "in")
        wait_for(lambda: packets(server, "websocket", "in") > heard + 10)

    def test_a_key_that_does_not_fit_is_named(self):
        self.certify()
        other = self.key.rename(self.folder / "other.pem")
        self.certify()
        result = run("serve", "--bind", "127.0.0.1:0", "--admin", "127.0.0.1:0", "--web",
                     "127.0.0.1:0", "--web-cert", self.chain, "--web-key", other)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("other.pem does not hold the key of", result.stderr)

    def test_handshakes_have_a_budget_and_stalled_ones_hold_up_nobody(self):
        self.certify()
        server = self.serve_web("--web-cert", self.chain, "--web-key", self.key,
                                "--web-handshakes-per-s", "40")
        self.play(server, "websocket", SSL_CERT_FILE=str(self.chain))
        for _ in range(200):
            self.enterContext(dial(server.web))
        wait_for(lambda: refusals(server, "handshake_budget"))
        sent = packets(server, "websocket", "out")
        wait_for(lambda: packets(server, "websocket", "out") > sent + 10)


class Trust(WebTest):
    FORWARDED = {"X-Forwarded-For": "198.51.100.9, 192.0.2.7"}

    def address_seen(self, server):
        self.bridge(server, headers=self.FORWARDED)
        return seats(server)[0]["address"].rsplit(":", 1)[0]

    def test_a_forwarded_address_counts_only_from_a_trusted_proxy(self):
        self.assertEqual(self.address_seen(self.behind("127.0.0.0/8")), "192.0.2.7")
        self.assertEqual(self.address_seen(self.behind("10.0.0.1")), "127.0.0.1")

    def test_the_manuals_nginx_carries_a_player_and_its_address(self):
        server = self.behind("127.0.0.1")
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = f"127.0.0.1:{free.getsockname()[1]}"
        location = re.search("```nginx(.*?)```", (SOURCE / "docs/web.md").read_text(), re.S)[1]
        self.start_nginx(f"listen {address}; {location.replace('127.0.0.1:7779', server.web)}")
        direct, server.web = server.web, address
        wait_for(lambda: is_listening(address))
        details = json.loads(fetch(server, "/v1/connect").body)
        self.assertEqual(details["webtransport"]["url"], f"https://{direct}/v1/socket")
        self.bridge(server, headers=self.FORWARDED, source="127.0.0.9")
        self.assertRegex(seats(server)[0]["address"], r"^127\.0\.0\.9:")

    def test_only_the_origins_that_are_named_may_connect(self):
        server = self.serve_web("--web-origin", "https://*.portal.test")
        for origin, is_allowed in {"https://games.portal.test": True, server.url: True,
                                   "https://thief.test": False, "null": False}.items():
            with self.subTest(origin):
                headers = {"Origin": origin}
                self.assertEqual(self.open(server, headers).status, 101 if is_allowed else 403)
                details = fetch(server, "/v1/connect", headers)
                self.assertEqual(details.status, 200 if is_allowed else 403)
                self.assertEqual(details.headers["Access-Control-Allow-Origin"], "*")
        wait_for(lambda: refusals(server, "origin") == 2)

    def test_the_admin_routes_are_not_on_the_public_port(self):
        server = self.serve_web()
        for path in ("/metrics", "/v1/stats", "/v1/players", "/v1/rooms/arena"):
            self.assertEqual(fetch(server, path).status, 404, path)


class Limits(WebTest):
    def status_from(self, server, address):
        return self.open(server, {"X-Forwarded-For": address}).status

    def test_connections_from_one_address_and_in_all(self):
        server = self.behind("127.0.0.1", "--web-connections-per-address", "2", "--max-clients", "2")
        first = self.open(server, {"X-Forwarded-For": "192.0.2.1"})
        self.assertEqual([self.status_from(server, f"192.0.2.{host}") for host in (1, 1, 2, 3, 4)],
                         [101, 429, 101, 101, 503])
        self.assertEqual(json.loads(fetch(server, "/v1/connect").body)["code"], "server_full")
        first.socket.close()
        wait_for(lambda: self.status_from(server, "192.0.2.1") == 101)
        wait_for(lambda: refusals(server, "address") and refusals(server, "full"))

    def test_new_connections_a_second_from_one_address(self):
        server = self.behind("127.0.0.1", "--web-connections-per-address-s", "1")
        statuses = [self.status_from(server, "192.0.2.1") for _ in range(30)]
        self.assertEqual(statuses[:4], [101] * 4)
        self.assertIn(429, statuses)
        self.assertEqual(self.status_from(server, "192.0.2.2"), 101)

    def test_a_link_is_closed_for_text_a_large_message_a_flood_or_silence(self):
        server = self.serve_web()
        silent, text, large, flood = (self.open(server) for _ in range(4))
        text.send(b"hello", TEXT)
        large.send(bytes(1201))
        with contextlib.suppress(ConnectionError):
            flood.send(b"x", times=100_000)
        for link in (text, large, flood):
            self.assertIsNone(link.receive())
            link.socket.close()
        wait_for(lambda: refusals(server, "flood") == 1)
        self.play(server, "websocket")
        self.assertIsNone(silent.receive())
        wait_for(lambda: refusals(server, "idle"))
        wait_for(lambda: metric(server, "web_connections", transport="websocket") == 1)
        self.assertEqual(refusals(server, "idle"), 1)

    def test_stray_packets_on_the_udp_side_are_counted(self):
        server = self.serve_web()
        host, port = server.web.rsplit(":", 1)
        with socket.socket(type=socket.SOCK_DGRAM) as stray:
            for size in (0, 1, 30, 1200):
                stray.sendto(b"@" * size, (host, int(port)))
        wait_for(lambda: drops(server, "unknown_connection") >= 3)
        self.play(server, "webtransport")


class Files(WebTest):
    def make_folder(self, name, files):
        for path, content in files.items():
            (self.folder / name / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name / path).write_bytes(content)
        return self.folder / name

    def test_a_page_is_compressed_cached_and_reloaded_and_shows_nothing_else(self):
        text = b"<p>Hello</p>" * 100
        page = self.make_folder("page", {"index.html": text, ".env": b"secret", "../beside": b"x"})
        server = self.serve_web("--web-page", page)
        first = fetch(server, "/", {"Accept-Encoding": "gzip"})
        self.assertEqual(gzip.decompress(first.body), text)
        cached = {"If-None-Match": first.headers["ETag"]}
        self.assertEqual(fetch(server, "/", cached).status, 304)
        self.assertEqual(fetch(server, "/", method="HEAD").headers["Content-Length"], "1200")
        for path in ("/.env", "/../beside", "/%2e%2e%2fbeside"):
            self.assertEqual(fetch(server, path).status, 404, path)
        (page / "index.html").write_text("new")
        server.process.send_signal(signal.SIGHUP)
        wait_for(lambda: fetch(server, "/", cached).body == b"new")

    def test_a_download_may_outlast_the_servers_patience_while_it_moves(self):
        size = 16_000_000  # Far more than the kernel's buffers hold.
        server = self.serve_web("--web-page", self.make_folder("page", {"index.html": bytes(size)}))
        connection = self.enterContext(dial(server.web, receive_buffer=65536))
        connection.sendall(b"GET / HTTP/1.0\r\n\r\n")
        response = self.enterContext(http.client.HTTPResponse(connection))
        response.begin()
        received, until = 0, time.monotonic() + 11
        while time.monotonic() < until:
            received += len(response.read(70_000))
            time.sleep(0.1)
        self.assertEqual(received + len(response.read()), size)

    def test_art_is_a_folders_images_by_their_names(self):
        image = bytes(range(256))
        art = self.make_folder("art", {"sets/Tiles.png": image, "rules.lua": b"secret"})
        server = self.serve_web("--art", art)
        (game,) = json.loads(fetch(server, "/v1/connect").body)["games"]
        self.assertEqual(fetch(server, f"/v1/{game['art']}tiles.png").body, image)
        self.assertEqual(fetch(server, f"/v1/{game['art']}rules.lua").status, 404)
