import re
from pathlib import Path

from shutbox import Tablebase
from shutbox.engine.library import Library
from studies import advice, games, seats, steady_error
from studies.markdown import Rows, table

PAGE = Path(__file__).parents[2] / "docs/figures.md"


def rewrite(**blocks: Rows) -> None:
    """Put each table between the page's comments of that name."""
    text = PAGE.read_text()
    for name, rows in blocks.items():
        between = rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"
        before, after = re.split(between, text, maxsplit=1, flags=re.DOTALL)
        text = before + table(rows) + after
    PAGE.write_text(text)


box, library = Tablebase(), Library.open(None)
rewrite(
    games=games.named(box),
    power_ups=games.power_ups(box),
    thumbs=advice.rules_of_thumb(box),
    advice=advice.verdicts(box),
    bots=games.bots(box, library),
    seats=seats.chances(box),
    steady_error=steady_error.errors(library),
)
