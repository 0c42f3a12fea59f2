"""Rules that suit more than one sort of answer."""
