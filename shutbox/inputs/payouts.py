"""From a prize table, or a function, to `Payouts`."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import lcm
from numbers import Rational, Real
from typing import NamedTuple, TypeAlias

from marshmallow import ValidationError

from shutbox.errors import unanswerable
from shutbox.game.aims import Payouts, Prize
from shutbox.game.catalogue import MAX_SCORE
from shutbox.game.game import Game
from shutbox.game.tiles import Tiles
from shutbox.inputs import spelling
from shutbox.inputs.fields import Default, Field, Scope
from shutbox.inputs.spelling import quote

MAX_PRIZES = 200
MAX_PRIZE = 10**9  # with its decimals, that is as many digits as a JSON number is sure to keep
DECIMALS = 6
_MAX_TEXT = 60 * MAX_PRIZES
_MAX_SCALE = 10**40  # of a function's prizes

_AMOUNT = re.compile(r"[+-]?([0-9]{1,20}(\.[0-9]{0,30})?|\.[0-9]{1,30})")
_AROUND_JOINS = re.compile(r"\s*([:=]|(?<=[0-9])-(?=\s)|(?<=\s)-(?=\s)|\.\.)\s*")
_TO = re.compile(r"(?<=[0-9]) ?to ?(?=[0-9])", re.IGNORECASE)
_SHUT = re.compile(r"(?<![^ ,;])shut(?: box)?(?=[:=])", re.IGNORECASE)
_CURRENCY = "[$£€¥₹]"
_BESIDE_PRIZE = re.compile(rf"(?<=[:=])([+-]?){_CURRENCY} ?|(?<=[0-9]) ?{_CURRENCY}(?![^ ,;])")
_THOUSANDS = re.compile(r"[1-9][0-9]*\.[0-9]{3}(?![0-9])")


class Entry(NamedTuple):
    first: int
    last: int
    amount: Fraction


Written: TypeAlias = list[Entry] | Callable[..., object]


class PrizeTable(Field[Written, Default]):
    """Text such as 0:10,1-4:2, or a mapping, or in Python a function of the open tiles."""

    is_list = True

    def read(self, value: object, scope: Scope) -> Written:
        if callable(value):
            return value
        if isinstance(value, Mapping):
            pairs = [*value.items()]
        else:
            texts = spelling.parts(value, MAX_PRIZES) or [value]
            pairs = [pair for text in texts for pair in _pairs(text)]
            _check_money(" ".join(spelling.clean(str(text), _MAX_TEXT) for text in texts))
        if not 0 < len(pairs) <= MAX_PRIZES:
            raise ValidationError(f"Send 1 to {MAX_PRIZES} prizes, not {len(pairs)}.")
        return [_entry(*pair) for pair in pairs]


def _pairs(text: object) -> list[tuple[str, str]]:
    wanted = "Send each score or range of scores with its prize, as in 0:10,1-4:2"
    if not isinstance(text, str):
        raise ValidationError(f"{wanted}, not {quote(text)}.")
    bare = spelling.unbracketed(spelling.clean(text, _MAX_TEXT)).replace('"', "").replace("'", "")
    items = re.findall(r"[^\s,;]+", _in_figures(_AROUND_JOINS.sub(r"\1", " ".join(bare.split()))))
    pairs: list[tuple[str, str]] = []
    for item in items:
        scores, colon, amount = item.replace("=", ":").partition(":")
        if not colon and pairs and item[0].isdigit() and f"{pairs[-1][1]},{item}" in bare:
            raise ValidationError(
                f"A comma starts the next score, so {quote(item)} has no prize. Write a prize "
                "without one, as in 1000 or 1.5."
            )
        if not colon:
            raise ValidationError(f"{wanted}; {quote(item)} has no prize.")
        pairs.append((scores, amount))
    return pairs


def _check_money(text: str) -> None:
    currencies = set(re.findall(_CURRENCY, text))
    if len(currencies) > 1:
        raise ValidationError("Send every prize in the same currency.")
    if currencies and (unclear := _THOUSANDS.search(text)):
        raise ValidationError(
            f"As money, {quote(unclear[0])} may mean thousands. Write it as in 1000 or 1.5."
        )


def _in_figures(text: str) -> str:
    """`shut:$10, 1 to 4:$2` is `0:10, 1-4:2`."""
    return _BESIDE_PRIZE.sub(r"\1", _SHUT.sub("0", _TO.sub("-", text)))


def _entry(scores: object, written: object) -> Entry:
    first, last = spelling.span(scores)
    if first is None or last is None or min(first, last) < 0 or max(first, last) > MAX_SCORE:
        raise ValidationError(
            f"Send a score, which is 0 for a shut box, or a range such as 1-4, not {quote(scores)}."
        )
    amount = _amount(written)
    if amount is None or 10**DECIMALS % amount.denominator:
        raise ValidationError(
            f"Send a prize from -{MAX_PRIZE} to {MAX_PRIZE} with up to {DECIMALS} decimals, not "
            f"{quote(written)}."
        )
    return Entry(first, last, amount)


def _amount(value: object) -> Fraction | None:
    """Exactly as it is written: the float 0.1 is a tenth."""
    if isinstance(value, str):
        text = spelling.clean(value)
        value = Decimal(text) if _AMOUNT.fullmatch(text) else None
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        return None
    if isinstance(value, Rational):
        amount = Fraction(int(value.numerator), int(value.denominator))
    elif (written := Decimal(str(value))).is_finite() and abs(written.adjusted()) < 400:
        amount = Fraction(written)
    else:
        return None
    return amount if abs(amount) <= MAX_PRIZE else None


def payouts(written: Written, game: Game) -> Payouts:
    """Raises `UnanswerableError`."""
    if callable(written):
        amounts = [_ask(written, game, position) for position in game.positions.tolist()]
        scale = 1
        for denominator in {amount.denominator for amount in amounts}:
            if (scale := lcm(scale, denominator)) > _MAX_SCALE:
                raise unanswerable("payouts", "The function's prizes are too fine. Round them.")
        return Payouts(scale=scale, by_place=tuple(int(amount * scale) for amount in amounts))

    entries = sorted(written)
    for first, last, _ in entries:
        if first > last:
            raise unanswerable("payouts", spelling.backwards(first, last))
    for earlier, later in pairwise(entries):
        if later.first <= earlier.last:
            raise unanswerable(
                "payouts", f"A score of {later.first} has two prizes: ranges must not overlap."
            )
    scale = lcm(*(entry.amount.denominator for entry in entries))
    return Payouts(
        tuple(Prize(first, last, int(each * scale)) for first, last, each in entries), scale
    )


def _ask(function: Callable[..., object], game: Game, position: Tiles) -> Fraction:
    where = f"With tiles {game.spell(position)} open, the function"
    try:
        given = function(*game.by_row(position))
    except Exception as error:
        raise unanswerable("payouts", f"{where} raised {error!r}.") from error
    is_flag = type(given).__name__ == "bool"  # Python's or numpy's: a win pays 1
    amount = Fraction(bool(given)) if is_flag else _amount(given)
    if amount is None:
        raise unanswerable(
            "payouts", f"{where} gave {quote(given)}, not a prize from -{MAX_PRIZE} to {MAX_PRIZE}."
        )
    return amount
