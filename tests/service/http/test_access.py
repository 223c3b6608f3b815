from itertools import count

import pytest

from service.http.middleware import rate_limit
from service.playground import pages
from tests.client import Client, api

KEY, OTHER_KEY = "first-key-of-the-operator", "second-key-of-the-operator"
QUERY = {"query": '{ dice { roll(input: {expression: "k6"}) { seed } } }'}
JSON = {"content-type": "application/json"}
ORIGIN = {"origin": "https://table.example"}
SCRIPT = next(route.path for route in pages.routes() if route.path.endswith(".js"))

locked = Client(api_keys=[KEY, OTHER_KEY])


def roll(client, /, headers=None, **options):
    return client.post("/v1/dice/roll", {"expression": "k6"}, headers=headers, **options)


def ask(client, headers=None):
    return client.post("/graphql", QUERY, headers=JSON | (headers or {}))


@pytest.mark.parametrize("send", [roll, ask])
@pytest.mark.parametrize(
    "headers",
    [
        {"Authorization": f"Bearer {KEY}"},
        {"Authorization": f"bearer  {OTHER_KEY}"},
        {"X-API-Key": OTHER_KEY},
        {"X-API-Key": KEY, "Authorization": "Bearer a-gateway's-own-token"},
    ],
)
def test_any_key_in_either_header_is_let_in(send, headers):
    response = send(locked, headers)
    assert response.status == 200
    assert "errors" not in response.json


@pytest.mark.parametrize(
    ("headers", "rule"),
    [
        ({}, "request.key-needed"),
        ({"X-API-Key": ""}, "request.key-needed"),
        ({"Authorization": f"Basic {KEY}"}, "request.key-needed"),
        ({"X-API-Key": KEY[:-1]}, "request.unknown-key"),
        ({"X-API-Key": f"{KEY},{OTHER_KEY}"}, "request.unknown-key"),
        ({"Authorization": "Bearer klíč"}, "request.unknown-key"),
    ],
)
def test_without_a_valid_key_each_transport_refuses_in_its_own_shape(headers, rule):
    rest, graphql = roll(locked, headers), ask(locked, headers)
    assert rest.status == graphql.status == 401
    assert rest.headers["www-authenticate"] == graphql.headers["www-authenticate"] == 'Bearer realm="sudicka"'
    assert "data" not in graphql.json
    for problem in (rest.json, graphql.json["errors"][0]["extensions"]):
        assert (problem["code"], problem["errors"][0]["rule"]) == ("UNAUTHORIZED", rule)


def test_a_refusal_is_in_the_clients_language():
    assert "vyžaduje klíč" in roll(locked, {"Accept-Language": "cs"}).json["detail"]


@pytest.mark.parametrize(
    "target", ["/v1/games", "/v1/jad/glossary", "/v1/batch", "/graphql?query={__typename}"]
)
def test_reading_needs_a_key_too(target):
    assert locked.get(target).status == 401


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_asking_for_html_runs_no_query_without_a_key(method):
    body, headers = b'{"query": "{__typename}"}', JSON | {"accept": "text/html"}
    response = locked.request(method, "/graphql?query={__typename}", body, headers)
    assert response.status == 401 or response.headers["content-type"].startswith("text/html")


@pytest.mark.parametrize(
    "path", ["/healthz", "/readyz", "/metrics", "/openapi.json", "/graphql", "/", SCRIPT]
)
def test_probes_and_pages_need_no_key_and_have_no_limit(path):
    client = Client(api_keys=[KEY], rate_limit="1/day")
    assert [client.get(path, headers={"accept": "text/html"}).status for _ in range(2)] == [200, 200]


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(rate_limit, "time", lambda: now[0])
    return now


