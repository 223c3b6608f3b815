"""Decisions after the roll, asked for in one way in every game."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from resolvers.engine.budget import Budget
from schema.records import Term
from schema.refusals import Refusal

_WORK_PER_OPTION = 50


class GameChoice(Protocol):
    """A game's subclass of `schema.engine.envelope.Choice`."""

    actor_id: str | None

    @property
    def kind(self) -> Term: ...
    def fits(self, offered: Self) -> bool: ...


C = TypeVar("C", bound=GameChoice)


class Option(NamedTuple):
    """A decision that the dice leave open."""

    choice: Any
    """The `GameChoice` that the answer lists for it."""
    take: Callable[[Any], None]
    """Pays for it and carries it out, given the choice as it was made."""
    listed: bool = True
    """False for one that may be taken, but that the answer does not suggest."""
    affordable: Callable[[], bool] = lambda: True
    subject: object = None
    """What it is about, such as a pending roll, for whoever has to weigh it."""


Options = Callable[[], Sequence[Option]]
"""Lists what is open as things stand. It is asked again after each choice."""


class Choices:
    """Answers a rule's questions from the request's `choices`, and collects what stays open.

    A rule calls `offer` as soon as a roll leaves something open, and `settle` before it acts on the roll.
    A request's choices are taken only in `settle`, after all the dice of the declined outcome, so that no
    choice moves a die already shown. A subclass that has someone to ask may answer in `offer`.
    """

    answers_in_offer = False
    """Whether it does. A choice can then be about no other roll, and can move no die."""

    def __init__(self, made: Sequence[GameChoice], budget: Budget) -> None:
        self.any_made = bool(made)
        """If not, a rule need not build options that would not be listed."""
        self._waiting = list(made)
        self._offered: list[Options] = []
        self._declined: list[Option] = []
        self._budget = budget

    def offer(self, options: Options, first: bool = False) -> None:
        """Opens decisions. Those offered `first` come before the others in listing and matching."""
        self._offered.insert(0 if first else len(self._offered), options)

    def settle(self, options: Options | None = None, after_each: Callable[[], None] | None = None) -> None:
        """Takes what was chosen among these options and those offered before, in the order made."""
        if options:
            self.offer(options)
        if not (self._offered or self._waiting):
            return
        offered, waiting = self._offered, self._waiting
        self._offered, self._waiting = [], []
        current = [option for options in offered for option in options()]
        for made in waiting:
            self._budget.spend(len(current) * _WORK_PER_OPTION)
            taken = next((one for one in current if _fits(made, one.choice) and one.affordable()), None)
            if taken is None:
                self._waiting.append(made)
                continue
            taken.take(made)
            if after_each:
                after_each()
            current = [option for options in offered for option in options()]
        self._declined += [option for option in current if option.affordable()]

    def ask(self, choice: C, listed: bool = True, prefer: Callable[[C], bool] = bool) -> C | None:
        """Settles one yes-or-no decision at once. Returns the choice as made, or None if it is declined.

        Of several that fit, the first that `prefer` holds for is taken, or else the first.
        """
        fitting: list[Any] = [made for made in self._waiting if _fits(made, choice)]
        taken: C | None = next(filter(prefer, fitting), fitting[0] if fitting else None)
        if taken is None:
            self._declined.append(Option(choice, lambda made: None, listed))
        else:
            self._waiting = [made for made in self._waiting if made is not taken]
        return taken

    def withdraw(self, which: Callable[[Any], bool]) -> None:
        """Closes declined choices that a later decision has made pointless."""
        self._declined = [option for option in self._declined if not which(option.choice)]

    def refuse_unmatched(self) -> None:
        """Refuses a choice that was made but never open."""
        if self._waiting:
            raise Refusal("request.choice-not-open", self._waiting[0], kind=self._waiting[0].kind)

    def still_open(self) -> list[Any]:
        """The declined choices that could still be made, each once."""
        if not self._declined:
            return []
        choices = [one.choice for one in self._declined if one.listed and one.affordable()]
        return list({repr(choice): choice for choice in choices}.values())


def _fits(made: GameChoice, offered: GameChoice) -> bool:
    return made.kind is offered.kind and made.fits(offered)
