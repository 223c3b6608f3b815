"""Expeditions, from preparation to arrival."""
