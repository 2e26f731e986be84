import os
import struct
import subprocess

from harness import PATIENCE_S
from yard import execute


def stop(process):
    process.terminate()
    process.wait(PATIENCE_S)


class Display:
    """An X server that keeps its screen in a file."""

    WIDTH, HEIGHT = 640, 360

    def __init__(self, test):
        server = test.start(
            "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", test.folder,
            "-screen", "0", f"{self.WIDTH}x{self.HEIGHT}x24",
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
        )
        # Unlike a kill, this lets it remove its socket.
        test.addCleanup(stop, server)
        self.screen = test.folder / "Xvfb_screen0"
        self.environment = os.environ | {
            "DISPLAY": ":" + server.stdout.readline().strip(),
            "SDL_VIDEODRIVER": "x11",
            "XDG_CACHE_HOME": str(test.folder / "cache"),
        }

    def xdotool(self, *arguments):
        execute("xdotool", *arguments, env=self.environment, check=True)

    def count(self, colour, left=0, top=0, right=WIDTH, bottom=HEIGHT):
        """The pixels of exactly that 0xRRGGBB in a part of the screen."""
        picture = self.screen.read_bytes()[-4 * self.WIDTH * self.HEIGHT:]
        return sum(
            pixel & 0xFFFFFF == colour
            for y in range(top, bottom)
            for pixel in struct.unpack_from(f"<{right - left}I", picture, 4 * (y * self.WIDTH + left))
        )
