"""Rules that are added to a genre of digits, and whose clues are lists of cells."""
