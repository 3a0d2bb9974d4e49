import re
from pathlib import Path

from shutbox import Tablebase
from shutbox.engine.library import Library
from studies import advice, games, race_loss, seats, steady_error, steady_loss
from studies.markdown import Rows, table

DOCS = Path(__file__).parents[2] / "docs"


def rewrite(page: str, **blocks: Rows) -> None:
    """Put each table between the page's comments of that name."""
    text = (DOCS / page).read_text()
    for name, rows in blocks.items():
        between = rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"
        before, after = re.split(between, text, maxsplit=1, flags=re.DOTALL)
        text = before + table(rows) + after
    (DOCS / page).write_text(text)


box, library = Tablebase(), Library.open(None)
rewrite(
    "seats.md",
    rounds=seats.rounds(box),
    winnings=seats.winnings(box),
    matches=seats.matches(box),
    knockouts=seats.knockouts(box),
    series=seats.series(box),
    races=seats.races(box),
    duels=seats.duels(box),
    high_rollers=seats.high_rollers(box),
    big_numbers=seats.big_numbers(box),
    long_games=seats.long_games(box),
)
rewrite(
    "strategy.md",
    shut=advice.verdicts(box, "shut"),
    score=advice.verdicts(box, "score"),
    thumbs=advice.rules_of_thumb(box),
)
rewrite(
    "contests.md",
    steady_error=steady_error.errors(library),
    steady_loss=steady_loss.losses(library),
    race_loss=race_loss.losses(library),
)
rewrite("rules.md", named=games.named(box), custom=games.custom(box))
rewrite("recipes.md", bots=games.bots(box, library))
