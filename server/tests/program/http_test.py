"""The admin port as HTTP clients and proxies really use it."""
import http.client
import json
import os
import socket
import subprocess

from harness import PATIENCE_S, TOKEN, ProgramTest, wait_for

POST = b"POST /v1/rooms HTTP/1.1\r\nContent-Type: application/json\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"


class HttpTest(ProgramTest):
    def dial(self, server, sent=b""):
        host, port = server.admin.split(":")
        connection = self.enterContext(socket.create_connection((host, port), PATIENCE_S))
        connection.sendall(sent)
        return connection

    def reply(self, connection, method="GET"):
        response = http.client.HTTPResponse(connection, method=method)
        response.begin()
        return response.status, response.read()

    def until_closed(self, connection):
        with connection.makefile("rb") as stream:
            return stream.read()


class Framing(HttpTest):
    def test_a_body_may_come_in_chunks_cut_anywhere(self):
        server = self.serve()
        request = CHUNKED + b'4;note=x\r\n{"na\r\nA\r\nme":"abc"}\r\n0\r\nDigest: x\r\n\r\n'
        connection = self.dial(server)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for cut in range(len(request)):
            connection.sendall(request[:cut])
            server.get("/healthz")  # By now it has read the first part.
            connection.sendall(request[cut:])
            status, body = self.reply(connection)
            self.assertEqual((status, json.loads(body).get("name")), (201, "abc"), cut)

    def test_a_trailer_is_not_a_header(self):
        server = self.serve("--admin-token", TOKEN)
        trailer = b"0\r\nAuthorization: Bearer %s\r\n\r\n" % TOKEN.encode()
        self.assertEqual(self.reply(self.dial(server, CHUNKED + trailer))[0], 401)

    def test_node_posts_in_its_usual_way(self):
        server = self.serve()
        script = """
            const options = {method: "POST", headers: {"Content-Type": "application/json"}};
            const request = http.request(process.argv[1], options, (r) => r.pipe(process.stdout));
            request.write('{"name": "from node"}');
            request.end();"""
        printed = subprocess.check_output(["node", "-e", script, f"http://{server.admin}/v1/rooms"],
                                          timeout=PATIENCE_S)
        self.assertEqual(json.loads(printed)["name"], "from node")

    def test_a_client_that_expects_100_continue_gets_it_or_the_refusal(self):
        server = self.serve()
        head = POST + b"Expect: 100-Continue\r\nContent-Length: %d\r\n\r\n"
        connection = self.dial(server, head % 2)
        self.assertEqual(connection.recv(100), b"HTTP/1.1 100 Continue\r\n\r\n")
        connection.sendall(b"{}")
        self.assertEqual(self.reply(connection)[0], 201)
        self.assertEqual(self.dial(server, head % 100000).recv(12), b"HTTP/1.1 413")

    def test_a_range_gets_the_whole(self):
        server = self.serve()
        for ranges in ("bytes=0-", "bytes=1-1", "bytes=" + "0-," * 2000 + "0-", "nonsense"):
            self.assertEqual(server.request("GET", "/healthz", None, {"Range": ranges}),
                             (200, "ok\n"))

    def test_a_header_is_not_percent_decoded(self):
        token = TOKEN + "%41+%zz"
        server = self.serve("--admin-token", token)
        for offered, status in ((token, 200), (token.replace("%41", "A"), 401)):
            bearer = {"Authorization": "Bearer " + offered}
            self.assertEqual(server.request("GET", "/v1/rooms", None, bearer)[0], status)

    def test_a_percent_sign_that_escapes_nothing_stands_for_itself(self):
        server = self.serve()
        for name in ("100%", "%4", "%4g", "%-1"):
            server.request("POST", "/v1/rooms", {"name": name})
            self.assertEqual(server.get("/v1/rooms/" + name)["name"], name)

    def test_one_connection_carries_requests_in_order_until_one_says_close(self):
        server = self.serve()
        sent = (b"HEAD /healthz HTTP/1.1\r\n\r\n" + POST + b"Content-Length: 2\r\n\r\n{}"
                b"GET /readyz HTTP/1.1\r\nConnection: close\r\n\r\nPOST /v1/drain HTTP/1.1\r\n\r\n")
        replies = self.until_closed(self.dial(server, sent)).split(b"HTTP/1.1 ")[1:]
        self.assertEqual([reply[:3] for reply in replies], [b"200", b"201", b"200"])
        self.assertTrue(replies[0].endswith(b"Content-Length: 3\r\n\r\n"), replies[0])
        self.assertEqual(server.get("/readyz"), "ok\n")

    def test_an_old_health_checker_is_answered_and_hung_up_on(self):
        reply = self.until_closed(self.dial(self.serve(), b"GET /healthz HTTP/1.0\r\n\r\n"))
        self.assertRegex(reply, rb"(?s)^HTTP/1.0 200 .*\r\n\r\nok\n$")


