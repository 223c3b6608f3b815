"""Keeps a fight small enough to be written out.

Copies of a creature share their actions, and an action's targets share the parts of its effects. They cost
little in play, but each is written out in full.
"""

from collections.abc import Iterable

import orjson

from resolvers.engine.budget import Budget
from schema.jad.encounters.encounter import MAX_COMBATANTS_BYTES, Encounter
from schema.notation.syntax import Expression
from schema.records import field_values
from schema.refusals import Refusal

_BYTES_PER_WORK_UNIT = 16


def require_room_for_combatants(state: Encounter, blamed: object, field: str, budget: Budget) -> None:
    """Refuses a fight that those who have just entered it make too large."""
    if _are_too_large(state.combatants, budget):
        raise Refusal("jad.combatants-too-large", blamed, field, limit=MAX_COMBATANTS_BYTES // 1024)


def require_room_for_effects(state: Encounter, budget: Budget) -> None:
    """Refuses play after which the combatants' effects are too large."""
    if _are_too_large(filter(None, (one.creature.effects for one in state.combatants)), budget):
        raise Refusal("jad.effects-too-large", limit=MAX_COMBATANTS_BYTES // 1024)


def _are_too_large(parts: Iterable[object], budget: Budget) -> bool:
    """Adds up their sizes in JSON, and stops as soon as they are past the limit."""
    total = 0
    for part in parts:
        size = len(orjson.dumps(part, default=_plain, option=orjson.OPT_PASSTHROUGH_DATACLASS))
        budget.spend(size // _BYTES_PER_WORK_UNIT)
        total += size
        if total > MAX_COMBATANTS_BYTES:
            return True
    return False


def _plain(value: object) -> object:
    return value.text if isinstance(value, Expression) else field_values(value)
