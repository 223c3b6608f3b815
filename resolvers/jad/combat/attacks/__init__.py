"""Attacks: what is settled before the d20, the roll, and the hit."""
