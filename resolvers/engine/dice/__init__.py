"""Throwing dice, and working out the distribution of a dice expression."""
