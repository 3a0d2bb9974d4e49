"""Command-line flags that can also be set in the environment, and fail in one line."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from marshmallow import ValidationError

from shutbox import __version__
from shutbox.command import streams
from shutbox.engine import store
from shutbox.inputs.fields import Flag, Whole, between

# Kubernetes sets SHUTBOX_PORT to such an address if it has a Service named shutbox.
_SERVICE_LINK = re.compile(r"(tcp|udp|sctp)://")


class _LastValue(argparse.Action):
    """A later flag wins, so that a wrapper's can be overridden, and a warning says so."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: object,
        option_string: str | None = None,
    ) -> None:
        earlier = getattr(namespace, self.dest)
        if earlier is not self.default and earlier != values:
            warn(parser, f"{option_string} is given more than once. {values} replaces {earlier}.")
        setattr(namespace, self.dest, values)


class Options(argparse.ArgumentParser):
    """`--some-flag` falls back on `SHUTBOX_SOME_FLAG`."""

    def __init__(self, prog: str | None = None, description: str | None = None) -> None:
        super().__init__(prog, description=description)
        self.add_argument("--version", action="version", version=f"%(prog)s, version {__version__}")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.splitlines())}\n")

    def fail(self, message: str) -> NoReturn:
        self.exit(1, f"{self.prog}: {' '.join(message.splitlines())}\n")

    def print_help(self, file: Any = None) -> None:
        with streams.guarded(self.prog):
            print(self.format_help(), end="", file=file)

    def value(self, flag: str, read: Callable[[str], Any], default: object, purpose: str) -> None:
        variable = _variable(flag)

        def convert(text: str) -> Any:
            try:
                return read(text)
            except ValidationError as error:
                reason = error.messages[0]
                raise argparse.ArgumentTypeError(f"{reason} (Also set by {variable}.)") from None

        given = os.environ.get(variable, "")
        if _SERVICE_LINK.match(given):
            given = ""
        # argparse converts a default that is text, and only if the flag is absent.
        self.add_argument(
            flag,
            action=_LastValue,
            type=convert,
            default=given or str(default),
            help=f"{purpose} (default: {variable}, or {str(default).replace('%', '%%') or 'none'})",
        )

    def switch(self, flag: str, purpose: str) -> None:
        variable = _variable(flag)
        try:
            default = switched_on(variable)
        except ValidationError:
            self.error(f"{variable} must be true or false.")
        self.add_argument(
            flag, action="store_true", default=default, help=f"{purpose} ({variable})"
        )

    def tables(self) -> None:
        try:
            default = str(store.default_folder())
        except RuntimeError:  # this user has no home folder
            default = ""
        self.value("--tables", _folder, default, "the folder of table files")


def warn(options: argparse.ArgumentParser, message: str) -> None:
    print(f"{options.prog}: {message}", file=sys.stderr)


def whole(least: int, most: int) -> Callable[[str], int]:
    return Whole(between(least, most)).deserialize


def switched_on(variable: str) -> bool:
    return Flag().deserialize(os.environ.get(variable) or "false")


def _variable(flag: str) -> str:
    return "SHUTBOX_" + flag.removeprefix("--").replace("-", "_").upper()


def _folder(text: str) -> Path:
    if not text.strip():
        raise ValidationError("Name a folder.")
    return store.folder_named(text)
