"""Apprentices: finding and training them, their tasks, and what they do when neglected."""
