"""The one place where experience and tracks change, so that the ledger cannot miss a change."""

from collections.abc import Sequence
from typing import Protocol

from resolvers.engine.context import RuleContext
from resolvers.rosa.desire import owed_targets
from schema.engine.scalars import MAX_AMOUNT, distinct, named
from schema.refusals import Refusal, needed
from schema.rosa.character import MAX_LEVEL, Character, Track, Trait
from schema.rosa.ledger import Currency, LedgerEntry, OwedRequest, Reason, TableResult, TrackKind


class Seated(Protocol):
    characters: list[Character]


class Bookkeeper:
    """Finds the characters of a request, changes them, and writes each change down."""

    def __init__(self, request: Seated, context: RuleContext) -> None:
        distinct((character.id for character in request.characters), request, "characters")
        self.context = context
        self.characters = request.characters
        self.players = [character for character in self.characters if not character.npc]
        self._by_id = {character.id: character for character in self.characters}
        self._ledger: list[LedgerEntry] = []

    def character(self, id: str, record: object, field: str) -> Character:
        return named(self._by_id, id, record, field)

    def player(self, id: str, record: object, field: str = "actor_id") -> Character:
        character = self.character(id, record, field)
        if character.npc:
            raise Refusal("rosa.not-a-player", record, field, id=id)
        return character

    def expect_players(self, ids: Sequence[str], record: object, field: str) -> None:
        distinct(ids, record, field)
        for id in ids:
            self.player(id, record, field)

    def expect_free_id(self, game_master_id: str, record: object) -> None:
        if game_master_id in self._by_id:
            raise Refusal("rosa.game-master-id", record, "game_master_id", id=game_master_id)

    def add_fixed(self, character: Character, amount: int, reason: Reason) -> None:
        character.fixed_xp = _countable(character.fixed_xp + amount, character, "fixed_xp")
        self._note_xp(
            LedgerEntry(actor_id=character.id, amount=amount, currency=Currency.FIXED_XP, reason=reason)
        )

    def add_free(
        self, character: Character, amount: int, reason: Reason, counterpart: Character | None = None
    ) -> None:
        character.free_xp = _countable(character.free_xp + amount, character, "free_xp")
        entry = LedgerEntry(actor_id=character.id, amount=amount, currency=Currency.FREE_XP, reason=reason)
        entry.counterpart_id = counterpart.id if counterpart else None
        self._note_xp(entry)

    def take_unlocked(self, character: Character, reason: Reason) -> None:
        self.add_free(character, -character.free_xp, reason)
        self.add_fixed(character, -character.fixed_xp, reason)

    def lock(self, character: Character, trait: Trait, amount: int, reason: Reason) -> None:
        self._add_locked(character, trait, amount, reason)
        self.raise_if_due(character, trait)
        if not trait.costs and trait.locked_xp:
            self.context.step("rosa.no-cost", character.id, trait=trait.name)

    def raise_if_due(self, character: Character, trait: Trait) -> None:
        """A trait rises the moment that it holds enough; points beyond that begin the next level."""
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
        if not count:
            return
        track = track_of(character, kind)
        room = needed(track.size, track, "size") - track.total
        if count > room:
            raise Refusal("rosa.track-full", track, id=character.id, track=kind, count=count, room=room)
        self._add_wounds(character, kind, wound, count, reason)
        self.context.step("rosa.burn", character.id, reason=reason, count=count, wound=wound, track=kind)

    def heal(self, character: Character, kind: TrackKind, wound: Currency, count: int) -> None:
        if count:
            self._add_wounds(character, kind, wound, -count, Reason.HEALING)
            self.context.step("rosa.heal", character.id, count=count, wound=wound, track=kind)

    def result(self) -> TableResult:
        owed = [
            OwedRequest(actor_id=player.id, target_id=target_id)
            for player in self.players
            for target_id in owed_targets(player)
        ]
        return TableResult(characters=self.characters, ledger=self._ledger, owed_requests=owed)

    def _add_locked(self, character: Character, trait: Trait, amount: int, reason: Reason) -> None:
        trait.locked_xp = _countable(trait.locked_xp + amount, trait, "locked_xp")
        entry = LedgerEntry(actor_id=character.id, amount=amount, currency=Currency.LOCKED_XP, reason=reason)
        entry.trait = trait.name
        self._ledger.append(entry)
        self.context.step("rosa.locked-xp", character.id, reason=reason, amount=amount, trait=trait.name)

    def _note_xp(self, entry: LedgerEntry) -> None:
        if entry.amount:
            self._ledger.append(entry)
            self.context.step(
                "rosa.xp", entry.actor_id, reason=entry.reason, amount=entry.amount, currency=entry.currency
            )

    def _add_wounds(
        self, character: Character, kind: TrackKind, wound: Currency, count: int, reason: Reason
    ) -> None:
        track, severity = track_of(character, kind), wound.lower()
        setattr(track, severity, getattr(track, severity) + count)
        self._ledger.append(
            LedgerEntry(actor_id=character.id, amount=-count, currency=wound, reason=reason, track=kind)
        )


def track_of(character: Character, kind: TrackKind) -> Track:
    track: Track = getattr(character, kind.lower())
    return track


def trait_of(character: Character, name: str, record: object) -> Trait:
    for trait in character.traits:
        if trait.name == name:
            return trait
    raise Refusal("rosa.unknown-trait", record, "trait", id=character.id, trait=name)


def _countable(xp: int, record: object, field: str) -> int:
    if xp > MAX_AMOUNT:
        raise Refusal("rosa.too-many", record, field, limit=MAX_AMOUNT)
    return xp
