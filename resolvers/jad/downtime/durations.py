"""Counting scenes and calendar time."""

from schema.jad.downtime.durations import MAX_SCENES, TimeSpan, TimeUnit

A_DAY = TimeSpan(count=1, unit=TimeUnit.DAY)
A_WEEK = TimeSpan(count=1, unit=TimeUnit.WEEK)
A_YEAR = TimeSpan(count=1, unit=TimeUnit.YEAR)


def months(count: int) -> TimeSpan:
    return TimeSpan(count=count, unit=TimeUnit.MONTH)


def add_scenes(count: int, more: int) -> int:
    """Adds to a count of scenes, up to the most that state can hold."""
    return min(count + more, MAX_SCENES)
