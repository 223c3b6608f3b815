"""Dice notation: its syntax tree, grammar, limits and spelling, and the requests of the dice operations."""
