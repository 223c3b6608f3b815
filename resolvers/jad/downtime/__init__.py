"""Downtime: what characters do between adventures."""
