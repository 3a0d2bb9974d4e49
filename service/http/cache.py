"""Replies that were used lately, within a budget of bytes."""

import threading
from collections import OrderedDict
from typing import TypeAlias

from service.http.replies import Reply

Key: TypeAlias = tuple[str, str, bool]  # path, query string, whether gzip is accepted

_ENTRY_BYTES = 1400  # a generous figure for an entry's headers, tuples and slot


class ReplyCache:
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.size = 0
        self._entries: OrderedDict[Key, tuple[str, Reply]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key) -> tuple[str, Reply] | None:
        """The route's name and its reply."""
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
            return entry

    def put(self, key: Key, route: str, reply: Reply) -> None:
        cost = _cost(key, reply)
        if cost > self.budget // 8:  # one download must not push out thousands of hints
            return
        with self._lock:
            if key not in self._entries:
                self._entries[key] = route, reply
                self.size += cost
            while self.size > self.budget:
                oldest, (_, dropped) = self._entries.popitem(last=False)
                self.size -= _cost(oldest, dropped)


def _cost(key: Key, reply: Reply) -> int:
    return _ENTRY_BYTES + len(key[0]) + len(key[1]) + len(reply.body)
