#!/usr/bin/env python3
"""A bot that runs from wall to wall, through the C API and ctypes alone."""

import argparse
import ctypes
import json
import math
import sys
import time
from collections.abc import Sequence
from ctypes import c_bool, c_char_p, c_double, c_float, c_size_t, c_uint32, c_void_p
from typing import Any

LEFT, RIGHT, JUMP = 1, 2, 16
CLOSED = 4
FRAME_S = 1 / 60


class Sized(ctypes.Structure):
    """Tells the library its size, so it may leave out fields at the end that it does not use."""

    _fields_: Sequence[tuple[str, Any]] = [("struct_size", c_size_t)]

    def __init__(self, **values: object) -> None:
        super().__init__(struct_size=ctypes.sizeof(self), **values)


class Options(Sized):
    _fields_ = [("server", c_char_p), ("ticket", c_char_p), ("name", c_char_p)]


class Body(Sized):
    _fields_ = [
        ("id", c_uint32), ("flags", c_uint32),
        ("x", c_float), ("y", c_float),
        ("velocity_x", c_float), ("velocity_y", c_float),
    ]


class State(Sized):
    _fields_ = [
        ("status", c_uint32), ("player", c_uint32),
        ("room", c_char_p), ("mode", c_char_p), ("level", c_char_p),
        ("level_progress", c_double), ("level_width", c_float), ("level_height", c_float),
        ("tick", c_double), ("tick_rate", c_uint32),
        ("error_is_temporary", c_uint32), ("error_code", c_char_p), ("error_text", c_char_p),
    ]


def load(path: str) -> ctypes.CDLL:
    library = ctypes.CDLL(path)
    for name, result, arguments in (
        ("seamless_connect", c_void_p, [ctypes.POINTER(Options)]),
        ("seamless_destroy", None, [c_void_p]),
        ("seamless_update", c_uint32, [c_void_p, c_uint32]),
        ("seamless_own_body", c_bool, [c_void_p, ctypes.POINTER(Body)]),
        ("seamless_get_state", c_bool, [c_void_p, ctypes.POINTER(State)]),
    ):
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def play(library: ctypes.CDLL, client: int, frames: int) -> float:
    """Returns the distance covered, in metres."""
    body, direction, blocked_frames, distance_m = Body(), RIGHT, 0, 0.0
    last_x = math.nan
    while frames > 0:
        jump = JUMP if frames % 60 < 18 else 0
        if library.seamless_update(client, direction | jump) == CLOSED:
            break
        if library.seamless_own_body(client, body):
            frames -= 1
            distance_m += 0 if math.isnan(last_x) else abs(body.x - last_x)
            last_x = body.x
            blocked_frames = blocked_frames + 1 if abs(body.velocity_x) < 0.1 else 0
            if blocked_frames > 20:
                direction, blocked_frames = direction ^ (LEFT | RIGHT), 0
        time.sleep(FRAME_S)
    return distance_m


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", default="libseamless.so.0")
    parser.add_argument("--server", default="127.0.0.1:7777")
    parser.add_argument("--ticket", default="")
    parser.add_argument("--seconds", type=float, default=10)
    arguments = parser.parse_args()

    library = load(arguments.library)
    client = library.seamless_connect(
        Options(server=arguments.server.encode(), ticket=arguments.ticket.encode(), name=b"Python")
    )
    try:
        distance_m = play(library, client, round(arguments.seconds / FRAME_S))
        state = State()
        library.seamless_get_state(client, state)
        if state.status == CLOSED:
            sys.exit(state.error_text.decode())
        print(json.dumps({"level": state.level.decode(), "distance_m": round(distance_m, 1)}))
    finally:
        library.seamless_destroy(client)


if __name__ == "__main__":
    main()
