"""The start of a book."""

from dataclasses import field

from schema.records import record
from schema.rosa.character import Emotion
from schema.rosa.ledger import Ids, TableRequest, TableResult


@record
class BookStartRequest(TableRequest):
    """The characters that enter a new book."""

    new_ids: Ids = field(default_factory=list)
    """Those created for this book, who are left as they are. The rest come from earlier books."""


@record
class VanishedEmotion:
    """An emotion that did not outlast the break between books."""

    actor_id: str
    """Whose it was."""
    emotion: Emotion
    """The emotion, with its bashing wounds healed."""


@record
class BookStartResult(TableResult):
    """The characters, ready for the first chapter."""

    vanished: list[VanishedEmotion]
    """Emotions that are gone."""
