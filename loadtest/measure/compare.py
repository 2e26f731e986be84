"""Players per core on the reference room: the floor, Colyseus and Seamless, back to back."""

import argparse
import statistics
from collections.abc import Iterator

from rig import (
    BUILD, CORES, NO_LOAD_LIMIT, ROOM_SIZE, SERVER_CORE, SOURCE, Failure, Figure, conclude,
    full_service, report_of, running, serving,
)


def floor_players_per_core() -> float:
    with running(SERVER_CORE, BUILD / "bin/floor_benchmark") as process:
        return float(report_of(process, "floor_benchmark")["players_per_core"])


def peer_players_per_core(rooms: int, seconds: int) -> float:
    with running(CORES, SOURCE / "loadtest/peer/run", rooms, seconds) as process:
        report = report_of(process, "the peer")
        if process.returncode != 0:
            raise Failure(f"the peer lost players or rooms: {report}")
        return float(report["players_per_core"])


def compare(rooms: int, peer_rooms: list[int], seconds: int, rounds: int) -> Iterator[Figure]:
    peer = 0.0
    for count in peer_rooms:
        players = peer_players_per_core(count, seconds)
        peer = max(peer, players)
        yield Figure(f"Colyseus with {count} rooms, players per core", players)

    # A shared machine's speed drifts, so the floor and Seamless take turns.
    floors = [floor_players_per_core()]
    reports = []
    for _ in range(rounds):
        with serving(*NO_LOAD_LIMIT) as server:
            reports.append(server.play(rooms * ROOM_SIZE, seconds))
        floors.append(floor_players_per_core())
    for floor in floors:
        yield Figure("The floor, players per core", floor)
    capacities = [report["server"]["players_per_core"] for report in reports]
    for capacity in capacities:
        yield Figure(f"Seamless with {rooms} rooms, players per core", capacity)

    # The worst round counts.
    yield from full_service(*reports)
    for name, key, target in (
        ("Their mean speed, m/s", "mean_speed_m_s", ">= 8.5"),
        ("Their jumps a second", "jumps_per_bot_s", ">= 1"),
        ("Their input packets a second", "packets_up_per_bot_s", ">= 29.5"),
    ):
        yield Figure(name, min(report[key] for report in reports), target)
    seamless, floor = statistics.median(capacities), statistics.median(floors)
    yield Figure("Median Seamless / best Colyseus, players per core", seamless / peer, ">= 7")
    yield Figure("Median Seamless / median floor, CPU per player", floor / seamless, "<= 1.5")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/compare", description=__doc__)
    parser.add_argument("--seconds", type=int, default=15, help="of each measurement [15]")
    parser.add_argument("--rooms", type=int, default=250, help="for Seamless [250]")
    parser.add_argument("--rounds", type=int, default=3, help="of Seamless and the floor [3]")
    parser.add_argument(
        "--peer-rooms", type=int, nargs="+", default=[20, 25, 30], help="for Colyseus [20 25 30]"
    )
    arguments = parser.parse_args()
    conclude(compare(arguments.rooms, arguments.peer_rooms, arguments.seconds, arguments.rounds))
