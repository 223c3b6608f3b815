"""Stat blocks as Jeskyně a draci prints them."""
