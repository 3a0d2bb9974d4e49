"""Flags on click: `--some-flag` falls back on `SHUTBOX_SOME_FLAG`, and a failure is one line."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import click
from marshmallow import ValidationError

from shutbox import __version__
from shutbox.command import streams
from shutbox.engine import store
from shutbox.inputs.fields import Flag, Whole, between


def run(name: str, work: Callable[..., None], *flags: click.Option) -> None:
    """Unlike click's `main`, this leaves an interrupt to the caller."""
    command = click.Command(name, params=[*flags], help=work.__doc__)
    click.version_option(__version__)(command)
    try:
        with streams.guarded(name):
            context = command.make_context(name, sys.argv[1:], help_option_names=["-h", "--help"])
        work(**context.params)
    except click.exceptions.Exit:  # after --help or --version
        sys.exit(0)
    except click.ClickException as error:
        print(f"{name}:", *error.format_message().splitlines(), file=sys.stderr)
        sys.exit(error.exit_code)


def value(flag: str, read: Callable[[str], object], default: object, about: str) -> click.Option:
    variable = _variable(flag)

    def chosen(_: click.Context, __: click.Parameter, text: str | None) -> object:
        if text is None:
            text = os.environ.get(variable)
            # Kubernetes sets SHUTBOX_PORT to such an address if it has a Service named shutbox.
            if not text or text.startswith(("tcp://", "udp://", "sctp://")):
                text = str(default)
        elif text.startswith("--"):  # click has taken the next flag for a missing value
            raise click.UsageError(f"{flag}: expected one argument")
        try:
            return read(text)
        except ValidationError as error:
            reason = error.messages[0]
            raise click.UsageError(f"{flag}: {reason} (Also set by {variable}.)") from None

    about = f"{about} [default: {variable}, or {default or 'none'}]"
    return click.Option([flag], callback=chosen, metavar="VALUE", help=about)


def switch(flag: str, about: str) -> click.Option:
    variable = _variable(flag)

    def chosen(_: click.Context, __: click.Parameter, is_given: bool) -> bool:
        try:
            return is_given or switched_on(variable)
        except ValidationError:
            raise click.UsageError(f"{variable} must be true or false.") from None

    return click.Option([flag], is_flag=True, callback=chosen, help=f"{about} [{variable}]")


def tables() -> click.Option:
    try:
        default = str(store.default_folder())
    except RuntimeError:  # this user has no home folder
        default = ""
    return value("--tables", _folder, default, "The folder of table files.")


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
