"""Plays a Dračí doupě II conflict over GraphQL, with only the standard library.

python examples/conflict.py [http://localhost:8000] [seed]
"""

import json
import secrets
import sys
from itertools import count
from urllib.request import Request, urlopen

URL = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8000"
SEED = sys.argv[2] if len(sys.argv) > 2 else secrets.token_hex(8)
SEEDS = (f"{SEED}/{move}" for move in count())

# The service remembers nothing, so select the whole conflict: it goes back in with the next move.
MOVES = """
mutation conflictStart($input: Drd2ConflictStartRequest!) {
  drd2 { conflictStart(input: $input) { result { nextActorId conflict { ...Conflict } } steps { text } } }
}
mutation conflictRound($input: Drd2ConflictRoundRequest!) {
  drd2 { conflictRound(input: $input) { result { nextActorId conflict { ...Conflict } } steps { text } } }
}
mutation conflictAction($input: Drd2ConflictActionRequest!) {
  drd2 {
    conflictAction(input: $input) {
      result { nextActorId conflict { ...Conflict } choices { kind actorId targetId scar { level } } }
      steps { text }
    }
  }
}
fragment Conflict on Drd2Conflict {
  fate round order
  participants {
    id threat initiative status
    hero {
      body { limit free } soul { limit free } influence { limit free }
      professions { profession level } scars { attribute level name } edge trait
    }
    enemy { characteristic limits { body soul influence } scars { attribute level name } }
  }
}
"""

HERO = {
    "body": {"limit": 6},
    "soul": {"limit": 4},
    "influence": {"limit": 5},
    "professions": [{"profession": "WARRIOR", "level": 2}],
}
BANDIT = {"characteristic": 1, "limits": {"body": 4, "soul": 2, "influence": 3}}
FIGHTERS = [{"id": "Radka", "hero": HERO}, {"id": "bandit", "enemy": BANDIT}]
STRIKES = {"Radka": {"skills": ["MELEE"]}, "bandit": {"attribute": "BODY"}}


def move(name, **request):
    body = json.dumps({"query": MOVES, "operationName": name, "variables": {"input": request}}).encode()
    with urlopen(Request(f"{URL}/graphql", body, {"Content-Type": "application/json"})) as response:
        reply = json.load(response)
    if "errors" in reply:
        sys.exit(reply["errors"][0]["message"])
    return reply["data"]["drd2"][name]


def strike(conflict, actor):
    """Wears the foe down, then goes for the finish. A foe who has not yet acted this round strikes back."""
    foe = next(one for one in conflict["participants"] if one["id"] != actor)
    back = {"actorId": foe["id"], **STRIKES[foe["id"]], "effect": "RAISE_THREAT"}
    request = {
        "conflict": conflict,
        "actorId": actor,
        **STRIKES[actor],
        "effect": "TAKE_OUT" if foe["threat"] > 2 else "RAISE_THREAT",
        "targetIds": [foe["id"]],
        "counteractions": [back] if foe["status"] == "READY" else [],
        "seed": next(SEEDS),
    }
    answer = move("conflictAction", **request)
    # Whoever lost the roll pays, unless it takes a scar. With the same seed, the dice stay as they fell.
    payments = [choice for choice in answer["result"]["choices"] if not choice["scar"]]
    return move("conflictAction", **request, choices=payments) if payments else answer


answer = move("conflictStart", participants=FIGHTERS)
while True:
    print(*(step["text"] for step in answer["steps"]), sep="\n")
    conflict, actor = answer["result"]["conflict"], answer["result"]["nextActorId"]
    standing = [one["id"] for one in conflict["participants"] if one["status"] != "OUT"]
    if len(standing) == 1:
        break
    answer = strike(conflict, actor) if actor else move("conflictRound", conflict=conflict, seed=next(SEEDS))
print(f"Winner: {standing[0]}, in round {conflict['round']}.")
