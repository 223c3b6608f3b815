"""The well-known traits, reactions and actions, as effects and actions."""

from dataclasses import replace

from resolvers.jad.monsters.parsing.actions import ids_by_damage_type, is_by_weapon
from resolvers.jad.monsters.parsing.block import Entry, Section, Usage
from resolvers.jad.monsters.parsing.clauses import Clause, clauses_of
from resolvers.jad.monsters.parsing.defenses import WEAPON_DAMAGE
from resolvers.jad.monsters.parsing.draft import Draft, blank_action
from resolvers.jad.monsters.parsing.phrasebook import ClauseReader
from resolvers.jad.monsters.parsing.text import Span
from schema.jad.actions import ActionCost, Targeting, TargetRequirement, Trigger
from schema.jad.damage import DamagePart, Defense
from schema.jad.effects import EachTurn, Effect, EffectKind, EffectModifier, Until
from schema.jad.resources import Recovery
from schema.jad.terms import Circumstance, Condition, DamageProperty, RollKind, Skill
from schema.notation.grammar import parse

SWARM_IMMUNITIES = (
    *(Condition.GRAPPLED, Condition.PRONE, Condition.STUNNED, Condition.PARALYZED),
    *(Condition.FRIGHTENED, Condition.RESTRAINED, Condition.PETRIFIED, Condition.CHARMED),
)


def read_features(entry: Entry, draft: Draft) -> list[Span] | None:
    """Reads each sentence that is a known feature, and returns the others."""
    feature, unread = Feature(entry, draft), []
    known: set[ClauseReader] = set()
    for clause in clauses_of(entry.passage, 0, draft.book.features, draft.book.joiner):
        reader = clause.reader
        if reader and reader not in known and _fits(reader, entry) and reader(feature, clause):
            known.add(reader)
            unread += clause.asides
        else:
            unread.append(clause.span)
    if feature.effect != _effect(entry):
        draft.creature.effects.append(feature.effect)
    return unread if known else None


def _fits(reader: ClauseReader, entry: Entry) -> bool:
    """Whether a feature may stand in the entry's section, and have its limit on uses. Most are traits."""
    if reader is Feature.parry:
        return entry.section is Section.REACTIONS
    if reader is Feature.healing:
        return entry.section in (Section.ACTIONS, Section.BONUS_ACTIONS, Section.LEGENDARY_ACTIONS)
    return entry.section is Section.TRAITS and (not entry.usage or reader is Feature.legendary_resistance)


def _effect(entry: Entry, until: Until | None = None) -> Effect:
    return Effect(kind=EffectKind.CUSTOM, name=entry.name, until=until)


