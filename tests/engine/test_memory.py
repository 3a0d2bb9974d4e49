"""What was slow to make is kept, within a number of bytes."""

import numpy as np

from shutbox.engine.memory import Memory


def test_an_entry_over_the_budget_is_kept_alone_and_not_made_again():
    memory, made = Memory(1000, overhead=0), []

    def recall(size):
        return memory.recall(size, lambda: made.append(size) or np.zeros(size, np.uint8))

    for size in (10, 10, 5000, 5000, 10):
        recall(size)
    assert made == [10, 5000, 10]
    assert memory.get(5000) is None
