"""`/metrics`."""

import asyncio
import platform
from collections.abc import Iterator

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from service import VERSION, metrics
from service.exchange import Exchange, Reply

_BOUNDS = [*map(str, metrics.BUCKETS), "+Inf"]


def _counter(name: str, meaning: str, family: metrics.Family, *, zeros: bool) -> Metric:
    counter = CounterMetricFamily(name, meaning, labels=family.labels)
    for labels, count in family.counts().items():
        if count or zeros:
            counter.add_metric(labels, count)
    return counter


def _histogram(name: str, meaning: str, family: metrics.Family) -> Metric:
    histogram = HistogramMetricFamily(name, meaning, labels=family.labels)
    for labels, buckets, seconds in family.histograms():
        histogram.add_metric(labels, list(zip(_BOUNDS, buckets, strict=True)), seconds)
    return histogram


class _AllWorkers(Collector):
    def collect(self) -> Iterator[Metric]:
        yield _counter("sudicka_resolutions", "Operations resolved.", metrics.RESOLUTIONS, zeros=False)
        yield _histogram("sudicka_resolution_duration_seconds", "Time to resolve.", metrics.RESOLUTIONS)
        yield CounterMetricFamily("sudicka_dice_rolled", "Dice thrown.", metrics.total(metrics.DICE))
        # With its zeros, so that `rate` sees the very first error.
        yield _counter("sudicka_http_requests", "Requests answered.", metrics.REQUESTS, zeros=True)
        yield _histogram("sudicka_http_request_duration_seconds", "Time to answer.", metrics.REQUEST_TIMES)
        yield GaugeMetricFamily(
            "sudicka_http_requests_in_flight", "Requests being answered.", metrics.total(metrics.IN_FLIGHT)
        )
        yield GaugeMetricFamily("sudicka_workers", "Processes that answer requests.", metrics.workers())
        yield CounterMetricFamily(
            "sudicka_worker_restarts", "Workers that died and were replaced.", metrics.total(metrics.RESTARTS)
        )
        build = GaugeMetricFamily("sudicka_build_info", "What is running.", labels=["version", "python"])
        build.add_metric([VERSION, platform.python_version()], 1)
        yield build


async def serve_metrics(exchange: Exchange) -> Reply:
    exchange.allow("GET", "HEAD")
    # Thousands of lines take long enough to hold up the requests that share this loop.
    text = await asyncio.to_thread(generate_latest, _AllWorkers())
    return Reply(text, content_type=b"text/plain; version=0.0.4; charset=utf-8")
