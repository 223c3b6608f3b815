"""What every game's rules run on: their context, dice, choices, budget, texts and odds."""
