import asyncio
import threading

import pytest

from service.runtime.deferred import Deferred


def test_those_who_come_early_share_one_build_while_the_loop_runs_on():
    released, builds = threading.Event(), []

    def build():
        builds.append(released.wait(30))
        return "built"

    async def ask_three_times():
        part = Deferred(build)
        waiting = [asyncio.create_task(part.get()) for _ in range(3)]
        await asyncio.sleep(0)
        waiting.pop(0).cancel()
        released.set()
        return await asyncio.gather(*waiting)

    assert asyncio.run(ask_three_times()) == ["built", "built"]
    assert builds == [True]


def test_a_build_that_fails_is_tried_again():
    divisors = [2, 0]
    part = Deferred(lambda: 6 // divisors.pop())
    with pytest.raises(ZeroDivisionError):
        asyncio.run(part.get())
    assert asyncio.run(part.get()) == 3
