"""Genres of digits in rooms."""
