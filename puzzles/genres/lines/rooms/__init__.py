"""Loops through rooms."""
