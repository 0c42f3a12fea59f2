"""Techniques that are looked for on the board as it stands. Rules name the modules here."""
