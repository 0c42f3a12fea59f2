"""Genres that shade cells in rooms."""
