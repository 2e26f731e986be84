"""Fails if the C# in a folder leaves out a function or a field of the C API.

A struct's fields count as taken up where a file that names the struct uses `raw.FIELD`.
"""

import re
import sys
from pathlib import Path

from header import read_api

# seamless_update_input does all that it does.
NOT_NEEDED = {"seamless_update"}


def main() -> None:
    api = read_api()
    sources = [
        re.sub("//.*", "", path.read_text(encoding="utf-8"))
        for path in Path(sys.argv[1]).rglob("*.cs")
    ]
    missing = [
        name for name in api.functions
        if name not in NOT_NEEDED and not any(name + "(" in source for source in sources)
    ]
    for struct, fields in api.structs.items():
        users = "".join(source for source in sources if f"{struct} raw" in source)
        used = {"struct_size", *re.findall(r"\braw\.@?(\w+)", users)}
        missing += [f"{struct}.{field.name}" for field in fields if field.name not in used]
    if missing:
        sys.exit(f"{sys.argv[1]} leaves out these of seamless.h: {', '.join(missing)}")


if __name__ == "__main__":
    main()
