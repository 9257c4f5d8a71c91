"""Lesson 8: the four vision tasks, and the vector that describes one object."""
