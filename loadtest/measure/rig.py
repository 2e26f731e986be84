"""A server and its bots on loopback, each on its own core, and figures held against targets."""

import contextlib
import functools
import json
import operator
import os
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SEAMLESS_BUILD_DIR", SOURCE / "build"))
REFERENCE = SOURCE / "levels/reference.tmj"
ROOM_SIZE = 8
# What `seamless-loadtest run` does by default.
JOINS_PER_S = 800
# QUIC's handshakes have to fit beside the players on one core.
WEB_JOINS_PER_S = 200
# To measure a cost, every room has to be let in.
NO_LOAD_LIMIT = ("--max-shard-load", 1)

CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, BOTS_CORE = CORES[:1], CORES[1:2] or CORES

Json = dict[str, Any]


@dataclass
class Size:
    seconds: float
    bots: int
    # A share of a core.
    load: float


class Failure(Exception):
    """The measurement could not be made."""


@contextlib.contextmanager
def running(
    cores: Sequence[int], *command: object, **options: Any
) -> Iterator[subprocess.Popen[str]]:
    pinned = ["taskset", "-c", ",".join(map(str, cores)), *map(str, command)]
    with subprocess.Popen(pinned, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def report_of(process: subprocess.Popen[str], what: str) -> Json:
    try:
        report: Json = json.loads(process.communicate()[0])
    except json.JSONDecodeError:
        raise Failure(f"{what} gave no report") from None
    return report


def bots_report(process: subprocess.Popen[str]) -> Json:
    report = report_of(process, "seamless-loadtest")
    if report["joins"] == 0 or "server" not in report:
        raise Failure("the bots could not play, or got no figures from the server")
    return report


@dataclass
class Server:
    game: str
    admin: str
    log: Path
    bots_cores: Sequence[int]
    process: subprocess.Popen[str]
    build: Path
    behaviour: str
    # Empty with no --web.
    web: str

    def ask(self, method: str, path: str, body: bytes | None = None, timeout_s: float = 30) -> bytes:
        request = urllib.request.Request(
            f"http://{self.admin}{path}", body, {"Content-Type": "application/json"}, method=method
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=timeout_s) as reply:
            return bytes(reply.read())

    def stats(self) -> Json:
        return dict(json.loads(self.ask("GET", "/v1/stats")))

    def hand_over(self, target: "Server") -> Json:
        body = json.dumps({"to": f"http://{target.admin}"}).encode()
        return dict(json.loads(self.ask("POST", "/v1/handover", body, timeout_s=600)))

    @staticmethod
    def is_empty(stats: Json) -> bool:
        """Different threads count the two, up to a tenth of a second apart."""
        return bool(stats["rooms"] == 0 and stats["players"] == 0)

    def wait_for(self, condition: Callable[[Json], bool], seconds: float) -> Json:
        """The stats once they meet the condition, or else the last before time ran out."""
        deadline = time.monotonic() + seconds
        while not condition(stats := self.stats()) and time.monotonic() < deadline:
            time.sleep(0.2)
        return stats

    def bots(
        self, count: int, seconds: float, *flags: object, quiet: bool = False,
        transport: str = "udp",
    ) -> contextlib.AbstractContextManager[subprocess.Popen[str]]:
        """Starts them. Unless `flags` say otherwise, they settle in before they measure."""
        way_in: tuple[object, ...] = ("--server", self.game)
        joins_per_s = JOINS_PER_S
        if transport != "udp":
            joins_per_s = WEB_JOINS_PER_S
            way_in = ("--server", self.web, "--transport", transport, "--join-rate", joins_per_s)
        return running(
            self.bots_cores, self.build / "bin/seamless-loadtest", "run", "--json", "-",
            *way_in, "--admin", self.admin, "--bots", count, "--duration", seconds,
            "--warmup", 2 + count / joins_per_s, "--behaviour", self.behaviour, *flags,
            stderr=subprocess.DEVNULL if quiet else None,
        )

    def play(self, count: int, seconds: float, *flags: object, quiet: bool = False) -> Json:
        with self.bots(count, seconds, *flags, quiet=quiet) as process:
            return bots_report(process)


@contextlib.contextmanager
def serving(
    *flags: object, pinned: bool = True, build: Path = BUILD, levels: Path = REFERENCE,
    behaviour: str = "wander", program: str = "seamless-server",
) -> Iterator[Server]:
    """The reference workload on one shard, unless `flags` say otherwise."""
    with tempfile.NamedTemporaryFile() as log, running(
        SERVER_CORE if pinned else CORES, build / "bin" / program, "serve",
        "--bind", "127.0.0.1:0", "--admin", "127.0.0.1:0", "--drain-timeout", 0,
        "--levels", levels, "--threads", 1, "--set", "view_distance=0", *flags, stderr=log,
    ) as process:
        line = process.stdout.readline() if process.stdout else ""
        if not line:
            raise Failure(f"the server did not start: {Path(log.name).read_text().strip()}")
        addresses = json.loads(line)
        bots_cores = BOTS_CORE if pinned else CORES
        yield Server(
            addresses["game"], addresses["admin"], Path(log.name), bots_cores, process, build,
            behaviour, addresses.get("web") or "",
        )


@functools.cache
def released_build() -> Path:
    built = subprocess.run(
        [SOURCE / "scripts/build-release", "seamless-server", "seamless-loadtest", "seamless_c"],
        stdout=subprocess.PIPE, text=True,
    )
    if built.returncode != 0:
        raise Failure("the last release could not be built")
    return Path(built.stdout.strip(), "build")


def side_by_side(
    servers: Sequence[contextlib.AbstractContextManager[Server]], bots: int, seconds: float
) -> list[Json]:
    """A report for each server. They share one core at the same time, so that whatever else slows
    the machine slows them alike."""
    with contextlib.ExitStack() as stack:
        started = [stack.enter_context(server) for server in servers]
        # A rush on each at once would fill the core for a moment, and some bots would be refused.
        gently = ("--ramp", 3, "--warmup", 5)
        swarms = [
            stack.enter_context(server.bots(bots, seconds, *gently, quiet=True))
            for server in started
        ]
        reports = [bots_report(swarm) for swarm in swarms]
    return reports


@dataclass
class Figure:
    name: str
    value: float
    # Such as "<= 1.5". Empty for a figure that only informs.
    target: str = ""

    def is_met(self) -> bool:
        if not self.target:
            return True
        sign, limit = self.target.split()
        comparisons = {
            "<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge,
            ">": operator.gt,
        }
        return bool(comparisons[sign](self.value, float(limit)))

    def __str__(self) -> str:
        line = f"{self.name:<58} {round(self.value, 3):>9g}"
        verdict = "met" if self.is_met() else "MISSED"
        return f"{line}  target {self.target:<9} {verdict}" if self.target else line


def full_service(*reports: Json) -> Iterator[Figure]:
    """A cost only counts if every bot was served in full, in each of the runs."""
    def each(key: str) -> list[float]:
        return [report[key] for report in reports]

    bots = reports[0]["bots"]
    yield Figure(f"Bots that played to the end, of {bots}", min(each("bots_at_end")), f"= {bots}")
    yield Figure("Their snapshots a second", min(each("snapshots_per_bot_s")), ">= 29")
    yield Figure("Their decode errors", sum(each("decode_errors")), "= 0")


def stolen_seconds() -> float:
    """For how long a hypervisor has kept this machine's cores from running."""
    fields = Path("/proc/stat").read_text().split(maxsplit=9)
    return int(fields[8]) / os.sysconf("SC_CLK_TCK")


def conclude(figures: Iterable[Figure]) -> NoReturn:
    """Prints the figures once all are in, and exits with 0 if they meet their targets."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    if len(CORES) < 2:
        print("There is only one core: the server shares it with the bots.", file=sys.stderr)
    start, stolen_before = time.monotonic(), stolen_seconds()
    try:
        measured = list(figures)
    except (Failure, OSError) as error:
        sys.exit(f"{Path(sys.argv[0]).stem}: {error}")
    except KeyboardInterrupt:
        sys.exit(1)
    print(*measured, sep="\n")
    if (stolen := (stolen_seconds() - stolen_before) / (time.monotonic() - start)) > 0.01:
        print(f"The hypervisor took {stolen:.0%} of a core meanwhile, which makes ticks late.")
    sys.exit(0 if all(figure.is_met() for figure in measured) else 1)
