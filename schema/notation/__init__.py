"""Dice notation: its grammar, syntax tree, limits, spelling and labels."""
