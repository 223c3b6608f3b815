"""Compression, and what caches are told."""

import gzip
from urllib.parse import urlencode

import pytest

from tests.client import Client, api

GZIP = {"accept-encoding": "br, gzip"}
LARGE = {"expression": "100k6", "seed": 1}
QUERY = '{ dice { roll(input: {expression: "100k6", seed: 1}) { rolls { purpose sides face kept } } } }'
DOCUMENTS = ["/openapi.json", "/v1/games", "/v1/jad/glossary", "/v1/jad/tables/skills", "/"]


def varies_by(response):
    return set(response.headers["vary"].split(", "))


@pytest.mark.parametrize(("path", "body"), [("/v1/dice/roll", LARGE), ("/graphql", {"query": QUERY})])
def test_a_large_answer_is_compressed_for_a_client_that_accepts_it(path, body):
    plain, packed = api.post(path, body), api.post(path, body, headers=GZIP)
    assert gzip.decompress(packed.body) == plain.body
    assert (packed.headers["content-encoding"], packed.headers["content-length"]) == (
        "gzip",
        str(len(packed.body)),
    )
    assert "Accept-Encoding" in varies_by(plain) & varies_by(packed)
    assert api.post(path, body, headers={"accept-encoding": "gzip;q=0"}).body == plain.body


def test_a_small_answer_is_not_compressed():
    assert api.post("/v1/dice/roll", {"expression": "7"}, headers=GZIP).json["result"]["total"] == 7


@pytest.mark.parametrize("path", DOCUMENTS)
def test_a_document_is_compressed_and_revalidated_by_its_etag(path):
    plain = api.get(path)
    assert gzip.decompress(api.get(path, headers=GZIP).body) == plain.body
    again = api.get(path, headers={"if-none-match": f'"other", {plain.headers["etag"]}', **GZIP})
    assert (again.status, again.body, again.headers["etag"]) == (304, b"", plain.headers["etag"])
    assert (again.headers["cache-control"], varies_by(again)) == ("no-cache", varies_by(plain))
    assert api.get(path, headers={"if-none-match": '"other"'}).status == 200


def test_each_language_of_a_document_has_its_own_etag():
    etag = api.get("/v1/games").headers["etag"]
    assert api.get("/v1/games", headers={"if-none-match": etag, "accept-language": "cs"}).status == 200


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_roll_in_a_url_is_never_stored(method):
    query = '{ dice { roll(input: {expression: "k20"}) { seed } } }'
    response = api.request(method, "/graphql?" + urlencode({"query": query}))
    assert (response.status, response.headers["cache-control"]) == (200, "no-store")
    assert {"Accept", "Accept-Language"} <= varies_by(response)


def test_head_runs_no_mutation():
    assert api.request("HEAD", "/graphql?" + urlencode({"query": "mutation { __typename }"})).status == 405


@pytest.mark.parametrize("origins", [["*"], ["https://example.com"]])
def test_an_answer_varies_by_origin_even_if_the_request_had_none(origins):
    assert "Origin" in varies_by(Client(cors_origins=origins).get("/v1/games"))


def test_the_answer_to_a_post_varies_by_origin_only_if_it_has_one():
    client, body = Client(cors_origins=["https://example.com"]), {"expression": "7"}
    assert varies_by(client.post("/v1/dice/roll", body)) == {"Prefer"}
    from_page = client.post("/v1/dice/roll", body, headers={"origin": "https://example.com"})
    assert varies_by(from_page) == {"Prefer", "Origin"}
