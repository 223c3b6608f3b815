"""A participant's turn in a conflict."""

from dataclasses import field
from typing import Annotated

from pydantic import Field

from schema.drd2.actions import Action, ActionResult, Ids, Protection, Reaction
from schema.drd2.characters import MAX_PARTICIPANTS
from schema.drd2.conflicts.roster import ConflictState, ParticipantRequest
from schema.drd2.payments import Funding, PayableRequest
from schema.engine.scalars import Id
from schema.records import record


@record
class Counteraction(Reaction):
    """A participant's answer to the action."""

    actor_id: Id
    """Who reacts."""
    protects: Protection | None = None
    """Whether this would stop an area action, get them clear of it, or cover one target. Needed against
    such an action, except from someone outside it who harms the actor: that stops it. Against an action
    with one target it has no effect."""
    defense: bool = False
    """Obrana: one resource of this counter-action's attribute, to react with the initiative spent."""
    defense_funding: Funding | None = None
    """Edge or a scar to pay for the defense with."""


@record
class ConflictActionRequest(Action, PayableRequest, ParticipantRequest):
    """The action of the one whose turn it is, with all the counter-actions declared against it."""

    target_ids: Ids = field(default_factory=list)
    """Whom it is aimed at. Two or more make it an area action; help with no target goes to the actor."""
    counteractions: Annotated[list[Counteraction], Field(max_length=MAX_PARTICIPANTS)] = field(
        default_factory=list
    )
    """They roll after the actor, as listed. With none, the action is a test."""


@record
class ConflictActionResult(ConflictState, ActionResult):
    """How the action went, and the conflict after it."""


@record
class ConflictDeferRequest(ParticipantRequest):
    """The one whose turn it is gives up their action, to wait for someone else's."""
