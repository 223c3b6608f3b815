"""Who answers a question in a fight: the built-in tactics, a standing answer, or a client after a pause."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from resolvers.engine.choices import Choices, Option, Options
from resolvers.engine.context import RuleContext
from resolvers.jad.checks.pending_rolls import INSPIRED_BONUS, PendingRoll
from schema.jad.choices import RollChoiceKind
from schema.jad.encounters.combatants import EncounterCombatant
from schema.jad.encounters.encounter import MAX_ANSWERS, Encounter
from schema.jad.encounters.moves import Decision, DecisionKind, Move, MoveKind, MoveOption, StandingAnswer
from schema.jad.terms import RollKind
from schema.refusals import Refusal

_OPTION_KEY = attrgetter("kind", "action_id", "choice", "maneuver", "second_weapon")
_KINDS_OF_CHOICES = {
    RollChoiceKind.PASS_SAVE: DecisionKind.FAILED_SAVE,
    RollChoiceKind.STAY_UP: DecisionKind.ZERO_HIT_POINTS,
    RollChoiceKind.FIGHT_ON: DecisionKind.ZERO_HIT_POINTS,
    RollChoiceKind.TAKE_INJURY: DecisionKind.ZERO_HIT_POINTS,
}


class Question(NamedTuple):
    """A decision, with what may be answered. Both lists are made only if someone needs them."""

    decision: Decision
    options: Callable[[], list[MoveOption]]
    by_tactics: Callable[[], Move | None]


class Paused(Exception):
    """A client has to decide before the fight can go on."""

    def __init__(self, decision: Decision, options: list[MoveOption]) -> None:
        self.decision, self.options = decision, options


class Decisions:
    """Asks a fight's questions, and remembers the answers that clients have given since the checkpoint."""

    def __init__(self, state: Encounter, context: RuleContext) -> None:
        self.answers: list[Move] = []
        self.replayed: deque[Move] = deque()
        """Answers from earlier requests, which are given again as a paused move is replayed."""
        self.on_catching_up: Callable[[Decision], Move | None] | None = None
        """Called at the question that the replay was paused at. It returns this request's answer."""
        self._declining = False
        self.left_to_tactics: Callable[[EncounterCombatant], bool] = lambda combatant: False
        self._state, self._catalogue = state, context.catalogue

    def ask(self, owner: EncounterCombatant, question: Question) -> Move | None:
        """The move that the owner answers with, or None if it declines. Raises `Paused` to ask a client."""
        if owner.auto or self.left_to_tactics(owner):
            return question.by_tactics()
        decision, options = question.decision, question.options()
        standing = next((one for one in owner.standing_answers if one.decision is decision.kind), None)
        if standing:
            return _carried_out(_as_offered(standing.move, options), question)
        self.note_client_asked()
        answer = self._client_answer(decision)
        if answer is None:
            raise Paused(decision, options + self._decline_and_auto(decision))
        offered = _as_offered(answer, options) if answer.actor_id in (None, decision.actor_id) else None
        if offered is None:
            raise Refusal(
                "jad.decision-awaited", answer, "kind", id=decision.actor_id, decision=decision.kind
            )
        if len(self.answers) == MAX_ANSWERS:
            raise Refusal("jad.list-full", answer, limit=MAX_ANSWERS)
        self.answers.append(answer)
        if answer.always:
            move = Move(
                kind=answer.kind,
                action_id=answer.action_id,
                slot_level=answer.slot_level,
                choice=answer.choice,
            )
            standing = StandingAnswer(decision=decision.kind, move=move)
            owner.standing_answers = [*owner.standing_answers, standing]
        return _carried_out(offered, question)

    def note_client_asked(self) -> None:
        """Notes that this round has had a move or a decision, so that the fight does not halt after it."""
        self._state.asked_this_round, self._state.halted = True, False

    @contextmanager
    def declining(self, decline: bool = True) -> Iterator[None]:
        """Declines whatever a client would be asked meanwhile."""
        self._declining = decline
        yield
        self._declining = False

    def _client_answer(self, decision: Decision) -> Move | None:
        if self.replayed:
            return self.replayed.popleft()
        catch_up, self.on_catching_up = self.on_catching_up, None
        answer = catch_up(decision) if catch_up else None
        return Move(kind=MoveKind.DECLINE) if self._declining else answer

    def _decline_and_auto(self, decision: Decision) -> list[MoveOption]:
        return [
            MoveOption(name=self._catalogue.name(kind), move=Move(kind=kind, actor_id=decision.actor_id))
            for kind in (MoveKind.DECLINE, MoveKind.AUTO)
        ]


