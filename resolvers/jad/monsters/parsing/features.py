"""The well-known traits, reactions and actions, as effects and actions."""

from collections.abc import Callable
from dataclasses import replace

from resolvers.jad.monsters.parsing.actions import ids_by_damage_type, is_by_weapon
from resolvers.jad.monsters.parsing.block import Entry, Section, Usage
from resolvers.jad.monsters.parsing.clauses import Clause, clauses_of, dice_of
from resolvers.jad.monsters.parsing.defenses import WEAPON_DAMAGE
from resolvers.jad.monsters.parsing.draft import Draft, blank_action
from resolvers.jad.monsters.parsing.phrasebook import Feature
from resolvers.jad.monsters.parsing.text import Passage, Span
from schema.jad.actions import ActionCost, Targeting, TargetRequirement, Trigger
from schema.jad.damage import DamagePart, Defense
from schema.jad.effects import EachTurn, Effect, EffectKind, EffectModifier, Until
from schema.jad.resources import Recovery
from schema.jad.terms import Circumstance, Condition, DamageProperty, RollKind, Skill

SWARM_IMMUNITIES = (
    *(Condition.GRAPPLED, Condition.PRONE, Condition.STUNNED, Condition.PARALYZED),
    *(Condition.FRIGHTENED, Condition.RESTRAINED, Condition.PETRIFIED, Condition.CHARMED),
)
_SECTIONS = {
    Feature.PARRY: (Section.REACTIONS,),
    Feature.HEALING: (Section.ACTIONS, Section.BONUS_ACTIONS, Section.LEGENDARY_ACTIONS),
}
"""Where a feature may stand, unless it is a trait."""
_MAY_BE_LIMITED = (Feature.LEGENDARY_RESISTANCE, *_SECTIONS)


def read_features(entry: Entry, passage: Passage, draft: Draft) -> list[Span] | None:
    """Reads each sentence that is a known feature, and returns the others."""
    reader, unread = _Reader(entry, draft), []
    known: set[Feature] = set()
    for clause in clauses_of(passage, 0, draft.book.features, draft.book.joiner):
        feature = clause.meaning
        if feature and feature not in known and _fits(feature, entry) and _READERS[feature](reader, clause):
            known.add(feature)
            unread += clause.asides
        else:
            unread.append(clause.span)
    if reader.effect != _effect(entry):
        draft.creature.effects.append(reader.effect)
    return unread if known else None


def _fits(feature: Feature, entry: Entry) -> bool:
    in_place = entry.section in _SECTIONS.get(feature, (Section.TRAITS,))
    return in_place and (entry.usage is None or feature in _MAY_BE_LIMITED)


def _effect(entry: Entry, until: Until | None = None) -> Effect:
    return Effect(kind=EffectKind.CUSTOM, name=entry.name, until=until)


