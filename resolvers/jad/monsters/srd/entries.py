"""A monster's special abilities and actions as entries.

Their rules are read from `desc`. The API's `damage` and `dc` leave out what each depends on, and list damage
that a hit does not deal.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from resolvers.jad.monsters.parsing.block import Entry, ListedAttack, Section, Usage
from resolvers.jad.monsters.parsing.text import one_line
from resolvers.jad.monsters.srd.document import ApiEntry, UsageLimit
from resolvers.jad.monsters.srd.phrases import USAGE_NOTE
from schema.jad.resources import Recovery
from schema.refusals import Invalid

_CHOICE = re.compile(r"[^.]{0,60} uses one of the following[^.:]{0,40}[.:]")
_OPTION = re.compile(r"(?:(?<=[.:] )|(?<=\n))((?:[A-Z][a-z]{1,20} ){1,3}[A-Z][a-z]{1,20})[.:] ")


def entries_of(ability: ApiEntry, section: Section) -> Iterator[Entry]:
    """One entry, or one for each of the options that share its uses, such as a dragon's two breaths."""
    text = re.sub("[*_]", "", "\n".join(ability.desc))
    entry = Entry(section, ability.name, one_line(text)).with_usage(USAGE_NOTE)
    entry.usage = _usage(entry.name, ability.usage) if ability.usage else entry.usage
    entry.listed_attacks = _listed_attacks(ability)
    introduction, *options = _OPTION.split(text)
    if options and _CHOICE.fullmatch(introduction.strip()):
        for name, words in zip(options[::2], options[1::2], strict=True):
            yield replace(entry, name=name, text=one_line(words))
    else:
        yield entry


def _usage(name: str, limit: UsageLimit) -> Usage | None:
    match limit.type.lower().replace("_", " "):
        case "recharge on roll":
            return Usage(name, Recovery.RECHARGE, recharge_on=limit.min_value)
        case "at will":
            return None
        case "per day":
            return Usage(name, Recovery.LONG_REST, limit.times)
        case "recharge after rest":
            short = "short" in map(str.lower, limit.rest_types)
            return Usage(name, Recovery.SHORT_REST if short else Recovery.LONG_REST, limit.times)
    raise Invalid("jad.monster-lacks", fields=[f"usage.type ({name})"])


def _listed_attacks(ability: ApiEntry) -> list[list[ListedAttack]]:
    """The alternatives of a multiattack. Any other shape, or a count such as 1d4, leaves only its words."""
    with suppress(TypeError, KeyError, ValueError, AttributeError):
        if not ability.action_options:
            return [_attacks(ability.actions)]
        if ability.action_options["choose"] == 1 and not ability.actions:
            return [_attacks(one.get("items") or [one]) for one in ability.action_options["from"]["options"]]
    return []


def _attacks(items: Any) -> list[ListedAttack]:
    return [
        ListedAttack(str(one["action_name"]), int(str(one["count"])), one.get("type") == "ranged")
        for one in items
    ]
