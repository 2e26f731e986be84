"""A real server on loopback, and a display of its own, for the tests of the client's programs."""

import contextlib
import json
import os
import struct
import subprocess
import tempfile
import time
import unittest
import urllib.error
import urllib.request
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("SEAMLESS_BUILD_DIR", SOURCE / "build"))
PATIENCE_S = 60


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.03)
    return result


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S, **options)


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, *command, **options):
        process = self.enterContext(subprocess.Popen(command, text=True, **options))
        self.addCleanup(stop, process)
        return process

    def serve(self, *flags, bind="127.0.0.1:0"):
        level = self.folder / "yard.tmj"
        level.write_text(json.dumps(YARD))
        return Server(
            self.start(
                BUILD / "bin/seamless-server", "serve", "--levels", level, "--threads", "1",
                "--bind", bind, "--admin", "127.0.0.1:0", "--drain-timeout", "0", *flags,
                stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
            )
        )


def stop(process):
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()


def area(role, left, top, width, height):
    return {"class": role, "x": left, "y": top, "width": width, "height": height}


# A pixel is a metre. The spawn is at 30 m, on a floor between two walls.
YARD = {
    "type": "map", "orientation": "orthogonal", "tilesets": [],
    "width": 60, "height": 12, "tilewidth": 1, "tileheight": 1,
    "layers": [{
        "type": "objectgroup", "name": "things",
        "objects": [
            area("solid", 0, 11, 60, 1), area("solid", 0, 0, 1, 11), area("solid", 59, 0, 1, 11),
            area("goal", 2, 8, 2, 3), {"class": "spawn", "point": True, "x": 30, "y": 11},
        ],
    }],
}


class Server:
    def __init__(self, process):
        self.process = process
        addresses = json.loads(process.stdout.readline())
        self.address, self.admin = addresses["game"], addresses["admin"]

    def call(self, path, method="GET"):
        request = urllib.request.Request(f"http://{self.admin}/v1/{path}", method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=PATIENCE_S) as reply:
            return json.loads(reply.read() or "null")

    def position(self, room):
        """Of the room's first player, or None."""
        with contextlib.suppress(urllib.error.HTTPError):
            for body in self.call(f"rooms/{room}")["bodies"]:
                return body["position"]


class Display:
    """An X server that keeps its screen in a file."""

    WIDTH, HEIGHT = 640, 360

    def __init__(self, test):
        server = test.start(
            "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", test.folder,
            "-screen", "0", f"{self.WIDTH}x{self.HEIGHT}x24",
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
        )
        self.screen = test.folder / "Xvfb_screen0"
        self.environment = os.environ | {
            "DISPLAY": ":" + server.stdout.readline().strip(),
            "SDL_VIDEODRIVER": "x11",
            "XDG_CACHE_HOME": str(test.folder / "cache"),
        }

    def xdotool(self, *arguments):
        run("xdotool", *arguments, env=self.environment, check=True)

    def count(self, colour, left=0, top=0, right=WIDTH, bottom=HEIGHT):
        """The pixels of exactly that 0xRRGGBB in a part of the screen."""
        picture = self.screen.read_bytes()[-4 * self.WIDTH * self.HEIGHT:]
        return sum(
            pixel & 0xFFFFFF == colour
            for y in range(top, bottom)
            for pixel in struct.unpack_from(f"<{right - left}I", picture, 4 * (y * self.WIDTH + left))
        )
