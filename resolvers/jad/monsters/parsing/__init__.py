"""What both formats share: from a stat block in words to a creature with rules."""
