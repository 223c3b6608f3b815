"""Card decks: one poker pack split into stamina, which stands for hit points, and magic."""
