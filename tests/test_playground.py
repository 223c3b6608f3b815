"""How the playground's files are served. What they do is tested in tests/browser."""

import re
from pathlib import Path

import pytest

from service import playground
from service.core.registry import GAMES, OPERATIONS
from tests.client import api


@pytest.mark.parametrize("path", ["/", "/table"])
def test_a_page_may_load_only_its_own_files(path):
    page = api.get(path)
    assert page.headers["content-type"] == "text/html; charset=utf-8"
    sources = set(re.findall(r" ([^ ;]+)", page.headers["content-security-policy"].replace("; ", ";")))
    assert sources == {"'none'", "'self'", "'script'"}


def test_an_unchanged_file_is_not_sent_again():
    tag = api.get("/playground/scripts/main.js").headers["etag"]
    assert api.get("/playground/scripts/main.js", headers={"if-none-match": tag}).status == 304
    assert api.get("/playground/scripts/dom.js", headers={"if-none-match": tag}).status == 200


@pytest.mark.parametrize("path", ["/playground/pages.py", "/playground/../app.py", "/playground/scripts"])
def test_nothing_else_of_the_package_is_served(path):
    assert api.get(path).status == 404


def test_what_follows_an_operation_is_an_operation_of_its_game():
    paths = api.get("/openapi.json").json["paths"]
    followers = {
        operation["path"]: [f"/v1/{game['id']}/{name}" for name in operation["followedBy"]]
        for game in api.get("/v1/games").json
        for operation in game["operations"]
    }
    assert followers["/v1/drd2/conflict-start"] == ["/v1/drd2/conflict-round"]
    assert [path for named in followers.values() for path in named if path not in followers] == []
    assert {path: paths[path]["post"]["x-followed-by"] for path in followers} == followers


def test_the_scripts_of_the_playground_name_no_game_or_operation():
    scripts = "".join(
        file.read_text(encoding="utf-8")
        for file in Path(playground.__file__).parent.rglob("*.js")
        if "encounter" not in file.parts
    )
    names = [*OPERATIONS, *(f"/v1/{game}" for game in GAMES)]
    assert "/v1/games" in scripts
    assert [name for name in names if name in scripts] == []
