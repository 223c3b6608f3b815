import io
import json
import subprocess
import sys

import pytest

from service.cli import main
from service.core.batch import EXAMPLE
from service.core.registry import GAMES
from tests.client import api

CHECK = {"modifier": 5, "dc": 15, "advantage": True, "seed": "drak"}


def test_roll_shows_the_dice_and_the_total(capsys):
    assert main(["roll", "2k6", "+", "3", "--seed", "hýření"]) == 0
    assert capsys.readouterr().out == "2k6: 2, 4, making 6.\n2k6 + 3 = 9.\n"


def test_roll_takes_advantage_a_label_and_a_language_with_its_region(capsys):
    assert main(["roll", "k20+5", "výhoda", "útok", "mečem", "--seed", "drak", "--lang", "cs-CZ"]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "Na 2k20kh1 padlo 19 (nepočítá se 14).",
        "útok mečem: 2k20kh1 + 5 = 24.",
    ]


def test_an_unknown_language_is_a_fault_of_usage(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["roll", "k20", "--lang", "de"])
    assert "neither CS nor EN" in capsys.readouterr().err


def test_roll_shows_the_seed_that_it_made(capsys):
    main(["roll", "20k20"])
    *steps, seed = capsys.readouterr().out.splitlines()
    main(["roll", "20k20", f"--seed={seed.removeprefix('seed: ')}", "--json"])
    assert [step["text"] for step in json.loads(capsys.readouterr().out)["steps"]] == steps


def test_a_bad_expression_is_explained_in_the_language_asked_for(capsys):
    assert main(["roll", "2k", "--lang", "cs"]) == 1
    assert capsys.readouterr().err.startswith("sudicka: /expression: Na 3. znaku")


def test_resolve_reads_a_file_as_windows_saves_it(tmp_path, capsys):
    request = tmp_path / "check.json"
    request.write_text(json.dumps(CHECK, indent=2), encoding="utf-8-sig", newline="\r\n")
    assert main(["resolve", "jad/check", str(request)]) == 0
    assert json.loads(capsys.readouterr().out) == api.answer("jad/check", CHECK)


def test_resolve_reads_a_batch_from_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(EXAMPLE).encode())))
    assert main(["resolve", "batch"]) == 0
    assert json.loads(capsys.readouterr().out) == api.post("/v1/batch", EXAMPLE).json


@pytest.mark.parametrize(
    ("operation", "name", "status", "message"),
    [("jad/chek", "check.json", 1, "The nearest is jad/check."), ("jad/check", "lost.json", 2, "lost.json")],
)
def test_resolve_names_what_it_cannot_find(operation, name, status, message, tmp_path, capsys):
    (tmp_path / "check.json").write_text("{}")
    assert main(["resolve", operation, str(tmp_path / name)]) == status
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(("encoding", "label"), [("cp1252", r"ohe\u0148"), ("cp1250", "oheň")])
def test_roll_escapes_only_what_the_output_cannot_encode(encoding, label, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding, write_through=True))
    assert main(["roll", "1k6[oheň]"]) == 0
    assert label in sys.stdout.buffer.getvalue().decode(encoding)


def test_roll_loads_no_other_game_and_no_http_stack():
    script = "import sys, service.cli; service.cli.main(['roll', '2k6']); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert {game for game in GAMES if {f"resolvers.{game}", f"schema.{game}"} & loaded} == {"dice"}
    assert not loaded & {"starlette", "uvicorn", "strawberry", "graphql", "prometheus_client"}
