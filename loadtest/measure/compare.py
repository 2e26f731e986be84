"""Players per core on the reference room: Colyseus, the floor, and Seamless on each transport."""

import argparse
import statistics
from collections.abc import Iterator

from rig import (
    BUILD, CORES, NO_LOAD_LIMIT, ROOM_SIZE, SERVER_CORE, SOURCE, Failure, Figure, Json,
    bots_report, conclude, full_service, report_of, running, serving,
)

# Each one's players per core, as a multiple of the peer's. Colyseus itself uses WebSocket.
TARGETS = {"UDP": "", "WebSocket": ">= 3", "WebTransport": ">= 2"}


def floor_players_per_core() -> float:
    with running(SERVER_CORE, BUILD / "bin/floor_benchmark") as process:
        return float(report_of(process, "floor_benchmark")["players_per_core"])


def peer_players_per_core(rooms: int, seconds: int) -> float:
    with running(CORES, SOURCE / "loadtest/peer/run", rooms, seconds) as process:
        report = report_of(process, "the peer")
        if process.returncode != 0:
            raise Failure(f"the peer lost players or rooms: {report}")
        return float(report["players_per_core"])


def play(transport: str, rooms: int, seconds: int) -> Json:
    web = () if transport == "UDP" else ("--web", "127.0.0.1:0")
    with serving(*NO_LOAD_LIMIT, *web) as server:
        with server.bots(rooms * ROOM_SIZE, seconds, transport=transport.lower()) as bots:
            return bots_report(bots)


def capacity_of(report: Json) -> float:
    return float(report["server"]["players_per_core"])


def judge(transport: str, reports: list[Json], peers: list[float]) -> Iterator[Figure]:
    for report in reports:
        yield Figure(f"Seamless over {transport}, players per core", capacity_of(report))
    # The worst round counts.
    yield from full_service(*reports)
    for name, key, target in (
        ("Their mean speed, m/s", "mean_speed_m_s", ">= 8.5"),
        ("Their jumps a second", "jumps_per_bot_s", ">= 1"),
        ("Their input packets a second", "packets_up_per_bot_s", ">= 29.5"),
    ):
        yield Figure(name, min(report[key] for report in reports), target)
    ratio = statistics.median(capacity_of(report) / peer for report, peer in zip(reports, peers))
    yield Figure(f"{transport} / Colyseus, in the median round", ratio, TARGETS[transport])


def compare(rooms: list[int], peer_rooms: list[int], seconds: int, rounds: int) -> Iterator[Figure]:
    tried = {count: peer_players_per_core(count, seconds) for count in peer_rooms}
    for count, players in tried.items():
        yield Figure(f"Colyseus with {count} rooms, players per core", players)
    best_count = max(tried, key=tried.__getitem__)

    # A shared machine's speed drifts by a third within minutes, so they all take turns.
    floors, peers = [], []
    reports: dict[str, list[Json]] = {transport: [] for transport in TARGETS}
    for _ in range(rounds):
        floors.append(floor_players_per_core())
        for transport, count in zip(TARGETS, rooms):
            reports[transport].append(play(transport, count, seconds))
            if transport == "WebSocket":  # The middle of the round.
                peers.append(peer_players_per_core(best_count, seconds))
    for peer in peers:
        yield Figure(f"Colyseus with its best, {best_count} rooms, players per core", peer)
    for transport in TARGETS:
        yield from judge(transport, reports[transport], peers)
    for floor in floors:
        yield Figure("The floor, players per core", floor)
    ratio = statistics.median(floors) / statistics.median(map(capacity_of, reports["UDP"]))
    yield Figure("Median over UDP / median floor, CPU per player", ratio, "<= 1.5")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/compare", description=__doc__)
    parser.add_argument("--seconds", type=int, default=8, help="of each measurement [8]")
    parser.add_argument("--rounds", type=int, default=3, help="in which each has a turn [3]")
    parser.add_argument(
        "--rooms", type=int, nargs=3, default=[200, 100, 70], metavar=tuple(TARGETS),
        help="for Seamless [200 100 70]",
    )
    parser.add_argument(
        "--peer-rooms", type=int, nargs="+", default=[20, 30, 40], help="for Colyseus [20 30 40]"
    )
    arguments = parser.parse_args()
    conclude(compare(arguments.rooms, arguments.peer_rooms, arguments.seconds, arguments.rounds))
