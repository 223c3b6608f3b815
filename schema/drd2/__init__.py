"""Dračí doupě II: its characters and payments, then the requests and results of each kind of roll."""
