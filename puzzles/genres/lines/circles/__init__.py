"""Loops whose circles tell of their arms."""
