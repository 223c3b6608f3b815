"""A conflict (konflikt): rounds of actions and counter-actions among many participants."""
