"""Damage and healing: the dice, defenses, hit points, dying and concentration."""
