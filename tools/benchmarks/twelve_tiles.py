"""An operator's file of games, for `--games`."""

from shutbox.game.custom.named import UnluckySeven


class UnluckyTwelve(UnluckySeven):
    """On 12 tiles, a throw of 7 ends the turn."""

    base = "full_house"
