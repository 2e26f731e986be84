"""The reference level with far too many crates or pickups."""

import json

from rig import REFERENCE, Json


def crowded_reference(crates: int, rise_m: float) -> Json:
    """Each crate lies `rise_m` above the one before, so zero puts them all on one spot. They take
    the place of the level's own."""
    level: Json = json.loads(REFERENCE.read_text())
    [layer] = [layer for layer in level["layers"] if "objects" in layer]
    first = next(each for each in layer["objects"] if each["type"] == "crate")
    rise_px = rise_m * level["tileheight"]
    layer["objects"] = [each for each in layer["objects"] if each["type"] != "crate"] + [
        first | {"id": level["nextobjectid"] + n, "y": first["y"] - n * rise_px}
        for n in range(crates)
    ]
    level["nextobjectid"] += crates
    return level


def reference_with_pickups(count: int) -> Json:
    """They lie in rows above the level, where no player gets."""
    level: Json = json.loads(REFERENCE.read_text())
    [layer] = [layer for layer in level["layers"] if "objects" in layer]
    side, columns = level["tilewidth"], level["width"]
    layer["objects"] += [
        {"id": level["nextobjectid"] + n, "type": "pickup", "width": side / 2, "height": side / 2,
         "x": n % columns * side, "y": -(10 + n // columns) * side}
        for n in range(count)
    ]
    level["nextobjectid"] += count
    return level
