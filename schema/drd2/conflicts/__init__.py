"""A conflict (konflikt): its state, and the requests that change it."""
