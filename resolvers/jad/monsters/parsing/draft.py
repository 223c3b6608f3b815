"""The creature while its entries are being read."""

import re
from collections.abc import Container, Iterable

from resolvers.jad.monsters.parsing.block import Entry, Section, StatBlock, Usage
from resolvers.jad.monsters.parsing.text import fold
from schema.jad.actions import Action, ActionCost, Trigger
from schema.jad.resources import Recovery, Resource

_MAX_ID_LENGTH = 50
_COSTS = {
    Section.TRAITS: (ActionCost.FREE, None),
    Section.ACTIONS: (ActionCost.ACTION, None),
    Section.BONUS_ACTIONS: (ActionCost.BONUS_ACTION, None),
    Section.REACTIONS: (ActionCost.REACTION, None),
    Section.LEGENDARY_ACTIONS: (ActionCost.FREE, Trigger.OTHER_TURN_END),
    Section.LAIR_ACTIONS: (ActionCost.FREE, Trigger.LAIR),
}


def id_for(name: str, taken: Container[str] = ()) -> str:
    """A name in lower case with hyphens, and with a number if it is taken."""
    first = "-".join(re.findall("[a-z0-9]+", fold(name)))[:_MAX_ID_LENGTH] or "unnamed"
    candidate, number = first, 1
    while candidate in taken:
        number += 1
        candidate = f"{first}-{number}"
    return candidate


def blank_action(entry: Entry) -> Action:
    """An action that does nothing yet, at the cost of the entry's section."""
    cost, trigger = _COSTS[entry.section]
    return Action(id=id_for(entry.name), name=entry.name, cost=cost, trigger=trigger)


class Draft:
    """The actions and resources that a block's entries have given so far, and ways to find them."""

    def __init__(self, block: StatBlock) -> None:
        self.block, self.book, self.creature = block, block.book, block.creature
        self.actions: dict[Entry, list[Action]] = {entry: [] for entry in block.entries}
        self._ids: set[str] = set()
        self._resources: dict[Usage, Resource] = {}
        self._names = [
            (self.stems(entry.plain_name), entry)
            for entry in block.entries
            if entry.section is Section.ACTIONS
        ]

    def add(self, entry: Entry, action: Action) -> None:
        """Gives an action its own id, and has it spend what the entry does."""
        action.id = id_for(action.name, self._ids)
        self._ids.add(action.id)
        if entry.section is Section.LEGENDARY_ACTIONS:
            name, uses = self.book.labels.legendary_actions, self.block.legendary_actions
            usage = Usage(name, Recovery.TURN_START, uses)
            action.resource_id, action.resource_cost = self.resource(usage).id, entry.legendary_cost
        elif entry.usage:
            action.resource_id = self.resource(entry.usage).id
        self.actions[entry].append(action)

    def resource(self, usage: Usage) -> Resource:
        """The creature's resource for a usage, which is added when it is first needed."""
        if usage not in self._resources:
            self._resources[usage] = Resource(
                id=id_for(usage.name, [one.id for one in self.creature.resources]),
                name=usage.name,
                total=usage.total,
                recovery=usage.recovery,
                recharge_on=usage.recharge_on,
            )
            self.creature.resources.append(self._resources[usage])
        return self._resources[usage]

    def attacks(self) -> list[Action]:
        """Those that cost an action."""
        return [action for action in self.actions_of(self.block.entries) if action.attack]

    def has_multiattack(self) -> bool:
        return any(action.multiattack for actions in self.actions.values() for action in actions)

    def actions_of(self, entries: Iterable[Entry]) -> list[Action]:
        """Those that cost an action, and are no multiattack."""
        held = (action for entry in entries for action in self.actions[entry])
        return [action for action in held if action.cost is ActionCost.ACTION and not action.multiattack]

    def actions_named(self, name: str) -> list[Action]:
        entries, _ = self.named(self.stems(name))
        return self.actions_of(entries)

    def stems(self, text: str) -> list[str]:
        return [self.book.words.stem(word) for word in re.findall("[a-z]+", fold(text))]

    def named(self, stems: list[str]) -> tuple[list[Entry], int]:
        """The entries whose name these words begin with, and how many words that takes.

        The longest whole name wins. Failing that, the last word of a name stands for it.
        """
        whole = [(len(name), entry) for name, entry in self._names if name and stems[: len(name)] == name]
        if whole:
            longest = max(length for length, _ in whole)
            return [entry for length, entry in whole if length == longest], longest
        return [entry for name, entry in self._names if stems and name[-1:] == stems[:1]], 1
