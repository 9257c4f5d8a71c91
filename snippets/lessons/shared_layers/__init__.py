"""Lesson 3: one image read by two branches, with every shape and parameter counted."""
