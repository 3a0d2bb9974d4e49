"""Large games: the smallest usual one, and any small one that is taken for large."""

from contextlib import contextmanager
from unittest import mock

LARGE = "16-high_shut-any-sum-4d6"
THE_300 = "24-high_shut-any-sum-4d6"


@contextmanager
def every_game_large():
    with mock.patch("shutbox.game.game.MAX_SIZE", 0):
        yield
