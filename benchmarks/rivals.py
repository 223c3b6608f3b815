# ruff: noqa: N806, N815
"""What the service is measured against. Each is an application factory for uvicorn."""

from typing import Any, Literal

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route


def ceiling() -> Starlette:
    """A bare Starlette route that returns constant bytes."""

    async def constant(request: Request) -> Response:
        return Response(b'{"hit":true}', media_type="application/json")

    return Starlette(routes=[Route("/v1/jad/attack", constant, methods=["GET", "POST"])])


def stock_strawberry() -> Any:
    """Our types and resolvers, behind Strawberry's own ASGI application and default settings."""
    import strawberry
    from strawberry.asgi import GraphQL

    from service.core.execution import RequestContext
    from service.graphql.schema import configuration, schema

    class App(GraphQL):
        async def get_context(self, request: Any, response: Any) -> RequestContext:
            return RequestContext()

    return App(strawberry.Schema(schema().query, schema().mutation, config=configuration()))


def obvious() -> Any:
    """The same attack as one would write it on FastAPI, pydantic and d20, with only the rules it needs."""
    import random

    import d20
    from fastapi import FastAPI
    from pydantic import BaseModel, Field

    Kind = Literal["SLASHING", "PIERCING", "BLUDGEONING", "FIRE", "COLD"]

    class Defense(BaseModel):
        type: Kind

    class Target(BaseModel):
        id: str
        armorClass: int = Field(ge=0, le=100)
        hitPoints: int = Field(ge=0)
        maxHitPoints: int = Field(ge=1)
        resistances: list[Defense] = []

    class Part(BaseModel):
        amount: str = Field(max_length=1000)
        type: Kind

    class Attack(BaseModel):
        modifier: int = Field(0, ge=-100, le=100)
        advantage: bool = False
        damage: list[Part]
        target: Target
        seed: str

    class Outcome(BaseModel):
        total: int
        hit: bool
        critical: bool
        damageDealt: int
        target: Target
        seed: str
        steps: list[str]

    app = FastAPI()

    # Async, since a plain def would be sent to a thread pool and be slower still.
    @app.post("/v1/jad/attack")
    async def attack(request: Attack) -> Outcome:
        random.seed(request.seed)
        target = request.target
        roll = d20.roll(f"{'2d20kh1' if request.advantage else '1d20'} + {request.modifier}")
        critical = roll.crit == d20.CritType.CRIT
        hit = critical or (roll.crit != d20.CritType.FAIL and roll.total >= target.armorClass)
        steps, dealt = [str(roll)], 0
        for part in request.damage if hit else ():
            damage = d20.roll(part.amount)
            steps.append(str(damage))
            resisted = any(defense.type == part.type for defense in target.resistances)
            dealt += damage.total // 2 if resisted else damage.total
        target.hitPoints = max(target.hitPoints - dealt, 0)
        return Outcome(
            total=roll.total,
            hit=hit,
            critical=critical,
            damageDealt=dealt,
            target=target,
            seed=request.seed,
            steps=steps,
        )

    return app
