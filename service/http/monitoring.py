"""Metrics and the access log."""

import json
import os
import sys
from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import accumulate
from pathlib import Path
from wsgiref.types import WSGIEnvironment

from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily

from service.http.outlet import Outlet
from service.http.tally import Tally

_METHODS = ("GET", "HEAD", "POST", "OPTIONS")
_BUCKETS = (0.0001, 0.00025, 0.001, 0.005, 0.025, 0.1, 0.5, 1.0, 5.0)
_BUCKET_NAMES = (*map(str, _BUCKETS), "+Inf")


class Metrics:
    """No label holds a user's text, so the number of series is bounded."""

    def __init__(self) -> None:
        folder = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
        try:
            self.tally = Tally(Path(folder, "shutbox.tally") if folder else None)
        except OSError as error:
            raise type(error)(
                f"Cannot keep the metrics in {folder or 'a temporary file'}: {error.strerror}. Set "
                f"{'PROMETHEUS_MULTIPROC_DIR' if folder else 'TMPDIR'} to a writable folder."
            ) from None

    def record(self, route: str, method: str, status: str, is_hit: bool, seconds: float) -> None:
        method = method if method in _METHODS else "other"
        self.tally.add(f"requests {route} {method} {status[:3]} {'hit' if is_hit else 'miss'}")
        if not is_hit:  # timing a hit would cost more than the hit
            self.tally.add(f"seconds {route}", seconds)
            self.tally.add(f"bucket {route} {_BUCKET_NAMES[bisect_left(_BUCKETS, seconds)]}")

    def exposition(self) -> bytes:
        """In Prometheus's text format, added up over the workers."""
        registry = CollectorRegistry()
        registry.register(self)
        return generate_latest(registry)

    def collect(self) -> Iterator[Metric]:
        sums = self.tally.sums()
        requests = CounterMetricFamily(
            "shutbox_requests", "Requests answered.", labels=["route", "method", "status", "cache"]
        )
        seconds = HistogramMetricFamily(
            "shutbox_request_seconds",
            "Time spent on requests that the cache did not answer.",
            labels=["route"],
        )
        for name in sorted(sums):
            kind, *labels = name.split()
            if kind == "requests":
                requests.add_metric(labels, sums[name])
            elif kind == "seconds":
                counts = accumulate(sums[f"bucket {labels[0]} {edge}"] for edge in _BUCKET_NAMES)
                seconds.add_metric(labels, [*zip(_BUCKET_NAMES, counts, strict=True)], sums[name])
        yield from (requests, seconds)
        yield CounterMetricFamily(
            "shutbox_log_lines_lost", "Lines of the access log that were not written.", sums["lost"]
        )


class AccessLog:
    """One line of ASCII JSON on standard output for each request, whatever the client sent."""

    def __init__(self, metrics: Metrics) -> None:
        self._outlet = Outlet(sys.__stdout__, on_loss=lambda: metrics.tally.add("lost"))

    def write(
        self, environ: WSGIEnvironment, status: str, size: int, is_hit: bool, seconds: float
    ) -> None:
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
        self._outlet.write(json.dumps(entry) + "\n")
