#!/usr/bin/env python3
"""Checks that the addon's hand-written halves, in GDScript and TypeScript, match seamless.h.

A comment such as "Reads seamless_body." says that its file deals with that struct. Each half must
name every function, and every field in the files of its struct, and must read no field that is gone.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "bindings"))
from header import Api, read_api

# What the addon has in another way.
NOT_NAMED = {
    "seamless_version",  # In plugin.cfg.
    "seamless_update",  # By seamless_update_input.
    "seamless_get_body", "seamless_own_body", "seamless_get_property",  # From their lists.
    "seamless_destroy", "seamless_destroy_room_list",  # By letting go of the handle.
}
# Each is the length of a list or a string, which the addon has whole.
LENGTHS = re.compile(r"\w+_count|text_size|struct_size")


def code_of(text: str) -> str:
    return re.sub(r"(#|//|/\*\*).*", "", text)


def structs_of(text: str) -> list[str]:
    lists = re.findall(r"(?:Reads|Fills) (seamless_\w+(?: and seamless_\w+)*)", text)
    return [name for each in lists for name in each.split(" and ")]


def faults_of(half: str, files: dict[Path, str], api: Api) -> Iterator[str]:
    words = {path: set(re.findall(r"\w+", code_of(text))) for path, text in files.items()}
    structs = {path: structs_of(text) for path, text in files.items()}
    for name in api.functions.keys() - NOT_NAMED:
        if not any(name.removeprefix("seamless_") in each for each in words.values()):
            yield f"{half} lacks {name}"
    for name, fields in api.structs.items():
        named = {word for path in files if name in structs[path] for word in words[path]}
        for field in fields:
            if field.name not in named and not LENGTHS.fullmatch(field.name):
                yield f"{half} lacks {name}.{field.name}"
    for path, text in files.items():
        known = {field.name for name in structs[path] for field in api.structs[name]}
        for read in set(re.findall(r"\b(?:raw|state)\.(\w+)\b(?!\()", code_of(text))) - known:
            if known:
                yield f"{path.name} reads `{read}`, which none of its structs has"


def main() -> None:
    api = read_api()
    faults = [
        fault
        for half, pattern in (("GDScript", "addons/**/*.gd"), ("TypeScript", "web/*.ts"))
        for fault in faults_of(
            half, {path: path.read_text(encoding="utf-8") for path in HERE.glob(pattern)}, api
        )
    ]
    if faults:
        sys.exit("\n".join(["sdk/godot does not match seamless.h:", *sorted(faults)]))


if __name__ == "__main__":
    main()
