"""The lobby under a rush, and rooms that outlive their process."""

import json
import statistics
import tempfile
import time
from collections.abc import Iterator

from rig import (
    NO_LOAD_LIMIT, ROOM_SIZE, SOURCE, Figure, Json, Size, bots_report, serving, side_by_side,
)

# Longer races than the default, so that a match is still running after five minutes.
PARTY = ("--game", SOURCE / "games/party", "--room-size", ROOM_SIZE, "--set", "party.race_time=120")
# Party rooms are dear to open, and a shard refuses a rush of them.
RAMP_S = 15
BAD_LINK = ("--rtt", 50, "--max-gap", 10)


def nobody_dropped(report: Json, gap_target: str) -> Iterator[Figure]:
    yield Figure("Bots that played to the end", report["bots_at_end"], f"= {report['bots']}")
    yield Figure("Disconnects", report["disconnects"], "= 0")
    yield Figure("Decode errors", report["decode_errors"], "= 0")
    yield Figure("Longest time without a snapshot, ms", report["longest_gap_ms"], gap_target)


def prove_lobby(size: Size) -> Iterator[Figure]:
    """Bots come through the lobby in parties of three."""
    with serving("--web", "127.0.0.1:0", *NO_LOAD_LIMIT) as server:
        server.game = server.web
        report = server.play(size.bots, size.seconds, "--lobby", "--party", 3, "--warmup", 0)
    yield Figure("Bots that got in", report["joins"], f"= {size.bots}")
    yield Figure("Seconds until the last was in", report["last_join_s"], "<= 10")
    yield Figure("Bots that were not with their party", report["parties_split"], "= 0")
    yield Figure("Seats given twice", report["seats_given_twice"], "= 0")


def prove_handover(size: Size) -> Iterator[Figure]:
    """Bots at 50 ms follow their rooms to another server in mid-match."""
    with serving(pinned=False) as source, serving(pinned=False) as target:
        with source.bots(size.bots, size.seconds, *BAD_LINK) as bots:
            time.sleep(size.seconds / 2)
            moved = source.hand_over(target)["moved"]
            report = bots_report(bots)
    yield Figure("Rooms that moved", len(moved), f"= {-(-size.bots // ROOM_SIZE)}")
    yield from nobody_dropped(report, "< 250")


def prove_replace(size: Size) -> Iterator[Figure]:
    """The same, to a new process on the same ports."""
    with serving(pinned=False) as old, old.bots(size.bots, size.seconds, *BAD_LINK) as bots:
        time.sleep(size.seconds / 2)
        with serving("--bind", old.game, "--admin", old.admin, "--replace", pinned=False):
            report = json.loads(bots.communicate()[0])
    yield from nobody_dropped(report, "")


def prove_crash(size: Size) -> Iterator[Figure]:
    """The server is killed under bots at 50 ms, and started again at once."""
    with tempfile.TemporaryDirectory() as journal, serving("--journal", journal, pinned=False) as old:
        with old.bots(size.bots, size.seconds, *BAD_LINK) as bots:
            time.sleep(size.seconds / 2)
            old.process.kill()
            old.process.wait()
            with serving("--bind", old.game, "--admin", old.admin, "--journal", journal, pinned=False):
                report = json.loads(bots.communicate()[0])
    yield from nobody_dropped(report, "< 4000")


def prove_old_rooms(size: Size) -> Iterator[Figure]:
    """Party rooms are handed over once they are --seconds old, while their bots play on."""
    with serving(*PARTY, *NO_LOAD_LIMIT, pinned=False) as source, serving(*PARTY, *NO_LOAD_LIMIT, pinned=False) as target:
        with source.bots(size.bots, 2 * size.seconds + 600, *BAD_LINK, "--ramp", RAMP_S, quiet=True) as bots:
            time.sleep(RAMP_S + size.seconds + 1)
            before = source.stats()
            metrics = source.ask("GET", "/metrics").decode().splitlines()
            start = time.monotonic()
            moved = source.hand_over(target)["moved"]
            took_s = time.monotonic() - start
            time.sleep(2)
            target_cpu_s = target.stats()["cpu_seconds"]
            bots.terminate()
            report = bots_report(bots)
    journals = next(float(line.split()[1]) for line in metrics if line.startswith("seamless_journal_bytes"))
    yield Figure("Matches that had ended and begun afresh", before["matches"], "= 0")
    yield Figure("The source's load, in cores", before["cpu_seconds"] / before["uptime_seconds"])
    yield Figure("KiB of journal for each room", journals / 1024 / before["rooms"])
    yield Figure("Rooms that moved", len(moved), f"= {size.bots // ROOM_SIZE}")
    yield Figure("Seconds that it took", took_s, "<= 60")
    yield Figure("The target's CPU seconds", target_cpu_s)
    yield from nobody_dropped(report, "")


def prove_journal(size: Size) -> Iterator[Figure]:
    """The CPU that journals add, in memory and on disk, against none."""
    ratios: dict[str, list[float]] = {"in memory": [], "on disk": []}
    for _ in range(3):
        with tempfile.TemporaryDirectory() as journal:
            flags = (("--journal-minutes", 0), (), ("--journal", journal))
            reports = side_by_side([serving(*each, *NO_LOAD_LIMIT) for each in flags], size.bots, size.seconds)
        none, *others = (report["server"]["cpu_share"] for report in reports)
        for rounds, share in zip(ratios.values(), others):
            rounds.append(share / none)
    for name, rounds in ratios.items():
        yield Figure(f"CPU with journals {name}, in the highest round", max(rounds))
        yield Figure(f"CPU with journals {name}, in the median round", statistics.median(rounds), "< 1.05")
