"""Measures one of the server's promises on the reference room, and holds it against its target."""

import argparse
import contextlib
import json
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

from crowded_level import crowded_reference, reference_with_pickups
from feel import prove_feel, prove_race
from lasting import (
    prove_crash, prove_handover, prove_journal, prove_lobby, prove_old_rooms, prove_replace,
)
from rig import (
    BUILD, CORES, JOINS_PER_S, NO_LOAD_LIMIT, REFERENCE, ROOM_SIZE, SOURCE, Failure, Figure, Json,
    Server, Size, bots_report, conclude, full_service, released_build, serving, side_by_side,
)
from soak import prove_soak
from wide_level import widened_reference

TICK_MS = 1000 / 60
# Which server wakes just after which is a matter of chance, so a comparison starts them afresh
# this many times.
ROUNDS = 5


def whole_rooms(bots: float) -> int:
    return ROOM_SIZE * max(1, round(bots / ROOM_SIZE))


def room_tick_us(report: Json) -> float:
    server = report["server"]
    return float(1e6 * server["cpu_share"] * report["duration_s"] / server["room_ticks"])


def relative_cost(
    name: str, reports: Sequence[Json], bases: Sequence[Json], target: str
) -> Iterator[Figure]:
    """Each round's report against its base. The target holds for the median."""
    ratios = [room_tick_us(report) / room_tick_us(base) for report, base in zip(reports, bases)]
    yield Figure(f"{name}, in the lowest round", min(ratios))
    yield Figure(f"{name}, in the highest", max(ratios))
    yield Figure(f"{name}, in the median round", statistics.median(ratios), target)


def keeps_tick(report: Json) -> Iterator[Figure]:
    server = report["server"]
    yield Figure("Tick lateness p99, ms", server["tick_late_p99_ms"], "< 4")
    yield Figure("Skipped ticks", server["skipped_ticks"], "= 0")
    yield Figure("Percent of snapshots shed", server["shed_percent"])


def run_at_load(load: float, first_bots: int, seconds: float) -> Json:
    """The first run to use that share of a core, or a little more. It takes trials, since the cost
    of a player depends on how many there are."""
    bots = first_bots
    for _ in range(8):
        with serving(*NO_LOAD_LIMIT) as server:
            report = server.play(bots, seconds)
        share = report["server"]["cpu_share"]
        if load <= share <= load + 0.05:
            break
        bots = whole_rooms(bots * (load + 0.025) / share)
    return report


def prove_load(size: Size) -> Iterator[Figure]:
    """At 70% of a core, ticks are on time."""
    report = run_at_load(size.load, size.bots, size.seconds)
    yield Figure("Share of a core", report["server"]["cpu_share"], f">= {size.load}")
    yield from full_service(report)
    yield from keeps_tick(report)


def prove_cost(size: Size) -> Iterator[Figure]:
    """A room costs at most 1.1 times what it did in the last release, or 1.6 with rigid players."""
    release = released_build()
    rounds = [
        side_by_side(
            [
                serving(*NO_LOAD_LIMIT, build=release),
                serving(*NO_LOAD_LIMIT),
                serving(*NO_LOAD_LIMIT, "--set", "player.rigid=true"),
            ],
            size.bots, size.seconds,
        )
        for _ in range(ROUNDS)
    ]
    released, swept, rigid = zip(*rounds)
    yield from full_service(*released, *swept, *rigid)
    costs = [room_tick_us(report) for report in released]
    yield Figure("The release: CPU per room and tick, us", statistics.median(costs))
    for name, reports, target in (("Swept", swept, "<= 1.1"), ("Rigid", rigid, "<= 1.6")):
        speed = statistics.mean(report["mean_speed_m_s"] for report in reports)
        yield Figure(f"{name}: the bots' mean speed, m/s", speed, ">= 8.5")
        yield from relative_cost(f"{name}: times the release's CPU", reports, released, target)


