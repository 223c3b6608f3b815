"""Dice notation: its grammar, syntax tree, limits and spelling."""
