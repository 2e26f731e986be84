"""A Tiled map with one of every device, free thing and joint. A pixel is a metre."""
import json
from pathlib import Path
from typing import Any

COIN, SWITCH, GATE, CRUMBLE, BREAKABLE, WIND, BALL, SAIL, WEIGHT, WEDGE, WHEEL, SAW = range(10, 22)
WIDTH, HEIGHT = 48, 12


def drawn(number: int, role: str, left: float, bottom: float, width: float = 0, height: float = 0,
          form: dict[str, Any] | None = None, **properties: float) -> dict[str, Any]:
    """An object, placed as in the game: from its bottom-left corner, with y up."""
    return {
        "id": number, "class": role, "x": left, "y": HEIGHT - bottom - height,
        "width": width, "height": height, **(form or {}),
        "properties": [{"name": name, "type": "object" if name == "target" else "float", "value": value}
                       for name, value in properties.items()],
    }


def line(kind: str, *points: tuple[float, float]) -> dict[str, Any]:
    return {kind: [{"x": x, "y": -y} for x, y in points]}


OBJECTS = [
    drawn(1, "solid", 0, 0, 48, 1), drawn(2, "solid", 0, 1, 1, 11), drawn(3, "solid", 47, 1, 1, 11),
    drawn(4, "spawn", 3, 1, form={"point": True}),
    drawn(COIN, "pickup", 5, 1, 1, 1),
    drawn(SWITCH, "switch", 8, 1, 1, 1, target=GATE),
    drawn(GATE, "gate", 12, 1, 1, 6),
    drawn(CRUMBLE, "crumble", 15, 5, 2, 1, delay=0.25, respawn=10),
    drawn(BREAKABLE, "breakable", 19, 1, 1, 6),
    drawn(WIND, "wind", 2, 7, 4, 3, ax=5, ay=0),
    drawn(BALL, "ball", 22, 4, 2, 2, {"ellipse": True}),
    drawn(SAIL, "free_body", 26, 7.75, 4, 0.5),
    drawn(5, "hinge", 28, 8, form={"point": True}, spin=45),
    drawn(WEIGHT, "crate", 32, 5, 1, 1),
    drawn(6, "tether", 32.5, 11, form=line("polyline", (0, 0), (0, -5.5))),
    drawn(WEDGE, "free_body", 35, 1, form=line("polygon", (0, 0), (3, 0), (0, 3))),
    drawn(WHEEL, "moving_platform", 40, 7.75, 4, 0.5, spin=90),
    drawn(SAW, "hazard", 40, 2, 1, 1, dx=4, dy=0, period=4),
]


def write_workshop(folder: Path) -> Path:
    file = folder / "workshop.tmj"
    file.write_text(json.dumps({
        "type": "map", "orientation": "orthogonal", "tilesets": [],
        "width": WIDTH, "height": HEIGHT, "tilewidth": 1, "tileheight": 1,
        "layers": [{"type": "objectgroup", "name": "things", "objects": OBJECTS}],
    }))
    return file