def _as_offered(answer: Move, options: list[MoveOption]) -> Move | None:
    """The answer with what it leaves out filled in from the option that it means; None if it means none."""
    if answer.kind in (MoveKind.DECLINE, MoveKind.AUTO):
        return answer
    for option in options:
        move = option.move
        own = not option.max_targets and answer.target_ids == [move.actor_id]
        targets = [] if own else answer.target_ids or option.target_ids[: option.min_targets]
        fits = len(targets) <= option.max_targets and set(targets) <= set(option.target_ids)
        if _OPTION_KEY(answer) == _OPTION_KEY(move) and fits and answer.slot_level in (None, move.slot_level):
            return replace(answer, actor_id=move.actor_id, target_ids=targets, slot_level=move.slot_level)
    return None


def _carried_out(answer: Move | None, question: Question) -> Move | None:
    if answer is None or answer.kind is MoveKind.DECLINE:
        return None
    return question.by_tactics() if answer.kind is MoveKind.AUTO else answer


class FightChoices(Choices):
    """Puts a rule's choices to their owners as soon as they are offered, before any later die."""

    answers_in_offer = True

    def __init__(
        self, decisions: Decisions, combatant: Callable[[str], EncounterCombatant], context: RuleContext
    ) -> None:
        super().__init__((), context.budget)
        self._decisions, self._combatant, self._catalogue = decisions, combatant, context.catalogue

    def offer(self, options: Options, first: bool = False) -> None:
        """Asks each owner in turn, until all have declined what is still open."""
        declined: set[tuple[str, DecisionKind]] = set()
        while questions := _by_owner(options(), declined):
            (owner, kind), open_options = next(iter(questions.items()))
            answer = self._decisions.ask(self._combatant(owner), self._question(owner, kind, open_options))
            if answer is None:
                declined.add((owner, kind))
            else:
                option = next(one for one in open_options if one.choice.kind is answer.choice)
                option.take(option.choice)
                # The roll has changed, so those who declined may think again.
                declined.clear()

    def settle(self, options: Options | None = None, after_each: Callable[[], None] | None = None) -> None:
        if options:
            self.offer(_followed_by(options, after_each) if after_each else options)

    def _question(self, owner: str, kind: DecisionKind, options: list[Option]) -> Question:
        roll = options[0].subject if isinstance(options[0].subject, PendingRoll) else None
        decision = Decision(kind=kind, actor_id=owner)
        if roll:
            other = roll.test.opponent.id if roll.test.opponent else None
            decision.other_id = other if roll.test.actor == owner else roll.test.actor
            decision.total, decision.against = roll.rolled.total, roll.dc or None
            decision.roller_id = roll.test.actor

        def move(choice: RollChoiceKind) -> Move:
            return Move(kind=MoveKind.CHOOSE, actor_id=owner, choice=choice)

        def offered() -> list[MoveOption]:
            kinds = dict.fromkeys(option.choice.kind for option in options)
            return [MoveOption(name=self._catalogue.name(one).capitalize(), move=move(one)) for one in kinds]

        def by_tactics() -> Move | None:
            worthwhile = [option.choice.kind for option in options if _is_worthwhile(option)]
            if RollChoiceKind.PLUS_TWO in worthwhile:
                return move(RollChoiceKind.PLUS_TWO)
            return move(worthwhile[0]) if worthwhile else None

        return Question(decision, offered, by_tactics)


def _by_owner(
    options: Sequence[Option], declined: set[tuple[str, DecisionKind]]
) -> dict[tuple[str, DecisionKind], list[Option]]:
    """The options to ask about. Mercy is never asked about, since a move declares it."""
    questions: dict[tuple[str, DecisionKind], list[Option]] = {}
    for option in options:
        choice = option.choice
        key = choice.actor_id, _KINDS_OF_CHOICES.get(choice.kind, DecisionKind.ROLL)
        if (
            option.listed
            and choice.kind is not RollChoiceKind.KNOCK_OUT
            and not _adds_to_passed_save(option)
            and key not in declined
            and option.affordable()
        ):
            questions.setdefault(key, []).append(option)
    return questions


def _adds_to_passed_save(option: Option) -> bool:
    """In a fight nothing turns on how well a save succeeds, so this is not worth a pause."""
    roll, adds = option.subject, option.choice.kind is RollChoiceKind.PLUS_TWO
    passed = isinstance(roll, PendingRoll) and roll.test.kind is RollKind.SAVE and not roll.fails
    return adds and passed


def _followed_by(options: Options, after_each: Callable[[], None]) -> Options:
    """The same options, each of which calls `after_each` once it is taken."""

    def taking(option: Option) -> Option:
        def take(made: object) -> None:
            option.take(made)
            after_each()

        return option._replace(take=take)

    return lambda: [taking(option) for option in options()]


def _is_worthwhile(option: Option) -> bool:
    """The tactics take every choice but an injury's second row, and +2 only where it turns a failure."""
    kind, roll = option.choice.kind, option.subject
    if kind is RollChoiceKind.PLUS_TWO and isinstance(roll, PendingRoll):
        sure_miss = roll.test.kind is RollKind.ATTACK and roll.rolled.natural == 1
        return roll.fails and roll.score + INSPIRED_BONUS >= roll.dc and not sure_miss
    return kind is not RollChoiceKind.SECOND_INJURY
