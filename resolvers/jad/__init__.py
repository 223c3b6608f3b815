"""Jeskyně a draci, the Czech fifth edition: checks, combat, travel, rest and downtime."""
