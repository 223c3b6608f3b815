"""A fight while one request plays it."""

import weakref
from collections.abc import Sequence

from resolvers.engine.context import RuleContext
from resolvers.jad.checks.d20 import PROFICIENCY_DIE
from resolvers.jad.combat.damage.setting import FightSetting
from resolvers.jad.combat.turns.action_budget import ActionBudget
from resolvers.jad.creature.condition_rules import has, is_unhindered
from resolvers.jad.creature.custom_effects import revival
from resolvers.jad.creature.effects import effects_of
from resolvers.jad.creature.vitality import is_dead
from resolvers.jad.creature.work_units import size_of_effects
from resolvers.jad.encounters.fight.action_index import ActionIndex
from resolvers.jad.encounters.fight.decisions import Decisions, FightChoices
from resolvers.jad.encounters.fight.events import EventLog
from schema.engine.scalars import named
from schema.jad.actions import Trigger
from schema.jad.checks.rolls import InspirationUse, RollOptions
from schema.jad.combat.turns.initiative import InitiativeSystem
from schema.jad.creature import Creature
from schema.jad.effects import EffectKind, Until
from schema.jad.encounters.combatants import EncounterCombatant, MountTraining
from schema.jad.encounters.encounter import Encounter, Phase
from schema.jad.terms import Condition, Status

_OUT = (Condition.UNCONSCIOUS, Condition.PETRIFIED)
_OUTLAST_A_FIGHT = (None, Until.SCENE_END, Until.SHORT_REST, Until.LONG_REST, Until.LEVEL)
_WORK_PER_COMBATANT = 4
_SIZE_THAT_DOUBLES_WORK = 50
_WORK_PER_COPIED_PART = 8


def id_of(combatant: EncounterCombatant) -> str:
    return combatant.creature.id or ""


def is_able(creature: Creature) -> bool:
    """Whether it is alive and not incapacitated."""
    return is_unhindered(creature) or not (is_dead(creature) or has(creature, Condition.INCAPACITATED))


def is_hidden(creature: Creature) -> bool:
    """Whether its foes do not know where it is. The dead hide no longer."""
    return not is_dead(creature) and bool(effects_of(creature, EffectKind.HIDDEN))


def is_standing(creature: Creature) -> bool:
    """Whether it keeps its side in the fight: it is up, or can still rise unaided."""
    if creature.status is Status.CONSCIOUS:
        return not (creature.conditions or creature.effects) or not _is_out_for_good(creature)
    if is_dead(creature):
        return False
    regeneration = revival(creature)
    return not regeneration.stopped if regeneration else is_able(creature)


def _is_out_for_good(creature: Creature) -> bool:
    """Whether it is unconscious or petrified, and no save, turn or lapse of concentration will end that."""
    return any(condition in _OUT for condition in creature.conditions) or any(
        effect.condition in _OUT
        and effect.until in _OUTLAST_A_FIGHT
        and not (effect.save or effect.concentration)
        for effect in creature.effects
    )


def _two_standing_foes(combatants: Sequence[EncounterCombatant]) -> tuple[EncounterCombatant, ...]:
    """The first two of different sides that stand, or nobody."""
    first = None
    for one in combatants:
        if (first is None or one.side != first.side) and is_standing(one.creature):
            if first is not None:
                return first, one
            first = one
    return ()


