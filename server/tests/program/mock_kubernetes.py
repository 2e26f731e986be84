"""The two routes of Kubernetes that a fleet's lobby uses, over the pods' mock sidecars."""
import http.server
import json
import threading
import time
from urllib.parse import unquote

TOKEN = "the-service-account"
LIST = "/apis/agones.dev/v1/namespaces/games/gameservers?labelSelector=agones.dev/fleet=seamless"
ALLOCATE = "/apis/allocation.agones.dev/v1/namespaces/games/gameserverallocations"


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        route = self.command, unquote(self.path)
        if self.headers["Authorization"] != "Bearer " + self.server.token:
            status, reply = 401, {"message": "Unauthorized"}
        elif route == ("GET", LIST):
            status, reply = 200, {"items": list(map(self.server.describe, self.server.pods))}
        elif route == ("POST", ALLOCATE):
            status, reply = 201, {"status": self.server.allocate(json.loads(body)["spec"])}
        else:
            status, reply = 403, {"message": "forbidden"}
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = answer

    def log_message(self, *_):
        pass


class Kubernetes(http.server.ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.token = TOKEN
        self.lock = threading.Lock()
        self.pods = {}
        self.allocations = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def describe(self, name):
        pod = self.pods[name]
        return {"metadata": {"name": name, "labels": pod.labels | {"agones.dev/fleet": "seamless"}},
                "status": pod.status(int) | {"addresses": [
                    {"type": "ExternalIP", "address": pod.address},
                    {"type": "PodIP", "address": "127.0.0.1"}]}}

    def matches(self, name, selector):
        pod = self.pods[name]
        labels = self.describe(name)["metadata"]["labels"]
        return (pod.state == selector["gameServerState"]
                and selector["matchLabels"].items() <= labels.items()
                and pod.capacity - pod.count >= selector["counters"]["rooms"]["minAvailable"])

    def allocate(self, spec):
        time.sleep(0.1)  # Agones works in batches, and so lets a crowd gather.
        with self.lock:
            for selector in spec["selectors"]:
                for name in self.pods:
                    if self.matches(name, selector):
                        self.allocations.append(spec["counters"]["rooms"]["amount"])
                        self.pods[name].allocate(self.allocations[-1],
                                                 spec["lists"]["codes"]["addValues"])
                        return self.describe(name)["status"] | {"gameServerName": name}
        return {"state": "UnAllocated"}
