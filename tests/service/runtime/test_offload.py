import asyncio
import json
import threading

import pytest

from service.core.errors import RequestError
from service.runtime import metrics, offload
from tests.client import api

HEAVY = json.dumps({"expression": "1k1000 + 1k1000"}).encode()


def test_light_and_moderate_requests_pass_a_full_heavy_queue_and_one_more_heavy_is_told_to_wait():
    async def scene():
        gate = threading.Event()
        waiting = [asyncio.create_task(offload.HEAVY.run(gate.wait)) for _ in range(offload.MAX_WAITING)]
        await asyncio.sleep(0)
        try:
            passing = [
                await api.send("POST", "/v1/jad/check", b'{"dc": 10}'),
                await api.send("POST", "/v1/dice/roll", b'{"expression": "1000k6", "repeat": 2}'),
                await api.send("POST", "/graphql", b'{"query": "{ games { id } }"}'),
                await api.send("GET", "/healthz"),
            ]
            turned_away = await api.send("POST", "/v1/dice/odds", HEAVY)
        finally:
            gate.set()
        await asyncio.gather(*waiting)
        return passing, turned_away, await api.send("POST", "/v1/dice/odds", HEAVY)

    passing, turned_away, later = asyncio.run(scene())
    assert [response.status for response in passing] == [200] * 4
    assert (turned_away.status, turned_away.json["code"], turned_away.headers["retry-after"]) == (
        503,
        "BUSY",
        "1",
    )
    assert later.status == 200


def test_a_request_that_starts_again_is_counted_once(monkeypatch):
    counted = []
    monkeypatch.setattr(metrics, "resolved", lambda *row: counted.append((*row[:3], row[4])))
    api.post("/v1/batch", {"requests": [{"operation": "dice/roll", "input": {"expression": "600k6"}}] * 2})
    api.graphql("dice/roll", {"expression": "k6", "faces": [7]})
    assert counted[:2] == [("dice/roll", "rest", "OK", 600)] * 2
    assert [row[:3] for row in counted[2:]] == [("dice/roll", "graphql", "IMPOSSIBLE_FACE")]


def test_a_queue_has_room_for_so_many_bytes_and_a_client_that_leaves_frees_its_own_at_once():
    async def scene():
        queue, gate, left = offload.WorkQueue("test", 10), threading.Event(), asyncio.Future()
        ran = []
        running = asyncio.create_task(queue.run(gate.wait))
        waiting = asyncio.create_task(queue.run(lambda: ran.append("left"), offload.MAX_WAITING_BYTES, left))
        await asyncio.sleep(0)
        try:
            with pytest.raises(RequestError, match="BUSY"):
                await queue.run(lambda: ran.append("refused"), 1)
            left.set_result(None)
            with pytest.raises(offload.ClientLeft):
                await waiting
            later = asyncio.create_task(queue.run(lambda: ran.append("later"), 1))
        finally:
            gate.set()
        await asyncio.gather(running, later)
        return ran

    assert asyncio.run(scene()) == ["later"]
