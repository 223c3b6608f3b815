"""Reading monsters, and weighing them against a party."""
