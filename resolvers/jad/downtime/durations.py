"""Counting scenes and calendar time."""

from collections.abc import Sequence

from schema.jad.downtime.durations import MAX_SCENES, TimeSpan, TimeUnit

A_DAY = TimeSpan(count=1, unit=TimeUnit.DAY)
A_WEEK = TimeSpan(count=1, unit=TimeUnit.WEEK)
A_YEAR = TimeSpan(count=1, unit=TimeUnit.YEAR)


def months(count: int) -> TimeSpan:
    return TimeSpan(count=count, unit=TimeUnit.MONTH)


def add_scenes(count: int, more: int) -> int:
    """Adds to a count of scenes, up to the most that state can hold."""
    return min(count + more, MAX_SCENES)


def total_time(spans: Sequence[TimeSpan | None]) -> TimeSpan | None:
    """Adds up spans of months and years. One unknown span makes the sum unknown."""
    known = [span for span in spans if span]
    if len(known) < len(spans):
        return None
    if len(known) == 1:
        return known[0]
    return months(sum(span.count * (12 if span.unit is TimeUnit.YEAR else 1) for span in known))
