"""The part of the Agones SDK's sidecar that the server uses."""
import http.server
import json
import threading

import schemas
from harness import SOURCE

SPECS = SOURCE.parent / "shared/specs/agones"
COUNTER = "/v1beta1/counters/rooms"


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self):
        text = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = json.loads(text) if text else None
        with self.server.lock:
            reply = self.server.apply(self.command, self.path, body)
            self.server.calls.append((self.command, self.path, body, reply))
            if self.command == "PATCH" and self.server.lose_next_patch_reply:
                self.server.lose_next_patch_reply = False
                return
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PUT = do_PATCH = answer

    def log_message(self, *_):
        pass


class Sidecar(http.server.HTTPServer):
    """Holds its port from the start, but refuses connections until `start`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.lock = threading.Lock()
        self.calls = []
        self.state = "Scheduled"
        self.labels = {}
        self.count = 0
        self.lose_next_patch_reply = False

    def start(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def allocate(self):
        with self.lock:
            self.state = "Allocated"
            self.count += 1

    def bodies(self, method, path):
        return [call[2] for call in self.calls if call[:2] == (method, path)]

    def counter(self):
        return {"capacity": "10"} | ({"count": str(self.count)} if self.count else {})

    def apply(self, method, path, body):
        states = {"/ready": "Ready", "/allocate": "Allocated", "/shutdown": "Shutdown"}
        self.state = states.get(path, self.state)
        if path == "/metadata/label":
            self.labels["agones.dev/sdk-" + body["key"]] = body["value"]
        if path == COUNTER:
            self.count += int(body["countDiff"]) if method == "PATCH" else 0
            return {"name": "rooms"} | self.counter()
        if path == "/gameserver":
            ports = [{"name": "metrics", "port": 7001}, {"name": "game", "port": 7654}]
            return {"object_meta": {"labels": dict(self.labels)},
                    "status": {"state": self.state, "address": "203.0.113.7", "ports": ports,
                               "counters": {"rooms": self.counter()}}}
        return {}

    def check_calls(self):
        """Every request and reply so far, against Agones's own description."""
        for method, path, body, reply in list(self.calls):
            file = "beta.swagger.json" if path.startswith("/v1beta1") else "sdk.swagger.json"
            description = json.loads((SPECS / file).read_text())
            operation = schemas.find_operation(description, method, path)
            wanted = [each for each in operation.get("parameters", []) if each["in"] == "body"]
            schemas.check(description, wanted[0]["schema"] if wanted else {"type": "null"}, body)
            schemas.check(description, operation["responses"]["200"]["schema"], reply)
