"""What a player feels, in this build and in the last release: delay, bytes and corrections."""

import contextlib
import statistics
from collections.abc import Iterator, Sequence

from onlooker import jump_delays_ms
from rig import (
    BUILD, REFERENCE, SOURCE, Figure, Json, Size, bots_report, released_build, serving,
)


def then_and_now(
    size: Size, server_flags: Sequence[object], bot_flags: Sequence[object], racing: bool = False
) -> list[Json]:
    """The release's report and this build's, each with its own bots, from the same time."""
    levels, behaviour = (SOURCE / "levels/foundry.tmj", "race") if racing else (REFERENCE, "wander")
    with contextlib.ExitStack() as stack:
        servers = [
            stack.enter_context(
                serving(*server_flags, build=build, levels=levels, behaviour=behaviour)
            )
            for build in (released_build(), BUILD)
        ]
        swarms = [
            stack.enter_context(server.bots(size.bots, size.seconds, *bot_flags, quiet=True))
            for server in servers
        ]
        reports = [bots_report(swarm) for swarm in swarms]
    return reports


def pair(name: str, reports: Sequence[Json], key: str, target: str = "") -> Iterator[Figure]:
    then, now = reports
    if key in then:
        yield Figure(f"{name}, in the release", then[key])
    yield Figure(name, now[key], target)


def prove_feel(size: Size) -> Iterator[Figure]:
    """Delay and bytes on loopback, and inputs at 100 ms, 10 ms of jitter and 5% loss."""
    clean = then_and_now(size, (), ())
    yield from pair("Input to snapshot, median, ms", clean, "latency_p50_ms", "<= 35")
    yield from pair("Input to snapshot, p99, ms", clean, "latency_p99_ms")
    yield from pair("Bytes down a second", clean, "down_bytes_per_bot_s", "<= 2100")
    yield from pair("Bytes up a second", clean, "up_bytes_per_bot_s", "<= 900")

    poor = then_and_now(size, (), ("--rtt", 100, "--jitter", 10, "--loss", 5))
    yield from pair("Poor link: percent of inputs on time", poor, "inputs_on_time_percent", ">= 99.5")
    yield from pair("Poor link: percent of changes on time", poor, "changes_on_time_percent", ">= 99.5")
    yield from pair("Poor link: input to snapshot, median, ms", poor, "latency_p50_ms")
    yield from pair("Poor link: bytes down a second", poor, "down_bytes_per_bot_s")
    yield from pair("Poor link: bytes up a second", poor, "up_bytes_per_bot_s")

    seen = []
    for build in (released_build(), BUILD):
        with serving(build=build) as server:
            delays = jump_delays_ms(build / "lib/libseamless.so", server.game, size.seconds)
        seen.append({"median": statistics.median(delays), "worst": max(delays)})
    yield from pair("Until another player sees a jump, median, ms", seen, "median", "<= 60")
    yield from pair("The same at worst", seen, "worst")


def prove_race(size: Size) -> Iterator[Figure]:
    """Corrections where players run into each other: racing bots on foundry, all predicting."""
    for seats, rtt, target in ((8, 0, "<= 0.05"), (8, 100, "<= 0.2"), (32, 100, "<= 0.6")):
        reports = then_and_now(
            size, ("--mode", "race", "--room-size", seats),
            ("--predict", size.bots, "--rtt", rtt, "--warmup", 8), racing=True,
        )
        case = f"{seats} at {rtt} ms"
        yield from pair(f"{case}: correction p50, m", reports, "correction_p50_m")
        yield from pair(f"{case}: correction p99, m", reports, "correction_p99_m", target)
        yield from pair(f"{case}: bytes down a second", reports, "down_bytes_per_bot_s")
        yield from pair(f"{case}: finishes", reports, "race_finishes")
