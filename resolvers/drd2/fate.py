"""Sudba: what the enemies in a scene bring to their common pool."""

from collections.abc import Iterable

from schema.drd2.characters import Sheet
from schema.drd2.payments import SceneRequest

FATE_OF_THE_STRONGEST = 6
FATE_OF_ANOTHER = 1


def fate_in(scene: SceneRequest, cast: Iterable[Sheet]) -> int:
    """Unless the request says what is left, the enemies in it have all that they bring."""
    if scene.fate is not None:
        return scene.fate
    enemies = sum(1 for who in cast if who.enemy)
    return FATE_OF_THE_STRONGEST + (enemies - 1) * FATE_OF_ANOTHER if enemies else 0
