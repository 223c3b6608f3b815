"""Every game and operation. Importing this loads them all, so the command uses `discovery` instead."""

from service.core.discovery import GAME_IDS, load_game

GAMES = {id: load_game(id) for id in GAME_IDS}
OPERATIONS = {spec.id: spec for game in GAMES.values() for spec in game.operations}
