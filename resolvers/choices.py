"""Choices after the roll, handled the same way in every game."""

from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from resolvers.play import Play
from schema.records import Term
from schema.refusals import Refusal


class Chosen(Protocol):
    """A game's subclass of `schema.envelope.Choice`."""

    @property
    def kind(self) -> Term: ...
    @property
    def actor_id(self) -> str | None: ...


C = TypeVar("C", bound=Chosen)


class Choices(Generic[C]):
    """Matches the choices that a request makes against those that the dice leave open.

    A choice never changes a die already shown, so a rule throws all the dice of the declined outcome
    before those of any choice.
    """

    def __init__(self, made: Sequence[C], play: Play) -> None:
        self._waiting = list(made)
        self._declined: list[C] = []
        self._play = play

    def offer(self, option: C) -> C | None:
        """The request's next choice of this kind and actor. If there is none, the option stays open."""
        for place, made in enumerate(self._waiting):
            if made.kind is option.kind and made.actor_id in (None, option.actor_id):
                return self._waiting.pop(place)
        self._declined.append(option)
        return None

    def withdraw(self, actor: str | None) -> None:
        """Closes what an actor has declined so far, once a later choice has made it pointless."""
        self._declined = [option for option in self._declined if option.actor_id != actor]

    def still_open(self) -> list[C]:
        """The result's `choices`. One that was made but never open is refused, except in odds."""
        if self._waiting and not self._play.hypothetical:
            raise Refusal("request.choice-not-open", self._waiting[0], kind=self._waiting[0].kind)
        return self._declined
