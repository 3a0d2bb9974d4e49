"""The dotted names that a function mentions, from its bytecode: it may have no source."""

import dis
from collections.abc import Iterator
from types import CodeType

_ATTRIBUTES = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "STORE_ATTR")
_VARIABLES = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF")
_UNNAMED = ""  # stands for the result of an expression


def nested(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of the lambdas, comprehensions and functions inside it."""
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from nested(each)


def dotted_names(code: CodeType) -> list[list[str]]:
    """`self.a.b = c` has [c] and [self, a, b=].

    `type(self).a` has [self, a], and `super().a` has [super, a].
    """
    names, is_on_top = [[_UNNAMED] for _ in range(3)], False
    for step in dis.get_instructions(code):
        if step.opname in _ATTRIBUTES:
            if names[-3] == ["super"]:  # with its two arguments, which Python may have filled in
                del names[-2:]
            elif not (is_on_top or names[-1] == ["super"] or names[-2] == ["type"]):
                names.append([_UNNAMED])
            if step.argval != "__class__":
                names[-1].append(step.argval + "=" * (step.opname == "STORE_ATTR"))
            is_on_top = True
        elif step.opname not in ("EXTENDED_ARG", "COPY"):
            loaded = _loaded(step, code)
            names += [[name] for name in loaded]
            is_on_top = bool(loaded)
    return names


def _loaded(step: dis.Instruction, code: CodeType) -> list[str]:
    """The variables whose values the step reads. From Python 3.13 it may have two."""
    if step.opname in _VARIABLES:
        return [step.argval]
    if not (count := step.opname.count("LOAD_FAST")):
        return []
    names = step.argval[-count:] if isinstance(step.argval, tuple) else [step.argval]
    return [name for name in names if name not in code.co_cellvars + code.co_freevars]
