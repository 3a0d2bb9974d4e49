"""The kinds of power-up. Their rules are stated here and nowhere else."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from shutbox.game.dice import Dice
from shutbox.game.tiles import Tiles, mask, numbers

MAX_POWER_UPS = 6

Faces: TypeAlias = tuple[int, ...]


class Kind(NamedTuple):
    rule: str  # in words, after its name
    use: str  # after "Use", with {} for the tiles that it shuts
    also_called: tuple[str, ...]  # by those who look for a parameter
    shuts: Callable[[Tiles], list[Tiles]] = lambda _: []  # of the game's tiles, whatever the throw
    plays: Callable[[Faces, Dice], list[Faces]] | None = None  # other throws, in place of this one
    plays_as: str = ""  # the field of a move that says which
    only_if_stuck: bool = False  # which is when the throw has no free move


def _nudged(faces: Faces, dice: Dice) -> list[Faces]:
    turned = ((at, face + by) for at, face in enumerate(faces) for by in (-1, 1))
    return [(*faces[:at], face, *faces[at + 1 :]) for at, face in turned if face in dice.faces]


# In the order of ids, and of spending when moves are equal.
KINDS = {
    "life": Kind(
        "lets you throw again when a throw has no move of its own",
        "your life",
        ("lives", "extralife", "extralives"),
        shuts=lambda _: [0],
        only_if_stuck=True,
    ),
    "rethrow": Kind(
        "lets you throw again after any throw",
        "your re-throw",
        ("rethrows", "reroll", "rerolls", "mulligan", "mulligans"),
        shuts=lambda _: [0],
    ),
    "nudge": Kind(
        "turns one die up or down by one",
        "your nudge to shut {}",
        ("nudges",),
        plays=_nudged,
        plays_as="nudged",
    ),
    "wild": Kind(
        "shuts any one open tile in place of the throw",
        "your wild on the {}",
        ("wilds", "joker", "jokers"),
        shuts=lambda tiles: [mask([tile]) for tile in numbers(tiles)],
    ),
}


def in_order(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(names, key=[*KINDS].index))


def called(kind: str) -> str:
    """As a player says it."""
    return KINDS[kind].use.split()[1]


def naming(tiles: str, spends: str | None) -> str:
    """A move as it is named to a player, from the name of its tiles."""
    return KINDS[spends].use.format(tiles) if spends else tiles


def in_words(names: tuple[str, ...]) -> str:
    rules = (f"A {called(name)} {KINDS[name].rule}." for name in dict.fromkeys(names))
    return (
        f"Each turn starts with these power-ups: {', '.join(map(called, names))}. You may spend "
        f"one after a throw, and must if you have no other move. {' '.join(rules)}"
    )


def pointer(name: str) -> str:
    """What to say of a parameter or an attribute that stands for a power-up, or else nothing."""
    bare = "".join(filter(str.isalpha, name.lower()))
    found = (each for each, kind in KINDS.items() if bare in (each, *kind.also_called))
    return next((f"For that, send power_ups={each}." for each in found), "")
