"""Using a creature's action: its cost, its targets, its likely worth, and what it does."""
