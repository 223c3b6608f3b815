"""A client of the application, in process and over both transports."""

import asyncio
import atexit
import json
from dataclasses import dataclass
from functools import cache

from schema.engine.envelope import Answer
from service.app import create_app
from service.core.registry import OPERATIONS
from service.core.shapes import input_name, members
from service.runtime.settings import Settings

# One for all requests, since making a loop takes longer than answering one.
_LOOP = asyncio.new_event_loop()
atexit.register(_LOOP.close)


@dataclass
class Response:
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    """Speaks ASGI by hand, which is some ten times quicker than an HTTP library's test transport."""

    def __init__(self, **settings):
        self.app = create_app(Settings(**settings))

    async def send(self, method, target, body=b"", headers=None, client="127.0.0.1"):
        path, _, query = target.partition("?")
        scope = {
            "type": "http",
            "http_version": "1.1",
            "scheme": "http",
            "method": method,
            "path": path,
            "query_string": query.encode(),
            "headers": [(k.lower().encode(), v.encode()) for k, v in (headers or {}).items()],
            "client": (client, 1234),
            "server": ("127.0.0.1", 8000),
        }
        sent = []

        async def receive():
            return {"type": "http.request", "body": body}

        async def send(message):
            sent.append(message)

        await self.app(scope, receive, send)
        lines = [(name.decode(), value.decode()) for name, value in sent[0]["headers"]]
        received = {name: ", ".join(value for other, value in lines if other == name) for name, _ in lines}
        return Response(sent[0]["status"], received, b"".join(part.get("body", b"") for part in sent[1:]))

    def request(self, *arguments, **options):
        return _LOOP.run_until_complete(self.send(*arguments, **options))

    def get(self, target, **options):
        return self.request("GET", target, **options)

    def post(self, path, body, **options):
        return self.request(
            "POST", path, body if isinstance(body, bytes) else json.dumps(body).encode(), **options
        )

    def rest(self, operation, request):
        return self.post(f"/v1/{operation}", request)

    def answer(self, operation, request):
        """The answer to a request that must succeed and use up its faces."""
        response = self.rest(operation, request)
        assert response.status == 200, response.json
        assert response.json["unusedFaces"] == []
        return response.json

    def result(self, operation, request):
        return self.answer(operation, request)["result"]

    def refusal(self, operation, request):
        """The rule by which a request must be refused."""
        response = self.rest(operation, request)
        assert response.status == 409, response.json
        return response.json["errors"][0]["rule"]

    def query(self, query, variables=None, headers=None):
        headers = {"content-type": "application/json", **(headers or {})}
        return self.post("/graphql", {"query": query, "variables": variables}, headers=headers).json

    def graphql(self, operation, request, root="query"):
        """An operation's whole answer or None, and the errors."""
        entry = OPERATIONS[operation]
        reply = self.query(full_query(operation, root), {"input": request})
        return (reply.get("data") or {}).get(entry.game, {}).get(entry.field), reply.get("errors", [])


def selection(record, replaced=None):
    """Every field of a record, to the leaves."""
    parts = []
    for name, member in members(record).items():
        shape = member.shape.innermost
        inner = (replaced or {}).get(name) or (shape.type if shape.is_record else None)
        parts.append(f"{name} {selection(inner)}" if inner else name)
    return "{ " + " ".join(parts) + " }"


@cache
def full_query(operation, root="query"):
    entry = OPERATIONS[operation]
    call = f"{entry.field}(input: $input) {selection(Answer, {'result': entry.result})}"
    return f"{root} ($input: {input_name(entry.request)}!) {{ {entry.game} {{ {call} }} }}"


api = Client()
