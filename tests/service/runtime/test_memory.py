"""Large requests are freed at once, so that no garbage collection has to stop the threads for them."""

import gc

import pytest

from resolvers.jad.encounters.examples import FIGHT
from schema.jad.creature import Creature
from service.runtime import memory
from tests.client import api


@pytest.fixture
def collector_off():
    """What the other tests have left is frozen meanwhile, and so is out of sight."""
    gc.disable()
    gc.freeze()
    yield
    gc.unfreeze()
    gc.enable()


@pytest.mark.usefixtures("collector_off")
@pytest.mark.parametrize(("operation", "fields"), [("start", {}), ("simulate", {"fights": 1})])
def test_a_fight_is_freed_without_the_collector(operation, fields):
    api.result(f"jad/encounter-{operation}", {"combatants": FIGHT, "seed": 1, **fields})
    assert [left for left in gc.get_objects() if isinstance(left, Creature)] == []


@pytest.mark.usefixtures("collector_off")
@pytest.mark.parametrize(("expression", "collections"), [("1k6", 0), ("1000k6 + 1k6", 1)])
def test_a_collection_that_is_due_runs_before_offloaded_work(expression, collections, monkeypatch):
    monkeypatch.setattr(memory, "_FULL_COLLECTION_DUE", -1)
    before = gc.get_stats()[2]["collections"]
    api.result("dice/roll", {"expression": expression})
    assert gc.get_stats()[2]["collections"] - before == collections
