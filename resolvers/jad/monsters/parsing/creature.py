"""Turns a stat block into a creature, entry by entry."""

from collections.abc import Callable, Sequence

from resolvers.jad.monsters.parsing.actions import (
    read_attack,
    read_aura_or_burst,
    read_charge,
    read_save_action,
)
from resolvers.jad.monsters.parsing.block import MAX_ENTRIES, Entry, Section, StatBlock
from resolvers.jad.monsters.parsing.defenses import read_defenses
from resolvers.jad.monsters.parsing.draft import Draft, id_for
from resolvers.jad.monsters.parsing.features import read_features
from resolvers.jad.monsters.parsing.multiattack import read_multiattack, read_reference
from resolvers.jad.monsters.parsing.text import Span, fold
from resolvers.jad.monsters.parsing.training import read_training
from schema.jad.actions import MAX_ACTIONS
from schema.jad.monsters.stat_blocks import Unread
from schema.jad.variants import Variants
from schema.refusals import Invalid

Reader = Callable[[Entry, Draft], list[Span] | None]

_MAX_LISTED = 30
"""Of a creature's resources, and of each kind of its defenses."""
_OWN_RULES = (read_attack, read_features, read_save_action)
# Actions come first, since the others refer to them.
_READERS: dict[Section, Sequence[Reader]] = {
    Section.ACTIONS: _OWN_RULES,
    Section.BONUS_ACTIONS: (*_OWN_RULES, read_reference),
    Section.REACTIONS: (read_features, read_aura_or_burst),
    Section.TRAITS: (read_charge, read_features, read_aura_or_burst),
    Section.LEGENDARY_ACTIONS: (*_OWN_RULES, read_reference),
    Section.LAIR_ACTIONS: _OWN_RULES,
}


def complete_creature(block: StatBlock) -> None:
    """Gives the block's creature its rules, and adds to the block's `unread` what did not become one."""
    creature, draft = block.creature, Draft(block)
    _require_within(MAX_ENTRIES, block.entries)
    creature.id, creature.hit_points = id_for(creature.name or ""), creature.max_hit_points
    creature.variants = Variants(failures_to_die=0)
    read_defenses(block)
    multiattacks = [
        entry
        for entry in block.entries
        if entry.section is Section.ACTIONS and block.book.multiattack.match(fold(entry.name))
    ]
    unread: dict[Entry, list[str]] = {}
    for section, readers in _READERS.items():
        for entry in block.entries:
            if entry.section is section and entry not in multiattacks:
                unread[entry] = _read(entry, readers, draft)
        if section is Section.ACTIONS:
            unread |= {entry: _read(entry, [read_multiattack], draft) for entry in multiattacks}
    in_order = [entry for section in _READERS for entry in block.entries if entry.section is section]
    creature.actions = [action for entry in in_order for action in draft.actions[entry]]
    read_training(block)
    block.unread += [Unread(name=entry.name, text=text) for entry in block.entries for text in unread[entry]]
    _require_within(
        _MAX_LISTED, creature.resources, creature.immunities, creature.resistances, creature.vulnerabilities
    )


def _read(entry: Entry, readers: Sequence[Reader], draft: Draft) -> list[str]:
    """Tries the readers in turn, and returns the entry's unread words."""
    # A legendary action already spends a resource, and can spend no second one.
    if not (entry.usage and entry.section is Section.LEGENDARY_ACTIONS):
        for reader in readers:
            spans = reader(entry, draft)
            _require_within(MAX_ACTIONS, [action for actions in draft.actions.values() for action in actions])
            if spans is not None:
                note = entry.name.removeprefix(entry.plain_name).strip()
                return [note] * bool(note) + entry.passage.quote(spans)
    return [entry.text or entry.name]


def _require_within(limit: int, *lists: Sequence[object]) -> None:
    if any(len(one) > limit for one in lists):
        raise Invalid("jad.stat-block-too-rich", limit=limit)
