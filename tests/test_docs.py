"""Runs every request that the docs show. A JSON block right after one is part of its answer."""

import json
import re
import shlex
from functools import cache
from pathlib import Path

import pytest

from tests.client import api
from tests.promises import assert_holds

ROOT = Path(__file__).parents[1]
PAGES = [
    *ROOT.glob("*.md"),
    *ROOT.glob("docs/**/*.md"),
    *ROOT.glob("examples/*.md"),
    *ROOT.glob("helm/**/*.md"),
]
REQUEST = re.compile(
    r"^```(?:sh\n(?P<curl>curl [^`]*?localhost:8000.*?)|graphql\n(?P<query>.*?))\n```\n"
    r"(?:\n?```json\n(?P<answer>.*?)\n```)?",
    re.MULTILINE | re.DOTALL,
)
SHOWN = [
    pytest.param(match, id=f"{page.relative_to(ROOT)}:{match.string.count(chr(10), 0, match.start()) + 1}")
    for page in sorted(PAGES)
    for match in REQUEST.finditer(page.read_text(encoding="utf-8"))
]


def curl(command):
    words = shlex.split(command.replace("\\\n", " "))
    assert words.count("curl") == 1, "one request to a block"
    path = next(word for word in words if "localhost:8000" in word).partition("8000")[2]
    headers = dict(words[place + 1].split(": ") for place, word in enumerate(words) if word == "-H")
    if "-d" in words:
        return api.post(path, words[words.index("-d") + 1].encode(), headers=headers)
    return api.get(path, headers=headers)


@pytest.mark.parametrize("shown", SHOWN)
def test_a_request_in_the_docs_gets_the_answer_shown(shown):
    expected = json.loads(shown["answer"] or "{}")
    if shown["query"]:
        answer = api.query(shown["query"])
        assert ("errors" in answer) == ("errors" in expected), answer
    else:
        response = curl(shown["curl"])
        assert response.status == (expected.get("status", 200) if expected and "code" in expected else 200), (
            response.body
        )
        answer = response.json if expected else {}
    assert_holds(answer, expected, "answer")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_between_pages_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_to_sections_name_a_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text(encoding="utf-8"))
    assert [
        (to, anchor) for to, anchor in links if anchor not in anchors(page.parent / (to or page.name))
    ] == []


@cache
def anchors(page):
    """The anchors that GitHub gives a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readme_links_every_page_of_the_manual():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    pages = [*ROOT.glob("docs/*.md"), *ROOT.glob("docs/games/*.md")]
    assert [page.name for page in pages if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []
