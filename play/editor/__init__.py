"""A setter's workbench in the terminal."""
