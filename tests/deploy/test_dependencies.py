"""What pyproject.toml and the lock files declare is what the code uses."""

import json
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import graphql
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from service.graphql.schema import schema
from tests.deploy.programs import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DECLARED = {declared.name: declared.specifier for declared in map(Requirement, PROJECT["dependencies"])}
PACKAGES = {"schema", "resolvers", "service"}


def has_bound(name, *operators):
    return any(bound.operator in (*operators, "~=") for bound in DECLARED[name])


def test_every_library_that_the_source_imports_is_declared():
    source = "".join(path.read_text("utf-8") for name in PACKAGES for path in (ROOT / name).rglob("*.py"))
    imports = re.findall(r"^ *(?:from (\w+)[\w.]* import |import (\w+)[\w.]*$)", source, re.MULTILINE)
    # pydantic pins pydantic_core to one version, and documents it as part of its own interface.
    modules = set(map("".join, imports)) - PACKAGES - sys.stdlib_module_names - {"pydantic_core"}
    distributions = packages_distributions()
    assert {canonicalize_name(distributions[module][0]) for module in modules} - DECLARED.keys() == set()


def test_every_dependency_has_a_lowest_version():
    assert [name for name in DECLARED if not has_bound(name, ">=")] == []


def test_strawberry_is_bounded_and_still_has_its_private_schema():
    assert has_bound("strawberry-graphql", "<")
    assert isinstance(schema()._schema, graphql.GraphQLSchema)


def test_uvicorn_is_bounded_and_still_has_the_private_method_that_our_protocol_calls():
    assert has_bound("uvicorn", "<")
    assert callable(HttpToolsProtocol._unset_keepalive_if_required)


def test_the_npm_locks_name_no_private_registry():
    locks = [lock for depth in (1, 2, 3) for lock in ROOT.glob("[!.]*/" * depth + "package-lock.json")]
    assert locks
    for lock in locks:
        for package in json.loads(lock.read_bytes())["packages"].values():
            assert re.match(r"https://registry\.npmjs\.org/|$", package.get("resolved", "")), lock
