"""Card decks: the cards and a character's state, then the requests and results."""
