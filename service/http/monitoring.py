"""Metrics and the access log."""

import json
import os
import sys
from datetime import UTC, datetime
from functools import cache
from wsgiref.types import WSGIEnvironment

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, multiprocess

_METHODS = ("GET", "HEAD", "POST", "OPTIONS")
_BUCKETS = (0.0001, 0.00025, 0.001, 0.005, 0.025, 0.1, 0.5, 1.0)


class Metrics:
    """No label holds a user's text, so the number of series is bounded."""

    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        self._requests = Counter(
            "shutbox_requests",
            "Requests answered.",
            ["route", "method", "status", "cache"],
            registry=self._registry,
        )
        self._seconds = Histogram(
            "shutbox_request_seconds",
            "Time spent on requests that the cache did not answer.",
            ["route"],
            buckets=_BUCKETS,
            registry=self._registry,
        )
        self._series = cache(self._find_series)  # `labels` costs more than the counting

    def record(self, route: str, method: str, status: str, is_hit: bool, seconds: float) -> None:
        method = method if method in _METHODS else "other"
        requests, times = self._series(route, method, status, is_hit)
        requests.inc()
        if not is_hit:  # timing a hit would cost more than the hit
            times.observe(seconds)

    def exposition(self) -> bytes:
        """In Prometheus's text format, added up over the workers if they share a folder."""
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self._registry)
        shared = CollectorRegistry()
        multiprocess.MultiProcessCollector(shared)  # type: ignore[no-untyped-call]
        return generate_latest(shared)

    def _find_series(
        self, route: str, method: str, status: str, is_hit: bool
    ) -> tuple[Counter, Histogram]:
        requests = self._requests.labels(route, method, status[:3], "hit" if is_hit else "miss")
        return requests, self._seconds.labels(route)


def log_access(
    environ: WSGIEnvironment, status: str, size: int, is_hit: bool, seconds: float
) -> None:
    """One line of ASCII JSON on standard output, whatever the client sent."""
    entry = {
        "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "client": environ.get("REMOTE_ADDR"),
        "method": environ["REQUEST_METHOD"][:20],
        # Cut short, a line fits a pipe's atomic write and cannot mix with another worker's.
        "path": environ["PATH_INFO"][:100],
        "query": environ.get("QUERY_STRING", "")[:500],
        "status": int(status[:3]),
        "bytes": size,
        "cache": "hit" if is_hit else "miss",
        "ms": round(seconds * 1000, 3),
    }
    sys.stdout.write(json.dumps(entry) + "\n")
    sys.stdout.flush()
