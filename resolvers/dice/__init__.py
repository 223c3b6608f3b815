"""Dice expressions in Czech and English notation: their rolls and their exact odds."""
