"""The contests in which players take whole turns, by repeating their equations until they hold."""

from functools import cache, lru_cache

from tests.plain.choosing import Mover, mean, steady_player
from tests.plain.policies import Bot
from tests.plain.rules import without
from tests.plain.standings import players_in, still_in, won_by


def reachable(start, scores):
    """The standings that can follow, each with what follows it in turn for each score.

    Each comes after those that it leads to, cycles apart.
    """
    seen, sequels = set(), {}

    def visit(standing):
        each = [standing.after(score) for score in scores]
        for following in each:
            if not isinstance(following, list) and following not in seen:
                seen.add(following)
                sequels[following] = visit(following)
        return each

    visit(start)
    return sequels


def settle(values, improve):
    """Replace each value by `improve(key)` until none changes."""
    change = 1
    while change > 1e-13:
        change = 0
        for key, old in values.items():
            values[key] = improve(key)
            change = max(change, *(abs(a - b) for a, b in zip(old, values[key], strict=True)))


def worth(following, value_of):
    return following if isinstance(following, list) else value_of(following)


def goal_in(standing):
    for_money = getattr(standing, "shut_box", None) == "wins_double"
    return standing.seat - 1 + players_in(standing) * for_money


def mover_in(game, standing, value_of):
    """The `Mover` for a standing, given the outcome of each that can follow."""
    worth_of = cache(lambda score: worth(standing.after(score), value_of))
    return Mover(game, lambda tiles: worth_of(game.score(tiles)), goal=goal_in(standing))


@lru_cache(maxsize=32)
def steady_bot(game, skill):
    return Bot(steady_player(game), skill)


def present_turn(game, start, basis, skills=None):
    """The `Mover` for the standing `start`."""
    skills = skills or [100] * players_in(start)
    value_of = values_after(game, start, basis, skills).get
    mover, bot = mover_in(game, start, value_of), steady_bot(game, skills[start.seat - 1])
    if basis == "steady":
        mover.chances = lambda *now: mean(
            [(p, worth(start.after(score), value_of)) for score, p in bot.finals(*now).items()]
        )
    return mover


def values_after(game, start, basis, skills):
    """The outcome of each standing that can follow. One that never ends stays split."""
    scores, players = sorted(set(map(game.score, game.positions()))), players_in(start)
    sequels = reachable(start, scores)
    values = {standing: won_by(still_in(standing), players) for standing in sequels}

    @cache  # many standings put the same at stake
    def whole_turn(goal, worths):
        by_score = dict(zip(scores, worths, strict=True))
        if basis == "steady":
            finals = steady_bot(game, skills[goal % players]).finals(game.full)
            return mean([(p, by_score[score]) for score, p in finals.items()])
        return Mover(game, lambda tiles: by_score[game.score(tiles)], goal=goal).outcome(game.full)

    def improve(standing):
        worths = tuple(tuple(worth(following, values.get)) for following in sequels[standing])
        return whole_turn(goal_in(standing), worths)

    settle(values, improve)
    return values


def long_game_mover(game, seat, value_of):
    """The shutter (seat 0) or opener, over the tiles to clear, given `value_of(seat, tiles)`."""

    def stuck(tiles):
        if not tiles:
            return won_by([seat], 2)[:2]
        if tiles == game.full:  # he throws again
            return value_of(seat, tiles)
        return value_of(1 - seat, without(game.full, tiles))

    return Mover(game, stuck, goal=seat, by_score=False)
