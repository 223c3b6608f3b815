"""A fight in progress: its combatants, its events, and the decisions that pause it."""
