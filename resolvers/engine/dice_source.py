"""Where a request's dice come from: its given faces first, then its seed."""

from collections import deque
from collections.abc import Callable

from resolvers.engine.budget import Budget
from resolvers.engine.dice.generator import Generator
from schema.engine.envelope import Request, Roll, Source
from schema.engine.scalars import GivenFace
from schema.refusals import FaceNeeded, ImpossibleFace

WORK_PER_RECORDED_DIE = 40
WORK_PER_UNRECORDED_DIE = 6
_SEED, _GIVEN = Source.SEED, Source.GIVEN
_NO_FACES = Request()


class DiceSource:
    """Throws dice and keeps their record."""

    def __init__(self, request: Request, budget: Budget, new_seed: Callable[[], str]) -> None:
        self.seed = request.seed
        self.rolls: list[Roll] = []
        self.replay: Callable[[int], int] | None = None
        """While set, it gives the faces of dice that an earlier answer showed. They are not recorded."""
        self._request = request
        self._budget = budget
        self._new_seed = new_seed
        self._generator: Generator | None = None
        self._suffix = ""
        # Places in `faces`, queued by the kind of die that they wait for; under None, for any die.
        self._waiting: dict[int | None, deque[int]] = {}
        for place, given in enumerate(request.faces):
            if given.sides is not None:
                self._verify(place, given.sides)
            self._waiting.setdefault(given.sides, deque()).append(place)

    def throw(self, sides: int, purpose: str, actor: str | None) -> Roll:
        if self.replay is not None:
            return Roll(purpose, actor, sides, self.replay(sides), True, _GIVEN)
        budget = self._budget
        if self._suffix:
            budget.spend(WORK_PER_RECORDED_DIE)
        else:
            if budget.dice <= budget.dice_floor:
                budget.expect_dice(1)
            budget.dice -= 1
        if self._waiting and self.holds_face_for(sides):
            face, source = self._given(sides), _GIVEN
        elif self._request.faces_only:
            raise FaceNeeded(
                "request.face-needed", self._request, "faces", sides=sides, purpose=purpose, actor_id=actor
            )
        else:
            face, source = self.chance(sides), _SEED
        roll = Roll(purpose, actor, sides, face, True, source)
        self.rolls.append(roll)
        return roll

    def face(self, sides: int, purpose: str, actor: str | None) -> int:
        """Throws a die of which the rule needs only the face."""
        return self.throw(sides, purpose, actor).face

    def chance(self, sides: int) -> int:
        if self._generator is None:
            self._generator = Generator(self.full_seed(self._suffix))
        return self._generator.face(sides)

    def full_seed(self, suffix: str = "") -> str:
        """The seed with a suffix. If the request gave none, one is made now."""
        self.seed = self.seed or self._new_seed()
        return self.seed + suffix

    def branch_off(self, suffix: str) -> None:
        """Draws from the seed with this suffix, for a simulation. Its dice cost work, and are not counted."""
        self._suffix = suffix

    def holds_face_for(self, sides: int) -> bool:
        return None in self._waiting or sides in self._waiting or self.replay is not None

    def unused_faces(self) -> list[GivenFace]:
        if not self._waiting:
            return []
        return [self._request.faces[place] for place in sorted(set().union(*self._waiting.values()))]

    def _given(self, sides: int) -> int:
        kinds = [kind for kind in (None, sides) if kind in self._waiting]
        kind = min(kinds, key=lambda kind: self._waiting[kind][0])
        place = self._waiting[kind].popleft()
        if not self._waiting[kind]:
            del self._waiting[kind]
        return self._verify(place, sides)

    def _verify(self, place: int, sides: int) -> int:
        given = self._request.faces[place]
        if not 1 <= given.face <= sides:
            raise ImpossibleFace("request.impossible-face", given, face=given.face, sides=sides)
        return given.face


class UnrecordedDice(DiceSource):
    """The dice of one of many simulated fights. They come from a seed alone, and leave no record."""

    def __init__(self, seed: str, budget: Budget) -> None:
        super().__init__(_NO_FACES, budget, str)
        self._draw = Generator(seed).face

    def throw(self, sides: int, purpose: str, actor: str | None) -> Roll:
        return Roll(purpose, actor, sides, self.face(sides, purpose, actor), True, _SEED)

    def face(self, sides: int, purpose: str, actor: str | None) -> int:
        if self.replay is not None:
            return self.replay(sides)
        self._budget.spend(WORK_PER_UNRECORDED_DIE)
        return self._draw(sides)
