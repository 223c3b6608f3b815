"""Turns: surprise, initiative, what a turn allows, and its start and end."""
