"""Rules of symbols that have a shape: diagonals, triangles, beds, poles and mirrors."""
