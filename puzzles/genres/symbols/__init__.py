"""Genres that put a symbol in each cell."""