class Feature:
    """An entry that is being read. A method that takes a clause says whether that became a rule."""

    def __init__(self, entry: Entry, draft: Draft) -> None:
        self.entry, self.draft, self.words = entry, draft, draft.book.words
        self.effect = _effect(entry)
        """All that lasts goes into this one."""

    def _modify(self, *modifiers: EffectModifier) -> bool:
        self.effect.modifiers += modifiers
        return True

    def pack_tactics(self, clause: Clause) -> bool:
        beside = [Circumstance.ALLY_BESIDE_TARGET]
        return self._modify(EffectModifier(rolls=[RollKind.ATTACK], advantage=True, when=beside))

    def magic_resistance(self, clause: Clause) -> bool:
        abilities = self.words.abilities.all_in(clause.groups.get("abilities", ""))
        return self._modify(
            EffectModifier(
                rolls=[RollKind.SAVE], abilities=abilities, advantage=True, when=[Circumstance.MAGICAL]
            )
        )

    def resists_conditions(self, clause: Clause) -> bool:
        """Advantage on saves against some conditions. A second head also gives it on Perception."""
        if "perception" in clause.groups:
            self.keen_senses(clause)
        abilities = self.words.abilities.all_in(clause.groups.get("abilities", ""))
        conditions = self.words.conditions.all_in(clause.groups["conditions"])
        return self._modify(
            EffectModifier(rolls=[RollKind.SAVE], abilities=abilities, conditions=conditions, advantage=True)
        )

    def magic_weapons(self, clause: Clause) -> bool:
        self.effect.damage_properties = [DamageProperty.MAGICAL]
        return True

    def keen_senses(self, clause: Clause) -> bool:
        """With no senses named it has them all. No circumstance stands for smell."""
        senses = self.words.senses.all_in(clause.groups.get("senses", ""))
        keen = EffectModifier(rolls=[RollKind.CHECK], skills=[Skill.PERCEPTION], advantage=True, when=senses)
        return (bool(senses) or "senses" not in clause.groups) and self._modify(keen)

    def sunlight_sensitivity(self, clause: Clause) -> bool:
        dazzled = EffectModifier(rolls=[RollKind.ATTACK], disadvantage=True, when=[Circumstance.SUNLIGHT])
        on_perception = replace(dazzled, rolls=[RollKind.CHECK], skills=[Skill.PERCEPTION])
        return self._modify(dazzled, replace(on_perception, unless=[Circumstance.NEEDS_HEARING]))

    def sunlight_weakness(self, clause: Clause) -> bool:
        dazzled = EffectModifier(rolls=list(RollKind), disadvantage=True, when=[Circumstance.SUNLIGHT])
        return self._modify(dazzled)

    def swarm(self, clause: Clause) -> bool:
        creature, defenses = self.draft.creature, [Defense(type=kind) for kind in WEAPON_DAMAGE]
        creature.condition_immunities = list(
            dict.fromkeys([*creature.condition_immunities, *SWARM_IMMUNITIES])
        )
        creature.resistances += [defense for defense in defenses if defense not in creature.resistances]
        return True

    def no_healing(self, clause: Clause) -> bool:
        self.effect.no_healing, self.effect.no_temporary_hit_points = True, "temporary" in clause.groups
        return True

    def invisible(self, clause: Clause) -> bool:
        self.effect.condition = Condition.INVISIBLE
        return True

    def regeneration(self, clause: Clause) -> bool:
        self.effect.each_turn = EachTurn(healing=parse(clause.groups["dice"]))
        return self.regeneration_stops(clause)

    def regeneration_stops(self, clause: Clause) -> bool:
        if each_turn := self.effect.each_turn:
            types = self.words.damage_types.all_in(clause.groups.get("types", ""))
            each_turn.stopped_by = list(dict.fromkeys(each_turn.stopped_by + types))
        return bool(each_turn)

    def regeneration_revives(self, clause: Clause) -> bool:
        if each_turn := self.effect.each_turn:
            each_turn.revives = True
        return bool(each_turn)

    def legendary_resistance(self, clause: Clause) -> bool:
        if self.entry.usage:
            self.draft.resource(self.entry.usage).passes_save = True
        return bool(self.entry.usage)

    def sneak_attack(self, clause: Clause) -> bool:
        return self.martial_advantage(clause, sneaks=True)

    def martial_advantage(self, clause: Clause, sneaks: bool = False) -> bool:
        """More damage once a turn with an ally beside the target, or for a sneak attack with advantage."""
        by_type = ids_by_damage_type(list(filter(is_by_weapon, self.draft.attacks())))
        for kind, ids in by_type.items():
            rider = replace(
                blank_action(self.entry),
                trigger=Trigger.HITS,
                automatic=True,
                once_per_turn=True,
                when=[Circumstance.ALLY_BESIDE_TARGET, *([Circumstance.WITH_ADVANTAGE] if sneaks else [])],
                unless=[Circumstance.WITH_DISADVANTAGE] if sneaks else [],
                with_action_ids=ids,
                damage=[DamagePart(amount=parse(clause.groups["dice"]), type=kind)],
            )
            # Each action could be used once a turn, so in a multiattack they share one use.
            if len(by_type) > 1 and self.draft.has_multiattack():
                rider.resource_id = self.draft.resource(Usage(self.entry.name, Recovery.TURN_START)).id
            self.draft.add(self.entry, rider)
        return bool(by_type)

    def heated_body(self, clause: Clause) -> bool:
        kind = self.words.damage_types[clause.groups["type"]]
        burn = replace(
            blank_action(self.entry),
            trigger=Trigger.DAMAGED,
            automatic=True,
            when=[Circumstance.ADJACENT],
            unless=[Circumstance.RANGED],
            damage=[DamagePart(amount=parse(clause.groups["dice"]), type=kind)],
        )
        self.draft.add(self.entry, burn)
        return True

    def bonus_maneuvers(self, clause: Clause) -> bool:
        for maneuver in self.words.maneuvers.all_in(clause.groups["maneuvers"]):
            name = f"{self.entry.name} ({self.draft.book.labels.maneuvers[maneuver]})"
            action = replace(blank_action(self.entry), name=name, cost=ActionCost.BONUS_ACTION)
            self.draft.add(self.entry, replace(action, maneuver=maneuver, dash=maneuver is None))
        return True

    def reckless(self, clause: Clause) -> bool:
        # Two effects with one name would not add up.
        bold, exposed = _effect(self.entry, Until.THIS_TURN_END), _effect(self.entry, Until.OWN_TURN_START)
        exposed.name = f"{self.entry.name} ({self.draft.book.labels.exposed})"
        bold.modifiers = [EffectModifier(rolls=[RollKind.ATTACK], advantage=True, when=[Circumstance.MELEE])]
        exposed.modifiers = [EffectModifier(rolls=[RollKind.ATTACK], advantage=True, against=True)]
        self.draft.add(self.entry, replace(blank_action(self.entry), self_effects=[bold, exposed]))
        return True

    def part_of_attacks(self, clause: Clause) -> bool:
        """The printed attacks already count it."""
        return True

    def parry(self, clause: Clause) -> bool:
        guard = replace(_effect(self.entry, Until.NEXT_ATTACK), armor_class=int(clause.groups["bonus"]))
        parry = replace(
            blank_action(self.entry),
            trigger=Trigger.ABOUT_TO_BE_HIT,
            when=[Circumstance.MELEE],
            unless=[Circumstance.UNSEEN_ATTACKER] if "sees" in clause.groups else [],
            self_effects=[guard],
        )
        self.draft.add(self.entry, parry)
        return True

    def healing(self, clause: Clause) -> bool:
        action = replace(
            blank_action(self.entry), healing=parse(clause.groups["dice"]), targets=Targeting.SELF
        )
        if "touch" in clause.groups:
            action.targets, action.range = Targeting.ALLIES, 1
        if "other" in clause.groups:
            action.requires = TargetRequirement(not_self=True)
        self.draft.add(self.entry, action)
        return True
