"""Parts of the server that are slow to build, and that it can start without."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from service.runtime.offload import background_thread

T = TypeVar("T")

_THREAD = background_thread("build")


class Deferred(Generic[T]):
    """A value that is built once. A request that comes sooner waits for it, and the event loop does not."""

    def __init__(self, build: Callable[[], T]) -> None:
        self._build = build
        self._value: T | None = None

    def build(self) -> T:
        """The value, built in the calling thread if need be."""
        if self._value is None:
            self._value = self._build()
        return self._value

    async def get(self) -> T:
        """The value, built off the event loop if need be."""
        if self._value is None:
            return await asyncio.get_running_loop().run_in_executor(_THREAD, self.build)
        return self._value
