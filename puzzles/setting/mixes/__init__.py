"""Generates for a genre with added rules, and for a Sudoku of several grids."""
