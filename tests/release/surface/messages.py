"""Every message's fields, from the schema that `python -m harary_protocol.schema` writes.

The schema's names for its definitions are not on the wire, so they are left out.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.common import read_json, run_module

BOUNDS = {
    *("minimum", "exclusiveMinimum", "minItems", "minLength"),
    *("maximum", "exclusiveMaximum", "maxItems", "maxLength", "pattern"),
}


def messages():
    with TemporaryDirectory() as scratch:
        Path(scratch, "protocol.md").touch()
        run_module("harary_protocol.schema", scratch)
        schema = read_json(Path(scratch, "protocol.schema.json"))
    described = {}
    for sender, union in zip(("client", "server"), schema["anyOf"], strict=True):
        for message in _alternatives(union, schema):
            fields = _Fields(schema, is_request=sender == "client")
            fields.add(message, "")
            described[f"{_tag(message)} from the {sender}"] = fields.by_path
    return described


def _alternatives(node, schema):
    if "$ref" in node:
        return _alternatives(schema["$defs"][node["$ref"].rpartition("/")[2]], schema)
    if "anyOf" in node and "properties" not in node:
        return [each for inner in node["anyOf"] for each in _alternatives(inner, schema)]
    return [node]


def _tag(node):
    return "".join(node.get("properties", {}).get("type", {}).get("enum", []))


class _Fields:
    """A request must stay acceptable, and a reply must stay what its readers expect."""

    def __init__(self, schema, is_request):
        self.by_path, self._schema, self._is_request = {}, schema, is_request

    def add(self, node, path):
        alternatives = _alternatives(node, self._schema)
        entry = self.by_path.setdefault(path or ".", {})
        kinds = sorted({kind for each in alternatives for kind in _kinds(each)})
        # A client is not ready for a new kind of value in a reply, so there they are no set.
        entry["kinds"] = kinds if self._is_request else " or ".join(kinds)
        if values := [value for each in alternatives for value in each.get("enum", [])]:
            entry["values"] = values
        if self._is_request:
            entry["bounds"] = {
                name: each[name] for each in alternatives for name in sorted(BOUNDS & set(each))
            }
            if "default" in node:
                entry["default"] = node["default"]
        for each in alternatives:
            self._add_parts(each, f"{path}({_tag(each)})" if path and _tag(each) else path)

    def _add_parts(self, node, path):
        if "items" in node:
            self.add(node["items"], f"{path}[]")
        if isinstance(node.get("additionalProperties"), dict):
            self.add(node["additionalProperties"], f"{path}.*")
        if self._is_request and "properties" in node:
            self.by_path.setdefault(path or ".", {})["required"] = node["required"]
        for name, field in node.get("properties", {}).items():
            self.add(field, f"{path}.{name}")
        for family in node.get("anyOf", []):
            [fields] = _alternatives(family, self._schema)
            self._add_parts(fields, f"{path}(with {fields['required'][0]})")


def _kinds(node):
    return [node["type"]] if "type" in node else ["word" if "enum" in node else "any"]