class _Reader:
    """Each method says whether its clause became a rule. What lasts goes into the entry's one effect."""

    def __init__(self, entry: Entry, draft: Draft) -> None:
        self.entry, self.draft, self.words = entry, draft, draft.book.words
        self.effect = _effect(entry)

    def _modify(self, *modifiers: EffectModifier) -> bool:
        self.effect.modifiers += modifiers
        return True

    def pack_tactics(self, clause: Clause[Feature]) -> bool:
        beside = [Circumstance.ALLY_BESIDE_TARGET]
        return self._modify(EffectModifier(rolls=[RollKind.ATTACK], advantage=True, when=beside))

    def magic_resistance(self, clause: Clause[Feature]) -> bool:
        abilities = self.words.abilities.all_in(clause.groups.get("abilities", ""))
        return self._modify(
            EffectModifier(
                rolls=[RollKind.SAVE], abilities=abilities, advantage=True, when=[Circumstance.MAGICAL]
            )
        )

    def resists_conditions(self, clause: Clause[Feature]) -> bool:
        """Advantage on saves against some conditions. A second head also gives it on Perception."""
        if "perception" in clause.groups:
            self.keen_senses(clause)
        abilities = self.words.abilities.all_in(clause.groups.get("abilities", ""))
        conditions = self.words.conditions.all_in(clause.groups["conditions"])
        return self._modify(
            EffectModifier(rolls=[RollKind.SAVE], abilities=abilities, conditions=conditions, advantage=True)
        )

    def magic_weapons(self, clause: Clause[Feature]) -> bool:
        self.effect.damage_properties = [DamageProperty.MAGICAL]
        return True

    def keen_senses(self, clause: Clause[Feature]) -> bool:
        """With no senses named it has them all. No circumstance stands for smell."""
        senses = self.words.senses.all_in(clause.groups.get("senses", ""))
        keen = EffectModifier(rolls=[RollKind.CHECK], skills=[Skill.PERCEPTION], advantage=True, when=senses)
        return (bool(senses) or "senses" not in clause.groups) and self._modify(keen)

    def sunlight(self, clause: Clause[Feature]) -> bool:
        dazzled = EffectModifier(rolls=list(RollKind), disadvantage=True, when=[Circumstance.SUNLIGHT])
        if clause.meaning is Feature.SUNLIGHT_WEAKNESS:
            return self._modify(dazzled)
        return self._modify(
            replace(dazzled, rolls=[RollKind.ATTACK]),
            replace(
                dazzled,
                rolls=[RollKind.CHECK],
                skills=[Skill.PERCEPTION],
                unless=[Circumstance.NEEDS_HEARING],
            ),
        )

    def swarm(self, clause: Clause[Feature]) -> bool:
        creature, defenses = self.draft.creature, [Defense(type=kind) for kind in WEAPON_DAMAGE]
        creature.condition_immunities = list(
            dict.fromkeys([*creature.condition_immunities, *SWARM_IMMUNITIES])
        )
        creature.resistances += [defense for defense in defenses if defense not in creature.resistances]
        return True

    def no_healing(self, clause: Clause[Feature]) -> bool:
        self.effect.no_healing, self.effect.no_temporary_hit_points = True, "temporary" in clause.groups
        return True

    def invisible(self, clause: Clause[Feature]) -> bool:
        self.effect.condition = Condition.INVISIBLE
        return True

    def regeneration(self, clause: Clause[Feature]) -> bool:
        if clause.meaning is Feature.REGENERATION:
            self.effect.each_turn = EachTurn(healing=dice_of(clause.groups["dice"]))
        if each_turn := self.effect.each_turn:
            types = self.words.damage_types.all_in(clause.groups.get("types", ""))
            each_turn.stopped_by = list(dict.fromkeys(each_turn.stopped_by + types))
            each_turn.revives |= clause.meaning is Feature.REGENERATION_REVIVES
        return bool(each_turn)

    def legendary_resistance(self, clause: Clause[Feature]) -> bool:
        if self.entry.usage:
            self.draft.resource(self.entry.usage).passes_save = True
        return bool(self.entry.usage)

    def extra_damage(self, clause: Clause[Feature]) -> bool:
        """Once a turn with an ally beside the target, and for a sneak attack with advantage too."""
        sneaks = clause.meaning is Feature.SNEAK_ATTACK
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
                damage=[DamagePart(amount=dice_of(clause.groups["dice"]), type=kind)],
            )
            # Each action could be used once a turn, so in a multiattack they share one use.
            if len(by_type) > 1 and self.draft.has_multiattack():
                rider.resource_id = self.draft.resource(Usage(self.entry.name, Recovery.TURN_START)).id
            self.draft.add(self.entry, rider)
        return bool(by_type)

    def heated_body(self, clause: Clause[Feature]) -> bool:
        kind = self.words.damage_types[clause.groups["type"]]
        burn = replace(
            blank_action(self.entry),
            trigger=Trigger.DAMAGED,
            automatic=True,
            when=[Circumstance.ADJACENT],
            unless=[Circumstance.RANGED],
            damage=[DamagePart(amount=dice_of(clause.groups["dice"]), type=kind)],
        )
        self.draft.add(self.entry, burn)
        return True

    def bonus_maneuvers(self, clause: Clause[Feature]) -> bool:
        for maneuver in self.words.maneuvers.all_in(clause.groups["maneuvers"]):
            name = f"{self.entry.name} ({self.draft.book.labels.maneuvers[maneuver]})"
            action = replace(blank_action(self.entry), name=name, cost=ActionCost.BONUS_ACTION)
            self.draft.add(self.entry, replace(action, maneuver=maneuver, dash=maneuver is None))
        return True

    def reckless(self, clause: Clause[Feature]) -> bool:
        # Two effects with one name would not add up.
        bold, exposed = _effect(self.entry, Until.THIS_TURN_END), _effect(self.entry, Until.OWN_TURN_START)
        exposed.name = f"{self.entry.name} ({self.draft.book.labels.exposed})"
        bold.modifiers = [EffectModifier(rolls=[RollKind.ATTACK], advantage=True, when=[Circumstance.MELEE])]
        exposed.modifiers = [EffectModifier(rolls=[RollKind.ATTACK], advantage=True, against=True)]
        self.draft.add(self.entry, replace(blank_action(self.entry), self_effects=[bold, exposed]))
        return True

    def part_of_attacks(self, clause: Clause[Feature]) -> bool:
        return True

    def parry(self, clause: Clause[Feature]) -> bool:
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

    def healing(self, clause: Clause[Feature]) -> bool:
        action = replace(
            blank_action(self.entry), healing=dice_of(clause.groups["dice"]), targets=Targeting.SELF
        )
        if "touch" in clause.groups:
            action.targets, action.range = Targeting.ALLIES, 1
        if "other" in clause.groups:
            action.requires = TargetRequirement(not_self=True)
        self.draft.add(self.entry, action)
        return True


_READERS: dict[Feature, Callable[[_Reader, Clause[Feature]], bool]] = {
    Feature.PACK_TACTICS: _Reader.pack_tactics,
    Feature.MAGIC_RESISTANCE: _Reader.magic_resistance,
    Feature.RESISTS_CONDITIONS: _Reader.resists_conditions,
    Feature.MAGIC_WEAPONS: _Reader.magic_weapons,
    Feature.KEEN_SENSES: _Reader.keen_senses,
    Feature.SUNLIGHT_SENSITIVITY: _Reader.sunlight,
    Feature.SUNLIGHT_WEAKNESS: _Reader.sunlight,
    Feature.SWARM: _Reader.swarm,
    Feature.NO_HEALING: _Reader.no_healing,
    Feature.INVISIBLE: _Reader.invisible,
    Feature.REGENERATION: _Reader.regeneration,
    Feature.REGENERATION_STOPS: _Reader.regeneration,
    Feature.REGENERATION_REVIVES: _Reader.regeneration,
    Feature.LEGENDARY_RESISTANCE: _Reader.legendary_resistance,
    Feature.SNEAK_ATTACK: _Reader.extra_damage,
    Feature.MARTIAL_ADVANTAGE: _Reader.extra_damage,
    Feature.HEATED_BODY: _Reader.heated_body,
    Feature.BONUS_MANEUVERS: _Reader.bonus_maneuvers,
    Feature.RECKLESS: _Reader.reckless,
    Feature.PART_OF_ATTACKS: _Reader.part_of_attacks,
    Feature.PARRY: _Reader.parry,
    Feature.HEALING: _Reader.healing,
}
