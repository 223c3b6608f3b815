"""What every copy of the service must do, however it got there."""

from service.core.registry import OPERATIONS
from service.playground import pages
from tests.client import api
from tests.server import http


def assert_serves_like_the_checkout(url):
    for language in ("CS", "EN"):
        for name, entry in OPERATIONS.items():
            request = {"seed": "drak", **entry.example, "lang": language}
            answer = http.post(f"{url}/v1/{name}", json=request)
            assert (answer.status_code, answer.content) == (200, api.rest(name, request).body), name

    query = '{ dice { roll(input: {expression: "k20", seed: "drak"}) { result { total } } } }'
    assert http.post(f"{url}/graphql", json={"query": query}).json() == {
        "data": {"dice": {"roll": {"result": {"total": 14}}}}
    }

    html = {"accept": "text/html"}
    for path in ["/", "/graphql", "/openapi.json", *(route.path for route in pages.routes())]:
        page = http.get(url + path, headers=html)
        assert (page.status_code, page.content) == (200, api.get(path, headers=html).body), path