class Fight:
    """An encounter with its context, its log of events and its decisions."""

    def __init__(self, state: Encounter, context: RuleContext, logged: bool = True) -> None:
        self.state, self.rules, self.context = state, state.rules, context
        by_dice = self.rules.initiative is InitiativeSystem.DICE
        self.setting = FightSetting(
            self.rules.average_damage, self.rules.underwater, by_dice, self.rules.underwater_rule
        )
        self.log = EventLog(context, logged)
        self.decisions = Decisions(state, context)
        # With no cycle a fight is freed at once. The garbage collector would stop every thread to find it.
        fight = weakref.proxy(self)
        self.decisions.left_to_tactics = lambda one: state.auto_turn and fight.has_turn(one)
        self.owed_concentration: list[tuple[str, int]] = []
        """Who has been damaged while concentrating, with the DC of the save."""
        self.turns_played = 0
        self.dropped_ids: set[str | None] = set()
        """Who has fallen to 0 hit points or died in this request."""
        self.newly_dead: list[EncounterCombatant] = []
        """Those whose death has yet to set off their actions."""
        self.reaction_depth = 0
        """How many reactions are under way, each set off by the one before."""
        self.action_indexes: dict[int, ActionIndex] = {}
        self.index_combatants()
        context.table_rules = (PROFICIENCY_DIE,) * state.rules.proficiency_die
        context.choices = FightChoices(self.decisions, lambda id: fight.by_id[id], context)
        context.observers["jad.concentration-owed"] = lambda id, step: fight.owed_concentration.append(
            (id, step["dc"])
        )

    def index_combatants(self) -> None:
        """Takes note of who is in the fight. To be called whenever that changes."""
        self.combatants = self.state.combatants
        self._rivals: tuple[EncounterCombatant, ...] = ()
        self.by_id = {id_of(one): one for one in self.combatants}
        self.creatures = [one.creature for one in self.combatants]
        self.has_clients = not all(one.auto for one in self.combatants)
        self.known_status = [creature.status for creature in self.creatures]
        self.context.names = {id: one.creature.name for id, one in self.by_id.items() if one.creature.name}
        self._with_trigger: dict[Trigger, list[EncounterCombatant]] = {}
        self.update_prices()

    def combatant(self, id: str, record: object, field: str) -> EncounterCombatant:
        """The one with this id. An id that is nobody's is refused."""
        return named(self.by_id, id, record, field)

    @property
    def actor(self) -> EncounterCombatant | None:
        """Whose turn it is."""
        return self.by_id.get(self.state.turn_id or "")

    def actions_of(self, combatant: EncounterCombatant) -> ActionIndex:
        actions = combatant.creature.actions
        index = self.action_indexes.get(id(actions))
        if index is None:
            index = self.action_indexes[id(actions)] = ActionIndex(actions, self.context.budget)
        return index

    def with_trigger(self, trigger: Trigger) -> list[EncounterCombatant]:
        """Those who have an action that this sets off."""
        if trigger not in self._with_trigger:
            owners = [one for one in self.combatants if trigger in self.actions_of(one).by_trigger]
            self._with_trigger[trigger] = owners
        return self._with_trigger[trigger]

    def budget_of(self, combatant: EncounterCombatant, roll: RollOptions | None = None) -> ActionBudget:
        """What the round still gives it to spend, on a move that makes this roll if there is one."""
        return ActionBudget(
            combatant.creature,
            combatant.spent,
            actions_per_turn=1 + combatant.extra_actions,
            load=combatant.load,
            own_turn=self.state.phase is Phase.MOVES and self.has_turn(combatant),
            declaration=combatant.declaration if self.setting.initiative_dice else None,
            inspired=roll is not None and InspirationUse.ADVANTAGE in roll.inspiration,
        )

    def yet_to_act(self, with_dead: bool = False) -> list[EncounterCombatant]:
        """Those whose turn is still to come in this round, in order. A controlled mount has none."""
        mounts = [self.controlled_mount(one) for one in self.combatants if one.mount_id]
        return [
            one
            for one in map(self.by_id.__getitem__, self.state.order)
            if (one.last_round < self.state.round or one.delayed)
            and (with_dead or not is_dead(one.creature))
            and not (mounts and any(one is mount for mount in mounts))
        ]

    def foes_of(self, combatant: EncounterCombatant) -> list[EncounterCombatant]:
        """Its living foes."""
        side = combatant.side
        return [one for one in self.combatants if one.side != side and one.creature.status is not Status.DEAD]

    def allies_of(self, combatant: EncounterCombatant) -> list[EncounterCombatant]:
        """The living of its side, itself among them."""
        side = combatant.side
        return [one for one in self.combatants if one.side == side and one.creature.status is not Status.DEAD]

    def rider_of(self, mount: EncounterCombatant) -> EncounterCombatant | None:
        return next((one for one in self.combatants if one.mount_id == mount.creature.id), None)

    def controlled_mount(self, rider: EncounterCombatant) -> EncounterCombatant | None:
        """The trained mount that it rides, if it is in a state to control it."""
        if not rider.mount_id or not is_able(rider.creature) or has(rider.creature, Condition.PRONE):
            return None
        mount = self.by_id[rider.mount_id]
        return mount if mount.mount_training else None

    def is_limited_by_rider(self, combatant: EncounterCombatant) -> bool:
        """Whether it carries a rider and has no training to fight while it does."""
        return combatant.mount_training is MountTraining.TRAINED and self.rider_of(combatant) is not None

    def has_turn(self, combatant: EncounterCombatant) -> bool:
        """Whether it is this combatant's turn, or that of the rider who controls it."""
        if combatant.creature.id == self.state.turn_id:
            return True
        actor = self.actor
        return actor is not None and combatant is self.controlled_mount(actor)

    def is_over(self) -> bool:
        """Whether at most one side stands, or the rounds have run out."""
        # Going through the fallen is slow, so the two that stood the last time are tried first.
        self._rivals = _two_standing_foes(self._rivals) or _two_standing_foes(self.combatants)
        return not self._rivals or self.state.round > self.rules.max_rounds

    def winner(self) -> str | None:
        sides = {one.side for one in self.combatants if is_standing(one.creature)}
        return sides.pop() if len(sides) == 1 else None

    def update_prices(self) -> None:
        """Sets the price of work by all that now lies on the creatures, since most rules go through it."""
        self._pass_price, heaviest = len(self.creatures) * _WORK_PER_COMBATANT, 0
        for creature in self.creatures:
            if creature.effects or creature.injuries:
                size = size_of_effects(creature)
                self._pass_price, heaviest = self._pass_price + size, max(heaviest, size)
        self._price_factor = 1 + heaviest / _SIZE_THAT_DOUBLES_WORK

    def spend(self, work_units: int) -> None:
        """Pays for a rule about a creature or two, given its price for creatures with no effects."""
        self.context.budget.spend(int(work_units * self._price_factor))

    def pay_for_pass(self, times: int = 1) -> None:
        """Pays for going through all the combatants and their effects."""
        self.context.budget.spend(times * self._pass_price)

    def pay_for_copy(self, passes: int) -> None:
        """Pays for a copy of the combatants: so many passes, and the parts that no pass reads."""
        self.pay_for_pass(passes)
        parts = sum(
            len(one.resources) + len(one.spell_slots) + len(one.injuries) + len(one.injury_risks)
            for one in self.creatures
        )
        self.context.budget.spend(parts * _WORK_PER_COPIED_PART)
