"""A server with one plain level. The harness is that of the server's own program tests."""
import json
import subprocess

from harness import PATIENCE_S, ProgramTest


def execute(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S, **options)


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


class YardTest(ProgramTest):
    def serve_yard(self, *flags):
        level = self.folder / "yard.tmj"
        level.write_text(json.dumps(YARD))
        return self.serve("--levels", level, "--drain-timeout", "0", *flags)
