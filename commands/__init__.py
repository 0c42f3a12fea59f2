"""One function for each command: it calls the library and prints the outcome."""
