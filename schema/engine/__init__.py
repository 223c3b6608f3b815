"""The types that every game's requests and answers share."""
