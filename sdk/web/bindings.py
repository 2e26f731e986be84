#!/usr/bin/env python3
"""Keeps the package in step with seamless.h.

bindings.py write          rewrites src/engine/bindings.ts
bindings.py check FOLDER   fails if that file is out of date, and leaves in FOLDER the linker's list
                           of exports, and C++ that compiles only if every offset is right
"""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "bindings"))
from header import Api, Variable, read_api

BINDINGS = Path(__file__).resolve().parent / "src/engine/bindings.ts"
# In 32-bit WebAssembly, each type is aligned to its size. Their readers are those of a DataView.
TYPES = {"float": (4, "Float32"), "double": (8, "Float64"), "uint32_t": (4, "Uint32"),
         "size_t": (4, "Uint32"), "const char*": (4, "Uint32"),
         "int64_t": (8, "Int32"), "uint64_t": (8, "Uint32")}
WRITTEN_STRUCTS = ("seamless_options", "seamless_input")
LOBBY_STRUCTS = ("seamless_room", "seamless_error")


def without_lobby(api: Api) -> Api:
    """The module has no HTTP, so src/net/lobby.ts lists rooms in its place."""
    structs = {name: fields for name, fields in api.structs.items() if name not in LOBBY_STRUCTS}
    functions = {name: function for name, function in api.functions.items()
                 if "seamless_room_list" not in repr(function)}
    return Api(api.enums, structs, functions)


def camel(name: str) -> str:
    first, *others = name.lower().split("_")
    return first + "".join(word.title() for word in others)


def pascal(name: str) -> str:
    return "".join(word.title() for word in name.split("_"))


def lay_out(fields: list[Variable]) -> tuple[dict[Variable, int], int]:
    """Each field's offset, and the struct's size."""
    offsets = {}
    end = 0
    for field in fields:
        size = TYPES[field.type][0]
        offsets[field] = end + -end % size
        end = offsets[field] + size * max(field.length, 1)
    return offsets, end + -end % max(TYPES[field.type][0] for field in fields)


def enum_lines(constants: dict[str, int]) -> Iterator[str]:
    words = os.path.commonprefix([name.split("_") for name in constants])
    if len(constants) == 1 or len(words) == 1:
        for name, value in constants.items():
            yield f"export const {camel(name.removeprefix('SEAMLESS_'))} = {value};"
        return
    prefix = "_".join(words) + "_"
    yield f"export const {pascal('_'.join(words[1:]))}Codes = {{"
    for name, value in constants.items():
        yield f"  {camel(name.removeprefix(prefix))}: {value},"
    yield "} as const;"


def accessor(field: Variable, at: int, is_written: bool) -> str:
    name = camel(field.name)
    size, kind = TYPES[field.type]
    if is_written:
        return f"set {name}(value: number) {{ this.view.set{kind}({at}, value, true); }}"
    if field.length:
        value = f"this.view.get{kind}({at} + {size} * index, true)"
        return f"{name}(index: number) {{ return {value}; }}"
    value = f"this.view.get{kind}({at}, true)"
    if field.type.endswith("64_t"):
        value = f"this.view.getUint32({at}, true) + 2 ** 32 * this.view.get{kind}({at + 4}, true)"
    return f"get {name}() {{ return {value}; }}"


def typescript(api: Api) -> Iterator[str]:
    yield "// Made from seamless.h by `sdk/web/bindings.py write`. A pointer is an address."
    yield 'import { Struct } from "./memory.js";\n'
    for constants in api.enums:
        yield from enum_lines(constants)
    for name, fields in api.structs.items():
        offsets, size = lay_out(fields)
        yield f"\nexport class {pascal(name.removeprefix('seamless_'))}Struct extends Struct {{"
        yield f"  static readonly size = {size};"
        for field in fields[1:]:
            yield "  " + accessor(field, offsets[field], name in WRITTEN_STRUCTS)
        yield "}"
    yield "\nexport interface CApi {"
    for name, function in api.functions.items():
        parameters = ", ".join(f"{camel(each.name)}: number" for each in function.parameters)
        yield f"  {name}({parameters}): {'void' if function.result == 'void' else 'number'};"
    yield "}"


def layout_check(api: Api) -> Iterator[str]:
    yield "#include <seamless/client/seamless.h>"
    for name, fields in api.structs.items():
        offsets, size = lay_out(fields)
        yield f"static_assert(sizeof({name}) == {size});"
        for field, offset in offsets.items():
            yield f"static_assert(offsetof({name}, {field.name}) == {offset});"


def main(arguments: list[str]) -> None:
    api = without_lobby(read_api())
    bindings = "\n".join(typescript(api)) + "\n"
    match arguments:
        case ["write"]:
            BINDINGS.write_text(bindings)
        case ["check", folder]:
            if BINDINGS.read_text() != bindings:
                sys.exit("seamless.h has changed: run `sdk/web/bindings.py write`.")
            exports = ["_" + name for name in (*api.functions, "malloc", "free")]
            Path(folder, "exports.txt").write_text(json.dumps(exports))
            Path(folder, "layout_check.cpp").write_text("\n".join(layout_check(api)) + "\n")
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
