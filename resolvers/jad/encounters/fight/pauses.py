"""Pausing a fight in the middle of a move, and going on from there in a later request.

No rule can be stopped halfway and stored. So a pause keeps the last checkpoint, with the dice and the answers
since then, and the next request plays the same stretch again in silence, up to the question that was open.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from resolvers.jad.encounters.fight.fight import Fight, id_of
from schema.engine.scalars import GivenFace
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.encounter import CombatantChange, Encounter, EncounterProgress, Pause
from schema.jad.encounters.moves import Decision, Move
from schema.notation.bounds import MAX_DICE
from schema.records import field_names, field_values
from schema.refusals import Refusal

T = TypeVar("T")

_PROGRESS_FIELDS = field_names(EncounterProgress)
_PASSES_PER_COPY = 10


class ReplayFailed(Exception):
    """The stored pause does not lead to the question that it was made for."""


class Checkpoint:
    """The fight as it was before a move or a turn, from which a pause can play it again."""

    def __init__(
        self, fight: Fight, move: Move | None = None, changes: Sequence[CombatantChange] = ()
    ) -> None:
        fight.pay_for_copy(_PASSES_PER_COPY)
        self._fight, self._before = fight, copy_progress(fight.state)
        self._move, self._changes = move, list(changes)
        self._first_roll = len(fight.context.dice_source.rolls)
        self.replayed_faces: list[GivenFace] = []
        fight.decisions.answers = []

    def pause(self, decision: Decision) -> Pause:
        """What to store so that the fight can go on from this decision."""
        fight, before = self._fight, self._before
        rolls = fight.context.dice_source.rolls[self._first_roll :]
        faces = self.replayed_faces + [GivenFace(roll.face, roll.sides) for roll in rolls]
        if len(faces) > MAX_DICE:
            raise Refusal("jad.list-full", limit=MAX_DICE)
        _normalize(fight.combatants)
        before.combatants = [
            replace(one, creature=replace(one.creature, actions=[], data=None))
            for one in before.combatants
            if one != fight.by_id[id_of(one)]
        ]
        return Pause(
            decision=decision,
            before=before,
            move=self._move,
            changes=self._changes,
            faces=faces,
            answers=fight.decisions.answers,
        )


class Replay:
    """Plays a paused stretch again, with no steps, rolls or events, until it reaches its question."""

    def __init__(self, fight: Fight, shown: Encounter, pause: Pause, answer: Move | None) -> None:
        self.caught_up = False
        self._fight, self._shown, self._pause, self._answer = fight, shown, pause, answer
        self._faces = deque(pause.faces)
        self._explain, self._logged = fight.context.explain, fight.log.enabled
        fight.context.explain = fight.log.enabled = False
        fight.context.dice_source.replay = self._next_face
        fight.decisions.replayed = deque(pause.answers)
        fight.decisions.on_catching_up = self._catch_up

    def stop(self) -> None:
        """Lets the dice and the explanation run as usual again."""
        fight = self._fight
        fight.context.explain, fight.log.enabled = self._explain, self._logged
        fight.context.dice_source.replay = None

    def _next_face(self, sides: int) -> int:
        if not self._faces or self._faces[0].sides != sides or self._faces[0].face not in range(1, sides + 1):
            raise ReplayFailed
        return self._faces.popleft().face

    def _catch_up(self, decision: Decision) -> Move | None:
        """Ends the replay with this request's answer, if it has led to the stored question and state."""
        reached = copy_progress(self._fight.state)
        _normalize(reached.combatants)
        if self._faces or decision != self._pause.decision or reached != copy_progress(self._shown):
            raise ReplayFailed
        self.caught_up = True
        self.stop()
        return self._answer


def state_before(shown: Encounter, pause: Pause) -> Encounter:
    """The encounter at the pause's checkpoint. It shares nothing that play changes with the one shown."""
    earlier = {id_of(one): one for one in pause.before.combatants}
    progress = copy_progress(pause.before)
    progress.combatants = [copy_combatant(earlier.get(id_of(one), one)) for one in shown.combatants]
    for then, now in zip(progress.combatants, shown.combatants, strict=True):
        then.creature.actions, then.creature.data = now.creature.actions, now.creature.data
        then.creature.__post_init__()
    return replace(shown, pause=None, **field_values(progress))


def copy_encounter(state: Encounter) -> Encounter:
    """A copy that can be played without changing the original."""
    return replace(state, **field_values(copy_progress(state)))


def copy_progress(progress: EncounterProgress) -> EncounterProgress:
    copy = EncounterProgress(**{name: getattr(progress, name) for name in _PROGRESS_FIELDS})
    copy.combatants = [copy_combatant(one) for one in progress.combatants]
    copy.order, copy.used_this_turn = list(progress.order), list(progress.used_this_turn)
    return copy


def copy_combatant(combatant: EncounterCombatant) -> EncounterCombatant:
    """A copy of all that a fight changes in place. It is some fifty times quicker than a deep one."""
    copy = _shallow(combatant)
    creature = copy.creature = _shallow(combatant.creature)
    copy.spent, copy.casting = _shallow(copy.spent), copy.casting and _shallow(copy.casting)
    creature.conditions = list(creature.conditions)
    creature.spell_points = creature.spell_points and _shallow(creature.spell_points)
    for name in ("effects", "resources", "spell_slots", "injuries", "injury_risks"):
        setattr(creature, name, [_shallow(item) for item in getattr(creature, name)])
    for effect in creature.effects:
        effect.each_turn = effect.each_turn and _shallow(effect.each_turn)
    return copy


def _shallow(record: T) -> T:
    cls: type = type(record)
    copy: T = object.__new__(cls)
    for name in field_names(cls):
        setattr(copy, name, getattr(record, name))
    return copy


def _normalize(combatants: Sequence[EncounterCombatant]) -> None:
    """Makes the creatures what reading them back would: one at 0 hit points is shown as dying."""
    for combatant in combatants:
        if combatant.creature.hit_points == 0:
            combatant.creature.__post_init__()
