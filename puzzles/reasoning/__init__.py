"""Reasoning as a person does, on any family's rule model: grades, steps and hints."""
