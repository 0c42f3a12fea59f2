"""Mosaic: the rules of deduction, and the grading, explaining and generating built on them."""
