"""How openapi.yaml is laid out."""

import re

import yaml

from spec.values import Node

_HEADING = """\
# Edit the prose, the answers' schemas and the examples' requests here, then run `make docs`.
# That writes every parameter, bound, default and example answer from the code (see tools/spec).
"""
_SHORT = 70  # characters of a collection that goes on one line


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow)

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.Node:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)

    def represent_items(self, items: list[object]) -> yaml.Node:
        is_flat = not any(isinstance(item, dict | list) for item in items)
        node = self.represent_sequence("tag:yaml.org,2002:seq", items, is_flat)
        for item in node.value:
            if isinstance(item, yaml.MappingNode) and len(item.value) == 1:
                item.flow_style = False
        return node

    def represent_members(self, members: Node) -> yaml.Node:
        is_flat = not any(isinstance(value, dict) for value in members.values())
        is_short = len(str(members)) <= _SHORT and "{" not in str([*members.values()])
        return self.represent_mapping("tag:yaml.org,2002:map", members, is_flat and is_short)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(list, _Dumper.represent_items)
_Dumper.add_representer(dict, _Dumper.represent_members)


def text(spec: Node) -> str:
    dumped = yaml.dump(spec, Dumper=_Dumper, sort_keys=False, width=92)
    spaced = re.sub(r"(?<!:\n)^(?=  /|paths:|components:)", "\n", dumped, flags=re.M)
    return spaced.replace("\n", f"\n{_HEADING}", 1)  # the version stays first, to be recognized
