"""A battle: its flags and its reinforcements."""

from collections import Counter

from resolvers.engine.context import RuleContext
from resolvers.jad.operation import operation
from schema.engine.scalars import distinct, named
from schema.jad.battles.battles import (
    MAX_FLAGS,
    Battle,
    BattleFlag,
    BattleReinforcementsRequest,
    BattleReinforcementsResult,
    BattleRequest,
    BattleResult,
    BattleVerdict,
    FlagOutcome,
    FlagReport,
    FlagStatus,
)
from schema.jad.battles.groups import LAST_SCENE
from schema.refusals import Refusal

LOCKED, OPEN, LATE, WON, LOST, LEFT, UNREACHABLE = FlagStatus
_WITHIN_REACH = (OPEN, LATE)
_UNDECIDED = (LOCKED, *_WITHIN_REACH)
_LOST_TO_ENEMY = (LOST, LEFT, UNREACHABLE)


@operation(
    example={
        "battle": {
            "flags": [
                {"id": "most"},
                {"id": "katapulty", "requiredIds": ["most"]},
                {"id": "obr", "lastScene": 1},
            ],
            "flagsToWin": 2,
        },
        "outcomes": [{"flagId": "most", "outcome": "WON"}],
    },
    followed_by=["battle"],
)
def battle(request: BattleRequest, context: RuleContext) -> BattleResult:
    """Keeps a battle's flags as they open and are won, lost or left, and says how the battle ends."""
    state = request.battle
    if state.over:
        raise Refusal("jad.battle-already-over", state, "over")
    state.flags = _with_new_flags(request)
    links = sum(1 + len(flag.required_ids) for flag in state.flags)
    context.budget.spend(links * len(request.outcomes), request, "outcomes")
    _update_flags(state, context)
    for report in request.outcomes:
        _record_outcome(state, report, context)
    _pass_scenes(state, request.other_scenes, context)
    undecided = any(flag.status in _UNDECIDED for flag in state.flags)
    state.over = request.end or (bool(state.flags) and not undecided)
    for flag in state.flags:
        if state.over and flag.status in _UNDECIDED:
            _set_status(flag, LEFT, context)

    count = Counter(flag.status for flag in state.flags)
    won, lost = count[WON], sum(count[status] for status in _LOST_TO_ENEMY)
    context.step("jad.battle-score", won=won, lost=lost)
    verdict = _verdict(state, won) if state.over else None
    if verdict:
        context.step("jad.battle-verdict", verdict=verdict)
    open_ids = [flag.id for flag in state.flags if flag.status in _WITHIN_REACH]
    return BattleResult(battle=state, open_flag_ids=open_ids, flags_won=won, flags_lost=lost, verdict=verdict)


@operation(example={"roundsPlayed": 4, "seed": "hýření"})
def battle_reinforcements(
    request: BattleReinforcementsRequest, context: RuleContext
) -> BattleReinforcementsResult:
    """Rolls, as a round starts, for reinforcements that grow likelier with every round played."""
    rolled = (
        context.roll(request.dice, "reinforcements") if request.dice else context.die(6, "reinforcements")
    )
    total = rolled + request.rounds_played
    arrived = total >= request.dc
    rule = "jad.reinforcements-arrive" if arrived else "jad.reinforcements-delayed"
    context.step(rule, rolled=rolled, rounds=request.rounds_played, total=total, dc=request.dc)
    return BattleReinforcementsResult(total=total, arrived=arrived)


def _with_new_flags(request: BattleRequest) -> list[BattleFlag]:
    """All the battle's flags. Refuses one that could never open."""
    flags = request.battle.flags + request.new_flags
    if len(flags) > MAX_FLAGS:
        raise Refusal("jad.list-full", request, "new_flags", limit=MAX_FLAGS)
    distinct((flag.id for flag in flags), request, "new_flags")
    earlier: set[str] = set()
    for flag in flags:
        for required in flag.required_ids:
            if required not in earlier:
                raise Refusal("jad.flag-requires-unknown", flag, "required_ids", id=required)
        if flag.last_scene is not None and flag.last_scene < flag.first_scene:
            raise Refusal("jad.flag-never-opens", flag, "last_scene")
        earlier.add(flag.id)
    return flags


def _record_outcome(state: Battle, report: FlagReport, context: RuleContext) -> None:
    flag = named({flag.id: flag for flag in state.flags}, report.flag_id, report, "flag_id")
    fought = report.outcome is not FlagOutcome.LEFT
    if flag.status not in (_WITHIN_REACH if fought else _UNDECIDED):
        raise Refusal("jad.flag-not-open", report, "flag_id", id=flag.id, status=flag.status)
    _set_status(flag, FlagStatus(report.outcome), context)
    _pass_scenes(state, int(fought), context)


def _pass_scenes(state: Battle, scenes: int, context: RuleContext) -> None:
    state.scene = min(state.scene + scenes, LAST_SCENE)
    _update_flags(state, context)


def _update_flags(state: Battle, context: RuleContext) -> None:
    """Opens and closes the undecided flags. Each requires only earlier ones, so one pass is enough."""
    statuses: dict[str, FlagStatus] = {}
    for flag in state.flags:
        if flag.status in _UNDECIDED:
            _set_status(
                flag, _status(flag, [statuses[required] for required in flag.required_ids], state), context
            )
        statuses[flag.id] = flag.status


def _status(flag: BattleFlag, required: list[FlagStatus], state: Battle) -> FlagStatus:
    """The status of an undecided flag, given those of the flags that it requires."""
    late = flag.last_scene is not None and state.scene > flag.last_scene
    if any(status in _LOST_TO_ENEMY for status in required):
        return UNREACHABLE
    if late and not state.late_attempts:
        return LEFT
    if state.scene < flag.first_scene or any(status is not WON for status in required):
        return LOCKED
    return LATE if late else OPEN


def _set_status(flag: BattleFlag, status: FlagStatus, context: RuleContext) -> None:
    if flag.status is not status:
        flag.status = status
        context.step("jad.flag-status", flag.id, status=status)


def _verdict(state: Battle, won: int) -> BattleVerdict | None:
    """How the battle has ended, or None if its terms leave that to the table."""
    essential = [flag.status is WON for flag in state.flags if flag.essential]
    if state.flags_to_win is None and not essential:
        return BattleVerdict.DEFEAT if won < (state.flags_to_draw or 0) else None
    if all(essential) and won >= (state.flags_to_win or 0):
        return BattleVerdict.VICTORY
    drawn = state.flags_to_draw is not None and won >= state.flags_to_draw
    return BattleVerdict.DRAW if drawn else BattleVerdict.DEFEAT
