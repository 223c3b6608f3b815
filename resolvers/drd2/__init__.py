"""Dračí doupě II, by its quick-start rules: tests, contests and conflicts, where dice set the price."""
