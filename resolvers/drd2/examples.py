"""The state that the operations' examples share. The sheets' limits are made up."""

from typing import Any

TAS: dict[str, Any] = {
    "body": {"limit": 7, "free": 3},
    "soul": {"limit": 4},
    "influence": {"limit": 5},
    "professions": [{"profession": "WARRIOR", "level": 2}, {"profession": "TRICKSTER", "level": 1}],
}
CAPTAIN = {"characteristic": 2, "limits": {"body": 5, "soul": 3, "influence": 4}}
DUELISTS = [{"id": "Tas", "hero": {**TAS, "edge": 1}}, {"id": "hejtman", "enemy": CAPTAIN}]
BEFORE_THE_DUEL = {"participants": DUELISTS, "fate": 6}
DUEL = {**BEFORE_THE_DUEL, "round": 1, "order": ["Tas", "hejtman"]}
