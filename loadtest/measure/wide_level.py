"""The reference level several times over, side by side."""

import json

from rig import REFERENCE, Json


def widened_reference(copies: int) -> Json:
    """Every copy has its crates and platforms. No wall parts them, and the spawns spread out."""
    level: Json = json.loads(REFERENCE.read_text())
    width = level["width"]
    width_px = width * level["tilewidth"]
    for layer in level["layers"]:
        if "data" in layer:
            rows = [layer["data"][at : at + width] for at in range(0, len(layer["data"]), width)]
            layer["data"] = [cell for row in rows for cell in widened_row(row, copies)]
            layer["width"] = width * copies
            continue
        spawns = [each for each in layer["objects"] if each["type"] == "spawn"]
        placed = [(each, number % copies) for number, each in enumerate(spawns)]
        others = [each for each in layer["objects"] if each not in spawns]
        placed += [(each, copy) for copy in range(copies) for each in others]
        layer["objects"] = [
            each | {"id": number, "x": each["x"] + copy * width_px}
            for number, (each, copy) in enumerate(placed, 1)
        ]
    level["width"] = width * copies
    return level


def widened_row(row: list[int], copies: int) -> list[int]:
    without_walls = [row[1], *row[1:-1], row[-2]] * copies
    return [row[0], *without_walls[1:-1], row[-1]]
