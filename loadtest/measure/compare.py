"""What the reference room costs on Colyseus, at the floor, and on each of Seamless's transports."""

import argparse
import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass

from rig import (
    BUILD, CORES, NO_LOAD_LIMIT, ROOM_SIZE, SERVER_CORE, SOURCE, Failure, Figure, Json,
    bots_report, conclude, full_service, report_of, running, serving,
)


@dataclass(frozen=True)
class Entrant:
    name: str
    transport: str
    rooms: int
    # Its players per core, as a multiple of the peer's. Colyseus itself uses WebSocket.
    target: str
    flags: tuple[object, ...] = ()


ENTRANTS = (
    Entrant("UDP", "udp", 250, ">= 7"),
    Entrant("UDP, rigid", "udp", 200, ">= 5", ("--set", "player.rigid=true")),
    Entrant("WebSocket", "websocket", 150, ">= 3"),
    Entrant("WebTransport", "webtransport", 120, ">= 2"),
)
PARTY_SEATS, PARTY_ROOMS, PARTY_SECONDS = 32, 12, 60
FLEET_PLAYERS = 100_000
# The share of each core that a fleet is planned to fill.
FLEET_LOAD = 0.7


def floor_players_per_core() -> float:
    with running(SERVER_CORE, BUILD / "bin/floor_benchmark") as process:
        return float(report_of(process, "floor_benchmark")["players_per_core"])


def peer_report(rooms: int, seconds: int) -> Json:
    with running(CORES, SOURCE / "loadtest/peer/run", rooms, seconds) as process:
        report = report_of(process, "the peer")
        if process.returncode != 0:
            raise Failure(f"the peer lost players or rooms: {report}")
        return report


def play(bots: int, seconds: int, transport: str, *flags: object) -> Json:
    web = () if transport == "udp" else ("--web", "127.0.0.1:0")
    with serving(*NO_LOAD_LIMIT, *web, *flags) as server:
        idle_kib = server.stats()["resident_bytes"] / 1024
        with server.bots(bots, seconds, transport=transport, quiet=True) as swarm:
            report = bots_report(swarm)
    served = report["server"]
    return report | {
        "players_per_core": served["players_per_core"],
        "room_kib": (served["resident_mib"] * 1024 - idle_kib) / served["rooms"],
    }


def median_of(key: str, reports: list[Json]) -> float:
    return float(statistics.median(report[key] for report in reports))


def costs(name: str, reports: list[Json], down_key: str, room_kib: float) -> Iterator[Figure]:
    for report in reports:
        yield Figure(f"{name}: players per core", report["players_per_core"])
    yield Figure(f"{name}: KiB for a room", room_kib)
    yield Figure(f"{name}: bytes down a second", median_of(down_key, reports))
    cores = FLEET_PLAYERS / FLEET_LOAD / median_of("players_per_core", reports)
    yield Figure(f"{name}: cores for {FLEET_PLAYERS:,} players", math.ceil(cores))


def judge(entrant: Entrant, reports: list[Json], peers: list[Json]) -> Iterator[Figure]:
    yield from costs(entrant.name, reports, "down_bytes_per_bot_s", median_of("room_kib", reports))
    # The worst round counts.
    yield from full_service(*reports)
    for name, key, target in (
        ("Their mean speed, m/s", "mean_speed_m_s", ">= 8.5"),
        ("Their jumps a second", "jumps_per_bot_s", ">= 1"),
        ("Percent of their inputs on time", "inputs_on_time_percent", ">= 99.5"),
    ):
        yield Figure(name, min(report[key] for report in reports), target)
    ratio = statistics.median(
        report["players_per_core"] / peer["players_per_core"] for report, peer in zip(reports, peers)
    )
    yield Figure(f"{entrant.name} / Colyseus, in the median round", ratio, entrant.target)


def party() -> Iterator[Figure]:
    """The peer has no such game, so this stands alone."""
    report = play(
        PARTY_ROOMS * PARTY_SEATS, PARTY_SECONDS, "udp", "--game", SOURCE / "games/party",
        "--room-size", PARTY_SEATS, "--set", "view_distance=40",
    )
    yield from costs(f"A party of {PARTY_SEATS}", [report], "down_bytes_per_bot_s", report["room_kib"])
    yield from full_service(report)


def compare(scale: float, peer_rooms: list[int], seconds: int, rounds: int) -> Iterator[Figure]:
    tried = {count: peer_report(count, seconds)["players_per_core"] for count in peer_rooms}
    for count, players in tried.items():
        yield Figure(f"Colyseus with {count} rooms, players per core", players)
    best_count = max(tried, key=tried.__getitem__)

    # A shared machine's speed drifts by a third within minutes, so they all take turns.
    floors, peers = [], []
    reports: dict[Entrant, list[Json]] = {entrant: [] for entrant in ENTRANTS}
    for _ in range(rounds):
        floors.append(floor_players_per_core())
        for place, entrant in enumerate(ENTRANTS):
            if place == len(ENTRANTS) // 2:
                peers.append(peer_report(best_count, seconds))
            bots = max(round(scale * entrant.rooms), 1) * ROOM_SIZE
            reports[entrant].append(play(bots, seconds, entrant.transport, *entrant.flags))
    peer_room_kib = 1024 * median_of("rss_per_room_mib", peers)
    yield from costs("Colyseus at its best", peers, "down_bytes_per_client_s", peer_room_kib)
    for entrant in ENTRANTS:
        yield from judge(entrant, reports[entrant], peers)
    for floor in floors:
        yield Figure("The floor: players per core", floor)
    ratio = statistics.median(floors) / median_of("players_per_core", reports[ENTRANTS[0]])
    yield Figure("Median over UDP / median floor, CPU per player", ratio, "<= 1.5")
    yield from party()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/compare", description=__doc__)
    parser.add_argument("--seconds", type=int, default=8, help="of each measurement [8]")
    parser.add_argument("--rounds", type=int, default=3, help="in which each has a turn [3]")
    parser.add_argument(
        "--scale", type=float, default=1, help="times Seamless's rooms, for a slower machine [1]"
    )
    parser.add_argument(
        "--peer-rooms", type=int, nargs="+", default=[30, 40, 50], help="for Colyseus [30 40 50]"
    )
    arguments = parser.parse_args()
    conclude(compare(arguments.scale, arguments.peer_rooms, arguments.seconds, arguments.rounds))
