"""Checks JSON against a part of an OpenAPI or Swagger description, allowing no unknown field."""
import functools
import re

import jsonschema


def resolve(document, node):
    while "$ref" in node:
        node = functools.reduce(dict.get, node["$ref"].split("/")[1:], document)
    return node


def strict(document, schema):
    schema = dict(resolve(document, schema))
    for part in schema.pop("allOf", []):
        schema["properties"] = schema.get("properties", {}) | resolve(document, part)["properties"]
    for key in ("items", "additionalProperties"):
        if key in schema:
            schema[key] = strict(document, schema[key])
    if "properties" in schema:
        fields = {name: strict(document, field) for name, field in schema["properties"].items()}
        # Agones's description requires bodies to have fields that it does not give them.
        schema["required"] = [name for name in schema.get("required", []) if name in fields]
        schema["properties"] = fields
        schema.setdefault("additionalProperties", False)
    if schema.get("format") == "int64":
        schema["pattern"] = r"^-?\d+$"
    return schema


def check(document, schema, value):
    jsonschema.validate(value, strict(document, schema), jsonschema.Draft7Validator)


def find_operation(document, method, path):
    for pattern, operations in document["paths"].items():
        if re.fullmatch(re.sub("{.*?}", "[^/]+", pattern), path) and method.lower() in operations:
            return operations[method.lower()]
    raise AssertionError(f"{method} {path} is not described")
