"""Prints the LÖVE module: src/seamless.lua, with what follows from seamless.h in place of its
`require "declarations"`. It fails if the module leaves out a function.

Each struct gets its annotation and a function that copies it into a table. A field is copied as a
number or a string, unless it is named below.
"""

import re
import sys
from pathlib import Path

from header import Api, Function, Variable, read_api

SOURCE = Path(__file__).resolve().parents[1] / "src/seamless.lua"
# seamless_update_input and seamless_property_at do all that they do.
NOT_NEEDED = {"seamless_update", "seamless_get_property"}
READ_BY_HAND = {"options", "input", "value", "point"}

# Each is a field's name, or STRUCT.FIELD.
BOOLEANS = {
    "active", "each", "error_is_temporary", "hold", "in_view", "is_bot", "is_temporary", "limited",
    "moving", "new_match", "sensor", "spectate", "started", "starts_off", "uses_aim", "uses_stick",
    "visible",
}
OPTIONAL_IDS = {"by", "notice.body", "owner", "second", "shape.id", "state.player"}
OPTIONAL_TICKS = {"changed_at", "changes_at"}
INDICES = {"class_id", "device.index", "tileset"}
# Lists stand for these.
COUNTS = {
    "field_count", "point_count", "property_count", "shape_count", "target_count",
    "tile_layer.tile_count",
}
# The prefix of each one's constants.
ENUMS = {
    "event": "EVENT", "motion": "MOTION", "notice.kind": "NOTICE", "object.shape": "OBJECT",
    "role": "ROLE", "seen_by": "SEEN_BY", "shape": "SHAPE", "status": "STATUS", "surface": "ROLE",
    "type": "VALUE",
}
# A boolean for each bit: the prefix of their constants, and of their keys.
BITS = {"flags": ("BODY", ""), "flips": ("FLIP", "flip_")}
NEW_NAMES = {"class_id": "class_index", "tile.index": "id"}
PLAIN_TYPES = {"const char*": "string", "float": "number", "double": "number"}
ALIASES = {
    "EVENT": "EventType", "NOTICE": "NoticeKind", "OBJECT": "ObjectShape", "SHAPE": "BodyShape",
    "VALUE": "ValueType",
}

# A key of a table, its annotation, and the Lua that gives its value.
Entry = tuple[str, str, str]


def type_name(words: str) -> str:
    return "seamless." + ALIASES.get(words, words.title().replace("_", ""))


def constants_of(api: Api, prefix: str) -> dict[str, int]:
    return {
        name.removeprefix(f"SEAMLESS_{prefix}_").lower(): value
        for enum in api.enums for name, value in enum.items()
        if name.startswith(f"SEAMLESS_{prefix}_")
    }


def plain_type(field: Variable) -> str:
    if field.name in BOOLEANS:
        return "boolean"
    return PLAIN_TYPES.get(field.type, "integer")


def entries_of(api: Api, struct: str, field: Variable) -> list[Entry]:
    names = {each.name for each in api.structs[f"seamless_{struct}"]}
    full_name = f"{struct}.{field.name}"
    known_as = {full_name, field.name}
    key = NEW_NAMES.get(full_name, NEW_NAMES.get(field.name, field.name))
    raw = f"raw.{field.name}"
    if known_as & COUNTS or field.name.endswith("_size") and field.type == "size_t":
        return []
    if field.length:
        return [("points", "number[]", "points(raw, into.points or {})")] if key == "x" else []
    if field.name in BITS:
        prefix, start = BITS[field.name]
        return [(start + name, "boolean", f"band({raw}, {value}) ~= 0")
                for name, value in constants_of(api, prefix).items()]
    if enum := ENUMS.get(full_name, ENUMS.get(field.name)):
        return [(key, type_name(enum), f"names.{enum}[{raw}]")]
    if known_as & OPTIONAL_IDS:
        return [(key, "integer?", f"{raw} ~= NO_BODY and {raw} or nil")]
    if known_as & OPTIONAL_TICKS:
        return [(key, "number?", f"{raw} >= 0 and {raw} or nil")]
    if known_as & INDICES:
        return [(key, "integer", f"{raw} + 1")]
    if key == "object":
        return [(key, "integer?", f"{raw} ~= NO_OBJECT and {raw} + 1 or nil")]
    if f"{key}_size" in names:
        return [(key, "string", f"text({raw}, {raw}_size)")]
    annotation = plain_type(field)
    copy = {"boolean": "{} ~= 0", "string": "text({})"}.get(annotation, "tonumber({})")
    return [(key, annotation, copy.format(raw))]


