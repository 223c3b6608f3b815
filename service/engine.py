"""Resolves one operation, whatever carried it here."""

from dataclasses import dataclass, field
from secrets import token_urlsafe
from time import perf_counter

from resolvers.engine.budget import Budget
from resolvers.engine.context import RuleContext
from resolvers.engine.dice_source import DiceSource
from resolvers.engine.odds import odds_of
from schema.engine.envelope import Answer, Language, Request
from schema.refusals import Refusal
from service import odds
from service.catalogues import CATALOGUES
from service.problems import REFUSAL_CODES, Rejection, fault_of, not_found, places
from service.registry import OPERATIONS, OperationSpec
from service.validation import validate

Resolved = tuple[str, str, float, int]
"""An operation, its outcome, the seconds that it took and the dice that it threw."""


@dataclass(slots=True)
class RequestContext:
    """What the resolutions of one HTTP request share."""

    language: Language = Language.EN
    budget: Budget = field(default_factory=Budget)
    resolved: list[Resolved] = field(default_factory=list)
    """Kept for the metrics until it is clear that this attempt is the one that answers."""


def new_seed() -> str:
    return token_urlsafe(12)


def entry_named(name: str) -> OperationSpec:
    if name not in OPERATIONS:
        raise not_found(name, OPERATIONS)
    return OPERATIONS[name]


def resolve(entry: OperationSpec, body: bytes, call: RequestContext, any_case: bool = True) -> Answer:
    """The answer to a request in JSON. Raises a `Rejection` if there is none."""
    started, dice_before, outcome = perf_counter(), call.budget.dice, "INTERNAL_ERROR"
    try:
        request: Request = validate(entry.request, body, any_case)
        try:
            answer = _answer(entry, request, body, call)
        except Rejection as rejection:
            rejection.language = request.lang
            raise
        outcome = "OK"
        return answer
    except Rejection as rejection:
        outcome = rejection.code
        raise
    finally:
        call.resolved.append((entry.id, outcome, perf_counter() - started, dice_before - call.budget.dice))


def _answer(entry: OperationSpec, request: Request, body: bytes, call: RequestContext) -> Answer:
    catalogue = CATALOGUES[request.lang or call.language]
    question = odds.question(entry, request, body, catalogue) if request.odds else None
    try:
        dice_source = DiceSource(request, call.budget, new_seed)
        context = RuleContext(dice_source, call.budget, catalogue, request.explain)
        return Answer(
            result=entry.resolve(request, context),
            seed=dice_source.seed,
            rolls=dice_source.rolls,
            unused_faces=dice_source.unused_faces(),
            steps=context.steps,
            odds=odds_of(question, call.budget) if question else [],
        )
    except Refusal as refusal:
        raise rejection_for(refusal, request) from None


def rejection_for(refusal: Refusal, request: object) -> Rejection:
    path = places(request).get(id(refusal.record))
    fault = fault_of(refusal, path or ())
    if path is None:
        fault.pointer = ""
    return Rejection(REFUSAL_CODES[type(refusal)], fault)
