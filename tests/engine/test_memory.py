"""What was slow to make is kept, within a number of bytes."""

import numpy as np

from shutbox.engine.memory import Memory, one_piece_of_work


def test_an_entry_over_the_budget_is_kept_alone_and_not_made_again():
    memory, made = Memory(1000, overhead=0), []

    def recall(size):
        return memory.recall(size, lambda: made.append(size) or np.zeros(size, np.uint8))

    for size in (10, 10, 5000, 5000, 10):
        recall(size)
    assert made == [10, 5000, 10]
    assert memory.get(5000) is None


def test_one_piece_of_work_makes_nothing_more_than_twice():
    memory, made = Memory(1000, overhead=0), []

    def recall_and_forget():
        memory.recall("key", lambda: made.append(1) or np.zeros(1))
        memory.forget(but_latest=0)

    with one_piece_of_work():
        for _ in range(5):
            recall_and_forget()
    assert len(made) == 2
    recall_and_forget()
    assert len(made) == 3
