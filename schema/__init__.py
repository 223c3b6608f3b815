"""The typed requests, results and game state: what every game shares, then a package per game."""
