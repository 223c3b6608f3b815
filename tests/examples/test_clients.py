"""The clients in examples/, run as their README says against a real server."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from service.core.registry import GAMES
from tests.server import running

pytestmark = pytest.mark.tools

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="module")
def url():
    with running() as server:
        yield server.url


def run(*command, folder="", stdin=None, status=0):
    done = subprocess.run(command, cwd=EXAMPLES / folder, input=stdin, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def tracked(url):
    """What the tracker prints for each of a few seeds. `npm start` checks its types first."""
    run("npm", "run", "types", "--", f"{url}/openapi.json", folder="typescript")
    first = run("npm", "start", "--silent", "--", url, "drak", folder="typescript")
    return [first, *(run("node", "dist/tracker.js", url, seed, folder="typescript") for seed in "1234")]


def test_the_tracker_plays_each_fight_to_its_end_with_the_latecomer(tracked):
    for printed in tracked:
        assert printed.index("\nRound 2\n") < printed.index("\nFrost drake joins the fight\n")
        [winner] = re.findall(r"^Winner: (\w+)", printed, re.MULTILINE)
        beaten = set(re.findall(r"^  ([\w ]+): 0/\d+", printed, re.MULTILINE))
        foes, party = {"Mossback", "Grave lurker", "Frost drake"}, {"Bořek", "Radka", "Cyril", "Adelaide"}
        assert beaten >= (foes if winner == "party" else party)


@pytest.mark.parametrize(
    "line",
    [
        r"Mossback regains \d+ hit points",
        r"\w+ gains Paralyzed",
        "Frost drake uses Icy breath",
        "Bořek uses Surge",
        "Radka uses Roll with it",
        r"Cyril is asked .*\n  Cyril uses Ward",
        "Adelaide uses Favor",
    ],
)
def test_the_trackers_fights_show_what_each_creature_can_do(tracked, line):
    assert re.search(line, "".join(tracked))


def test_the_tracker_takes_at_most_three_calls_for_two_turns(tracked):
    for printed in tracked:
        calls, turns = map(int, re.search(r"^(\d+) calls in (\d+) turns", printed, re.MULTILINE).groups())
        assert turns == printed.count("'s turn\n") - printed.count("player's turn\n")
        assert calls <= 1.5 * turns


def test_no_call_of_the_tracker_carries_over_two_kilobytes_for_each_combatant(tracked):
    for printed in tracked:
        sent, received, both = map(int, re.findall(r"on average, (\d+) at most", printed))
        assert 0 < received < sent < both <= 2000


@pytest.mark.parametrize("seed", ["drak", "hýření", "42"])
def test_the_python_client_plays_a_conflict_to_its_end(url, seed):
    printed = run(sys.executable, "conflict.py", url, seed)
    winner, rounds = re.search(r"^Winner: (\w+), in round (\d+)\.\n\Z", printed, re.MULTILINE).groups()
    [loser] = {"Radka", "bandit"} - {winner}
    assert re.findall(r"^(\w+): Is taken out", printed, re.MULTILINE) == [loser]
    assert re.findall(r"^Round (\d+)", printed, re.MULTILINE) == [str(n + 1) for n in range(int(rounds))]
    # The first lost roll can always be paid for, and the one enemy brings 6 fate.
    assert "buys a draw" in printed
    assert sum(map(int, re.findall(r"Fate − (\d+)", printed))) <= 6


def test_apollo_keeps_two_states_of_one_creature_apart_and_fetches_each_watched_roll_once(url):
    assert run("npm", "start", "--silent", "--", url, folder="apollo").splitlines() == [
        "From 30: 25 after 5 damage, 10 after 20",
        "From 25: 20 after 5 damage, 5 after 20",
        "Two watched rolls took 2 requests",
    ]


def test_the_documented_cache_is_the_examples_and_names_every_game():
    cache = (EXAMPLES / "apollo/cache.ts").read_text(encoding="utf-8")
    assert cache in (EXAMPLES.parent / "docs/graphql.md").read_text(encoding="utf-8")
    assert set(re.findall(r"(\w+)Game: ", cache)) == {game.capitalize() for game in GAMES}


def test_a_generated_python_client_sends_returned_creatures_back(url, tmp_path):
    # Formatting a thousand generated files would only take time.
    (tmp_path / "config.yaml").write_text("post_hooks: []")
    generator = Path(sys.executable).with_name("openapi-python-client")
    options = ["--meta", "none", "--config", "config.yaml", "--fail-on-warning"]
    run(generator, "generate", "--url", f"{url}/openapi.json", *options, folder=tmp_path)
    shutil.copy(EXAMPLES / "python-client/duel.py", tmp_path)
    printed = run(sys.executable, "duel.py", url, "drak", folder=tmp_path)

    # The fight ends with the blow that takes the last point, so hit points went round.
    full = {"Radka": 28, "Grik": 15}
    [loser] = full.keys() - re.findall(r"^(\w+) wins$", printed, re.MULTILINE)
    blows = [int(damage) for damage in re.findall(rf"^{loser} takes (\d+)$", printed, re.MULTILINE)]
    assert len(blows) > 1
    assert sum(blows[:-1]) < full[loser] <= sum(blows)


def answer_to(url, operation, request):
    return httpx.post(f"{url}/v1/{operation}", json=request, trust_env=False).json()


def check(answer, status=0):
    return run("node", "check-roll.mjs", stdin=json.dumps(answer), status=status).splitlines()


def test_the_checker_confirms_the_published_dice(url):
    answer = answer_to(url, "dice/roll", {"expression": "10k6", "seed": "hýření"})
    assert check(answer) == [f"k6: {face} ok" for face in (2, 4, 3, 2, 6, 2, 5, 2, 4, 5)]


def test_the_checker_confirms_a_shuffle(url):
    lines = check(answer_to(url, "cards/deal", {"endurance": 10, "intelligence": 10, "wisdom": 10}))
    assert [line.split()[-1] for line in lines] == ["ok"] * 51


def test_the_checker_skips_the_words_that_would_favor_low_faces(url):
    """The first word of this seed is one of the 7,296 that a k10000 must skip."""
    lines = check(answer_to(url, "dice/roll", {"expression": "2k10000", "seed": "high-410654"}))
    assert [line.split()[-1] for line in lines] == ["ok", "ok"]


def test_the_checker_catches_a_changed_die(url):
    answer = answer_to(url, "dice/roll", {"expression": "2k20", "seed": "drak"})
    answer["rolls"][0]["face"] = 20
    assert check(answer, status=1) == ["k20: 20 WRONG, the seed gives 14", "k20: 19 ok"]


def test_the_checker_does_not_vouch_for_a_given_face(url):
    answer = answer_to(url, "dice/roll", {"expression": "2k20", "seed": "drak", "faces": [20]})
    assert check(answer, status=1) == ["k20: 20 given by the caller", "k20: 14 ok"]
