"""Reads a monster from either format."""

from pydantic_core import to_json

from resolvers.engine.context import RuleContext
from resolvers.jad.monsters.book.layout import read_text
from resolvers.jad.monsters.parsing.creature import complete_creature
from resolvers.jad.monsters.srd.layout import read_monster
from resolvers.jad.operation import operation
from schema.jad.monsters.stat_blocks import StatBlockRequest, StatBlockResult
from schema.refusals import Invalid

_WORK_PER_BLOCK = 2_000
_WORK_PER_CHARACTER = 40

_EXAMPLE = """\
Jméno N P V S Ob Od I M Ch R PV V OČ
Bahenní chňapal 2 − V +3 +1 +2 −4 +1 −2 6 13 45 13
Útoky:
Vícenásobný útok: Útočí jednou Tlamou a jednou Ocasem.
Tlama: +5, 1k10 + 3 (8) Bodný a Cíl je Chycený (SO úniku je 13).
Ocas: +5, (2), 1k8 + 3 (7) Drtivý;
ZD: Vnímání +3;
SCH: Plavání 8, Vidění ve tmě 12; Taktika smečky."""


@operation(example={"text": _EXAMPLE})
def stat_block(request: StatBlockRequest, context: RuleContext) -> StatBlockResult:
    """Turns a monster's stat block into a creature that can fight, and lists what did not become a rule."""
    if (request.text is None) == (request.monster is None):
        raise Invalid("jad.stat-block-one-source", request, "text")
    field = "monster" if request.text is None else "text"
    size = len(to_json(request.monster)) if request.text is None else len(request.text)
    context.budget.spend(_WORK_PER_BLOCK + _WORK_PER_CHARACTER * size, request, field)
    try:
        block = read_monster(request.monster) if request.text is None else read_text(request.text)
        complete_creature(block)
    except Invalid as fault:
        fault.record, fault.field = request, field
        raise
    creature = block.creature
    context.step(
        "jad.stat-block-read",
        creature.name,
        actions=len(creature.actions),
        traits=len(creature.effects),
        rest=context.text("jad.parts-unread" if block.unread else "jad.all-read", unread=len(block.unread)),
    )
    return StatBlockResult(creature=creature, unread=block.unread)
