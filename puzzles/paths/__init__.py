"""Grid Paint and Knight Hop: positions, rating, explaining and dealing."""
