"""The requests and results of the dice operations."""
