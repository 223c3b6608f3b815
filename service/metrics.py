"""Prometheus metrics. Every label comes from a closed set, never from a request."""

from typing import Literal

from prometheus_client import Counter, Histogram

Transport = Literal["rest", "graphql"]

_RESOLUTIONS = Counter("sudicka_resolutions", "Resolutions.", ["operation", "transport", "outcome"])
_DURATION = Histogram("sudicka_resolution_duration_seconds", "Time to resolve.", ["operation", "transport"])
_DICE = Counter("sudicka_dice_rolled", "Dice thrown.")


def resolved(operation: str, transport: Transport, outcome: str, seconds: float, dice: int) -> None:
    _RESOLUTIONS.labels(operation, transport, outcome).inc()
    _DURATION.labels(operation, transport).observe(seconds)
    _DICE.inc(dice)
