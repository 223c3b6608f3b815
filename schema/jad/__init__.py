"""Jeskyně a draci: its creature and terms, then the requests and results, grouped as the book groups them."""
