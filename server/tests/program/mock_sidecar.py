"""The part of the Agones SDK's sidecar that the server uses."""
import http.server
import json
import threading

import yaml

import schemas
from harness import SOURCE

SPECS = SOURCE.parent / "shared/specs/agones"
COUNTER = "/v1beta1/counters/rooms"
SEATS = "/v1beta1/counters/seats"
CODES = "/v1beta1/lists/codes"
ACCEPTING = "agones.dev/sdk-accepting"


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
        self.address = "203.0.113.7"
        self.ports = {"metrics": 7001, "game": 7654, "web-udp": 7655, "web-tcp": 7655}
        self.count = 0
        self.capacity = 10
        self.seats = 0
        self.codes = []
        self.lose_next_patch_reply = False

    def start(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def allocate(self, rooms=1, codes=()):
        with self.lock:
            self.state = "Allocated"
            self.count += rooms
            self.codes += codes

    def outdate(self):
        fleet = yaml.safe_load((SOURCE / "docker/agones/fleet.yaml").read_text())
        self.labels |= fleet["spec"]["allocationOverflow"]["labels"]

    def bodies(self, method, path):
        return [call[2] for call in self.calls if call[:2] == (method, path)]

    def status(self, number=str):
        """The sidecar writes numbers as strings, and leaves out a zero."""
        def counter(count, capacity):
            return {key: number(value)
                    for key, value in dict(count=count, capacity=capacity).items() if value}

        return {"state": self.state, "address": self.address,
                "ports": [{"name": name, "port": port} for name, port in self.ports.items()],
                "counters": {"rooms": counter(self.count, self.capacity),
                             "seats": counter(self.seats, 1000)},
                "lists": {"codes": {"capacity": number(1000), "values": list(self.codes)}}}

    def apply(self, method, path, body):
        states = {"/ready": "Ready", "/allocate": "Allocated", "/shutdown": "Shutdown"}
        self.state = states.get(path, self.state)
        if path == "/metadata/label":
            self.labels["agones.dev/sdk-" + body["key"]] = body["value"]
        if (method, path) == ("PATCH", COUNTER):
            self.capacity = int(body.get("capacity", self.capacity))
            self.count += int(body.get("countDiff", 0))
        if (method, path) == ("PATCH", SEATS):
            self.seats = int(body["count"])
        if path == CODES + ":addValue":
            self.codes.append(body["value"])
        if path == CODES + ":removeValue":
            self.codes.remove(body["value"])
        if path.startswith("/v1beta1"):
            kind, name = path.partition(":")[0].split("/")[2:]
            return {"name": name} | self.status()[kind][name]
        if path == "/gameserver":
            return {"object_meta": {"labels": dict(self.labels)}, "status": self.status()}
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
