"""Players per core on the reference room: the floor, Colyseus and Seamless, back to back."""

import argparse
from collections.abc import Iterator

from rig import (
    BUILD, CORES, ROOM_SIZE, SERVER_CORE, SOURCE, Failure, Figure, conclude, full_service,
    report_of, running, serving,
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


def compare(rooms: int, peer_rooms: list[int], seconds: int) -> Iterator[Figure]:
    floor = floor_players_per_core()
    yield Figure("Floor, players per core", floor)
    peer = 0.0
    for count in peer_rooms:
        players = peer_players_per_core(count, seconds)
        peer = max(peer, players)
        yield Figure(f"Colyseus with {count} rooms, players per core", players)
    with serving() as server:
        report = server.play(rooms * ROOM_SIZE, seconds)
    seamless = report["server"]["players_per_core"]
    yield Figure(f"Seamless with {rooms} rooms, players per core", seamless)
    yield Figure("Its share of a core", report["server"]["cpu_share"])
    yield from full_service(report)
    yield Figure("Their mean speed, m/s", report["mean_speed_m_s"], ">= 8.5")
    yield Figure("Their jumps a second", report["jumps_per_bot_s"], ">= 1")
    yield Figure("Their input packets a second", report["packets_up_per_bot_s"], ">= 29.5")
    yield Figure("Seamless / the best of Colyseus, players per core", seamless / peer, ">= 7")
    yield Figure("Seamless / the floor, CPU per player", floor / seamless, "<= 1.5")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/compare", description=__doc__)
    parser.add_argument("--seconds", type=int, default=15, help="of each measurement [15]")
    parser.add_argument("--rooms", type=int, default=250, help="for Seamless [250]")
    parser.add_argument(
        "--peer-rooms", type=int, nargs="+", default=[20, 25, 30], help="for Colyseus [20 25 30]"
    )
    arguments = parser.parse_args()
    conclude(compare(arguments.rooms, arguments.peer_rooms, arguments.seconds))
