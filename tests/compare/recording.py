"""Generates requests for a commit, and keeps its answers under `.tools` for the next comparison."""

import gzip
import hashlib
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import orjson

from tests.compare.mutation import Mutator
from tests.compare.trees import ROOT, git, tree_of
from tests.contract import samples

CHOICE_DEPTH = 4
GENERATORS = [Path(__file__), Path(__file__).with_name("mutation.py"), Path(samples.__file__)]


def recording_of(revision, count):
    """The folder with a file of exchanges for each operation of a revision. It is recorded if need be."""
    commit = git("rev-parse", "--verify", f"{revision}^{{commit}}").decode().strip()
    generator = hashlib.sha256(b"".join(path.read_bytes() for path in GENERATORS)).hexdigest()
    folder = ROOT / ".tools/compare" / f"{commit[:12]}-{generator[:8]}-{count}"
    if not folder.exists():
        print(f"Recording the answers of {revision}, which is done once.", flush=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            with tree_of(commit, Path(scratch)) as tree:
                record(tree, count, Path(scratch, "recording"))
            # Another comparison may have recorded the same in the meantime.
            if not folder.exists():
                Path(scratch, "recording").rename(folder)
    return folder


def operations_in(folder):
    return sorted(path.relative_to(folder).with_suffix("").as_posix() for path in folder.rglob("*.gz"))


def read(folder, operation):
    """The recorded exchanges of an operation: each a request, a status and an answer."""
    return orjson.loads(gzip.decompress((folder / f"{operation}.gz").read_bytes()))


def request_bodies(document):
    """The schema and the example of each operation in an OpenAPI document, by the operation's name."""
    return {
        path.removeprefix("/v1/"): methods["post"]["requestBody"]["content"]["application/json"]
        for path, methods in document["paths"].items()
        if "post" in methods
    }


def record(tree, count, folder):
    """Sends each operation its example, its rule cases and `count` mutations of them."""
    _, document = tree.send("GET", "/openapi.json")
    bodies = request_bodies(document)
    files = sorted((tree.folder / "tests/cases").rglob("*.json"))
    cases = [{"operation": name, "request": body["example"], "result": {}} for name, body in bodies.items()]
    cases += [case for file in files for case in orjson.loads(file.read_bytes())]
    good = [case for case in cases if "result" in case]
    mutator = Mutator(document, [(case["request"], bodies[case["operation"]]["schema"]) for case in good])
    for operation, body in bodies.items():
        random = Random(operation)
        models = [case["request"] for case in good if case["operation"] == operation]
        requests = [{"seed": "drak", **case["request"]} for case in cases if case["operation"] == operation]
        # A batch's items are other operations' requests, which its schema does not describe.
        if operation != "batch":
            requests += [mutator.mutated(random.choice(models), body["schema"], random) for _ in range(count)]
        exchanges = [each for request in requests for each in with_choices(tree, operation, request, random)]
        exchanges += exact_odds(tree, operation, exchanges[0])
        file = folder / f"{operation}.gz"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(gzip.compress(orjson.dumps(exchanges), 3))


def exact_odds(tree, operation, exchange):
    """Asks again for the odds of a result's first numbers. Sampled odds are too costly to replay."""
    request, _, answer = exchange
    numbers = [field for field, value in answer.get("result", {}).items() if isinstance(value, int)]
    if not numbers or not answer["rolls"]:
        return []
    request = {**request, "odds": numbers[:3]}
    status, answer = tree.post(operation, request)
    return [(request, status, answer)] if status == 200 and answer["odds"][0]["exact"] else []


def with_choices(tree, operation, request, random, depth=CHOICE_DEPTH):
    """Yields a request's exchange, then those of sending it again with offered choices taken."""
    status, answer = tree.post(operation, request)
    yield request, status, answer
    offered = answer.get("result", {}).get("choices") or []
    made = request.get("choices") or []
    breadth = 2 if depth == CHOICE_DEPTH else 1
    for choice in random.sample(offered, min(len(offered), breadth)) if depth else ():
        choices = [*made, choice]
        if random.random() < 0.2:
            choices = random.choice(
                [[choice, *made], [*made, choice, choice], [*made, {**choice, "actorId": None}]]
            )
        yield from with_choices(tree, operation, {**request, "choices": choices}, random, depth - 1)