def reader(api: Api, struct: str) -> list[str]:
    entries = [entry for field in api.structs[f"seamless_{struct}"]
               for entry in entries_of(api, struct, field)]
    return [
        "",
        f"---@class {type_name(struct)}",
        *(f"---@field {key} {annotation}" for key, annotation, _ in entries),
        "",
        f"function read.{struct}(raw, into)",
        *(f"  into.{key} = {value}" for key, _, value in entries),
        "end",
    ]


def enum_names(api: Api, prefix: str) -> list[str]:
    constants = constants_of(api, prefix)
    return [
        "",
        f"---@alias {type_name(prefix)}",
        *(f'---| "{name}"' for name in constants),
        *(['---| "level_ready"'] if prefix == "NOTICE" else []),  # The module's own.
        "",
        f"names.{prefix} = {{",
        *(f'  [{value}] = "{name}",' for name, value in constants.items()),
        "}",
    ]


def options(api: Api) -> list[str]:
    """Those of a private room are a table of their own."""
    types = {field.name: plain_type(field) for field in api.structs["seamless_options"]
             if not re.match("struct_size|private_room|room_", field.name)}
    return [
        "",
        "---@class seamless.Options",
        *(f"---@field {name}? {annotation}" for name, annotation in types.items()),
        "",
        "local option_types = {",
        *(f'  {name} = "{annotation}",' for name, annotation in types.items()),
        "}",
    ]


def buttons(api: Api) -> list[str]:
    bits = constants_of(api, "BUTTON")
    # The header leaves the last eight unnamed. These are their names in a game's rules.
    bits |= {letter: bits["b"] << 1 + place for place, letter in enumerate("cdefghij")}
    return [
        "",
        "---@class seamless.Input",
        *(f"---@field {name}? boolean" for name in bits),
        "",
        "local buttons = {",
        *(f"  {name} = {value}," for name, value in bits.items()),
        "}",
    ]


def c_declarations(api: Api) -> list[str]:
    def declare(variable: Variable) -> str:
        return f"{variable.type} {variable.name}{f'[{variable.length}]' if variable.length else ''}"

    def prototype(name: str, function: Function) -> str:
        parameters = ", ".join(each.type for each in function.parameters)
        return f"{function.result} {name}({parameters or 'void'});"

    results = {function.result.removesuffix("*") for function in api.functions.values()}
    handles = sorted(name for name in results if name.startswith("seamless_"))
    lines = [f"typedef struct {name} {name};" for name in handles]
    for name, fields in api.structs.items():
        lines += ["typedef struct {", *(f"  {declare(field)};" for field in fields), f"}} {name};"]
    return lines + [prototype(name, function) for name, function in api.functions.items()]


def declarations(api: Api) -> list[str]:
    constants = {name: value for enum in api.enums for name, value in enum.items()}
    limits = ("MAX_PLAYERS", "NO_BODY", "NO_OBJECT")
    structs = [name.removeprefix("seamless_") for name in api.structs]
    return [
        "-- Generated from seamless.h, down to the `end` of this function.",
        "local cdef = [[", *c_declarations(api), "]]",
        *(f"local {name} = {constants[f'SEAMLESS_{name}']}" for name in limits),
        "local names, read = {}, {}",
        *(line for prefix in sorted(set(ENUMS.values())) for line in enum_names(api, prefix)),
        *buttons(api),
        *options(api),
        *(line for each in structs if each not in READ_BY_HAND for line in reader(api, each)),
        "",
        "return {",
        *(f"  {name} = {name},"
          for name in ("cdef", "names", "read", "buttons", "option_types", *limits)),
        "}",
    ]


def main() -> None:
    api = read_api()
    source = SOURCE.read_text(encoding="utf-8")
    used = set(re.findall(r"\bC\.(seamless_\w+)", source))
    if missing := api.functions.keys() - used - NOT_NEEDED:
        sys.exit(f"{SOURCE} leaves out these of seamless.h: {', '.join(sorted(missing))}")
    body = "\n".join(f"  {line}".rstrip() for line in declarations(api))
    generated = f"(function(text, points, band)\n{body}\nend)"
    sys.stdout.buffer.write(source.replace('require "declarations"', generated).encode())


if __name__ == "__main__":
    main()
