"""The note after an entry's name that says how often it can be used."""

import re
from dataclasses import replace

from resolvers.jad.monsters.parsing.block import Entry, Usage
from resolvers.jad.monsters.parsing.clauses import groups_of
from resolvers.jad.monsters.parsing.phrasebook import Pattern
from resolvers.jad.monsters.parsing.text import fold
from schema.jad.resources import Recovery


def with_usage(entry: Entry, note: Pattern) -> Entry:
    """Moves such notes from the name into the entry's usage and cost.

    The pattern captures `recharge`, `daily`, `short_rest`, `long_rest` or `cost`, or nothing for a note that
    the entry's text repeats.
    """
    name, found = entry.name, dict[str, str]()
    for match in reversed(list(note.finditer(fold(name)))):
        name = name[: match.start()] + name[match.end() :]
        found |= groups_of(match)
    name = re.sub(r" ?\([ ,;]*\)", "", name).strip() or entry.name
    usage = entry.usage
    if "recharge" in found:
        usage = Usage(name, Recovery.RECHARGE, recharge_on=int(found["recharge"]))
    elif "daily" in found or "long_rest" in found:
        usage = Usage(name, Recovery.LONG_REST, int(found.get("daily", 1)))
    elif "short_rest" in found:
        usage = Usage(name, Recovery.SHORT_REST)
    return replace(entry, name=name, usage=usage, legendary_cost=int(found.get("cost", 1)))
