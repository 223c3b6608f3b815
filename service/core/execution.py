"""Resolves one operation, whatever carried it here."""

from dataclasses import dataclass, field
from functools import cache
from secrets import token_urlsafe
from time import perf_counter

from resolvers.engine.context import WORK_PER_STEP, RuleContext
from resolvers.engine.dice_source import DiceSource
from resolvers.engine.odds import odds_of
from schema.engine.envelope import Answer, Language, Request
from schema.refusals import Refusal
from service.core import odds
from service.core.catalogues import CATALOGUES
from service.core.discovery import GAME_IDS, OperationSpec, load_game
from service.core.errors import REFUSAL_CODES, RequestError, detail_of, not_found, path_to
from service.core.limits import RequestBudget
from service.core.validation.validators import validate

_WORK_PER_RESOLUTION = 200

Resolved = tuple[str, str, float, int]
"""An operation, its outcome, the seconds that it took and the dice that it threw."""


@dataclass(slots=True)
class RequestContext:
    """What the resolutions of one HTTP request share."""

    language: Language = Language.EN
    budget: RequestBudget = field(default_factory=RequestBudget)
    resolved: list[Resolved] = field(default_factory=list)
    """Kept for the metrics until it is clear that this attempt is the one that answers."""
    compact: bool = False
    """Whether the client prefers state without its defaults."""


def new_seed() -> str:
    """A random seed, for a request that gave none."""
    return token_urlsafe(12)


@cache
def operation_named(name: str) -> OperationSpec:
    """The operation with an id such as `jad/check`. Only its own game is loaded to find it."""
    game = name.partition("/")[0]
    for spec in load_game(game).operations if game in GAME_IDS else ():
        if spec.id == name:
            return spec
    raise not_found(name, [spec.id for game in GAME_IDS for spec in load_game(game).operations])


def resolve(spec: OperationSpec, body: bytes, context: RequestContext, codes_only: bool = False) -> Answer:
    """The answer to a request in JSON. Raises a `RequestError` if there is none."""
    started, dice_before, outcome = perf_counter(), context.budget.dice, "INTERNAL_ERROR"
    try:
        request: Request = validate(spec.request, body, codes_only, context.budget)
        try:
            answer = _answer(spec, request, body, context)
        except RequestError as failure:
            failure.language = request.lang
            raise
        outcome = "OK"
        return answer
    except RequestError as failure:
        outcome = failure.code
        raise
    finally:
        context.resolved.append(
            (spec.id, outcome, perf_counter() - started, dice_before - context.budget.dice)
        )


def _answer(spec: OperationSpec, request: Request, body: bytes, context: RequestContext) -> Answer:
    catalogue = CATALOGUES[request.lang or context.language]
    question = odds.question(spec, request, body, catalogue, context.budget) if request.odds else None
    try:
        dice_source = DiceSource(request, context.budget, new_seed)
        rule_context = RuleContext(dice_source, context.budget, catalogue, request.explain)
        result = spec.resolve(request, rule_context)
        context.budget.elapse(_WORK_PER_RESOLUTION + rule_context.step_count * WORK_PER_STEP)
        chances = odds_of(question, context.budget) if question else []
        unused = dice_source.unused_faces()
        return Answer(result, dice_source.seed, dice_source.rolls, unused, rule_context.steps, chances)
    except Refusal as refusal:
        raise error_of_refusal(refusal, request) from None


def error_of_refusal(refusal: Refusal, request: object) -> RequestError:
    """A rule's refusal as an error that points into the request."""
    path = path_to(refusal.record, request)
    fault = detail_of(refusal, path or ())
    if path is None:
        fault.pointer = ""
    return RequestError(REFUSAL_CODES[type(refusal)], fault)
