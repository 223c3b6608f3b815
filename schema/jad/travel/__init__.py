"""Moving in a round, and journeys day by day or scene by scene."""
