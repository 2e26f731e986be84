#!/usr/bin/env python3
"""Prints a part of the Godot addon that follows from seamless.h: functions.c or seamless.gd."""

import os
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "bindings"))
from header import Api, Function, Variable, read_api

NOTICE = "Made from seamless.h by sdk/godot/generate.py."

KINDS = {
    "uint32_t": "UINT32", "int64_t": "INT64", "uint64_t": "INT64", "size_t": "INT64",
    "float": "FLOAT", "double": "DOUBLE", "const char*": "TEXT",
}
KINDS_TAKEN = {"UINT32", "INT64", "FLOAT", "DOUBLE", "TEXT"}
RESULTS = {
    "bool": "make_flag", "uint32_t": "make_integer", "int32_t": "make_integer",
    "const char*": "make_text",
}
# What frees each kind of handle. Godot calls it once GDScript lets go, so none is used afterwards.
HANDLES = {
    "seamless_client": "seamless_destroy", "seamless_room_list": "seamless_destroy_room_list",
}
# Where the header's own word is one of Godot's classes, or says too little.
ENUM_NAMES = {
    "BUTTON": "Buttons", "CLASS": "ClassId", "SHAPE": "BodyShape", "BODY": "BodyFlag",
    "OBJECT": "ObjectShape", "VALUE": "ValueType", "NOTICE": "NoticeKind", "EVENT": "EventType",
}


def kind_of(field: Variable, struct: list[Variable]) -> str:
    if field.length:
        return {"float": "FLOATS"}[field.type]
    following = struct[struct.index(field) + 1:][:1]
    return "BYTES" if following == [Variable("size_t", f"{field.name}_size")] else KINDS[field.type]


def field_table(api: Api) -> tuple[list[str], dict[str, str]]:
    """The rows of `fields`, and for each struct the arguments that pick its rows."""
    rows: list[str] = []
    spans = {}
    for name, (_, *struct) in api.structs.items():
        spans[name] = f"&fields[{len(rows)}], {len(struct)}"
        rows += [
            f'{{"{field.name}", KIND_{kind_of(field, struct)}, offsetof({name}, {field.name}), '
            f"sizeof(({name}*)0)->{field.name}}},"
            for field in struct
        ]
    return rows, spans


def function_body(name: str, function: Function, api: Api, spans: dict[str, str]) -> list[str]:
    """Takes the arguments, calls the function, and makes its result."""
    lines: list[str] = []
    arguments: list[str] = []
    filled = ""  # What the function fills in, which then stands for its result.
    parameters = iter(function.parameters)
    for parameter in parameters:
        c_type, variable = parameter.type, parameter.name
        struct = c_type.removeprefix("const ").removesuffix("*")
        arguments.append(f"&{variable}" if struct in spans or c_type == "size_t*" else variable)
        if struct in HANDLES:
            lines.append(f"{c_type} {variable} = take_handle(call, &{struct}_type);")
        elif c_type in ("uint32_t", "size_t"):
            lines.append(f"const {c_type} {variable} = take_uint32(call);")
        elif c_type == "const char*":
            lines.append(f"{c_type} {variable} = take_text(call);")
        elif c_type == "const void*":
            size = next(parameters).name
            arguments.append(size)
            lines += [f"size_t {size} = 0;", f"{c_type} {variable} = take_bytes(call, &{size});"]
        elif c_type == "size_t*":
            lines.append(f"size_t {variable} = 0;")
            filled = f"make_bytes(found, {variable})"
        elif struct in spans:
            lines.append(f"{struct} {variable} = SEAMLESS_INIT({struct});")
            if c_type.startswith("const "):
                _, *members = api.structs[struct]
                if not {kind_of(member, members) for member in members} <= KINDS_TAKEN:
                    sys.exit(f"Teach take_struct in extension/call.c the new type in {struct}.")
                lines.append(f"take_struct(call, &{variable}, {spans[struct]});")
            else:
                filled = f"make_struct(&{variable}, {spans[struct]})"
        else:
            sys.exit(f"Teach {Path(__file__).name} the parameter `{c_type} {variable}` of {name}.")
    lines.append("if (!is_valid(call)) return;")
    call = f"{name}({', '.join(arguments)})"
    if filled:
        return [*lines, f"{function.result} found = {call};", f"if (found) call->result = {filled};"]
    if function.result == "void":
        return [*lines, f"{call};"]
    if (handle := function.result.removesuffix("*")) in HANDLES:
        return [*lines, f"call->result = make_handle({call}, &{handle}_type);"]
    return [*lines, f"call->result = {RESULTS[function.result]}({call});"]


def functions_c(api: Api) -> list[str]:
    rows, spans = field_table(api)
    lines = [f"// {NOTICE}", '#include "call.h"', "", "Field fields[] = {", *rows, "{NULL}};", ""]
    for handle, free in HANDLES.items():
        lines += [
            f"static void free_{handle}(void* handle) {{ {free}(handle); }}",
            f"HandleType {handle}_type = {{free_{handle}}};",
            "",
        ]
    offered = [name for name in api.functions if name not in HANDLES.values()]
    for name in offered:
        body = function_body(name, api.functions[name], api, spans)
        lines += [f"static void run_{name}(Call* call) {{", *(f"  {line}" for line in body), "}", ""]
    table = [f'{{"{name.removeprefix("seamless_")}", run_{name}}},' for name in offered]
    return [*lines, "const Function functions[] = {", *table, "{NULL}};"]


def seamless_gd(api: Api) -> list[str]:
    lines = [f"# {NOTICE}", "class_name Seamless", "## The constants of the Seamless addon."]
    names = []
    for enum in api.enums:
        constants = {name.removeprefix("SEAMLESS_"): value for name, value in enum.items()}
        word = os.path.commonprefix(list(constants)).rpartition("_")[0]
        lines.append("")
        if len(constants) == 1 or not word:
            lines += [f"const {name} := {value}" for name, value in constants.items()]
            continue
        names.append(ENUM_NAMES.get(word, word.title().replace("_", "")))
        members = [f"\t{name[len(word) + 1:]} = {value}," for name, value in constants.items()]
        lines += [f"enum {names[-1]} {{", *members, "}"]
    return [*lines, "", "const ENUMS := {", *(f'\t"{name}": {name},' for name in names), "}"]


if __name__ == "__main__":
    parts = {"functions.c": functions_c, "seamless.gd": seamless_gd}
    if len(sys.argv) != 2 or sys.argv[1] not in parts:
        sys.exit(__doc__)
    print("\n".join(parts[sys.argv[1]](read_api())))
