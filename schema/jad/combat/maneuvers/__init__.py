"""Maneuvers, from a dodge to a called shot."""
