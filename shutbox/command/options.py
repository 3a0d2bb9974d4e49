"""From a request's declarations to options, and from what was typed to its parameters."""

import os
import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, cast

import click

from shutbox.errors import Fault, InvalidError
from shutbox.game.dice import Operation
from shutbox.game.power_ups import KINDS
from shutbox.inputs import requests, spelling
from shutbox.inputs.declaring import Objects, Queries, from_json
from shutbox.inputs.fields import (
    WIDEST,
    Choice,
    DiceSet,
    Field,
    Flag,
    Numbers,
    Operations,
    PowerUps,
    Whole,
    span_of,
)
from shutbox.inputs.payouts import PrizeTable
from shutbox.inputs.tile_fields import TileList

_PLAIN_BOUND = 100_000  # a larger one guards against abuse, and teaches nothing
_OPTION = re.compile(r"--.*|-[a-z]", re.DOTALL)


class Declared(click.Option):
    """It only collects text. The request reads that, so every interface refuses the same things."""

    def __init__(self, name: str, parameter: Field[Any, Any]) -> None:
        metavar, allowed = _values(parameter)
        default = "" if parameter.required else _spelled(parameter.load_default)
        notes = [allowed, default and f"default: {default}", "required" * parameter.required]
        about = parameter.about + f" [{'; '.join(filter(None, notes))}]" * any(notes)
        taking: dict[str, Any] = {"callback": _with_values}
        option = name.replace("_", "-")
        if isinstance(parameter, Flag):
            taking = {"is_flag": True}
            option += f"/--no-{option}" * parameter.load_default
        elif name == "scores":  # so that `--scores $SO_FAR` works for the first seat too
            taking = {"is_flag": False, "flag_value": ""}
        super().__init__([f"--{option}"], multiple=True, metavar=metavar, help=about, **taking)
        self.parameter_name, self.kind = name, parameter

    def sent(self, typed: Sequence[str]) -> object:
        """As in a query string, a repeated list is merged and any other repeat is refused."""
        if len(typed) > 1:
            return typed if self.kind.is_list else spelling.REPEATED
        if not isinstance(self.kind, Queries | Objects):
            return typed[0]
        try:
            return from_json(os.fsencode(typed[0]))
        except InvalidError as error:
            raise InvalidError(Fault(self.parameter_name, error.faults[0].detail)) from None


class Setting(click.Option):
    """An option that no request reads, such as a file's name. It has one value, or None."""

    def __init__(self, *names: str, **details: Any) -> None:
        super().__init__(names, multiple=True, callback=_only_value, **details)


def _with_values(
    ctx: click.Context, option: click.Parameter, typed: Sequence[str]
) -> Sequence[str]:
    """Where a value is missing, click takes the next option for it."""
    for value in typed:
        if _OPTION.fullmatch(value):
            raise click.BadParameter(f"Give it a value before {spelling.printable(value)}.")
    return typed


def _only_value(ctx: click.Context, option: click.Parameter, typed: Sequence[str]) -> str | None:
    values = set(_with_values(ctx, option, typed))
    if len(values) > 1:
        raise click.BadParameter("Give it only once.")
    if "" in values:
        raise click.BadParameter("It is empty.")
    return values.pop() if values else None


def _values(parameter: Field[Any, Any]) -> tuple[str, str]:
    """What stands for the value in the help, and what it may be."""
    match parameter:
        case DiceSet():
            return "DICE", ""
        case Choice(choices=choices):
            return "NAME", ", ".join(choices)
        case Operations():
            return "NAMES", ", ".join(Operation)
        case PowerUps():
            return "NAMES", ", ".join(KINDS)
        case Whole(allowed=bounds):
            allowed = WIDEST.allowed(bounds)
            return "N", span_of(allowed) if allowed[-1] < _PLAIN_BOUND else ""
        case Numbers():
            return "N,N", ""
        case TileList():
            return "TILES", ""
        case PrizeTable():
            return "PRIZES", ""
        case Queries() | Objects():
            return "JSON", ""
    return "TEXT", ""


def _spelled(default: object) -> str:
    if default is None or isinstance(default, bool):
        return ""
    return ",".join(map(str, default)) if type(default) is tuple else str(default)


def parameters(typed: Mapping[str, Sequence[str]]) -> dict[str, object]:
    """Those of the running subcommand that were given."""
    options = click.get_current_context().command.params
    declared = {each.parameter_name: each for each in options if isinstance(each, Declared)}
    return {name: option.sent(typed[name]) for name, option in declared.items() if typed[name]}


class Subcommand(click.Command):
    """Its help sets the options that most subcommands share apart from its own."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """click would suggest options that are only somewhat like an unknown one."""
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            typed = error.option_name
            commands = cast("click.Group", ctx.find_root().command).commands
            homes = [f"shutbox {name}" for name in commands if typed in _flags(commands[name], ctx)]
            advice = spelling.whereabouts(typed, _flags(self, ctx), homes)
            raise click.UsageError(f"{error.message} {advice}".rstrip(), ctx) from None

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        for title, section in groupby(sorted(options, key=_section), _section):
            records = (each.get_help_record(ctx) for each in section)
            with formatter.section(title):
                formatter.write_dl([*filter(None, records)], col_max=24)


def _flags(command: click.Command, ctx: click.Context) -> list[str]:
    flags = (flag for each in command.get_params(ctx) for flag in each.opts + each.secondary_opts)
    return [flag for flag in flags if flag.startswith("--")]


def _section(option: click.Parameter) -> str:
    if option.name in requests.Rules.parameters():
        return "Rules"
    return "Position" if option.name in requests.Position.parameters() else "Options"
