"""Latin squares, with more rules."""
