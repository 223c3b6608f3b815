"""Checking and playing each kind of move."""
