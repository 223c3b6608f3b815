"""Changes experience and the three tracks, and records each change."""

from collections.abc import Sequence
from typing import TypedDict

from resolvers.engine.context import RuleContext
from resolvers.rosa.desire import owed_targets
from resolvers.rosa.wording import explain_entry
from schema.engine.scalars import MAX_AMOUNT, distinct, named
from schema.refusals import Refusal, needed
from schema.rosa.character import MAX_LEVEL, Character, Track, Trait, Wounds
from schema.rosa.emotional_requests import EmotionalRequest
from schema.rosa.ledger import Currency, LedgerEntry, OwedRequest, Reason, TableRequest, TrackKind

WORK_PER_CHANGE = 60


class TableFields(TypedDict):
    characters: list[Character]
    ledger: list[LedgerEntry]
    owed_requests: list[OwedRequest]


class Ledger:
    """Finds the characters of a request, changes them, and writes each change down."""

    def __init__(self, request: TableRequest | EmotionalRequest, context: RuleContext) -> None:
        distinct((character.id for character in request.characters), request, "characters")
        self.context = context
        self.characters = request.characters
        self.players = [character for character in self.characters if not character.npc]
        self._by_id = {character.id: character for character in self.characters}
        self._entries: list[LedgerEntry] = []

    def character(self, id: str, record: object, field: str) -> Character:
        return named(self._by_id, id, record, field)

    def player(self, id: str, record: object, field: str = "actor_id") -> Character:
        """Finds a character, and refuses a non-player one."""
        character = self.character(id, record, field)
        if character.npc:
            raise Refusal("rosa.not-a-player", record, field, id=id)
        return character

    def require_players(self, ids: Sequence[str], record: object, field: str) -> None:
        distinct(ids, record, field)
        for id in ids:
            self.player(id, record, field)

    def require_unused_id(self, game_master_id: str, record: object) -> None:
        if game_master_id in self._by_id:
            raise Refusal("rosa.game-master-id", record, "game_master_id", id=game_master_id)

    def trait(self, character: Character, name: str, record: object) -> Trait:
        """Finds a character's trait by its name."""
        self.context.budget.spend(len(character.traits))
        for trait in character.traits:
            if trait.name == name:
                return trait
        raise Refusal("rosa.unknown-trait", record, "trait", id=character.id, trait=name)

    def add_fixed(self, character: Character, amount: int, reason: Reason) -> None:
        character.fixed_xp = _within_limit(character.fixed_xp + amount, character, "fixed_xp")
        self._record(character, amount, Currency.FIXED_XP, reason)

    def add_free(
        self, character: Character, amount: int, reason: Reason, counterpart: Character | None = None
    ) -> None:
        character.free_xp = _within_limit(character.free_xp + amount, character, "free_xp")
        self._record(character, amount, Currency.FREE_XP, reason, counterpart=counterpart)

    def take_unlocked(self, character: Character, reason: Reason) -> None:
        """Takes away all free and fixed experience."""
        self.add_free(character, -character.free_xp, reason)
        self.add_fixed(character, -character.fixed_xp, reason)

    def lock(self, character: Character, trait: Trait, amount: int, reason: Reason) -> None:
        """Locks experience to a trait, which may raise it."""
        self._add_locked(character, trait, amount, reason)
        self.raise_if_due(character, trait)
        if not trait.costs and trait.locked_xp:
            self.context.step("rosa.no-cost", character.id, trait=trait.name)

    def raise_if_due(self, character: Character, trait: Trait) -> None:
        """Raises a trait for as long as it holds enough. Spare points count toward the next level."""
        while trait.costs and trait.locked_xp >= trait.costs[0] and trait.level < MAX_LEVEL:
            self._add_locked(character, trait, -trait.costs.pop(0), Reason.TRAIT_RISE)
            trait.level += 1
            self.context.step("rosa.trait-rises", character.id, trait=trait.name, level=trait.level)

    def burn(
        self,
        character: Character,
        kind: TrackKind,
        reason: Reason,
        count: int = 1,
        wound: Currency = Currency.LETHAL,
    ) -> None:
        """Takes wounds as a payment, and refuses those that the track has no room for."""
        if not count:
            return
        track = track_of(character, kind)
        room = needed(track.size, track, "size") - track.total
        if count > room:
            raise Refusal("rosa.track-full", track, id=character.id, track=kind, count=count, room=room)
        add_wounds(track, wound, count)
        self._record(character, -count, wound, reason, track=kind)

    def heal(self, character: Character, kind: TrackKind, wound: Currency, count: int) -> None:
        add_wounds(track_of(character, kind), wound, -count)
        self._record(character, count, wound, Reason.HEALING, track=kind)

    def result_fields(self) -> TableFields:
        """Gives the fields that every result has."""
        owed = [
            OwedRequest(actor_id=player.id, target_id=target_id)
            for player in self.players
            for target_id in owed_targets(player)
        ]
        return {"characters": self.characters, "ledger": self._entries, "owed_requests": owed}

    def _add_locked(self, character: Character, trait: Trait, amount: int, reason: Reason) -> None:
        trait.locked_xp = _within_limit(trait.locked_xp + amount, trait, "locked_xp")
        self._record(character, amount, Currency.LOCKED_XP, reason, trait=trait.name)

    def _record(
        self,
        character: Character,
        amount: int,
        currency: Currency,
        reason: Reason,
        track: TrackKind | None = None,
        trait: str | None = None,
        counterpart: Character | None = None,
    ) -> None:
        """Writes down and explains a change, unless it is zero."""
        if amount:
            self.context.budget.spend(WORK_PER_CHANGE)
            entry = LedgerEntry(
                actor_id=character.id,
                amount=amount,
                currency=currency,
                reason=reason,
                track=track,
                trait=trait,
                counterpart_id=counterpart.id if counterpart else None,
            )
            self._entries.append(entry)
            explain_entry(entry, self.context)


def track_of(character: Character, kind: TrackKind) -> Track:
    track: Track = getattr(character, kind.lower())
    return track


def add_wounds(wounds: Wounds, severity: Currency, count: int) -> None:
    """Adds wounds of one severity, or heals them if the count is negative."""
    setattr(wounds, severity.lower(), getattr(wounds, severity.lower()) + count)


def _within_limit(xp: int, record: object, field: str) -> int:
    if xp > MAX_AMOUNT:
        raise Refusal("rosa.too-many", record, field, limit=MAX_AMOUNT)
    return xp
