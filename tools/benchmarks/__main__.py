"""`make bench`. Give section names to run only those."""

import shutil
import sys

from benchmarks.command import command
from benchmarks.custom import custom_first, custom_hint
from benchmarks.fairness import behind_long, crowd, fairness, heaviest, overtaking, unread
from benchmarks.games import first_contests, largest, many, solved
from benchmarks.head_to_head import first_races, head_to_head
from benchmarks.large import the_300, twenty_tiles
from benchmarks.learning import gym_step
from benchmarks.measuring import HEADER
from benchmarks.of_two import first_of_two, later_of_two
from benchmarks.power_ups import first_power_ups, power_up_hints
from benchmarks.search import search
from benchmarks.serving import cached, contests, memory, slowest, startup, uncached
from benchmarks.solving import building, grading, precompute, sixteen, solver
from tests.support.servers import ROOT

# `building` is last because it tunes malloc in the environment, which servers would inherit.
SERVING = (cached, uncached, contests, memory, startup)
UNDER_STRAIN = (slowest, fairness, overtaking, behind_long, heaviest, unread, crowd, search)
ON_FIRST_USE = (
    command,
    solved,
    custom_hint,
    custom_first,
    largest,
    many,
    head_to_head,
    first_races,
    first_contests,
    first_of_two,
    later_of_two,
    first_power_ups,
    power_up_hints,
)
SOLVING = (solver, sixteen, grading, gym_step, twenty_tiles, the_300, building)
SECTIONS = {
    section.__name__: section for section in (*SERVING, *UNDER_STRAIN, *ON_FIRST_USE, *SOLVING)
}

chosen = sys.argv[1:] or list(SECTIONS)
if not set(chosen) <= SECTIONS.keys():
    sys.exit(f"The sections are {', '.join(SECTIONS)}.")
if not shutil.which("wrk"):
    sys.exit("The benchmarks need wrk on the PATH.")

precompute(ROOT / "tables", "--if-needed")
print(HEADER)
for name in filter(chosen.__contains__, SECTIONS):
    SECTIONS[name](ROOT / "tables")
