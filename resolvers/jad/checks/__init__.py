"""Checks, contests and saves."""
