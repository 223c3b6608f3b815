"""A whole fight as one state. It calls the rules of `combat`, and adds only who does what, and when."""
