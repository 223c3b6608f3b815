"""Checks whose creature and options come from different parts of a request."""

from resolvers.jad.checks import d20
from schema.jad.checks.rolls import Roller, RollOptions
from schema.jad.creature import Creature
from schema.jad.terms import Ability, Skill
from schema.records import field_names

_ROLLER_FIELDS = frozenset(field_names(Roller)) - {"creature"}


def check_by(
    creature: Creature,
    how: RollOptions | None,
    purpose: str = "check",
    ability: Ability | None = None,
    skill: Skill | None = None,
) -> d20.D20Test:
    """Builds a creature's check. `ability` and `skill` are the rule's, which `how` may replace."""
    given = {name: value for name, value in vars(how).items() if name in _ROLLER_FIELDS} if how else {}
    test = d20.check_test(Roller(**given, creature=creature), purpose, ability, skill)
    # A refusal finds its way back to the request by this record.
    test.options = how or test.options
    return test
