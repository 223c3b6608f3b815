"""Moving within a round, on foot or on a mount: the rules that fights and journeys share."""
