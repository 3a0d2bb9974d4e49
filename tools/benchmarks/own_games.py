"""Custom games for the benchmarks."""

from collections.abc import Iterable

from shutbox.game.custom.named import UnluckySeven


class UnluckyTwelve(UnluckySeven):
    base = "full_house"


class EveryMember(UnluckySeven):
    """Each member that a game overrides is asked 50,000 questions."""

    def dice_counts(self, open: tuple[int, ...]) -> Iterable[int]:
        return [1, 2] if len(open) <= 2 else super().dice_counts(open)

    def score(self, open: tuple[int, ...]) -> int:
        return super().score(open) + 14 * (7 in open)
