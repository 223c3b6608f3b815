"""Names the options of a check or a save that had no effect."""

from resolvers.engine.context import RuleContext
from resolvers.jad.checks import d20
from resolvers.jad.ignored_fields import ROLL_OPTIONS, note_ignored
from schema.jad.checks.rolls import Roller
from schema.jad.checks.saves import Saver
from schema.jad.terms import Ability, Cover

CHECK_OPTIONS = (*ROLL_OPTIONS, "ability", "skill", "tool", "proficiency", "helped")


def note_unused_in_check(roller: Roller, test: d20.D20Test, context: RuleContext, path: str = "") -> None:
    if roller.creature is None:
        # An opponent's effects may still tell one kind of check from another.
        unused = ["tool"] if test.opponent else ["ability", "skill", "tool", "circumstances"]
        note_ignored(roller, unused, "jad.ignored-because-no-creature", context, test.actor, path)
    elif roller.proficiency:
        note_ignored(roller, ["tool"], "jad.ignored-because-proficiency-is-given", context, test.actor, path)


def note_unused_in_save(saver: Saver, ability: Ability | None, context: RuleContext, path: str = "") -> None:
    actor = saver.creature.id if saver.creature else None
    if saver.cover is Cover.FULL:
        note_ignored(saver, ROLL_OPTIONS, "jad.ignored-because-sheltered", context, actor, path)
    elif ability not in (Ability.DEXTERITY, None):
        note_ignored(saver, ["cover"], "jad.ignored-because-not-dexterity", context, actor, path)
