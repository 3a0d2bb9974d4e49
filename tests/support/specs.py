"""openapi.yaml, in forms that tests can use."""

import yaml

from tests.support.servers import ROOT

SPEC = yaml.load((ROOT / "openapi.yaml").read_text(), yaml.CSafeLoader)
OPERATIONS = {
    (method.upper(), path): operation
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
}


def resolved(node):
    """With every reference replaced by what it refers to, and every allOf merged."""
    if isinstance(node, list):
        return [resolved(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        return resolved(SPEC["components"][kind][name])
    merged = {name: resolved(value) for name, value in node.items() if name != "allOf"}
    for part in resolved(node.get("allOf", [])):
        for name, value in part.items():
            if name == "properties":
                value = merged.get(name, {}) | value
            elif name == "required":
                value = merged.get(name, []) + value
            merged[name] = value
    return merged


def closed(schema):
    """As a JSON Schema that refuses undocumented fields. The spec leaves room for new ones."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {name: closed(value) for name, value in schema.items()}
    if "properties" in strict:
        strict.setdefault("additionalProperties", False)
    return {"anyOf": [{"type": "null"}, strict]} if schema.get("nullable") else strict
