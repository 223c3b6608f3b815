"""The rules, as pure functions of a request and its dice: what every game shares, then a package per game."""
