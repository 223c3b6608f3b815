"""Turns and maneuvers offer each decision before any die that follows it, so that a fight can pause there."""

import json

from pydantic import TypeAdapter

from resolvers.engine.budget import Budget
from resolvers.engine.choices import Choices
from resolvers.engine.context import RuleContext
from resolvers.engine.dice_source import DiceSource
from resolvers.jad.combat.maneuvers.attempts import ManeuverAttempt
from resolvers.jad.combat.maneuvers.maneuvers import resolve_maneuver
from resolvers.jad.combat.turns.initiative import roll_initiative
from resolvers.jad.combat.turns.turn_end import end_turn
from resolvers.jad.combat.turns.turn_start import start_turn
from schema.engine.envelope import Language, Request
from schema.jad.combat.maneuvers.maneuvers import ManeuverOptions, ThrowPath
from schema.jad.combat.turns.initiative import Combatant
from schema.jad.creature import Creature
from schema.jad.injuries import Injury, InjuryKind
from schema.jad.terms import Condition, Maneuver
from service.core.catalogues import CATALOGUES


class RecordedOffers(Choices):
    """Notes each choice that is offered, with the number of dice thrown by then."""

    def __init__(self, context):
        super().__init__((), context.budget)
        self.rolls, self.seen = context.dice_source.rolls, []

    def offer(self, options, first=False):
        self.seen += [(one.choice.actor_id, one.choice.kind, len(self.rolls)) for one in options()]
        super().offer(options, first)

    def dice_before(self, kind):
        return [(actor, dice) for actor, offered, dice in self.seen if offered == kind]


def context_with(*faces):
    request = TypeAdapter(Request).validate_json(json.dumps({"faces": faces, "facesOnly": True}))
    source = DiceSource(request, Budget(), str)
    context = RuleContext(source, Budget(), CATALOGUES[Language.EN], explain=False)
    context.choices = RecordedOffers(context)
    return context


def inspired(name, *injuries, **fields):
    return Creature(id=name, inspiration=1, injuries=[Injury(kind=kind) for kind in injuries], **fields)


def test_each_save_at_the_start_of_a_turn_is_offered_before_the_next():
    context = context_with(2, 3, 5)
    start_turn(inspired("a", InjuryKind.TORSO, InjuryKind.CONFUSION), [], context)
    assert context.choices.dice_before("REROLL") == [("a", 1), ("a", 2)]
    assert context.choices.dice_before("DEFY_INJURIES") == [("a", 2)]


def test_a_save_against_bleeding_is_offered_before_the_blood_lost():
    context = context_with(2, 3)
    assert end_turn(inspired("a", InjuryKind.BLEEDING), [], context).damage_dealt == 3
    assert context.choices.dice_before("REROLL") == [("a", 1)]


def test_each_initiative_is_offered_before_the_next_and_before_a_tie():
    context = context_with(9, 9, 1, 2)
    assert roll_initiative([Combatant(creature=inspired(one)) for one in "ab"], context).order == ["b", "a"]
    assert context.choices.dice_before("PLUS_TWO") == [("a", 1), ("b", 2)]


def test_a_throw_and_the_save_against_it_are_offered_before_the_wall():
    context = context_with(2, 3, 4)
    options = ManeuverOptions(maneuver=Maneuver.THROW, throw=ThrowPath(into_wall=True))
    held = inspired("t", conditions=[Condition.GRAPPLED])
    resolve_maneuver(ManeuverAttempt(inspired("a"), held, [], options, context))
    assert context.choices.dice_before("REROLL") == [("a", 1), ("t", 2)]


def test_a_called_shot_is_offered_before_its_save_and_the_save_before_the_injuries():
    context = context_with(15, 2, 1, 8)
    options = ManeuverOptions(maneuver=Maneuver.CALLED_SHOT)
    resolve_maneuver(ManeuverAttempt(Creature(id="a"), inspired("t", armor_class=10), [], options, context))
    assert context.choices.dice_before("FORCE_REROLL") == [("t", 1)]
    assert context.choices.dice_before("REROLL") == [("t", 2)]
    assert context.choices.dice_before("SECOND_INJURY") == [("a", 4)]
