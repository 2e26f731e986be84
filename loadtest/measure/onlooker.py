"""Times a jump from one player's key to another's picture, through the C API of any release."""

import ctypes
import heapq
import random
import time
from pathlib import Path

from rig import Failure

JUMP = 16
PAIRS = 6
# Two screens never run at quite the same rate, so every phase between them comes up.
FRAME_S = (1 / 60.3, 1 / 59.8)
SETTLE_S = 5
RISE_M = 0.01


class Options(ctypes.Structure):
    _fields_ = [("struct_size", ctypes.c_size_t)] + [
        (name, ctypes.c_char_p) for name in ("server", "ticket", "name", "room")
    ]


class Body(ctypes.Structure):
    _fields_ = [
        ("struct_size", ctypes.c_size_t), ("id", ctypes.c_uint32), ("flags", ctypes.c_uint32),
        ("x", ctypes.c_float), ("y", ctypes.c_float),
    ]


class Pair:
    """In a room of their own, one presses jump about once a second, until the other sees it."""

    def __init__(self, library: ctypes.CDLL, server: str, number: int) -> None:
        options = Options(ctypes.sizeof(Options), server.encode(), room=b"pair-%d" % number)
        self.library = library
        self.clients = [
            ctypes.c_void_p(library.seamless_connect(ctypes.byref(options))) for _ in FRAME_S
        ]
        self.chance = random.Random(number)
        self.press_at = time.monotonic() + SETTLE_S + self.chance.random()
        self.floor_y = 0.0
        self.delays_ms: list[float] = []

    def drawn_y(self) -> float | None:
        jumper, onlooker = self.clients
        own, body = Body(ctypes.sizeof(Body)), Body(ctypes.sizeof(Body))
        if not self.library.seamless_own_body(jumper, ctypes.byref(own)):
            return None
        index = 0
        while self.library.seamless_body_at(onlooker, ctypes.c_size_t(index), ctypes.byref(body)):
            if body.id == own.id:
                return float(body.y)
            index += 1
        return None

    def frame(self, side: int) -> None:
        since_s = time.monotonic() - self.press_at
        held = JUMP if side == 0 and since_s >= 0 else 0
        self.library.seamless_update(self.clients[side], held)
        if side == 0 or (y := self.drawn_y()) is None:
            return
        if since_s < 0:
            self.floor_y = y
        elif y > self.floor_y + RISE_M:
            self.delays_ms.append(1000 * (time.monotonic() - self.press_at))
            self.press_at += self.chance.uniform(1, 1.2)
        elif since_s > 1:
            raise Failure("a jump was never seen")


def jump_delays_ms(library_path: Path, server: str, seconds: float) -> list[float]:
    library = ctypes.CDLL(str(library_path))
    library.seamless_connect.restype = ctypes.c_void_p
    pairs = [Pair(library, server, number) for number in range(PAIRS)]
    start = time.monotonic()
    frames = sorted(
        (start + pair.chance.random() * length, number, side)
        for number, pair in enumerate(pairs) for side, length in enumerate(FRAME_S)
    )
    while frames[0][0] < start + SETTLE_S + seconds:
        due, number, side = frames[0]
        time.sleep(max(due - time.monotonic(), 0))
        pairs[number].frame(side)
        heapq.heapreplace(frames, (due + FRAME_S[side], number, side))
    for pair in pairs:
        for client in pair.clients:
            library.seamless_destroy(client)
    return [delay for pair in pairs for delay in pair.delays_ms]