class Limits(HttpTest):
    def test_a_request_that_is_too_large_or_unclear_is_refused_and_ends_the_connection(self):
        server = self.serve()
        follower = b"GET /healthz HTTP/1.1\r\n\r\n"
        for status, request in [
            (431, POST + b"Padding: x\r\n" * 10000),
            (431, POST + b"Padding: x\r\n" * 700 + b"\r\n"),
            (431, b"GET /" + b"x" * 100000),
            (431, CHUNKED + b"0\r\n" + b"Padding: x\r\n" * 10000),
            (413, POST + b"Content-Length: 100000\r\n\r\n" + b"x" * 100000),
            (413, POST + b"Content-Length: 16385\r\n\r\n" + b" " * 16385),
            (413, CHUNKED + b"1\r\nx\r\n" * 16385),
            (400, POST + b"Content-Length: -1\r\n\r\n"),
            (400, POST + b"Content-Length: 0\r\nContent-Length: 25\r\n\r\n"),
            (400, POST + b"Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n"),
            (400, POST + b"Transfer-Encoding: chunked\r\nContent-Length: 5\r\n\r\n0\r\n\r\n"),
            (400, POST + b"Transfer-Encoding: gzip\r\n\r\n"),
            (400, CHUNKED + b"nonsense\r\n"),
            (400, b"\x16\x03\x01\x00\r\n\r\n"),
        ]:
            with self.subTest(request[:120]):
                reply = self.until_closed(self.dial(server, request + follower))
                head, body = reply.split(b"\r\n\r\n", 1)
                self.assertEqual(head[:12], b"HTTP/1.1 %d" % status)
                self.assertEqual(list(json.loads(body)), ["error"])
        self.assertEqual(server.get("/v1/rooms"), {"rooms": []})

    def test_a_request_at_the_limits_is_served(self):
        server = self.serve()
        head = (POST + b"Content-Length: 16384\r\nPadding: ").ljust(8188, b"x") + b"\r\n\r\n"
        for request in (head + b"{}".ljust(16384), b"POST /v1/rooms HTTP/1.1\r\n\r\n"):
            self.assertEqual(self.reply(self.dial(server, request))[0], 201)

    def test_slow_clients_hold_up_nobody_and_are_dropped(self):
        server = self.serve()
        slow = [self.dial(server, b"GET /healthz HTTP/1.1\r\n") for _ in range(200)]
        self.assertEqual(server.get("/healthz"), "ok\n")
        slow[-1].sendall(b"\r\n")
        self.assertEqual(self.reply(slow[-1]), (200, b"ok\n"))

        def is_dropped_though_it_trickles():
            try:
                slow[-2].sendall(b"x")
            except ConnectionError:
                return True

        wait_for(is_dropped_though_it_trickles)
        self.assertEqual(self.until_closed(slow[-1]), b"")

    def test_a_slow_handler_holds_up_nobody_and_its_reply_outlasts_idle_connections(self):
        keys = self.make_keys()
        server = self.serve("--key-file", keys)
        content = keys.read_text()
        keys.unlink()
        os.mkfifo(keys)
        reloading = self.dial(server, b"POST /v1/reload HTTP/1.1\r\n\r\n")
        with keys.open("w") as pipe:  # It opens once the reload is reading it.
            idle = [self.dial(server) for _ in range(200)]
            self.assertEqual(server.get("/healthz"), "ok\n")
            self.assertEqual(self.until_closed(idle[-1]), b"")
            pipe.write(content)
        self.assertEqual(self.reply(reloading)[0], 200)


class BehindNginx(ProgramTest):
    PROXIES = {
        "default": "",
        "usual": "proxy_http_version 1.1; proxy_set_header X-Forwarded-For 192.0.2.1;",
        "streaming": "proxy_http_version 1.1; proxy_request_buffering off;"
                     "proxy_set_header X-Forwarded-Proto $scheme;",
    }

    def put_nginx_before(self, server):
        """It listens on a socket file, since nginx cannot choose a free port."""
        locations = "".join(f"location /{name}/ {{ proxy_pass http://{server.admin}/; {lines} }}"
                            for name, lines in self.PROXIES.items())
        self.start_nginx(f"listen unix:{self.folder}/nginx.sock; {locations}")

        def listens():
            with socket.socket(socket.AF_UNIX) as probe:
                return probe.connect_ex(str(self.folder / "nginx.sock")) == 0

        wait_for(listens)

    def ask(self, method, path, headers=None):
        connection = http.client.HTTPConnection("admin.example")
        connection.sock = self.enterContext(socket.socket(socket.AF_UNIX))
        connection.sock.settimeout(PATIENCE_S)
        connection.sock.connect(str(self.folder / "nginx.sock"))
        chunks = [b'{"account":', b'"42"}'] if method == "POST" else None
        connection.request(method, path, chunks,
                           {"Content-Type": "application/json"} | (headers or {}))
        response = connection.getresponse()
        return response.status, response.read().decode()

    def test_with_no_token_only_health_and_metrics_get_through(self):
        self.put_nginx_before(self.serve("--key-file", self.make_keys()))
        for proxy in self.PROXIES:
            with self.subTest(proxy):
                status, body = self.ask("POST", f"/{proxy}/v1/tickets")
                self.assertEqual(status, 403)
                self.assertIn("--admin-token", body)
                self.assertEqual(self.ask("GET", f"/{proxy}/")[0], 403)
                self.assertEqual(self.ask("GET", f"/{proxy}/healthz"), (200, "ok\n"))
                self.assertEqual(self.ask("GET", f"/{proxy}/metrics")[0], 200)

    def test_with_a_token_its_bearer_gets_a_ticket(self):
        self.put_nginx_before(self.serve("--key-file", self.make_keys(), "--admin-token", TOKEN))
        for proxy in self.PROXIES:
            with self.subTest(proxy):
                path = f"/{proxy}/v1/tickets"
                self.assertEqual(self.ask("POST", path)[0], 401)
                status, body = self.ask("POST", path, {"Authorization": "Bearer " + TOKEN})
                self.assertEqual((status, "ticket" in json.loads(body)), (201, True))
                self.assertEqual(self.ask("GET", f"/{proxy}/")[0], 200)
