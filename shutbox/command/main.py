"""The subcommands: one for each question, and `hint` and `table`, which are shaped for a shell."""

import inspect
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import click

from shutbox import __version__, files, formats, questions
from shutbox.answering import downloads
from shutbox.command import options, streams
from shutbox.command.examples import EXAMPLES
from shutbox.command.views import VIEWS, race_to_finish
from shutbox.engine.library import Library
from shutbox.errors import InvalidError, QuestionError, TableError
from shutbox.game.contest_rules import Stuck
from shutbox.game.custom import roster
from shutbox.inputs import requests, sheet
from shutbox.inputs.declaring import from_json
from shutbox.inputs.spelling import whereabouts, whole
from shutbox.questions import Question
from shutbox.tablebase import Tablebase

# The routes that do not send their answer just as it is.
_AS_JSON: dict[str, Callable[[Any], bytes]] = {
    questions.BEST_MOVES.name: formats.batch,
    questions.VARIANT.name: formats.variant,
}
_ABOUT_GAMES = "A Python file of custom games, to ask by name. [default: SHUTBOX_GAMES]"
_GAMES = options.Setting("--games", metavar="FILE", help=_ABOUT_GAMES)


class Refusal(click.ClickException):
    exit_code = 2


class _Shutbox(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        with streams.guarded("Error"):
            return super().main(*args, **kwargs)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name.replace("_", "-") not in self.commands and not ctx.resilient_parsing:
            ctx.fail(f"No such command {name!r}. {whereabouts(name, self.commands)}".rstrip())
        return super().get_command(ctx, name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except QuestionError as error:
            lines = (f"{fault.parameter}: {fault.detail}" for fault in error.faults)
            raise Refusal("\n".join(lines)) from None
        except TableError as error:
            raise click.ClickException(str(error)) from None


def _examples(*lines: str) -> str:
    """An epilog. Click does not wrap a paragraph that starts with a backspace."""
    return "\n  ".join(["\b\nTry:", *(f"shutbox {line}" for line in lines)])


@click.group(
    cls=_Shutbox,
    params=[_GAMES],
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        "token_normalize_func": lambda name: name.replace("_", "-"),  # the API's names work too
    },
    epilog=_examples(
        *(EXAMPLES[name][0] for name in ("hint", "odds", "round", "table")), "hint --help"
    ),
)
@click.version_option(__version__)
def main(games: str | None) -> None:
    """Exact best moves and odds for the dice game Shut the Box.

    The game has 9 tiles and two dice unless you give other rules, or the --variant of a game that
    `shutbox games` lists. Tiles are written 1,3,5 or 1-6 or all. Answers are laid out for people,
    and --json gives those of the HTTP API. A question that is refused exits with 2.
    """


def _subcommand(
    name: str, question: Question[Any, Any], *own: click.Parameter, about: str | None = None
) -> Callable[[Callable[..., None]], click.Command]:
    about_tables = "Use the tables that shutbox-precompute built there."
    params = [
        *own,
        *(options.Declared(*each) for each in question.request.parameters().items()),
        click.Option(["--json", "as_json"], is_flag=True, help="Print the HTTP API's answer."),
        options.Setting("--tables", metavar="DIR", help=about_tables),
        _GAMES,
    ]
    epilog = _examples(*EXAMPLES[name])
    return main.command(name, cls=options.Subcommand, params=params, help=about, epilog=epilog)


def _library() -> Library:
    """From the options. `--games` may also come before the subcommand."""
    context = click.get_current_context()
    named = {context.params["games"], context.find_root().params["games"]} - {None}
    if len(named) > 1:
        raise click.UsageError("Give --games only once.")
    games = roster.with_file(named.pop() if named else os.environ.get("SHUTBOX_GAMES"))
    return Library.open(context.params["tables"], games)


def _answer(question: Question[Any, Any], given: object, as_json: bool) -> None:
    library = _library()
    answer, view = question.ask(library, given), VIEWS[question.name]
    # A race's answer does not repeat its rule.
    is_race = question is questions.RACE
    if is_race and question.request.read(given, library.games).stuck is Stuck.MISSES:
        view = race_to_finish
    if as_json:
        click.echo(_AS_JSON.get(question.name, formats.json)(answer))
    else:
        click.echo("\n\n".join(filter(None, view(answer))))


@_subcommand("hint", questions.BEST_MOVE, click.Argument(["words"], nargs=-1, metavar="OPEN THROW"))
def hint(words: Sequence[str], as_json: bool, **typed: Sequence[str]) -> None:
    """The moves for a throw, best first, and the reason.

    OPEN is the open tiles, such as 1,3,5,8 or all. THROW is the total, such as 8, or the faces,
    such as 5,3. Options can stand in for either: --mask 149, say, or --dice 4 for one die's face.
    """
    given = options.parameters(typed)
    replaced_by = {"OPEN": {"open", "shut", "mask"}, "THROW": {"roll", "dice"}}
    wanted = [word for word, names in replaced_by.items() if names.isdisjoint(given)]
    if len(words) != len(wanted):
        raise click.UsageError(
            f"Give {' and '.join(wanted) or 'no arguments beside those options'}. "
            "A list has commas and no spaces, as in: shutbox hint 1,3,5,8 5,3"
        )
    for name, word in zip(wanted, words, strict=True):
        throw = "dice" if whole(word) is None else "roll"
        given["open" if name == "OPEN" else throw] = word
    _answer(questions.BEST_MOVE, {"explain": not as_json, **given}, as_json)


@_subcommand(
    "table",
    questions.TABLE,
    options.Setting(
        "--format",
        "chosen",
        type=click.Choice(formats.DOWNLOADS, case_sensitive=False),
        help="[default: the ending of --output, or else json]",
    ),
    options.Setting(
        "--output",
        "-o",
        type=click.Path(dir_okay=False, allow_dash=True),
        default=["-"],
        help="The file to write, in place of standard output.",
    ),
)
def table(chosen: str | None, output: str, as_json: bool, **typed: Sequence[str]) -> None:
    """A game's whole table, for hints offline.

    It has every position's odds and best moves, byte for byte as a server's download does.
    """
    if as_json and chosen not in (None, "json"):
        raise click.UsageError(f"--json conflicts with --format {chosen}.")
    chosen = "json" if as_json else chosen
    ending = Path(output).suffix.lower().removeprefix(".")
    format_name = chosen or (ending if ending in formats.DOWNLOADS else "json")
    for name, what in (("exact", "fractions"), ("ranked", "other moves"), ("explain", "reasons")):
        if typed[name] and format_name != "json":
            raise click.UsageError(f"--{name} needs the format json: {format_name} has no {what}.")
    if format_name == "npz" and output == "-" and sys.stdout.isatty():
        raise click.UsageError("npz is not text. Give --output a file for it.")
    library, given = _library(), options.parameters(typed)
    if write := {"csv": downloads.as_csv, "npz": downloads.as_npz}.get(format_name):
        content = write(library, requests.Download.read(given, library.games))
    else:
        content = downloads.as_json(library, requests.VariantTable.read(given, library.games))
    if output == "-":
        click.echo(content, nl=False)
    else:
        files.write(output, content)
    # Someone who names the format may well call a CSV .txt, but hardly .json.
    if ending not in ("", format_name) and (ending in formats.DOWNLOADS or not chosen):
        click.echo(
            f"Warning: The table was written as {format_name}, though its name ends in .{ending}. "
            f"The formats are {', '.join(formats.DOWNLOADS)}.",
            err=True,
        )


def _answer_body(
    question: Question[Any, Any], file: BinaryIO, given: dict[str, object], as_json: bool
) -> None:
    try:
        body = file.read()
        read = from_json(body)
    except OSError as error:
        raise Refusal(f"body: It cannot be read: {error.strerror}.") from None
    except InvalidError as error:
        if question is not questions.EVALUATE:
            raise
        if not sheet.separator(body):
            raise Refusal(f"{error} Give the JSON download's form, or {sheet.FORM}.") from None
        with sheet.as_parameters(body, given) as parameters:
            _answer(question, parameters, as_json)
    else:
        _answer(question, read | given if isinstance(read, dict) else read, as_json)


def _add(question: Question[Any, Any]) -> None:
    about = inspect.getdoc(getattr(Tablebase, question.name))
    arguments = []
    if question.route.startswith("POST"):
        arguments = [click.Argument(["body"], type=click.File("rb"), required=False)]
        about = (
            f"{about}\n\nBODY is a file, or - for standard input, with the parameters in a JSON "
            f"object, as for {question.route}. Options add to them or replace them."
        )
    if question is questions.EVALUATE:
        about = f"{about} It may also be a policy as in the CSV download, which needs --variant."

    @_subcommand(question.name.replace("_", "-"), question, *arguments, about=about)
    def ask(as_json: bool, body: BinaryIO | None = None, **typed: Sequence[str]) -> None:
        given = options.parameters(typed)
        if body:
            _answer_body(question, body, given, as_json)
        else:
            _answer(question, given, as_json)


for each in questions.ALL:
    if each is not questions.TABLE:
        _add(each)
