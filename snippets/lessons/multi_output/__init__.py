"""Lesson 4: two outputs, their weighted loss, and a house priced from photos and a table."""
