"""A period of downtime: how it starts, and the spring that ends a winter."""
