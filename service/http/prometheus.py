"""`/metrics`."""

import asyncio
import platform
import time
from collections.abc import Iterable, Iterator

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from service.core.version import VERSION
from service.http.messages import HttpRequest, HttpResponse
from service.runtime import metrics

_BOUNDS = [*map(str, metrics.BUCKETS), "+Inf"]
# Taken before the workers are forked, so they all report the same.
_START_TIME = time.time()


def _timed(
    name: str, what: str, source: metrics.Histogram, zeros: Iterable[metrics.Labels] = ()
) -> list[Metric]:
    """A counter and a histogram, from one reading so that they agree."""
    counter = CounterMetricFamily(f"{name}s", f"{what}.", labels=source.labels)
    histogram = HistogramMetricFamily(
        f"{name}_duration_seconds", f"{what}, by time taken.", labels=source.labels
    )
    counts = dict.fromkeys(zeros, 0.0)
    for labels, buckets, seconds in source.seen():
        counts[labels] = buckets[-1]
        histogram.add_metric([*map(str, labels)], [*zip(_BOUNDS, buckets, strict=True)], seconds)
    for labels, count in counts.items():
        counter.add_metric([*map(str, labels)], count)
    return [counter, histogram]


class _AllWorkers(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from _timed("sudicka_resolution", "Operations resolved", metrics.RESOLUTIONS)
        yield CounterMetricFamily("sudicka_dice_rolled", "Dice thrown.", metrics.total(metrics.DICE))
        # With its zeros, so that `rate` sees the very first error.
        yield from _timed(
            "sudicka_http_request", "Requests answered", metrics.REQUESTS, metrics.REQUESTS.places
        )
        yield GaugeMetricFamily(
            "sudicka_http_requests_in_flight", "Requests being answered.", metrics.total(metrics.IN_FLIGHT)
        )
        yield GaugeMetricFamily("sudicka_workers", "Processes that answer requests.", metrics.workers())
        yield CounterMetricFamily(
            "sudicka_worker_restarts", "Workers that died and were replaced.", metrics.total(metrics.RESTARTS)
        )
        started = GaugeMetricFamily("sudicka_start_time_seconds", "When it started.", labels=["version"])
        started.add_metric([VERSION], _START_TIME)
        yield started
        build = GaugeMetricFamily("sudicka_build_info", "What is running.", labels=["version", "python"])
        build.add_metric([VERSION, platform.python_version()], 1)
        yield build


async def serve_metrics(request: HttpRequest) -> HttpResponse:
    request.allow("GET", "HEAD")
    # Thousands of lines take long enough to hold up the requests that share this loop.
    text = await asyncio.to_thread(generate_latest, _AllWorkers())
    return HttpResponse(text, content_type=b"text/plain; version=0.0.4; charset=utf-8")
