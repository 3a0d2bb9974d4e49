"""The standings of the contests in which players take whole turns, straight from docs/rules.md.

A standing's `after(score)` is the next standing or, if the contest is over, a list: each seat's
share of the win, then each seat's winnings.
"""

from dataclasses import dataclass, replace


def with_winnings(shares):
    return shares + [len(shares) * share - 1 for share in shares]


def won_by(winners, players):
    return with_winnings([(seat in winners) / len(winners) for seat in range(players)])


def lowest_wins(totals):
    return won_by([seat for seat, total in enumerate(totals) if total == min(totals)], len(totals))


def added(totals, seat, score):
    return tuple(total + score * (index == seat - 1) for index, total in enumerate(totals))


@dataclass(frozen=True)
class Round:
    players: int = 2
    scores: tuple = ()
    shut_box: str = "wins"
    ties: str = "split"
    route = "round"

    @property
    def seat(self):
        return len(self.scores) + 1

    def after(self, score):
        if score == 0 and self.shut_box != "scores_zero":
            shares = won_by([self.seat - 1], self.players)[: self.players]
            return shares + [2 * (self.players - 1) if share else -2 for share in shares]
        if self.seat == self.players:
            scores = (*self.scores, score)
            first = won_by([scores.index(min(scores))], self.players)
            return first if self.ties == "earlier_seat" else lowest_wins(scores)
        return replace(self, scores=(*self.scores, score))


@dataclass(frozen=True)
class Match:
    totals: tuple
    seat: int = 1
    rounds_left: int | None = None
    until: int | None = None
    shut_box: str = "scores_zero"
    route = "match"

    def after(self, score):
        totals = added(self.totals, self.seat, score)
        if score == 0 and self.shut_box == "wins":
            return won_by([self.seat - 1], len(totals))
        if self.seat < len(totals):
            return replace(self, totals=totals, seat=self.seat + 1)
        if self.rounds_left == 1 or (self.until and max(totals) >= self.until):
            return lowest_wins(totals)
        rounds_left = self.rounds_left and self.rounds_left - 1
        return replace(self, totals=totals, seat=1, rounds_left=rounds_left)


@dataclass(frozen=True)
class Knockout:
    totals: tuple
    seat: int = 1
    limit: int = 45
    out: str = "reaches"
    route = "knockout"

    def after(self, score):
        out_at = self.limit + (self.out == "passes")
        totals = tuple(min(total, out_at) for total in added(self.totals, self.seat, score))
        left = [seat for seat, total in enumerate(totals) if total < out_at]
        if len(left) == 1:
            return won_by(left, len(totals))
        following = next((seat for seat in left if seat >= self.seat), left[0])
        return replace(self, totals=totals, seat=following + 1)


@dataclass(frozen=True)
class Series:
    wins: tuple
    wins_needed: int
    scores: tuple = ()
    shut_box: str = "wins"
    route = "series"

    @property
    def seat(self):
        return len(self.scores) + 1

    def after(self, score):
        players = len(self.wins)
        result = Round(players, self.scores, self.shut_box).after(score)
        if isinstance(result, Round):
            return replace(self, scores=result.scores)
        wins = tuple(won + (result[seat] == 1) for seat, won in enumerate(self.wins))
        if max(wins) == self.wins_needed:
            return won_by([wins.index(max(wins))], players)
        return replace(self, wins=wins, scores=())


def players_in(standing):
    fields = vars(standing)
    return fields.get("players") or len(fields.get("totals") or fields["wins"])


def still_in(standing):
    """The seats, from 0, that have not been knocked out."""
    if not isinstance(standing, Knockout):
        return range(players_in(standing))
    out_at = standing.limit + (standing.out == "passes")
    return [seat for seat, total in enumerate(standing.totals) if total < out_at]
