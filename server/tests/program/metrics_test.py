import json
import math
import os
import re
import shutil
import subprocess
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import yaml

from harness import BUILD, SOURCE, ProgramTest, wait_for

PROMETHEUS = SOURCE / "docker/prometheus"
# Where scripts/test unpacks Prometheus.
os.environ["PATH"] += f":{SOURCE}/build-tools/usr/bin"


def shipped_queries():
    """Each panel's, and each alert's without its threshold, so that all should give numbers."""
    dashboard = json.loads((SOURCE / "docker/grafana/dashboard.json").read_text())
    for panel in dashboard["panels"]:
        for target in panel["targets"]:
            yield target["expr"].replace("$instance", ".*").replace("$__rate_interval", "1m")
    for rule in yaml.safe_load((PROMETHEUS / "alerts.yml").read_text())["groups"][0]["rules"]:
        yield re.sub(r" (>|==) ([\d.]+)$", r" \1 bool \2", rule["expr"])


class Metrics(ProgramTest):
    def promtool(self, *arguments, **options):
        result = subprocess.run(["promtool", *arguments], text=True, capture_output=True, **options)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def start_prometheus(self, server):
        shutil.copy(PROMETHEUS / "alerts.yml", self.folder)
        config = (PROMETHEUS / "prometheus.yml").read_text().replace("server:7778", server.admin)
        (self.folder / "prometheus.yml").write_text(re.sub(r"\d+s\n", "1s\n", config))
        log = self.folder / "prometheus.log"
        self.start("prometheus", "--config.file=prometheus.yml", "--storage.tsdb.path=data",
                   "--web.listen-address=127.0.0.1:0", cwd=self.folder,
                   stderr=self.enterContext(log.open("w")))
        wait_for(lambda: "Server is ready" in log.read_text())
        address = wait_for(lambda: re.search(r'"Listening on" address=(\S+)', log.read_text()))[1]

        def query(expression):
            url = f"http://{address}/api/v1/query?" + urlencode({"query": expression})
            with build_opener(ProxyHandler({})).open(url) as response:
                return [float(each["value"][1]) for each in json.load(response)["data"]["result"]]
        return query

    def test_promtool_accepts_the_metrics_and_the_alerts(self):
        self.promtool("check", "metrics", input=self.serve().get("/metrics"))
        self.promtool("check", "config", PROMETHEUS / "prometheus.yml")
        self.promtool("test", "rules", PROMETHEUS / "alerts_test.yml")

    def test_the_manual_lists_every_metric(self):
        manual = "".join((SOURCE / "docs" / page).read_text() for page in ("operations.md", "web.md"))
        for name in re.findall(r"# TYPE (?:seamless_)?(\w+)", self.serve().get("/metrics")):
            self.assertIn(f"`{name}", manual)

    def test_every_shipped_query_has_data_from_a_loaded_server(self):
        server = self.serve("--threads", "2")
        series = len(server.get("/metrics").splitlines())
        query = self.start_prometheus(server)
        self.start(BUILD / "bin/seamless-loadtest", "run", "--server", server.game, "--bots", "32",
                   "--duration", "120", stderr=subprocess.DEVNULL)
        wait_for(lambda: query("seamless_players") == [32])
        for counter in ("room_ticks_total", "timely_inputs_total", "round_trip_seconds_count"):
            wait_for(lambda: query(f"rate(seamless_{counter}[1m]) > 0"))

        for expression in shipped_queries():
            with self.subTest(expression):
                values = query(expression)
                self.assertTrue(values and all(map(math.isfinite, values)), values)
        self.assertEqual(query("seamless_rooms"), [4])
        self.assertEqual(len(server.get("/metrics").splitlines()), series)
