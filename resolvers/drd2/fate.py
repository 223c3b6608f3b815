"""Fate (Sudba): the pool that the enemies in a scene bring and pay from."""

from collections.abc import Iterable

from schema.drd2.characters import Sheet
from schema.drd2.payments import SceneRequest

FATE_OF_THE_STRONGEST = 6
FATE_OF_ANOTHER = 1


def fate_in_scene(scene: SceneRequest, cast: Iterable[Sheet]) -> int:
    """Gives the fate that the request says is left, or else all that its enemies bring."""
    if scene.fate is not None:
        return scene.fate
    enemies = sum(1 for who in cast if who.brings_fate)
    return FATE_OF_THE_STRONGEST + (enemies - 1) * FATE_OF_ANOTHER if enemies else 0
