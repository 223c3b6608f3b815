"""Minions, groups and battles: fights with too many foes to play one by one."""
