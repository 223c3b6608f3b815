"""A whole fight as one state."""
