"""What follows from the state of a creature. It is worked out on each use, and never stored."""