def prove_memory(size: Size) -> Iterator[Figure]:
    """A room with its sessions takes at most 256 KiB, also once rooms have come and gone."""
    with serving(*NO_LOAD_LIMIT) as server:
        idle_kib = server.stats()["resident_bytes"] / 1024
        reports = [server.play(size.bots, size.seconds) for _ in range(4)]
    yield from full_service(*reports)
    yield Figure("Resident when idle, MiB", idle_kib / 1024)
    for fill, report in enumerate(reports, start=1):
        room_kib = (report["server"]["resident_mib"] * 1024 - idle_kib) / report["server"]["rooms"]
        yield Figure(f"Resident per room in fill {fill}, KiB", room_kib, "<= 256")


def prove_rooms(size: Size) -> Iterator[Figure]:
    """Ten times the rooms cost at most 1.2 times as much each."""
    costs = []
    few = whole_rooms(size.bots / 10)
    for bots in (few, 10 * few):
        with serving(*NO_LOAD_LIMIT) as server:
            report = server.play(bots, size.seconds)
        costs.append(room_tick_us(report))
        yield from full_service(report)
        yield Figure(f"CPU per room and tick with {bots // ROOM_SIZE} rooms, us", costs[-1])
    yield Figure("Ten times the rooms, cost per room", costs[1] / costs[0], "<= 1.2")


def prove_devices(size: Size) -> Iterator[Figure]:
    """A room on the workshop costs at most twice the reference room, also when it is raced from end
    to end. 5,000 untouched pickups cost next to nothing."""
    workshop = SOURCE / "levels/devices/workshop.tmx"
    with tempfile.TemporaryDirectory() as folder:
        pickups = Path(folder, "pickups.tmj")
        pickups.write_text(json.dumps(reference_with_pickups(5000)))
        rounds = [
            side_by_side(
                [
                    serving(*NO_LOAD_LIMIT),
                    serving(*NO_LOAD_LIMIT, levels=workshop),
                    serving(*NO_LOAD_LIMIT, "--mode", "race", levels=workshop, behaviour="race"),
                    serving(*NO_LOAD_LIMIT, levels=pickups),
                ],
                size.bots, size.seconds,
            )
            for _ in range(ROUNDS)
        ]
    reference, wandered, raced, strewn = zip(*rounds)
    yield from full_service(*reference, *wandered, *raced, *strewn)
    for name, reports, target in (
        ("The workshop, wandered", wandered, "<= 2"),
        ("The workshop, raced", raced, "<= 2"),
        ("5,000 pickups", strewn, "<= 1.1"),
    ):
        yield from relative_cost(f"{name}: times the reference", reports, reference, target)


