"""Reads a request from JSON, as people write it, or says what is wrong with it."""
