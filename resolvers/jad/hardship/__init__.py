"""Rest, and the harm that the world itself does."""
