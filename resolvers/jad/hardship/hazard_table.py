"""The book's figures for hazards, by severity and level."""

from dataclasses import dataclass

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import Table
from schema.jad.hardship.hazards import HazardGuide, HazardSeverity


@dataclass(frozen=True)
class SeverityRow:
    code: HazardSeverity
    lowest_dc: int
    highest_dc: int
    lowest_attack_bonus: int
    highest_attack_bonus: int | None


@dataclass(frozen=True)
class HazardDamageRow:
    from_level: int
    to_level: int
    nasty: str
    dangerous: str
    deadly: str


SEVERITIES = Table(
    "hazard-severities",
    [
        SeverityRow(HazardSeverity.NASTY, 10, 11, 3, 5),
        SeverityRow(HazardSeverity.DANGEROUS, 12, 15, 6, 8),
        SeverityRow(HazardSeverity.DEADLY, 16, 20, 9, None),
    ],
)
DAMAGE = [
    HazardDamageRow(1, 4, "1k10", "2k10", "4k10"),
    HazardDamageRow(5, 10, "2k10", "4k10", "10k10"),
    HazardDamageRow(11, 16, "4k10", "10k10", "18k10"),
    HazardDamageRow(17, 20, "10k10", "18k10", "24k10"),
]
DAMAGE_TABLE = Table("hazard-damage", DAMAGE)


def hazard_guide(severity: HazardSeverity, level: int, context: RuleContext) -> HazardGuide:
    """Looks up the book's figures for a hazard, and adds the step that lists them."""
    row = SEVERITIES[severity]
    damage = getattr([band for band in DAMAGE if band.from_level <= level][-1], severity.lower())
    context.step(
        "jad.hazard-guide",
        severity=severity,
        level=level,
        lowest=row.lowest_dc,
        highest=row.highest_dc,
        attack=row.lowest_attack_bonus,
        damage=damage,
    )
    return HazardGuide(
        lowest_dc=row.lowest_dc,
        highest_dc=row.highest_dc,
        lowest_attack_bonus=row.lowest_attack_bonus,
        highest_attack_bonus=row.highest_attack_bonus,
        damage=damage,
    )
