"""Monsters: reading their stat blocks, and weighing them against a party."""
