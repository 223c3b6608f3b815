"""Konflikt: rounds of actions and counter-actions among many."""