def test_both_transports_use_up_one_limit_until_its_window_ends(clock):
    client = Client(rate_limit="2/minute")
    assert [roll(client).status, ask(client).status] == [200, 200]
    clock[0] += 20.5
    rest, graphql = roll(client), ask(client)
    assert rest.status == graphql.status == 429
    assert rest.headers["retry-after"] == graphql.headers["retry-after"] == "40"
    assert rest.json["code"] == graphql.json["errors"][0]["extensions"]["code"] == "RATE_LIMITED"
    assert rest.json["detail"] == "You have used up the limit of 2 requests. Try again in 40 seconds."
    clock[0] += 40
    assert roll(client).status == 200


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("192.0.2.1", "192.0.2.2", 200),
        ("192.0.2.1", "::ffff:192.0.2.1", 429),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 200),
        ("2001:db8:0:1::1", "2001:db8:0:1::2", 429),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", 200),
    ],
)
def test_a_client_is_an_ipv4_address_or_an_ipv6_network(first, second, status):
    client = Client(rate_limit="1/day")
    assert [roll(client, client=address).status for address in (first, second)] == [200, status]


def test_with_keys_a_client_is_its_key():
    client = Client(api_keys=[KEY, OTHER_KEY], rate_limit="1/day")
    assert roll(client, {"X-API-Key": "wrong"}).status == 401
    assert roll(client, {"X-API-Key": KEY}).status == 200
    assert roll(client, {"Authorization": f"Bearer {KEY}"}, client="192.0.2.9").status == 429
    assert roll(client, {"X-API-Key": OTHER_KEY}).status == 200


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "status"),
    [
        ([], "127.0.0.1", "192.0.2.{}", 429),
        (["10.0.0.0/8"], "198.51.100.1", "192.0.2.{}", 429),
        (["10.0.0.0/8"], "10.1.1.1", "192.0.2.{}", 200),
        (["10.0.0.0/8"], "::ffff:10.1.1.1", "192.0.2.{}", 200),
        (["10.0.0.0/8"], "10.1.1.1", "192.0.2.{}, 10.2.2.2", 200),
        (["10.0.0.0/8"], "10.1.1.1", "192.0.2.{}, 198.51.100.1", 429),
    ],
)
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(proxies, peer, forwarded, status):
    client = Client(rate_limit="1/day", trusted_proxies=proxies)
    statuses = [roll(client, {"X-Forwarded-For": forwarded.format(n)}, client=peer).status for n in (1, 2)]
    assert statuses == [200, status]


def test_a_full_table_forgets_the_window_that_ends_first(monkeypatch):
    monkeypatch.setattr(rate_limit, "time", count(1).__next__)
    windows = rate_limit.SharedWindows(sets=1)
    for client in "abcdefghi":
        windows.incr(client, expiry=1000, amount=2)
    assert [windows.get(client) for client in "abcdefghi"] == [0, *[2] * 8]
    windows.clear("b")
    assert (windows.get("b"), windows.get("c")) == (0, 2)
    windows.reset()
    assert windows.get("c") == 0


def test_a_preflight_needs_no_key():
    asked = {"access-control-request-method": "POST", "access-control-request-headers": "authorization"}
    response = locked.request("OPTIONS", "/v1/dice/roll", headers=ORIGIN | asked)
    assert response.status == 200
    assert response.headers["access-control-allow-headers"] == "authorization"


def test_a_page_can_read_answers_and_errors_alike():
    responses = [roll(api, ORIGIN), roll(locked, ORIGIN), api.get("/nowhere", headers=ORIGIN)]
    assert [response.status for response in responses] == [200, 401, 404]
    for response in responses:
        assert response.headers["access-control-allow-origin"] == "*"
        assert (
            response.headers["access-control-expose-headers"]
            == "X-Request-Id, Retry-After, Preference-Applied"
        )


@pytest.mark.parametrize(
    ("origins", "allowed"),
    [(["https://table.example"], "https://table.example"), (["https://other.example"], None), ([], None)],
)
def test_only_listed_origins_are_allowed(origins, allowed):
    assert roll(Client(cors_origins=origins), ORIGIN).headers.get("access-control-allow-origin") == allowed
