"""What seamless.h declares, for the generators that keep each package's bindings in step with it."""

import re
from dataclasses import dataclass
from pathlib import Path

HEADER = Path(__file__).resolve().parents[2] / "client/include/seamless/client/seamless.h"


@dataclass(frozen=True)
class Variable:
    """A struct's field or a function's parameter."""

    type: str  # As in C, such as "const char*".
    name: str
    length: int = 0  # Of an array.


@dataclass(frozen=True)
class Function:
    result: str
    parameters: list[Variable]


@dataclass(frozen=True)
class Api:
    # One for each `enum`, in the header's order, as are the other two.
    enums: list[dict[str, int]]
    structs: dict[str, list[Variable]]
    functions: dict[str, Function]


def read_enum(body: str) -> dict[str, int]:
    constants = {}
    value = -1
    for entry in body.split(","):
        name, _, given = entry.partition("=")
        value = int(given, 0) if given else value + 1
        constants[name.strip()] = value
    return constants


def read_variables(declaration: str) -> list[Variable]:
    """From such as "float x, y" or "float x[8]"."""
    first, *others = declaration.split(",")
    c_type, first_name = first.strip().rsplit(" ", 1)
    variables = []
    for declarator in (first_name, *others):
        name, _, length = declarator.strip().removesuffix("]").partition("[")
        variables.append(Variable(c_type, name, int(length or 0)))
    return variables


def read_all(declarations: list[str]) -> list[Variable]:
    return [
        variable
        for declaration in declarations if declaration.strip() not in ("", "void")
        for variable in read_variables(declaration)
    ]


def read_api() -> Api:
    text = re.sub(r"/\*.*?\*/", "", HEADER.read_text(encoding="utf-8"), flags=re.DOTALL)
    text = " ".join(re.sub(r"^#(.*\\\n)*.*$", "", text, flags=re.MULTILINE).split())
    return Api(
        enums=[read_enum(body) for body in re.findall(r"enum \{(.*?)\};", text)],
        structs={
            name: read_all(body.split(";"))
            for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", text)
        },
        functions={
            name: Function(result, read_all(parameters.split(",")))
            for result, name, parameters in re.findall(
                r"((?:const )?\w+\*?) (seamless_\w+)\((.*?)\);", text
            )
        },
    )
