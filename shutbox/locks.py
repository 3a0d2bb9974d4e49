"""The one kind of lock that threads may share.

gevent replaces the locks of `threading` with its own, which can hang a real thread for good. It
leaves this one alone. Hold it only briefly, and never across a checkpoint.
"""

from _thread import RLock as Lock

__all__ = ["Lock"]
