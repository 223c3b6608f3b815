"""Monsters in the JSON of the 5e SRD API."""
