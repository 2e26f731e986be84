"""All that a server does in a day, over and over, while its memory is watched."""

import contextlib
import itertools
import json
import math
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from rig import REFERENCE, ROOM_SIZE, SOURCE, Figure, Json, Server, Size, bots_report, serving

# The share of the regulars on each.
TRANSPORTS = {"udp": 0.5, "websocket": 0.25, "webtransport": 0.25}
VISITORS = 2 * ROOM_SIZE
REST_S = 4
# Its matches end. A journal grows for as long as its match lasts, which would hide a leak.
TAG = ("--game", SOURCE / "games/tag", "--mode", "none", "--set", "tag.time=45")


def a_new_level(number: int) -> bytes:
    """The reference room, made different so that nothing can have cached it."""
    level = json.loads(REFERENCE.read_text())
    objects = [each for layer in level["layers"] for each in layer.get("objects", ())]
    next(each for each in objects if each["type"] == "spawn")["x"] += 0.01 * (number + 1)
    return json.dumps(level).encode()


def play_an_upload(server: Server, number: int) -> Json:
    name = f"upload-{number}"
    server.ask("PUT", f"/v1/levels/{name}", a_new_level(number))
    report = server.play(VISITORS, 2, "--level", name, "--warmup", 0, quiet=True)
    server.ask("DELETE", f"/v1/levels/{name}")
    return report


def flatness(name: str, samples_mib: list[float]) -> Iterator[Figure]:
    quarter = len(samples_mib) // 4
    means = [statistics.mean(samples_mib[part * quarter :][:quarter]) for part in range(4)]
    for part, mib in enumerate(means, start=1):
        yield Figure(f"{name}: resident in quarter {part}, MiB", mib)
    yield Figure(f"{name}: the last quarter over the second", means[3] / means[1], "<= 1.03")


def prove_soak(size: Size) -> Iterator[Figure]:
    """Bots join, leave and vanish on every transport, levels are uploaded and reloaded, and all
    rooms go to and fro between two servers. Memory stays flat, and no room or seat leaks."""
    resume_s = min(30, max(3, size.seconds / 10))
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (levels := folder / "levels").mkdir()
        (levels / "reference.tmj").write_text(REFERENCE.read_text())
        home, away = servers = [
            stack.enter_context(serving(
                "--web", "127.0.0.1:0", "--uploads", folder / name, "--resume-window", resume_s,
                *TAG, levels=levels, pinned=False,
            ))
            for name in ("home", "away")
        ]
        end = time.monotonic() + size.seconds
        swarms = [
            stack.enter_context(home.bots(
                math.ceil(size.bots * share), size.seconds,
                "--churn", size.bots * share / 40, transport=transport, quiet=True,
            ))
            for transport, share in TRANSPORTS.items()
        ]
        reports, moves, stays = [], 0, 0
        resident_mib: list[list[float]] = [[], []]
        for number in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count()):
            reports.append(play_an_upload(home, number))
            (levels / "edited.tmj").write_bytes(a_new_level(number))
            for source, target, samples in zip(servers, (away, home), resident_mib):
                source.ask("POST", "/v1/reload")
                time.sleep(REST_S)
                samples.append(source.stats()["resident_bytes"] / 2**20)
                answer = source.hand_over(target)
                moves, stays = moves + len(answer["moved"]), stays + len(answer["stayed"])
        uploads = len(reports)
        reports += map(bots_report, swarms)
        left = [server.wait_for(Server.is_empty, resume_s + 45) for server in servers]

    yield Figure("Joins", sum(report["joins"] for report in reports))
    yield Figure("Bots that vanished", sum(report["vanished"] for report in reports), "> 0")
    yield Figure("Uploads, and reloads of each server", uploads, ">= 4")
    yield Figure("Matches", sum(stats["matches"] for stats in left))
    yield Figure("Rooms that moved", moves, "> 0")
    yield Figure("Rooms that stayed", stays, "= 0")
    for key in ("refusals", "disconnects", "decode_errors"):
        yield Figure(key.replace("_", " ").capitalize(), sum(each[key] for each in reports), "= 0")
        for reason in {reason for each in reports for reason in each.get(f"{key}_by_reason", ())}:
            yield Figure(f"  {reason}", sum(each[f"{key}_by_reason"].get(reason, 0) for each in reports))
    yield Figure("Skipped ticks", sum(stats["skipped_ticks"] for stats in left))
    for name, samples in zip(("The first server", "The second"), resident_mib):
        if uploads >= 4:
            yield from flatness(name, samples)
    yield Figure("Rooms left over", sum(stats["rooms"] for stats in left), "= 0")
    yield Figure("Seats left over", sum(stats["players"] for stats in left), "= 0")