def prove_level(size: Size) -> Iterator[Figure]:
    """Ten times the level costs at most 1.3 times as much, and opens without delaying others."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "reference.tmj").write_text(REFERENCE.read_text())
        Path(folder, "wide.tmj").write_text(json.dumps(widened_reference(10)))
        costs = []
        for level in ("reference", "wide"):
            with serving("--levels", folder) as server:
                report = server.play(size.bots, size.seconds, "--level", level)
            costs.append(room_tick_us(report))
            yield from full_service(report)
            yield Figure(f"CPU per room and tick on {level}, us", costs[-1])
        yield Figure("Ten times the level, cost per tick", costs[1] / costs[0], "<= 1.3")

        with serving("--levels", folder) as server:
            with server.bots(size.bots, 3600, "--level", "reference"):
                server.wait_for(lambda stats: bool(stats["players"] >= size.bots), 60)
                report = server.play(
                    10 * ROOM_SIZE, 3, "--level", "wide", "--warmup", 0, "--ramp", 2
                )
    latest_ms = report["server"]["tick_late_max_ms"]
    yield Figure("Bots in ten new wide rooms", report["bots_connected"], f"= {10 * ROOM_SIZE}")
    yield Figure("The latest tick while those opened, ms", latest_ms, f"< {TICK_MS:.1f}")


def prove_shards(size: Size) -> Iterator[Figure]:
    """Two shards cost within 15% of one per room, with as many rooms on each. Nothing is pinned."""
    costs = []
    for shards in (1, 2):
        with serving("--threads", shards, pinned=False) as server:
            report = server.play(shards * size.bots, size.seconds)
        costs.append(room_tick_us(report))
        yield from full_service(report)
        yield Figure(f"CPU per room and tick with --threads {shards}, us", costs[-1])
    yield Figure("Two shards, cost per room", costs[1] / costs[0], "<= 1.15")


def prove_idle(size: Size) -> Iterator[Figure]:
    """A server whose players have left uses under 1% of a core."""
    with serving("--threads", 2, pinned=False) as server:
        server.play(size.bots, 1)
        before = server.wait_for(Server.is_empty, 60)
        start = time.monotonic()
        time.sleep(size.seconds)
        used_s = server.stats()["cpu_seconds"] - before["cpu_seconds"]
        yield Figure("Percent of a core", 100 * used_s / (time.monotonic() - start), "< 1")


def prove_burst(size: Size) -> Iterator[Figure]:
    """2,000 bots that come at once join within 5 s, while running rooms skip no tick."""
    settled = whole_rooms(size.bots / 5)
    with serving() as server, server.bots(settled, 3600):
        server.wait_for(lambda stats: bool(stats["players"] >= settled), 60)
        report = server.play(size.bots, size.seconds, "--warmup", 0, "--join-rate", 100_000)
    yield Figure(f"Bots that joined {settled} others", report["bots_connected"], f"= {size.bots}")
    yield Figure("Seconds until the last was in", report["last_join_s"], "<= 5")
    yield Figure("Skipped ticks", report["server"]["skipped_ticks"], "= 0")


def prove_overload(size: Size) -> Iterator[Figure]:
    """Offered twice its capacity, the server refuses the excess and keeps its tick."""
    for load in (0.7, 0.8):
        offered = 2 * run_at_load(load, size.bots, 4)["bots"]
        with serving("--max-shard-load", load) as server:
            report = server.play(offered, offered / JOINS_PER_S + size.seconds, "--warmup", 0)
        refused = report["refusals_by_reason"].get("overloaded", 0)
        yield Figure(f"Bots offered, twice those that fill {load:g} of a core", offered)
        yield Figure(f"Admitted with --max-shard-load {load:g}", report["bots_connected"])
        yield Figure("Refused as overloaded", refused, f"= {offered - report['bots_connected']}")
        yield Figure("As a share of those offered", refused / offered, "> 0.3")
        yield Figure("Disconnects", report["disconnects"], "= 0")
        yield from keeps_tick(report)


def prove_isolation(size: Size) -> Iterator[Figure]:
    """Beside 900 crates on one spot, or in one stack, other rooms keep their snapshots."""
    for name, rise_m in (("heap", 0), ("stack", 1)):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "reference.tmj").write_text(REFERENCE.read_text())
            Path(folder, f"{name}.tmj").write_text(json.dumps(crowded_reference(900, rise_m)))
            with serving("--levels", folder) as server:
                with server.bots(size.bots, size.seconds, "--level", "reference") as neighbours:
                    server.wait_for(lambda stats: bool(stats["players"] >= size.bots), 60)
                    # The neighbours' warm-up, so that they measure the room's very first ticks.
                    time.sleep(2)
                    dearest = 0.0
                    with server.bots(ROOM_SIZE, 3600, "--level", name, "--ramp", 0, quiet=True):
                        end = time.monotonic() + size.seconds
                        while time.monotonic() < end:
                            time.sleep(0.5)
                            stats = server.stats()
                            dearest = max(dearest, stats["shards"][0]["max_room_load"])
                        report = bots_report(neighbours)
        joins = stats["joins"] - report["joins"]
        yield Figure(f"Bots that joined the {name}", joins, f">= {ROOM_SIZE}")
        yield Figure("Their room's greatest share of the shard", dearest)
        yield Figure("Ticks that it sat out", stats["slowed_ticks"])
        yield Figure("Rooms closed as too slow", stats["slow_rooms_closed"])
        yield Figure("Neighbours that played to the end", report["bots_at_end"], f"= {size.bots}")
        yield Figure("Their snapshots a second", report["snapshots_per_bot_s"], ">= 28.5")


def prove_lossy(size: Size) -> Iterator[Figure]:
    """At 200 ms, 30 ms of jitter and 20% loss, all bots join and stay."""
    with serving() as server:
        report = server.play(size.bots, size.seconds, "--rtt", 200, "--jitter", 30, "--loss", 20)
    yield Figure("Bots that joined", report["joins"], f"= {size.bots}")
    yield Figure("Disconnects", report["disconnects"], "= 0")
    yield Figure("Decode errors", report["decode_errors"], "= 0")
    yield Figure("Snapshots a second", report["snapshots_per_bot_s"])
    yield Figure("Percent of inputs applied on time", report["inputs_on_time_percent"])


def prove_junk(size: Size) -> Iterator[Figure]:
    """50,000 junk, replayed and truncated datagrams a second harm nobody, nor flood the log."""
    with serving() as server:
        report = server.play(size.bots, size.seconds, "--junk", 52_000)
        log_lines = len(server.log.read_text().splitlines())
    yield Figure("Junk datagrams a second", report["junk_per_s"], ">= 50000")
    yield from full_service(report)
    yield Figure("Disconnects", report["disconnects"], "= 0")
    yield Figure("Share of a core", report["server"]["cpu_share"])
    yield Figure("Lines in the server's log", log_lines, f"<= {20 + size.bots + size.seconds:g}")


def prove_tag(size: Size) -> Iterator[Figure]:
    """Tag in Lua carries 80% of the players that it does in C++, and adds under 64 KiB a room."""
    def servers() -> list[contextlib.AbstractContextManager[Server]]:
        return [serving(*NO_LOAD_LIMIT, program="tag-server"),
                serving(*NO_LOAD_LIMIT, "--game", SOURCE / "games/tag", "--mode", "none")]

    def room_kib(report: Json, idle: Json) -> float:
        grown_kib = report["server"]["resident_mib"] * 1024 - idle["resident_bytes"] / 1024
        return float(grown_kib / report["server"]["rooms"])

    rounds = [side_by_side(servers(), size.bots, size.seconds) for _ in range(ROUNDS)]
    yield from full_service(*(report for pair in rounds for report in pair))
    in_cpp, in_lua = zip(*rounds)
    yield from relative_cost("Lua's players a core over C++'s", in_cpp, in_lua, ">= 0.8")
    sizes_kib = []
    for each in servers():
        with each as server:
            idle = server.stats()
            sizes_kib.append(room_kib(server.play(1200, size.seconds, quiet=True), idle))
    yield Figure("Resident per room in C++, KiB", sizes_kib[0])
    yield Figure("What Lua adds, KiB", sizes_kib[1] - sizes_kib[0], "< 64")


def prove_abilities(size: Size) -> Iterator[Figure]:
    """Each of the party's moves, alone at 150 ms and 5% loss, is hardly corrected. The lobby's balls
    and crates cause corrections of their own, so it is measured without them and with them."""
    def correction_mm(game: Path, *flags: str) -> float:
        with serving("--game", game, "--room-size", 1, "--set", "party.min_players=2") as server:
            report = server.play(size.bots, size.seconds, "--predict", size.bots, *flags,
                                 "--rtt", 150, "--loss", 5, quiet=True)
        if report["reconciliations"] < 20 * size.bots * size.seconds:
            raise Failure("the bots did not predict throughout")
        return float(1000 * report["correction_p99_m"])

    party = SOURCE / "games/party"
    with tempfile.TemporaryDirectory() as folder:
        cleared = Path(shutil.copytree(party, Path(folder, "party")))
        lobby = ElementTree.parse(cleared / "levels/lobby.tmx")
        for bodies in lobby.findall("objectgroup[@name='Bodies']"):
            lobby.getroot().remove(bodies)
        lobby.write(cleared / "levels/lobby.tmx")
        for move, button in (("glide", "jump"), ("pound", "down"), ("hook", "b"), ("bomb", "a")):
            alone = correction_mm(cleared, "--press", button)
            yield Figure(f"Correction p99 with the {move}, mm", alone, "< 20")
            yield Figure("The same among balls and crates", correction_mm(party, "--press", button))
    yield Figure("Among balls and crates with no ability", correction_mm(party))


def prove_replays(size: Size) -> Iterator[Figure]:
    """100 recorded matches of the party game verify in other processes."""
    def verifies(file: Path) -> bool:
        command: list[str | Path] = [BUILD / "bin/seamless-server", "replay", file, "--verify"]
        return subprocess.run(command, stdout=subprocess.DEVNULL).returncode == 0

    def record(folder: Path, first_round: int) -> None:
        subprocess.run([BUILD / "tests/record_matches", SOURCE / "games/party", folder / str(first_round),
                        "25", f"party.first_round={first_round}"], check=True)

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(CORES)) as pool:
        list(pool.map(lambda first_round: record(Path(folder), first_round), range(1, 5)))
        verdicts = list(pool.map(verifies, Path(folder).rglob("*.replay")))
    yield Figure(f"Replays that verify, of {len(verdicts)}", sum(verdicts), "= 100")


PROOFS: dict[str, tuple[Callable[[Size], Iterator[Figure]], Size]] = {
    "load": (prove_load, Size(30, 2200, 0.7)),
    "feel": (prove_feel, Size(20, 200, 0)),
    "race": (prove_race, Size(60, 32, 0)),
    "cost": (prove_cost, Size(8, 280, 0)),
    "devices": (prove_devices, Size(60, 80, 0)),
    "memory": (prove_memory, Size(10, 1600, 0)),
    "rooms": (prove_rooms, Size(15, 2000, 0)),
    "level": (prove_level, Size(15, 800, 0)),
    "shards": (prove_shards, Size(15, 800, 0)),
    "idle": (prove_idle, Size(20, 200, 0)),
    "burst": (prove_burst, Size(8, 2000, 0)),
    "soak": (prove_soak, Size(1200, 800, 0)),
    "overload": (prove_overload, Size(15, 2200, 0)),
    "isolation": (prove_isolation, Size(15, 160, 0)),
    "lossy": (prove_lossy, Size(300, 200, 0)),
    "junk": (prove_junk, Size(30, 200, 0)),
    "tag": (prove_tag, Size(10, 400, 0)),
    "abilities": (prove_abilities, Size(20, 16, 0)),
    "replays": (prove_replays, Size(0, 0, 0)),
    "lobby": (prove_lobby, Size(12, 2000, 0)),
    "handover": (prove_handover, Size(14, 200, 0)),
    "replace": (prove_replace, Size(14, 200, 0)),
    "crash": (prove_crash, Size(20, 200, 0)),
    "old-rooms": (prove_old_rooms, Size(300, 800, 0)),
    "journal": (prove_journal, Size(10, 400, 0)),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/prove", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="PROOF")
    for name, (proof, default) in PROOFS.items():
        command = commands.add_parser(
            name, help=(proof.__doc__ or "").replace("%", "%%"), description=proof.__doc__
        )
        command.set_defaults(proof=proof, load=default.load)
        command.add_argument("--seconds", type=float, default=default.seconds, help="[%(default)g]")
        command.add_argument("--bots", type=int, default=default.bots, help="[%(default)d]")
        if default.load:
            command.add_argument("--load", type=float, help="a share of a core [%(default)g]")
    arguments = parser.parse_args()
    conclude(arguments.proof(Size(arguments.seconds, arguments.bots, arguments.load)))
